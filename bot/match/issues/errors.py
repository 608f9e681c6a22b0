"""Evidence from two reports' `Error:` blocks: their wording, resource, attribute and rarity."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from rapidfuzz import fuzz
from rapidfuzz.distance import Indel

from bot.faults.diagnostics import MOST_CHARACTERS, telling_errors, template
from bot.match.evidence import (
    FAINT,
    HINT,
    NOTHING,
    PROOF,
    REFUTED,
    STRONG,
    Distance,
    Evidence,
    built_by,
    distance,
    strongest,
)
from bot.match.index.clues import Rarity, error_clue, summary_clue
from bot.values.facts import Diagnostic, provider_of
from bot.values.reports import Report

_SAME_WORDING = 0.85  # The share of words in the same order: room for a rewording between releases.
_ENDING = 6  # Words. A wrapped error ends with its cause, so most of these must agree too.
_SAME_SUMMARY = 90  # rapidfuzz's ratio.
_FEWEST_WORDS = 4  # `timeout` or `access denied` names no bug.
# A point each for a telling summary, the resource, the attribute and the time; one off elsewhere.
_BY_POINTS = (FAINT, HINT, STRONG, PROOF)

# Terraform's own summaries for whole classes of fault. A young index cannot know them as common.
_GENERIC = re.compile(
    r"""provider\ (?:produced|returned|configuration) | invalid\ | unsupported\ | missing\ | cycle
      | incorrect\ | inconsistent\ | duplicate\ | reference\ to | error\ in\ function
      | insufficient\ | too\ (?:many|few) | conflicting\ | value\ conversion | error\ acquiring
      | (?:error\ s|errors?)\ occurred""",
    re.VERBOSE,
)
# These say only which step failed. Their detail is the cause, and as telling as any other error.
_WRAPPER = re.compile(r"failed to (?:install|query|download|load|instantiate|read|get)")
_BOILERPLATE = re.compile(
    r"""This\ is\ (?:always\ )?a\ (?:bug\ in|problem\ with)\ the\ provider[^.]*\.?
      | When\ (?:applying\ changes\ to|expanding\ the\ plan\ for)
        .*?(?:new\ value:?(?:\ for)?|$)""",
    re.VERBOSE,
)
_CODE = re.compile(r"\b[A-Z][a-z]+(?:[A-Z][a-z]+)+\b")  # BucketAlreadyExists


@dataclass(frozen=True, slots=True)
class _Wording:
    summary: str
    words: tuple[str, ...]  # Of the summary, and then of the detail.
    codes: frozenset[str]
    generic: bool


def compare_errors(new: Report, past: Report, rarity: Rarity) -> Evidence:
    """The best agreement between any error of one report and any of the other."""
    return strongest(
        _compare(ours, theirs, new, past, rarity)
        for ours in telling_errors(new.facts)
        for theirs in telling_errors(past.facts)
    )


def is_generic(error: Diagnostic, rarity: Rarity) -> bool:
    """Whether unrelated bugs give this summary."""
    return _wording(error).generic or _is_common(error, rarity)


def _is_common(error: Diagnostic, rarity: Rarity) -> bool:
    return rarity.is_common(summary_clue(error), error_clue(error))


def _compare(
    ours: Diagnostic, theirs: Diagnostic, new: Report, past: Report, rarity: Rarity
) -> Evidence:
    one, other = _wording(ours), _wording(theirs)
    generic = is_generic(ours, rarity)
    resources = _resource(ours, new), _resource(theirs, past)
    same_resource, same_attribute = _agree(*resources), _agree(ours.attribute, theirs.attribute)
    same_wording = _same_wording(one, other, generic) or (same_resource and _same_cause(one, other))
    if not same_wording and fuzz.ratio(one.summary, other.summary) < _SAME_SUMMARY:
        return NOTHING
    if _differ(ours.attribute, theirs.attribute):
        return REFUTED
    if generic and _differ(*resources) and not (same_attribute and same_wording):
        return REFUTED

    if same_wording:
        providers = [provider_of(resource) for resource in resources if resource]
        near = distance(new, past, (*providers, built_by(new))[0]) is not Distance.FAR
        elsewhere = _differ(*resources) if generic else len(set(providers)) > 1
        wraps = bool(_WRAPPER.match(one.summary)) and not _is_common(ours, rarity)
        points = (wraps or not generic) + same_resource + same_attribute + near - elsewhere
        if min(len(one.words), len(other.words)) <= _ENDING:
            points = min(points, 2)  # Too short to be proof.
        strength = max(_BY_POINTS[min(points, 3)], HINT if same_attribute else FAINT)
        evidence = Evidence.of(strength, "same error", ours.summary)
    else:
        strength = HINT if same_resource or same_attribute else FAINT
        evidence = Evidence.of(strength, "similar error", ours.summary)
    evidence = evidence.also("same resource", resources[0]) if same_resource else evidence
    return evidence.also("same attribute", ours.attribute) if same_attribute else evidence


@lru_cache(maxsize=2048)
def _wording(error: Diagnostic) -> _Wording:
    text = _BOILERPLATE.sub("", f"{error.summary} {error.detail}"[:MOST_CHARACTERS])
    summary = template(error.summary)
    codes = frozenset(code for code in _CODE.findall(text) if code != "OpenTofu")
    words = (re.sub("^(?:open)?tofu$", "terraform", word) for word in template(text).split())
    generic = _GENERIC.match(summary) or _WRAPPER.match(summary)
    return _Wording(summary, tuple(words), codes, bool(generic))


def _same_wording(one: _Wording, other: _Wording, generic: bool) -> bool:
    """Up to where the shorter ends, as errors are pasted in part. That much must say something."""
    length = min(len(one.words), len(other.words))
    if generic and length <= len(one.summary.split()):
        return False
    if one.codes - other.codes and other.codes - one.codes:
        return False
    return _read_alike(one.words, other.words)


def _same_cause(one: _Wording, other: _Wording) -> bool:
    """An API's code and message, which outlast the words that each release puts before them."""
    shared = (one.codes & other.codes) - {"StatusCode"}  # What follows that may be any timeout.
    codes = {code.lower() for code in shared}.intersection(one.words, other.words)
    return any(
        _read_alike(*(each.words[each.words.index(code) + 1 :] for each in (one, other)))
        for code in codes
    )


def _read_alike(ours: Sequence[str], theirs: Sequence[str]) -> bool:
    length = min(len(ours), len(theirs))
    if length < _FEWEST_WORDS:
        return False
    ours, theirs = ours[:length], theirs[:length]
    ending = Indel.normalized_similarity(ours[-_ENDING:], theirs[-_ENDING:])
    return Indel.normalized_similarity(ours, theirs) >= _SAME_WORDING and ending > 0.5


def _resource(error: Diagnostic, report: Report) -> str | None:
    affected = report.facts.affected_resources
    return error.resource or (affected[0] if len(affected) == 1 else None)


def _agree(ours: str | None, theirs: str | None) -> bool:
    return bool(ours) and ours == theirs


def _differ(ours: str | None, theirs: str | None) -> bool:
    return bool(ours and theirs) and ours != theirs
