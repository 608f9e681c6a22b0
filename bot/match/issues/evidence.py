"""What past issues say of a report: search, compare closely, and weigh by the model."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.match.evidence import Evidence
from bot.match.index.index import Index
from bot.match.index.rarity import usual_shares
from bot.match.index.search import search
from bot.match.issues.comparison import Comparison, Load, compare
from bot.match.issues.model import Model, shipped_model
from bot.values.components import component_of
from bot.values.matches import Match, Reason
from bot.values.reports import Encoding, Report


def issue_evidence(
    report: Report, encoding: Encoding, indexes: Sequence[Index], load: Load
) -> list[Evidence]:
    """For the nearest of the reports in `indexes` that came before this one, best first."""
    found = search(report, encoding, indexes, usual_shares())
    if not found:
        return []
    evidence = weigh(report, compare(report, encoding, found, load), shipped_model())
    more = found.more_identical
    return [replace(each, more_identical=more) if each.identical else each for each in evidence]


def weigh(report: Report, comparisons: Iterable[Comparison], model: Model) -> list[Evidence]:
    evidence = (_evidence(report, each, model) for each in comparisons)
    return sorted(evidence, key=lambda each: -each.match.probability)


def _evidence(report: Report, compared: Comparison, model: Model) -> Evidence:
    past, ref = compared.past, compared.candidate.ref
    probability = model.probability(compared.signals)
    match = Match(
        issue=ref,
        title=past.title,
        score=probability,
        verdict=None,
        reasons=_reasons(compared),
        component=component_of(ref.repo),
        basis=compared.basis,
        probability=probability,
    )
    return Evidence(
        match,
        structural=compared.basis == "facts"
        and not any(each.doubtful for each in compared.signals),
        contradiction=compared.contradiction,
        fault=compared.fault,
        opened=past.created_at,
        identical=compared.candidate.identical,
        same_author=bool(past.author) and past.author == report.author,
    )


def _reasons(compared: Comparison) -> tuple[Reason, ...]:
    """Facts first. Beside them, wording adds nothing that a reader could check."""
    signals = [each for each in compared.signals if each.reason]
    if compared.basis != "wording":
        signals = [each for each in signals if not each.wording]
    reasons = [each.reason for each in signals if each.reason]
    if compared.basis in ("comment", "aside"):
        place = next(each.reason.quote for each in signals if each.reason and each.structural)
        return (Reason("a comment there has the same panic in", place),)
    return tuple(reasons)
