"""One score and one verdict from all the evidence about a pair of reports."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.faults.functions import path_of
from bot.match.evidence import FAIR, HINT, STRONG, Evidence, strongest
from bot.match.index.clues import Rarity
from bot.match.issues.errors import compare_errors
from bot.match.issues.mentions import compare_mentions
from bot.match.issues.traces import compare_panics
from bot.values.matches import Verdict
from bot.values.reports import Report


@dataclass(frozen=True, slots=True)
class Thresholds:
    """The two that decide verdicts. benchmarks/crossvalidate.py checks how they were chosen."""

    # The score that a duplicate needs: the step of 0.05 that most folds choose.
    duplicate: float = 0.8
    # The lead that a related match needs: just enough to leave 95% of a tracker's issues alone.
    lead: float = 0.17


THRESHOLDS = Thresholds()

_RUNNERS_UP = 9
_CROWDING = 1.5  # Of 1, 1.5, 2, 2.5 and 3, it found the most twins for the same quiet.
_STRANGER = 0.25  # A typical runner-up's likeness, standing in for those that a small index lacks.


def weigh(new: Report, past: Report, rarity: Rarity, phrases: Sequence[str] = ()) -> Evidence:
    """What the facts say. Two traces have the last word; errors overrule mere mentions."""
    panics = compare_panics(new, past, rarity)
    if panics.refutes or all(any(map(path_of, each.facts.panics)) for each in (new, past)):
        return panics
    errors = compare_errors(new, past, rarity)
    if errors.refutes and not panics.strength:
        return errors
    return strongest((panics, errors, compare_mentions(new, past, phrases, rarity)))


def score_of(evidence: Evidence, likeness: float) -> float:
    """Facts close their share of the gap that the text leaves. A refutation takes its share off."""
    if evidence.refutes:
        return likeness * (1 + evidence.strength)
    return likeness + (1 - likeness) * evidence.strength


def crowd_of(likenesses: Sequence[float]) -> float:
    """What a match must stand out from, given how alike the text of each candidate is."""
    runners_up = [*sorted(likenesses, reverse=True)[1:], *[_STRANGER] * _RUNNERS_UP][:_RUNNERS_UP]
    return sum(runners_up) / _RUNNERS_UP


def verdict_of(
    evidence: Evidence, likeness: float, crowd: float, thresholds: Thresholds
) -> Verdict | None:
    if evidence.refutes:
        return None
    score = score_of(evidence, likeness)
    if evidence.strength >= FAIR and score >= thresholds.duplicate:
        return "duplicate"
    # Where many issues are somewhat alike, words mean less. A hint from the facts makes up for it,
    # but not a resource or a release alone: hundreds of a tracker's issues share those.
    lead = score - crowd if evidence.strength >= HINT else likeness - crowd * _CROWDING
    return "related" if evidence.strength >= STRONG or lead >= thresholds.lead else None
