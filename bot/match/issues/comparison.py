"""Compare a report with each of its candidates, as the model's inputs."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from bot.faults.diagnostics import telling_errors
from bot.faults.functions import path_of
from bot.match.index.encoding import TERM, hashes_of
from bot.match.index.rarity import Table
from bot.match.index.search import Candidate, Found
from bot.match.index.terms import Field, terms_of
from bot.match.issues.errors import compare_changes, compare_errors
from bot.match.issues.model import MEANING
from bot.match.issues.pair import Pair, Side, Signal
from bot.match.issues.setting import compare_setting, compare_tracker
from bot.match.issues.traces import (
    closest_panics,
    compare_mentions,
    compare_panics,
    tell_apart,
)
from bot.match.issues.wording import compare_with_others, compare_wording, meanings
from bot.values.facts import Facts
from bot.values.issues import IssueRef
from bot.values.matches import Basis
from bot.values.reports import Encoding, Report

_WEIGHED = ~(Field.OWN_WORDS | Field.CLUE)

# The readings of those issues that are still there.
Load = Callable[[Sequence[IssueRef]], Iterable[tuple[Report, Encoding]]]


class Comparison(NamedTuple):
    candidate: Candidate
    past: Report
    signals: list[Signal]
    basis: Basis
    contradiction: str | None  # Why they are two bugs, whatever the model says.
    fault: (
        str | None
    )  # The signature of the new report's panic that was compared, if it has several.


def compare(report: Report, encoding: Encoding, found: Found, load: Load) -> Iterator[Comparison]:
    report = replace(report, created_at=found.opened)
    loaded = {
        past.ref: (past, encoded) for past, encoded in load([c.ref for c in found.candidates])
    }
    candidates = [each for each in found.candidates if each.ref in loaded]
    new, *others = _sides([(report, encoding), *(loaded[each.ref] for each in candidates)], found)
    terms = terms_of(report)
    spelling = dict(zip(hashes_of(terms).tolist(), terms, strict=True))
    panics = [panic for each in others for panic in each.facts.panics[:1]]
    cosines = meanings(new.vector, [each.vector for each in others])
    for candidate, past, cosine in zip(candidates, others, cosines, strict=True):
        pair = Pair(new, past, found.rarity, panics, spelling)
        common = [*compare_wording(pair), *compare_with_others(candidate, candidates)]
        common += [] if cosine is None else [Signal(MEANING, cosine)]
        compared = _compare(candidate, pair, common)
        yield _by_comment(compared, pair) or compared


def _compare(candidate: Candidate, pair: Pair, common: list[Signal]) -> Comparison:
    panics = closest_panics(pair.new.facts.panics, pair.past.facts.panics)
    printed = [*(compare_panics(pair, *panics) if panics else ()), *compare_mentions(pair)]
    if not any(each.structural for each in printed):  # Beside a crash, errors are its echoes.
        printed += [*compare_errors(pair), *compare_changes(pair)]
    structural = any(each.structural for each in printed)
    signals = [*printed, *common, *compare_setting(pair), *compare_tracker(pair, printed)]
    return Comparison(
        candidate,
        pair.past.report,
        signals,
        "facts" if structural else "wording",
        next((each.refutes for each in printed if each.refutes), None),
        panics[0].signature if panics and len(pair.new.facts.panics) > 1 else None,
    )


def _by_comment(compared: Comparison, pair: Pair) -> Comparison | None:
    """Someone else's trace in a past thread: worth a look, but not what that issue is about."""
    past, facts = pair.past.report, pair.past.facts
    panics = closest_panics(pair.new.facts.panics, past.thread_panics)
    if not panics or not all(map(path_of, panics)) or tell_apart(*panics):
        return None
    if compared.basis == "facts" and not compared.contradiction:
        return None
    commenter = replace(past, facts=Facts(panics=panics[1:], crashed=True))
    found = _compare(compared.candidate, replace(pair, past=pair.past.showing(commenter)), [])
    about_another = compared.contradiction or (telling_errors(facts) and not facts.crashed)
    return found._replace(basis="aside" if about_another else "comment")


def _sides(readings: Sequence[tuple[Report, Encoding]], found: Found) -> list[Side]:
    """One look-up weighs their terms. A candidate's own words are weighed only where shared."""
    terms = [np.frombuffer(encoding.terms, TERM) for _, encoding in readings]
    wanted = [each["hash"][each["fields"] & _WEIGHED > 0] for each in terms[1:]]
    hashes = np.unique(np.concatenate([terms[0]["hash"], *wanted]))
    weights = Table(hashes, found.rarity.weights(hashes))
    return [
        Side(*reading, weights.get(each["hash"]))
        for reading, each in zip(readings, terms, strict=True)
    ]
