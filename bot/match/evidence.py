"""All that is gathered about a report before any verdict is given."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from bot.values.facts import Facts
from bot.values.issues import IssueRef
from bot.values.matches import Match, Resolution
from bot.values.rulings import Ruling


@dataclass(frozen=True, slots=True)
class Evidence:
    """What speaks for one entry or past issue being the report's bug."""

    match: Match  # With its probability and reasons, and no verdict.
    structural: bool = False  # It rests on what a program printed, not only on wording.
    contradiction: str | None = None  # Why it is another bug, however probable it looks.
    fault: Hashable = None  # Which of the report's crashes it explains, where that is known.
    opened: datetime | None = None  # Of a past issue.
    identical: bool = False  # It shows the very same crash or error.
    more_identical: int = 0  # So do this many issues that were not compared.
    same_author: bool = False
    chosen: bool = False  # By the judge. Only `decide` sets it.


@dataclass(frozen=True, slots=True)
class PastIssue:
    """What became of one issue, by its own record."""

    ref: IssueRef
    title: str
    component: str | None  # Whose releases `resolution` names.
    resolution: Resolution
    fix_taught: bool = False  # By /fixed-in.
    set_apart: bool = False  # By /not-duplicate.


@dataclass(frozen=True)
class Dossier:
    facts: Facts
    ref: IssueRef | None  # The report's own issue, if it is one.
    evidence: Sequence[Evidence]  # Entries, then past issues, each best first.
    # From each issue that could be shown, along maintainers' links, to its bug's first report.
    chains: Mapping[IssueRef, Sequence[PastIssue]] = field(default_factory=dict)
    ruling: Ruling | None = None  # The judge's, on the shortlist.
    originals: frozenset[IssueRef] = frozenset()  # What maintainers closed its own issue for.
