"""A bad release: within days, several people report one new fault on the newest release."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from bot.history.bugs import Bug, Sighting
from bot.history.trends import RECENT
from bot.values.versions import Version, read_version

# Judgement, not fitted to data.
PEOPLE = 3
WITHIN = timedelta(days=7)


class BadRelease(NamedTuple):
    version: str
    bug: Bug  # With all its reports, also those that state no version.
    people: int  # Who reported it on `version`.


def newest_release(released: Iterable[str], bugs: Sequence[Bug], until: datetime) -> Version | None:
    """A changelog may lag, or be missing, so a version that two recent reports ran counts too."""
    ran = Counter(
        each.version for bug in bugs for each in bug.reports if until - each.created_at <= RECENT
    )
    versions = map(read_version, [*released, *(text for text in ran if ran[text] > 1)])
    stable = [each for each in versions if each and not each.prerelease]
    return max(stable, key=lambda each: each.earliest, default=None)


def came_with(bug: Bug, release: Version, until: datetime) -> bool:
    """Whether it is reported lately on `release`, and was not seen before."""
    reports = _on(release, bug)
    if not bug.fault or len(reports) < PEOPLE or until - reports[-1].created_at > RECENT:
        return False
    return not any(
        version.latest[0] < release.earliest[0]  # Its prereleases have its faults too.
        if (version := read_version(each.version))
        else reports[0].created_at - each.created_at > WITHIN
        for each in bug.reports
    )


def bad_release(bug: Bug, release: Version, authors: Mapping[int, str | None]) -> BadRelease | None:
    """For a bug that `came_with` the release. `authors` is by issue number."""
    reports = [each for each in _on(release, bug) if authors.get(each.number)]

    def people_from(first: Sighting) -> int:
        soon = (r for r in reports if timedelta() <= r.created_at - first.created_at <= WITHIN)
        return len({authors[each.number] for each in soon})

    if max(map(people_from, reports), default=0) < PEOPLE:
        return None
    return BadRelease(release.text, bug, len({authors[each.number] for each in reports}))


def _on(release: Version, bug: Bug) -> list[Sighting]:
    versions = ((each, read_version(each.version)) for each in bug.reports)
    return [each for each, ran in versions if ran and ran.earliest == release.earliest]
