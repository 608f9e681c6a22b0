"""Ask the matcher which earlier report, and which entry, each stored crash or error repeats.

The answers are kept with the profiles, until the report, the entries or the rules change.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from hashlib import sha256

import numpy as np

from bot.extract import EXTRACTOR_VERSION
from bot.faults.functions import path_of
from bot.faults.phrases import Phrase, is_stock
from bot.match.decide import could_be_shown, decide
from bot.match.entries.context import Context
from bot.match.entries.evidence import entry_evidence
from bot.match.entries.frames import fit_frames
from bot.match.evidence import Dossier
from bot.match.index.encoding import ENCODING_VERSION, TERM, hashes_of
from bot.match.index.terms import Field, fingerprints, frame_clue, message_clue
from bot.match.issues.model import shipped_model
from bot.pipeline.indexing import BATCH, stored_reports
from bot.pipeline.resolutions.resolver import Resolver
from bot.pipeline.scope import Scope
from bot.pipeline.services import Services
from bot.store.profiles import Comparison, Due, Rules
from bot.values.components import family
from bot.values.entries import Entry
from bot.values.reports import Encoding, Report

MOST_ALIKE = 3
_SHARED_PHRASES = 1 / 3  # Of an error's. With fewer in the tracker, a search is not worth its time.


def compare_reports(
    services: Services,
    scope: Scope,
    *,
    limit: int | None = None,
    progress: Callable[[int, int], None] = lambda _done, _total: None,
) -> int:
    """Compare up to `limit` reports that are due, newest first. Returns how many remain."""
    records, cutoffs = scope.home, scope.config.cutoffs.values
    rules = Rules(
        issues=_digest(cutoffs, shipped_model(), EXTRACTOR_VERSION, ENCODING_VERSION),
        entries=_digest(cutoffs, scope.entries, EXTRACTOR_VERSION),
    )
    due = records.profiles.due(rules)
    taken, comparer = due[:limit], _Comparer(services, scope)
    for start in range(0, len(taken), BATCH):
        records.profiles.save_comparisons(rules, comparer.compare(taken[start : start + BATCH]))
        progress(min(start + BATCH, len(taken)), len(taken))
    return len(due) - len(taken)


class _Comparer:
    def __init__(self, services: Services, scope: Scope) -> None:
        self._services, self._scope = services, scope
        self._cutoffs = scope.config.cutoffs.values

    def compare(self, due: Sequence[Due]) -> dict[Due, Comparison]:
        """Reading a report afresh is slow, and so is a search: most reports need neither."""
        records = self._scope.home
        readings = records.readings.numbered([each.number for each in due], ENCODING_VERSION)
        brief = {report.ref.number: (report, terms) for report, terms in readings if report.ref}
        due = [each for each in due if each.number in brief]
        searched = self._sharing_a_clue({e.number: brief[e.number] for e in due if e.issues})
        fitting = {e.number: fit for e in due if (fit := self._fitting(brief[e.number][0]))}
        reports = stored_reports(records, searched | fitting.keys())
        found = dict.fromkeys(due, Comparison())
        for each in (each for each in due if each.number in reports):
            report, encoding = reports[each.number], brief[each.number][1]
            repeats = self._repeats(report, encoding) if each.number in searched else Comparison()
            entry = self._entry(report, fitting[each.number]) if each.number in fitting else None
            found[each] = repeats._replace(entry=entry)
        return found

    def _sharing_a_clue(self, readings: Mapping[int, tuple[Report, Encoding]]) -> set[int]:
        sharing = set()
        clues = [hashes_of(_clues(report)) for report, _ in readings.values()]
        terms = (np.frombuffer(encoding.terms, TERM) for _, encoding in readings.values())
        phrases = [each["hash"][each["fields"] & Field.ERROR > 0] for each in terms]
        holders = self._services.catalog.holders(self._scope.home, [*clues, *phrases])
        for number, of_clues, of_phrases in zip(readings, holders, holders[len(clues) :]):  # noqa: B905
            # Its own row holds each of them once.
            if (of_clues > 1).any() or (of_phrases > 1).sum() > _SHARED_PHRASES * len(of_phrases):
                sharing.add(number)
        return sharing

    def _repeats(self, report: Report, encoding: Encoding) -> Comparison:
        records = self._scope.home
        evidence = self._services.catalog.evidence(report, encoding, [records])
        # Of what became of past issues, only maintainers' corrections bear on a verdict.
        wanted = [each.match.issue for each in evidence if could_be_shown(each, self._cutoffs)]
        chains = {ref: self._resolver.history(ref) for ref in wanted if ref.number in self._linked}
        matches = decide(Dossier(report.facts, report.ref, evidence, chains), self._cutoffs)
        original = next((m.issue.number for m in matches if m.verdict == "duplicate"), None)
        alike = [m.issue.number for m in matches if m.verdict and m.issue.number != original]
        return Comparison(original, tuple(alike[:MOST_ALIKE]))

    def _entry(self, report: Report, entries: Sequence[Entry]) -> str | None:
        evidence = entry_evidence(report, entries)
        matches = decide(Dossier(report.facts, report.ref, evidence), self._cutoffs)
        return next((m.entry.slug for m in matches if m.entry and m.verdict == "duplicate"), None)

    def _fitting(self, report: Report) -> list[Entry]:
        context = Context(report)
        return [entry for entry in self._scope.entries if _may_fit(context, entry)]

    @cached_property
    def _linked(self) -> Collection[int]:
        return {issue.ref.number for issue, _ in self._scope.home.profiles.with_links()}

    @cached_property
    def _resolver(self) -> Resolver:
        home = replace(self._scope.home, memos=self._scope.home.memos.snapshot())
        return Resolver(self._services, replace(self._scope, home=home, others=()), None)


def _clues(report: Report) -> list[str]:
    clues = list(fingerprints(report.facts))
    for panic in report.facts.panics:
        path = path_of(panic)
        clues += map(frame_clue, path[:1])
        if panic.message and not (path and is_stock(panic.message)):
            clues.append(message_clue(panic))
        if panic.instruction:
            clues.append(f"instruction:{panic.instruction}")
    return clues


def _may_fit(context: Context, entry: Entry) -> bool:
    """An entry is a duplicate only by its frames or its message, which the stored facts hold."""
    for panic, message in context.panics:
        if panic.component and family(panic.component) != family(entry.component):
            continue
        if entry.frames and path_of(panic):
            if fit_frames(entry, panic):
                return True
        elif entry.panic and message and Phrase.of(entry.panic).fit(message):
            return True
    return bool(entry.error and any(Phrase.of(entry.error).fit(m) for _, m in context.errors))


def _digest(*parts: object) -> str:
    return sha256(repr(parts).encode(errors="replace")).hexdigest()[:12]
