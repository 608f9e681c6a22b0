"""Matching a report against past issues: search, compare closely, point at the first report."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from bot.faults.diagnostics import telling_errors
from bot.faults.functions import path_of, words_of
from bot.match.evidence import HINT, STRONG, Distance, Evidence, distance
from bot.match.index.clues import Rarity, message_clue
from bot.match.index.index import Index
from bot.match.index.search import Candidate, search
from bot.match.index.words import title_likeness
from bot.match.issues.traces import compare_with_thread
from bot.match.issues.verdicts import THRESHOLDS, Thresholds, crowd_of, score_of, verdict_of, weigh
from bot.match.ranking import by_verdict
from bot.values.components import component_of
from bot.values.facts import CORE
from bot.values.matches import Basis, Match, Reason
from bot.values.reports import Encoding, Report

_SIMILAR_TITLE = 0.8  # It only chooses a reason's words.


@dataclass(frozen=True, slots=True)
class _Compared:
    past: Candidate
    evidence: Evidence
    score: float
    basis: Basis


@dataclass(frozen=True, slots=True)
class Comparison:
    """A report beside its candidates, before any threshold is applied."""

    report: Report
    compared: Sequence[_Compared]  # Best first.
    rarity: Rarity
    more_identical: int

    def matches(self, thresholds: Thresholds = THRESHOLDS) -> list[Match]:
        crowd = crowd_of([each.past.likeness for each in self.compared])
        matches = {each.past.ref: self._as_match(each, crowd, thresholds) for each in self.compared}
        duplicates = [e.past for e in self.compared if matches[e.past.ref].verdict == "duplicate"]
        uncounted = self.more_identical
        for first, *copies in self._bugs(duplicates):
            later = len(copies)
            if any(each.identical for each in (first, *copies)):
                later, uncounted = later + uncounted, 0
            best = max(matches[each.ref].score for each in (first, *copies))
            leader = replace(matches.pop(first.ref), score=best, copies=later)
            matches |= {copy.ref: replace(matches[copy.ref], verdict=None) for copy in copies}
            matches[first.ref] = leader
        return by_verdict(sorted(matches.values(), key=lambda match: -match.score))

    def _as_match(self, each: _Compared, crowd: float, thresholds: Thresholds) -> Match:
        past = each.past.report
        verdict = verdict_of(each.evidence, each.past.likeness, crowd, thresholds)
        if each.basis in ("comment", "aside"):
            verdict = "related"
        elif not each.evidence.reasons and past.author and past.author == self.report.author:
            verdict = None  # One person's issues read alike, and they know of their own.
        return Match(
            issue=each.past.ref,
            title=past.title,
            score=each.score,
            verdict=verdict,
            reasons=each.evidence.reasons or (_wording(self.report, past),),
            component=component_of(each.past.ref.repo),
            basis=each.basis,
        )

    def _bugs(self, duplicates: list[Candidate]) -> Iterator[list[Candidate]]:
        """The duplicates by bug, the best bug first. Each starts with the report to point at."""
        here = self.report.ref.repo if self.report.ref else ""
        while duplicates:
            bug, others = duplicates[:1], list[Candidate]()
            for each in duplicates[1:]:
                clash = any(weigh(one.report, each.report, self.rarity).refutes for one in bug[:3])
                (others if clash else bug).append(each)
            yield sorted(bug, key=lambda e: (not e.ref.is_in(here), e.created, e.ref.number))
            duplicates = others


def match_issues(report: Report, encoding: Encoding, indexes: Sequence[Index]) -> list[Match]:
    """Up to ten of the reports in `indexes` that came before this one, best first."""
    return compare(report, encoding, indexes).matches()


def compare(report: Report, encoding: Encoding, indexes: Sequence[Index]) -> Comparison:
    candidates, rarity, more_identical = search(report, encoding, indexes)
    rarity = replace(rarity, ambiguous=_ambiguous_messages(report, candidates))
    compared = [_compare(report, past, rarity) for past in candidates]
    compared.sort(key=lambda each: -each.score)
    return Comparison(report, compared, rarity, more_identical)


def _compare(report: Report, past: Candidate, rarity: Rarity) -> _Compared:
    evidence = weigh(report, past.report, rarity, past.phrases)
    commented = compare_with_thread(report, past.report, rarity)
    basis: Basis = "facts" if evidence.strength >= HINT else "wording"
    if commented.strength >= STRONG > evidence.strength:
        facts = past.report.facts
        about_another = evidence.refutes or (telling_errors(facts) and not facts.crashed)
        evidence, basis = commented, "aside" if about_another else "comment"
    return _Compared(past, evidence, score_of(evidence, past.likeness), basis)


def _ambiguous_messages(report: Report, candidates: Sequence[Candidate]) -> frozenset[str]:
    """The panic messages that came from more than one function around the report's release."""
    functions = defaultdict(set)
    for past in (each.report for each in candidates if report.facts.panics):
        for panic in past.facts.panics:
            path = path_of(panic)
            if path and distance(report, past, panic.component or CORE) is not Distance.FAR:
                functions[message_clue(panic)].add(words_of(path[0].function))
    return frozenset(message for message, places in functions.items() if len(places) > 1)


def _wording(report: Report, past: Report) -> Reason:
    return Reason(
        "similar title" if title_likeness(report, past) >= _SIMILAR_TITLE else "similar wording"
    )
