"""What a report resembles, why, and what is known about that bug."""

from dataclasses import dataclass
from typing import Any, Literal

from bot.values.entries import Entry
from bot.values.issues import IssueRef, State

Verdict = Literal["duplicate", "related"]
Advice = Literal["upgrade", "regression", "unfixed", "unknown"]
# What a verdict rests on: facts that two reports share, their wording alone, a trace in the past
# issue's comments, such a trace in an issue that is about another fault, or the judge's word.
Basis = Literal["facts", "wording", "comment", "aside", "judge"]
Ground = Literal["no-bug", "declined"]


@dataclass(frozen=True, slots=True)
class Cutoffs:
    """The probability that each verdict needs. benchmarks/train.py shows what others would give."""

    duplicate: float = 0.8
    related: float = 0.49


CUTOFFS = Cutoffs()


@dataclass(frozen=True, slots=True)
class Reason:
    """Evidence that a person can check: our words, then what they quote from a report."""

    text: str  # Such as "same panic in".
    quote: str | None = None  # Users' text: escape it wherever it is shown.

    def __str__(self) -> str:
        return f"{self.text} {self.quote}" if self.quote else self.text


@dataclass(frozen=True, slots=True)
class Quote:
    """Words of someone with triage rights or more. Still users' text: escape it."""

    text: str
    author: str
    url: str
    commanded: bool = False  # By /workaround.


@dataclass(frozen=True, slots=True)
class Dismissal:
    """Maintainers closed an issue on purpose, without a change."""

    ground: Ground
    answer_url: str | None  # Of the comment that says why. None when only a label tells.


@dataclass(frozen=True, slots=True)
class OpenPull:
    """An open pull request that says it closes an issue."""

    ref: IssueRef
    by_maintainer: bool


@dataclass(frozen=True, slots=True)
class Resolution:
    """What a past issue's thread, milestone and changelog say became of it."""

    state: State = "unknown"
    original: IssueRef | None = None
    fixed_in: tuple[str, ...] = ()
    unreleased: bool = False  # A fix is merged, and no release has it yet.
    workaround: Quote | None = None
    dismissal: Dismissal | None = None
    open_pull: OpenPull | None = None

    @property
    def rules_out_a_release(self) -> bool:
        """Its fix is still to come, or will not come."""
        return not self.fixed_in and bool(self.unreleased or self.dismissal or self.open_pull)


@dataclass(frozen=True, slots=True)
class Match:
    """A knowledge entry or a past issue that a report may be a repeat of."""

    issue: IssueRef
    title: str
    score: float
    verdict: Verdict | None  # None is ranked, but not shown.
    reasons: tuple[Reason, ...]
    entry: Entry | None = None
    component: str | None = None  # Whose version numbers `fixed_in` holds.
    advice: Advice = "unfixed"
    resolution: Resolution = Resolution()
    copies: int = 0  # Later reports of the same bug, which this match stands for.
    basis: Basis = "facts"
    probability: float = 0  # That both are one bug.
    draws_on: tuple[IssueRef, ...] = ()  # Every stored issue that this match rests on.
    withheld: str | None = None  # Why it has no verdict.
    elsewhere: bool = False  # An entry's issue, in a repository that is not searched.

    @property
    def fixed_in(self) -> tuple[str, ...]:
        return (self.entry and self.entry.fixed_in) or self.resolution.fixed_in

    def as_json(self) -> dict[str, Any]:
        return {
            "issue": str(self.issue),
            "entry": self.entry.slug if self.entry else None,
            "score": round(self.score, 3),
            "probability": round(self.probability, 3),
            "verdict": self.verdict,
            "advice": self.advice,
            "reasons": [str(reason) for reason in self.reasons],
            "fixed_in": list(self.fixed_in),
        }


@dataclass(frozen=True, slots=True)
class ChangelogAnswer:
    """An entry of a release after the reporter's, which fixes or adds what the report is about."""

    version: str
    entry: str  # As written, so not yet safe to post.

    def as_json(self) -> dict[str, str]:
        return {"version": self.version, "entry": self.entry}
