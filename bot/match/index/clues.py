"""The facts by which a report can be looked up, and how rare each is among past reports."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice
from math import log

from bot.faults.diagnostics import telling_errors, template
from bot.faults.functions import path_of, words_of
from bot.faults.signatures import canonical_message
from bot.values.components import main_resources
from bot.values.facts import Diagnostic, Frame, Panic
from bot.values.reports import Report

PHRASE = "phrase:"

_MOST_OF_A_KIND = 24
_UNSEEN_REPORTS = 200  # Imagined beside a small history, where two of three is not yet "common".
_COMMON = 0.6  # A rarity: that of 10 reports in 300, or of 100 in 100,000.

_ATTRIBUTE = re.compile(r"(?<![\w-])[a-z]+(?:_[a-z0-9]+)+\b")  # Not `provider-aws_v5`.
_PHRASE_WORDS = 6
_COMPLAINT = re.compile(
    r"failed|cannot|unable|invalid|unexpected(?:ly)?|unknown|unsupported|missing|must|required"
    r"|incorrect|inappropriate|denied|not"
)
# People's words, a source excerpt, or what Terraform prints around errors of every kind.
_SAYS_NOTHING = re.compile(
    r"\b(?:i|we|my|our|you|it|this|that|tf|plugin|respond|produced|crash\w*|work\w*)\b"
)


@dataclass(frozen=True, slots=True)
class Rarity:
    reports: int = 0
    holding: Mapping[str, int] = field(default_factory=dict)  # How many reports have each clue.
    ambiguous: frozenset[str] = frozenset()  # Panic messages known from several places.

    def of(self, clue: str, besides: str = "") -> float:
        """From 1, for a clue that at most one report has, towards 0 for one that all have."""
        reports = self.reports + _UNSEEN_REPORTS
        holders = self.holding.get(clue, 0) - self.holding.get(besides, 0)
        return log(reports / max(holders, 1)) / log(reports)

    def is_common(self, clue: str, besides: str = "") -> bool:
        """Reports that also hold `besides` are copies of one bug, and make nothing common."""
        return self.of(clue, besides) < _COMMON


def clues_of(report: Report) -> list[str]:
    return list(dict.fromkeys(_clues(report)))


def is_fingerprint(clue: str) -> bool:
    """Whether reports with this clue show the very same crash or error."""
    return clue.startswith(("signature:", "error:"))


def frame_clue(frame: Frame) -> str:
    return f"frame:{' '.join(words_of(frame.function))}"


def message_clue(panic: Panic) -> str:
    return f"message:{canonical_message(panic.message or '')}"


def attribute_clue(name: str) -> str:
    return f"attribute:{name}"


def attributes_in(title: str) -> list[str]:
    """Names such as `prevent_destroy`, which may be resources' too."""
    return _ATTRIBUTE.findall(title)[:_MOST_OF_A_KIND]


def summary_clue(error: Diagnostic) -> str:
    return f"summary:{template(error.summary)}"


def error_clue(error: Diagnostic) -> str:
    wording = template(f"{error.summary} {error.detail}")
    return f"error:{error.resource}:{error.attribute}:{wording}"


def _clues(report: Report) -> Iterator[str]:
    facts = report.facts
    for panic in facts.panics[:_MOST_OF_A_KIND]:
        if path := path_of(panic):
            yield f"signature:{panic.signature}:{frame_clue(path[0])}"
            yield from map(frame_clue, path)
        if panic.instruction:
            yield f"instruction:{panic.instruction}"
        if panic.message:
            yield message_clue(panic)
    for panic in report.thread_panics[:_MOST_OF_A_KIND]:
        yield from map(frame_clue, path_of(panic))
    for error in telling_errors(facts):
        yield summary_clue(error)
        yield error_clue(error)
    for resource in main_resources(facts)[:_MOST_OF_A_KIND]:
        yield f"resource:{resource}"
    yield from map(attribute_clue, attributes_in(report.title))
    for text in (report.title, report.prose):
        yield from islice(_phrases(text), _MOST_OF_A_KIND)


def _phrases(text: str) -> Iterator[str]:
    """The words before, around and after each complaint: the same however the lines are wrapped."""
    words = " ".join(map(template, text.splitlines())).split()
    for place, word in enumerate(words):
        if not _COMPLAINT.fullmatch(word):
            continue
        for start in (place - _PHRASE_WORDS + 1, place - _PHRASE_WORDS // 2, place):
            if 0 <= start <= len(words) - _PHRASE_WORDS:
                phrase = " ".join(words[start : start + _PHRASE_WORDS])
                if not _SAYS_NOTHING.search(phrase):
                    yield PHRASE + phrase
