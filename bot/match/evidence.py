"""What one kind of fact says about two reports being one bug, on a scale that all kinds share."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta
from enum import IntEnum, auto
from typing import Self

from bot.values.components import FORKED_IN, component_of
from bot.values.facts import CORE, OPENTOFU
from bot.values.matches import Reason
from bot.values.reports import Report
from bot.values.versions import read_version

# Round steps, ordered by how often such evidence is right.
# What each needs to reach a verdict is in `verdicts.py`.
PROOF = 0.9  # A duplicate by itself.
STRONG = 0.7  # A duplicate when the reporters' words agree too.
FAIR = 0.4  # A duplicate when their words are nearly the same.
HINT = 0.3  # Never a duplicate.
FAINT = 0.2  # Only moves a match up the ranking.

_SAME_PERIOD = timedelta(days=180)  # About the life of one minor release of Terraform.


@dataclass(frozen=True, slots=True)
class Evidence:
    strength: float
    reasons: tuple[Reason, ...] = ()

    @classmethod
    def of(cls, strength: float, text: str, quote: str | None = None) -> Self:
        return cls(strength, (Reason(text, quote),))

    def also(self, text: str, quote: str | None = None) -> "Evidence":
        return Evidence(self.strength, (*self.reasons, Reason(text, quote)))

    def at_most(self, strength: float) -> "Evidence":
        return Evidence(min(self.strength, strength), self.reasons)

    @property
    def refutes(self) -> bool:
        """The facts show two bugs, whatever the words say."""
        return self.strength < 0


NOTHING = Evidence(0)
REFUTED = Evidence(-HINT)


def strongest(evidence: Iterable[Evidence]) -> Evidence:
    return max(evidence, key=lambda each: each.strength, default=NOTHING)


class Distance(IntEnum):
    """How far apart the code that two reporters ran is."""

    SAME_RELEASE = auto()
    SAME_LINE = auto()  # Patch releases of one minor version.
    NEAR = auto()  # In time.
    FAR = auto()


def distance(new: Report, past: Report, component: str) -> Distance:
    """By the versions of `component` where they settle it, and else by the reports' dates."""
    ours = read_version(new.facts.version_of(component))
    theirs = read_version(past.facts.version_of(component))
    one_tool = component != CORE or new.facts.tool == past.facts.tool
    if ours and theirs and (one_tool or max(ours.line, theirs.line) <= FORKED_IN):
        if one_tool and ours == theirs and len(ours.numbers) == 3:
            return Distance.SAME_RELEASE
        if ours.line == theirs.line:
            return Distance.SAME_LINE
        # Providers release a minor version every week or so; Terraform, twice a year.
        if component == CORE or ours.numbers[0] != theirs.numbers[0]:
            return Distance.FAR
    return Distance.NEAR if opened_within(_SAME_PERIOD, new, past) else Distance.FAR


def opened_within(span: timedelta, new: Report, past: Report) -> bool:
    return bool(new.created_at and past.created_at and abs(new.created_at - past.created_at) < span)


def built_by(report: Report) -> str:
    """The component of the report's repository, or else core."""
    component = component_of(report.ref.repo) if report.ref else None
    return component if component and component != OPENTOFU else CORE
