"""The passage of a comment that gives a workaround, as opposed to asking for or lacking one."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain, dropwhile, takewhile

from bot.history.classifier import says, sentence_features
from bot.history.hedges import is_guessed
from bot.history.prose import QUOTATION, Block, Sentence

MAX_QUOTE = 500  # Characters. The link leads to the rest.
# In log odds, chosen on real comments. Advice beside a released fix mostly tells how to use it.
_WITH_STEPS, _BESIDE_FIX = 1.0, -2.0

_AFTERTHOUGHT = re.compile(r"\(?(?:edit|update|correction)\s?\d?\s?[:,-]")
_TAKEN_BACK = re.compile(
    r"\b(?:never\s?mind|nvm|(?:ignore|disregard|scratch)\s(?:th(?:is|at)|the\sabove)|was\swrong)\b"
    r"|(?:\bnot|n't|\bno\slonger)\s(?:seem\sto\s)?(?:works?|helps?|recommend|do\s(?:that|this|it))\b"
    r"|(?:ignore|disregard|(?:\bnot|n't)\s(?:use|follow|apply|try))\s(?:\w+\s){0,2}work-?around"
)


def workaround_given(blocks: Sequence[Block], *, beside_fix: bool = False) -> str | None:
    """From the sentence that gives one to the end of its paragraph, with what that introduces."""
    has_steps = any(_is_code(each) or each.listed for each in blocks)
    prior = _WITH_STEPS * has_steps + _BESIDE_FIX * beside_fix
    for position, block in enumerate(blocks):
        for start, sentence in enumerate(block.sentences):
            if start == len(block.sentences) - 1:
                sentence = _with_code(sentence, blocks[position + 1 : position + 2])
            if not sentence.is_question and says("workaround", sentence_features(sentence), prior):
                later = (each.sentences for each in blocks[position + 1 :])
                if _is_taken_back(chain(block.sentences[start + 1 :], *later)):
                    return None
                passage = " ".join(each.text for each in block.sentences[start:])
                announces = passage.endswith(":") or len(passage.split()) <= 3
                rest = _continuation(blocks[position + 1 :], announced=announces)
                if rest or not announces:
                    return shorten("\n\n".join([passage, *rest]))
    return None


def withdraws_workaround(sentence: Sentence) -> bool:
    """Not "if the workaround does not help, tell us"."""
    found = _TAKEN_BACK.search(sentence.words)
    if not found or sentence.is_question or not re.search(r"work-?around", sentence.words):
        return False
    return not is_guessed(sentence.words[: found.start()])


def shorten(text: str, limit: int = MAX_QUOTE) -> str:
    """Cut between lines or else between words: half a command may do something else."""
    if len(text) <= limit:
        return text
    kept = text[: limit - 2]
    whole = kept.rpartition("\n")[0] or kept.rpartition(" ")[0] or kept
    return f"{whole.rstrip()}\n\u2026"


def _is_code(block: Block) -> bool:
    return bool(block.text) and not block.sentences


def _with_code(sentence: Sentence, following: Sequence[Block]) -> Sentence:
    """A block of code can finish a sentence, as in "You can set"."""
    is_code = any(map(_is_code, following))
    runs_on = is_code and sentence.words[-1:].isalpha() and len(sentence.words.split()) > 2
    return Sentence(sentence.text, f"{sentence.words} __") if runs_on else sentence


def _is_taken_back(later: Iterable[Sentence]) -> bool:
    edits = dropwhile(lambda each: not _AFTERTHOUGHT.match(each.words), later)
    return any(_TAKEN_BACK.search(each.words) for each in edits)


def _continuation(following: Sequence[Block], *, announced: bool) -> list[str]:
    """The code that follows a passage; after a colon or a heading, also a list or a paragraph."""
    following = list(takewhile(lambda each: each != QUOTATION and each.text[0] != "/", following))
    taken = takewhile(lambda each: not each.sentences or (announced and each.listed), following)
    lines = [f"- {each.text}" if each.listed else each.text for each in taken]
    if announced and not lines and following:
        return [following[0].text, *_continuation(following[1:], announced=False)]
    return lines
