"""Group all of a repository's stored reports into bugs, quickly."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from bot.github import GitHub
from bot.history.bugs import Bug, Profile, as_bug, group_reports
from bot.history.originals import weigh_links
from bot.pipeline.resolutions.archive import Maintainers, StoredArchive
from bot.pipeline.scope import Scope
from bot.pipeline.services import Services
from bot.store import Records
from bot.values.components import version_run
from bot.values.issues import IssueRef


def find_bugs(services: Services, scope: Scope, github: GitHub | None = None) -> list[Bug]:
    """The bugs among the indexed issues, most reported first, and else oldest first.

    The matcher's part is what `compare_reports` has stored. Without `github`, a maintainer's link
    counts only if its author's rights, or GitHub's mark, are remembered.
    """
    records = scope.home
    originals = _originals(services, scope, github)
    apart = {n for n, ref in originals.items() if ref.number == n and ref.is_in(records.name)}
    originals = {number: ref for number, ref in originals.items() if number not in apart}
    named = {e.issue.number: e.slug for e in scope.entries if e.issue.is_in(records.name)}
    slugs = {entry.slug for entry in scope.entries}
    linked = {*originals, *(ref.number for ref in originals.values() if ref.is_in(records.name))}
    with gc_paused():
        profiles = records.profiles.with_faults()
        linked.update(named, (each.original for each in profiles if each.original))
        profiles += records.profiles.numbered(linked - {each.sighting.number for each in profiles})
        for at, each in enumerate(profiles):
            number = each.sighting.number
            if number in apart:
                profiles[at] = each._replace(original=None, alike=(), entry=named.get(number))
            elif number in named or (each.entry and each.entry not in slugs):
                profiles[at] = each._replace(entry=named.get(number))
        return _as_bugs(records, group_reports(profiles, originals, records.name))


def _originals(services: Services, scope: Scope, github: GitHub | None) -> dict[int, IssueRef]:
    """By issue. One that is its own original was set apart, by /not-duplicate."""
    records, config = scope.home, scope.config
    home = records if github else replace(records, memos=records.memos.snapshot())
    renames = records.former_names.renames()
    archive = StoredArchive(services, Scope(home, config, (), (), (), {}, renames), home, github)
    originals = {}
    for issue, claims in records.profiles.with_links():
        obeyed = [
            claim
            for claim in claims
            if not claim.commanded
            or config.commands.allows("duplicate" if claim.value else "not-duplicate")
        ]
        counts = Maintainers(archive).wrote
        if original := weigh_links(issue, obeyed, counts, archive.marked_original):
            originals[issue.ref.number] = renames.ref(original)
    return originals


def _as_bugs(records: Records, groups: Sequence[list[Profile]]) -> list[Bug]:
    """A profile holds its own component's version. Where the bug's is another, look that one up."""
    bugs = [as_bug(group, records.name) for group in groups]
    strays = {
        profile.sighting.number: position
        for position, group in enumerate(groups)
        for profile in group
        if profile.component != bugs[position].component
    }
    facts = records.readings.facts(strays)
    for position in set(strays.values()):
        bug = bugs[position]
        reports = (
            report._replace(version=version_run(facts[report.number], bug.component))
            if report.number in facts
            else report
            for report in bug.reports
        )
        bugs[position] = bug._replace(reports=tuple(reports))
    return bugs


@contextmanager
def gc_paused() -> Iterator[None]:
    """These many small objects have no cycles, and looking for some takes a third of the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
