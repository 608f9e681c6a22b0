"""Which knowledge entries a report is an instance of, and how sure that is.

Evidence is tried from the strongest down: the trace, the panic's message, a diagnostic, and last
the report's words. Only a trace or a message is structural.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from bot.faults.functions import path_of
from bot.faults.phrases import Fit, Phrase, Rarity
from bot.match.advice import advise
from bot.match.entries.context import Context
from bot.match.entries.frames import FrameFit, fit_frames
from bot.match.entries.words import reasons_from_words, shared_words
from bot.match.evidence import Evidence
from bot.values.components import family
from bot.values.entries import Entry
from bot.values.facts import OPENTOFU, Diagnostic, Panic
from bot.values.matches import Match, Reason
from bot.values.reports import Report

# The chance that each kind of evidence is right. Too few labelled reports meet an entry to train
# these, so they are estimates; benchmarks/knowledge.py counts how they fare.
_TRACE = 0.97
_PART_OF_TRACE = 0.92
_MESSAGE = 0.88
_DOUBTED_IN_ITS_RELEASE = 0.75
_DOUBTED = 0.7
_WORDS = 0.6
_UNLIKELY = 0.2


@dataclass(frozen=True, slots=True)
class _Finding:
    entry: Entry
    score: float
    reasons: tuple[Reason, ...]
    fault: Panic | Diagnostic | None = None  # What the entry explains. None for words alone.

    @property
    def is_sure(self) -> bool:
        return self.score >= _MESSAGE


def entry_evidence(report: Report, entries: Iterable[Entry]) -> list[Evidence]:
    """For the entries that the report resembles, best first, one for each issue."""
    context = Context(report)
    findings = _one_for_each_issue(_strongest(context, entry) for entry in entries)
    evidence = [
        _as_evidence(
            report, finding, any(_yields_to(context, finding, rival) for rival in findings)
        )
        for finding in findings
    ]
    return sorted(evidence, key=lambda each: -each.match.score)


def _strongest(context: Context, entry: Entry) -> _Finding | None:
    findings = [*_by_panics(context, entry), *_by_errors(context, entry)]
    best = max(findings, key=lambda finding: finding.score, default=None)
    if not best and (reasons := reasons_from_words(context, entry)):
        best = _Finding(entry, _WORDS, reasons)
    if not best or context.is_before(entry):
        return None
    # OpenTofu inherited Terraform's bugs, but Terraform takes no code from OpenTofu.
    if entry.component == OPENTOFU and context.is_other_tool(entry):
        return replace(best, score=min(best.score, _DOUBTED if best.fault else _UNLIKELY))
    return best


def _by_panics(context: Context, entry: Entry) -> Iterator[_Finding]:
    if not (entry.panic or entry.frames) or not context.panics:
        return
    phrase = Phrase.of(entry.panic) if entry.panic else None
    for panic, message in context.panics:
        if panic.component and family(panic.component) != family(entry.component):
            continue
        if entry.frames and (frames := fit_frames(entry, panic)):
            if not phrase or not message or phrase.fit(message) or phrase.continues(message):
                yield _by_trace(context, entry, panic, frames, phrase if message else None)
        elif phrase and message and (not entry.frames or not path_of(panic)):
            rarity = _rarity_as_signature(context, entry, phrase)
            yield from _by_message(context, entry, panic, phrase.fit(message), rarity)


def _by_trace(
    context: Context, entry: Entry, panic: Panic, frames: FrameFit, phrase: Phrase | None
) -> _Finding:
    reasons = [Reason("same panic in" if phrase else "same crash in", frames.function)]
    score = _TRACE if phrase and not frames.missing else _PART_OF_TRACE
    telling = bool(phrase and phrase.rarity >= Rarity.TELLING)
    if frames.missing > frames.found and not telling:
        score = _DOUBTED
        reasons.append(Reason("but called from elsewhere"))
    # One function holds several nil pointers over the years: that is too little for a regression.
    thin = not telling and frames.found < 2
    if thin and context.is_long_after_fix(entry):
        score = _UNLIKELY if frames.moved else _DOUBTED
        reasons.append(Reason("but long after its fix"))
    return _Finding(entry, score, tuple(reasons), panic)


def _rarity_as_signature(context: Context, entry: Entry, phrase: Phrase) -> Rarity:
    """What a panic's message is worth when there are no frames to compare."""
    if (
        phrase.rarity == Rarity.UNIQUE
        or phrase.is_runtime_fault
        or context.is_long_after_fix(entry)
    ):
        return phrase.rarity
    # An author who lists no frames vouches for the message, and so does the very release.
    if not entry.frames:
        stock_and_narrowed = phrase.rarity == Rarity.STOCK and (entry.resources or entry.keywords)
        return Rarity.STOCK if stock_and_narrowed else Rarity(phrase.rarity + 1)
    if context.is_pinned(entry):
        return Rarity.TELLING
    return Rarity.STOCK if context.is_long_before_fix(entry) else phrase.rarity


def _by_errors(context: Context, entry: Entry) -> Iterator[_Finding]:
    if not entry.error or not context.errors:
        return
    phrase = Phrase.of(entry.error)
    for error, message in context.errors:
        if context.may_raise(entry, error):
            yield from _by_message(context, entry, error, phrase.fit(message), phrase.rarity)


def _by_message(
    context: Context, entry: Entry, fault: Panic | Diagnostic, fit: Fit, rarity: Rarity
) -> Iterator[_Finding]:
    """The commoner the message, the more of the entry's resources and keywords it needs."""
    if not fit or not context.may_involve(entry) or context.names_other_resources(entry):
        return
    has_resource, has_keywords = bool(context.resource_of(entry)), context.has_keywords(entry)
    asked = [has_resource] * bool(entry.resources) + [has_keywords] * bool(entry.keywords)
    if rarity == Rarity.STOCK and not all(asked):
        return
    # One point is related, and two are a duplicate.
    points = rarity + asked.count(True) - (fit == Fit.REWORDED)
    lacks_frames = isinstance(fault, Panic) and bool(entry.frames) and rarity < Rarity.UNIQUE
    # A program's check can fail anew for another cause: so late, a regression needs the trace.
    outlived = isinstance(fault, Panic) and context.is_long_after_fix(entry)
    sure = points >= 2 and all(asked) and not (lacks_frames or outlived)
    if points < 1 or (context.is_after(entry) and (not sure or rarity == Rarity.STOCK)):
        return
    doubted = _DOUBTED_IN_ITS_RELEASE if context.is_pinned(entry) else _DOUBTED
    reasons = (_message_reason(fault, fit), *shared_words(context, entry))
    yield _Finding(entry, _MESSAGE if sure else doubted, reasons, fault)


def _message_reason(fault: Panic | Diagnostic, fit: Fit) -> Reason:
    likeness = "same" if fit == Fit.SAME else "similar"
    if isinstance(fault, Panic):
        return Reason(f"{likeness} panic message", fault.message)
    return Reason(f"{likeness} error", fault.summary)


def _one_for_each_issue(findings: Iterable[_Finding | None]) -> list[_Finding]:
    """The surest, and then the last: a repository's own entries come last."""
    best_last = sorted(filter(None, findings), key=lambda f: (f.is_sure, f.score > _UNLIKELY))
    return list({finding.entry.issue: finding for finding in best_last}.values())


def _yields_to(context: Context, finding: _Finding, rival: _Finding) -> bool:
    """Whether `rival` is surer of the same fault, or is the entry for the reporter's own tool."""
    if finding.fault is None:
        return rival.is_sure
    if finding.fault != rival.fault:
        return False
    if not finding.is_sure:
        return rival.score > finding.score
    foreign = context.is_other_tool(finding.entry) and not context.is_other_tool(rival.entry)
    return foreign and rival.is_sure


def _as_evidence(report: Report, finding: _Finding, outdone: bool) -> Evidence:
    entry, fault = finding.entry, finding.fault
    probability = _UNLIKELY if outdone else finding.score
    match = Match(
        issue=entry.issue,
        title=entry.title,
        score=probability,
        verdict=None,
        reasons=finding.reasons,
        entry=entry,
        component=entry.component,
        advice=advise(report.facts, entry.component, entry.fixed_in),
        probability=probability,
        elsewhere=True,
    )
    return Evidence(
        match,
        structural=finding.is_sure,
        contradiction="another entry explains the fault better" if outdone else None,
        fault=fault.signature if isinstance(fault, Panic) else None,
    )
