"""Group a repository's reports into bugs. The values are tuples, which are quicker to make."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from datetime import datetime
from operator import attrgetter
from typing import NamedTuple

from bot.faults.keys import Fault
from bot.values.issues import IssueRef


class Sighting(NamedTuple):
    """One report of a bug."""

    created_at: datetime
    number: int
    is_open: bool
    version: str | None  # The reporter's, of the bug's component.


class Profile(NamedTuple):
    """What grouping needs of one issue. The sighting's version is that of `component`."""

    sighting: Sighting
    title: str
    component: str | None
    fault: Fault | None


class Bug(NamedTuple):
    repo: str
    title: str  # The first report's. Users' text: escape it.
    reports: tuple[Sighting, ...]  # Oldest first.
    component: str | None
    fault: Fault | None  # None when only maintainers' links hold it together.
    shown_in: int  # The number of the report that `fault` and `component` are from.

    @property
    def ref(self) -> IssueRef:
        """The first report."""
        return IssueRef(self.repo, self.reports[0].number)

    @property
    def numbers(self) -> list[int]:
        return [report.number for report in self.reports]


def group_reports(
    profiles: Iterable[Profile], originals: Mapping[int, IssueRef], repo: str
) -> list[list[Profile]]:
    """Those that share a key or a link, each group oldest first, and the largest group first.

    `originals` holds maintainers' links by issue number. An issue that is its own original was
    declared no duplicate, so its key joins it to nothing.
    """
    oldest_first = sorted(profiles, key=attrgetter("sighting"))
    by_number = {profile.sighting.number: profile for profile in oldest_first}
    apart = {number for number, ref in originals.items() if ref == IssueRef(repo, number)}

    keys_by_culprit = _keys_by_culprit(by_number.values())

    def kind(number: int) -> Hashable:
        fault = by_number[number].fault
        if not fault or not fault.key or number in apart:
            return number
        # A trace that was pasted without its message is its culprit's crash, if that has only one.
        whole = () if fault.message else keys_by_culprit.get(fault.culprit, ())
        return next(iter(whole)) if len(whole) == 1 else fault.key

    kinds, linked = _Partition(), set()
    for number, original in originals.items():
        here = original.is_in(repo)
        # An original that is here but has no profile is a pull request, or was deleted.
        if (
            number in by_number
            and number not in apart
            and (original.number in by_number or not here)
        ):
            kinds.join(kind(number), kind(original.number) if here else original)
            linked |= {number, original.number} if here else {number}

    groups = defaultdict(list)
    for number, profile in by_number.items():
        if profile.fault or number in linked:
            groups[kinds.find(kind(number))].append(profile)
    return sorted(groups.values(), key=len, reverse=True)


def as_bug(group: list[Profile], repo: str) -> Bug:
    sighting, _, component, fault = max(group, key=_clarity) if len(group) > 1 else group[0]
    reports = tuple([profile.sighting for profile in group])
    return Bug(repo, group[0].title, reports, component, fault, sighting.number)


def _keys_by_culprit(profiles: Iterable[Profile]) -> dict[str | None, set[str | None]]:
    keys: dict[str | None, set[str | None]] = defaultdict(set)
    for _, _, _, fault in profiles:
        if fault and fault.culprit and fault.message:
            keys[fault.culprit].add(fault.key)
    return keys


def _clarity(profile: Profile) -> tuple[bool, ...]:
    fault = profile.fault
    if fault is None:
        return ()
    return bool(fault.key), bool(fault.culprit), bool(fault.message), bool(profile.component)


class _Partition:
    """Union-find. Whatever was never joined is a set of its own."""

    def __init__(self) -> None:
        self._parents: dict[Hashable, Hashable] = {}

    def find(self, member: Hashable) -> Hashable:
        parents = self._parents
        while member in parents:
            parent = parents[member]
            parents[member] = parents.get(parent, parent)  # Keeps long chains short.
            member = parent
        return member

    def join(self, one: Hashable, other: Hashable) -> None:
        one, other = self.find(one), self.find(other)
        if one != other:
            self._parents[one] = other
