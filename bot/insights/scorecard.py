"""Judge a replay by the duplicates that people marked. The matcher never sees the marks."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.files.history import Record
from bot.values.issues import IssueRef
from bot.values.matches import Match

LISTED = 3  # How many matches a comment lists, by default.


@dataclass(frozen=True, slots=True)
class Outcome:
    """What the bot would have said about one issue, beside what people said."""

    issue: IssueRef
    matches: Sequence[Match]
    twins: frozenset[IssueRef]  # Those of the matches that are marked as the same bug.
    has_twin: bool  # An earlier issue is marked as the same bug.
    set_apart: bool = False  # By /not-duplicate, which makes any match wrong.

    @property
    def is_marked(self) -> bool:
        return self.has_twin or self.set_apart

    @property
    def shown(self) -> list[Match]:
        return [match for match in self.matches if match.verdict][:LISTED]

    @property
    def claimed(self) -> bool:
        return bool(self.matches) and self.matches[0].verdict == "duplicate"

    def has_twin_in(self, matches: Sequence[Match]) -> bool:
        return any(match.issue in self.twins for match in matches)


class Share(NamedTuple):
    right: int
    of: int


def judge(history: Sequence[Record], answers: Iterable[Sequence[Match]]) -> list[Outcome]:
    """`history` is oldest first, and `answers` holds the matches of each of its issues."""
    bugs = marked_bugs(history)
    seen, outcomes = set(), []
    for record, matches in zip(history, answers, strict=True):
        bug = bugs[record.issue.ref]
        twins = frozenset(match.issue for match in matches if bugs.get(match.issue) == bug)
        if record.set_apart:
            outcomes.append(Outcome(record.issue.ref, matches, frozenset(), False, set_apart=True))
        else:
            outcomes.append(Outcome(record.issue.ref, matches, twins, bool(twins) or bug in seen))
        seen.add(bug)
    return outcomes


def marked_bugs(history: Sequence[Record]) -> Mapping[IssueRef, int]:
    """A number for each issue, shared by all that a chain of groups and links connects."""
    linked: dict[Hashable, list[Hashable]] = defaultdict(list)
    for record in history:
        for mark in filter(None, (record.issue.ref, record.group, record.original)):
            linked[record.issue.ref].append(mark)
            linked[mark].append(record.issue.ref)
    bugs: dict[Hashable, int] = {}
    for number, start in enumerate(linked):
        waiting = [start]
        while waiting:
            if (each := waiting.pop()) not in bugs:
                bugs[each] = number
                waiting += linked[each]
    return {each: number for each, number in bugs.items() if isinstance(each, IssueRef)}


def shares(outcomes: Sequence[Outcome]) -> dict[str, Share]:
    """Precision, recall and quiet, each as a count of how many."""
    twins = [each for each in outcomes if each.has_twin]
    cases = {
        "duplicate precision": [o.has_twin_in(o.matches[:1]) for o in outcomes if o.claimed],
        "duplicate recall": [o.claimed and o.has_twin_in(o.matches[:1]) for o in twins],
        "comment precision": [o.has_twin_in(o.shown) for o in outcomes if o.shown],
        "comment recall": [o.has_twin_in(o.shown) for o in twins],
        "recall@1": [o.has_twin_in(o.matches[:1]) for o in twins],
        "recall@5": [o.has_twin_in(o.matches[:5]) for o in twins],
        "quiet": [not o.shown for o in outcomes if not o.has_twin],
    }
    return {name: Share(sum(each), len(each)) for name, each in cases.items()}
