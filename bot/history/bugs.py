"""Group a repository's reports into bugs. The values are tuples, which are quicker to make."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from datetime import datetime
from enum import IntEnum
from operator import attrgetter
from typing import NamedTuple

from bot.faults.keys import Fault
from bot.values.issues import Comment, IssueRef

_COMMAND = re.compile(r"/(?:fixed-in|workaround)\b", re.IGNORECASE)
_MENTION = re.compile(r"\d\.\d|work.?around", re.IGNORECASE)


class Answer(IntEnum):
    """What a thread may say of a fix or a workaround. It only chooses the threads to read."""

    NONE = 0
    MENTION = 1
    COMMAND = 2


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
    original: int | None = None  # The earlier report that the matcher calls it a duplicate of.
    alike: Sequence[int] = ()  # Those that it calls related.
    entry: str | None = None  # The slug of the entry that names it, or that it duplicates.
    answer: int = Answer.NONE


class Bug(NamedTuple):
    repo: str
    title: str  # The first report's. Users' text: escape it.
    reports: tuple[Sighting, ...]  # Oldest first.
    component: str | None
    fault: Fault | None  # None when only maintainers' links hold it together.
    shown_in: int  # The number of the report that `fault` and `component` are from.
    profiles: Sequence[Profile] = ()

    @property
    def ref(self) -> IssueRef:
        """The first report."""
        return IssueRef(self.repo, self.reports[0].number)

    @property
    def numbers(self) -> list[int]:
        return [report.number for report in self.reports]

    @property
    def entries(self) -> list[str]:
        """Their slugs. There are several only where maintainers linked their reports."""
        return list(dict.fromkeys(each.entry for each in self.profiles if each.entry))


def answer_in(thread: Sequence[Comment]) -> Answer:
    said = "\n".join(comment.body for comment in thread if not comment.by_bot)
    if _COMMAND.search(said):
        return Answer.COMMAND
    return Answer.MENTION if _MENTION.search(said) else Answer.NONE


def group_reports(
    profiles: Iterable[Profile], originals: Mapping[int, IssueRef], repo: str
) -> list[list[Profile]]:
    """By maintainers' links, entries and the matcher's links; oldest first, largest group first.

    `originals` holds maintainers' links by issue number, which overrule the matcher's.
    """
    oldest_first = sorted(profiles, key=attrgetter("sighting"))
    by_number = {profile.sighting.number: profile for profile in oldest_first}
    bugs, marked = _Partition(), set()
    for number, original in originals.items():
        here = original.is_in(repo)
        # An original that is here but has no profile is a pull request, or was deleted.
        if number in by_number and (original.number in by_number or not here):
            bugs.join(number, original.number if here else original)
            marked.add(number)

    covered = {number: each.entry for number, each in by_number.items() if each.entry}
    for number, slug in covered.items():
        bugs.join(number, slug)
    with_entry = {bugs.find(slug) for slug in covered.values()}
    for number, profile in by_number.items():
        if profile.original and number not in marked:
            ours, theirs = bugs.find(number), bugs.find(profile.original)
            if ours not in with_entry:
                bugs.join(ours, theirs)
            elif theirs not in with_entry:  # Two entries are two bugs, as in a reply.
                bugs.join(theirs, ours)

    groups = defaultdict(list)
    for number, profile in by_number.items():
        groups[bugs.find(number)].append(profile)
    found = (g for g in groups.values() if g[1:] or g[0].fault or g[0].sighting.number in marked)
    return sorted(found, key=len, reverse=True)


def as_bug(group: list[Profile], repo: str) -> Bug:
    clearest = max(group, key=_clarity) if len(group) > 1 else group[0]
    reports, shown_in = tuple([profile.sighting for profile in group]), clearest.sighting.number
    return Bug(repo, group[0].title, reports, clearest.component, clearest.fault, shown_in, group)


def lookalikes(bugs: Sequence[Bug], wanted: Iterable[Bug]) -> dict[int, list[int]]:
    """For each of `wanted`, the bugs that it may be one with. All go by their first reports."""
    firsts = {report.number: bug.reports[0].number for bug in bugs for report in bug.reports}
    found: dict[int, set[int]] = {bug.reports[0].number: set() for bug in wanted}
    for profile in (each for bug in bugs for each in bug.profiles if each.alike or each.original):
        ours = firsts[profile.sighting.number]
        for other in filter(None, (profile.original, *profile.alike)):
            theirs = firsts.get(other, ours)
            if ours in found:
                found[ours].add(theirs)
            if theirs in found:
                found[theirs].add(ours)
    return {first: sorted(others - {first}) for first, others in found.items()}


def _clarity(profile: Profile) -> tuple[bool, ...]:
    fault = profile.fault
    if fault is None:
        return ()
    return fault.is_telling, bool(fault.culprit), bool(fault.message), bool(profile.component)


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
        """What stood for `other` stands for both."""
        one, other = self.find(one), self.find(other)
        if one != other:
            self._parents[one] = other
