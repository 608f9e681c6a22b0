"""Sentences that name an issue's original, or take such a link back."""

import re
from collections.abc import Sequence

from bot.history.classifier import mention_features, says
from bot.history.hedges import is_asserted, is_doubted, is_stated
from bot.history.prose import Sentence
from bot.history.references import read_reference, reference_spans
from bot.values.issues import IssueRef

_CLOSES = re.compile(r"\b(?:clos(?:e|ing)|^closed|mark(?:ing)?\s(?:this|it|as))\b")
_LEFT_TO_OTHERS = re.compile(r"(?:feel free to|please|you can|can) \w+ $")
_UNLIKE = re.compile(
    r"""(?:\bnot|n't)\s(?:(?:actually|really|quite|exactly)\s)?
        (?:an?\s(?:exact\s)?(?:duplicate|dupe?)\b | the\ssame\s(?:issue|bug|problem)\b)""",
    re.VERBOSE,
)


def says_closing(sentences: Sequence[Sentence]) -> bool:
    """Whether the writer is closing the issue with this comment."""
    return any(
        not is_doubted(before, "") and not _LEFT_TO_OTHERS.search(before)
        for each in sentences
        if not each.is_question
        for before in (each.words[: found.end()] + " " for found in _CLOSES.finditer(each.words))
    )


def original_named(
    sentence: Sentence, comment: Sequence[Sentence], issue: IssueRef, *, closing: bool
) -> IssueRef | None:
    """The issue that this sentence, written on `issue`, says it is a repeat of."""
    for span in reference_spans(sentence.words):
        found = mention_features(sentence, span, comment)
        # "Tracked in" is also said of what merely overlaps, unless the writer closes the issue.
        linked = says("duplicate", found) or (closing and says("tracked", found))
        if linked and is_asserted(sentence, span, closing=closing):
            named = read_reference(_as_written(sentence.words[slice(*span)], sentence), issue.repo)
            return None if named == issue else named
    return None


def denies_duplicate(sentence: Sentence) -> bool:
    return is_stated(_UNLIKE, sentence)


def _as_written(lowered: str, sentence: Sentence) -> str:
    found = re.search(re.escape(lowered), sentence.text, re.IGNORECASE | re.ASCII)
    return found[0] if found else lowered
