"""Sentences that name an issue's original, or take such a link back."""

import re
from collections.abc import Sequence

from bot.history.hedges import is_doubted, is_opinion, is_stated
from bot.history.prose import Sentence
from bot.history.references import REFERENCE, read_reference
from bot.values.issues import IssueRef

_TARGET = rf"""
    :?\s (?:(?:the|an?|this|our|existing|earlier|older|original|upstream|other|open|main|tracking
              |issue|bug|report|ticket|one|pr|pull\srequest)[,:]?\s){{0,4}} \(?
    (?P<reference>{REFERENCE})"""
_SAME = re.compile(
    rf"""\b(?: (?:duplicate|dupe?)\s(?:(?:issue|report)\s)?(?:of|to|with) | duplicates
             | (?:^|(?<=\bas\s)|(?<=\bas\sa\s))(?:duplicate|dupe?)
             | same\s(?:(?:underlying|root)\s)?(?:issue|bug|problem|crash|panic|cause)
               (?: \sas(?:\sin)?
                 | (?:\sas)?(?:\swas|\sis)?\s(?:reported|described|reproduced|tracked)\sin )
             | ^same\sas | (?:(?<=this\sis\s)|(?<=\sto\sbe\s))the\ssame\sas )
         {_TARGET}""",
    re.VERBOSE | re.IGNORECASE,
)
# These are also said of what merely overlaps, so they count only from someone who closes the issue.
_MOVED = re.compile(
    rf"""\b(?: in\sfavou?r\sof | superseded\sby
             | (?:tracked|covered|reported)\s(?:in|by|at|under|as(?:\spart\sof)?)
             | (?:tracking|track)\s(?:this|it)(?:\s(?:issue|bug|one))?\s(?:in|at|under|via|with)
             | (?:consolidat|merg|fold)(?:e|ing)?\s(?:[a-z]+\s){{0,3}}(?:in|into|with|on|under|to) )
         {_TARGET}""",
    re.VERBOSE | re.IGNORECASE,
)
# "The docs change is tracked in #12" is about something other than the issue.
_IS = r"(?:is|are|was|were|be|been|being)\s(?:(?:already|now|also|being|better)\s){0,2}$"
_THIS_IS = re.compile(
    rf"\b(?:this|it|that|which|one|issue|bug|crash|panic|problem|error|cause)"
    rf"\s(?:(?:has|will|itself)\s)?{_IS}"
)
_ONLY_ALIKE = re.compile(rf"\)?(?:,? or {REFERENCE}| (?:only|occurs|happens)\b)", re.IGNORECASE)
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


def original_named(sentence: Sentence, issue: IssueRef, *, closing: bool) -> IssueRef | None:
    """The issue that this sentence, written on `issue`, says it is a repeat of."""
    words = sentence.words
    found = _SAME.search(words) or (_MOVED.search(words) if closing else None)
    if not found or sentence.is_question:
        return None
    before, after = words[: found.start()], words[found.end() :]
    if is_doubted(before, after) or (is_opinion(before) and not closing):
        return None
    if _is_about_another(before) or _ONLY_ALIKE.match(after):
        return None
    if found.re is _MOVED and re.search(rf"\b{_IS}", before) and not _THIS_IS.search(before):
        return None
    original = read_reference(_as_written(found["reference"], sentence), issue.repo)
    return None if original == issue else original


def denies_duplicate(sentence: Sentence) -> bool:
    return is_stated(_UNLIKE, sentence)


def _is_about_another(before: str) -> bool:
    """As in "#40 is a duplicate of #12", or "your second error is tracked in #12"."""
    subject = rf"{REFERENCE}(?:\s[a-z]+){{0,4}}\s$|\b(?:your|second|other|latter|remaining)\s"
    return bool(re.search(subject, re.split(r"[,;] ", before)[-1], re.IGNORECASE))


def _as_written(lowered: str, sentence: Sentence) -> str:
    found = re.search(re.escape(lowered), sentence.text, re.IGNORECASE | re.ASCII)
    return found[0] if found else lowered
