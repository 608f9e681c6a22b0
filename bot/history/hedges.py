"""Words that keep a sentence from asserting what follows them."""

import re

from bot.history.prose import Sentence

_CLAUSE_BREAK = re.compile(
    r"[;:]\s|,\s(?:and\s|closing\s)|(?<!if)\s(?:so|but|because|since)\s|\s[-\u2013\u2014]+\s"
)
_DENIAL = re.compile(
    r"""\b(?:no|not|never|neither|nor|cannot|unlike)\b | n't\b
      | \b(?:rather\sthan|instead\sof)\s(?:\S+\s){0,4}$""",
    re.VERBOSE,
)
_GUESS = re.compile(
    r"""\b(?: if|unless|whether|might|may|maybe|could|would|perhaps|possibl[ey]|potential(?:ly)?
            | probabl[ey]|likely|presumably|hopefully|suspect|guess|wonder(?:ing)?|unsure
            | thought|supposed(?:ly)?|said|says|claims?|claimed|mistakenly|wrongly|incorrectly
            | partial(?:ly)?|partly|almost|nearly|(?:sort|kind)\sof|part\sof )\b""",
    re.VERBOSE,
)
_OPINION = re.compile(r"\b(?:think|believe|looks?|seems?|appears?|sounds?|should|apparently)\b")
_TAKEN_BACK = re.compile(
    r"""\b(?:but|though|although|however|yet|except)\b .{0,80}?
        (?: \b(?:differen(?:t|ce)|distinct|separate|still|again|regressed|reverted|unsure)\b
          | (?:\bnot|n't)\s(?:quite|exactly|sure|certain|the\ssame|for|fully|completely) )
      | \bturn(?:s|ed)\sout\b""",
    re.VERBOSE,
)


def is_denied(before: str) -> bool:
    """Whether the words `before` a phrase negate it."""
    return bool(_DENIAL.search(_clause(before)))


def is_doubted(before: str, after: str) -> bool:
    """Whether the words around a phrase negate it, only guess at it, or take it back."""
    return is_denied(before) or bool(_GUESS.search(_clause(before)) or _TAKEN_BACK.search(after))


def is_stated(phrase: re.Pattern[str], sentence: Sentence) -> bool:
    """Whether the sentence has this phrase, and neither asks about it nor doubts it."""
    found = phrase.search(sentence.words)
    if not found or sentence.is_question:
        return False
    return not is_doubted(sentence.words[: found.start()], "")


def is_opinion(before: str) -> bool:
    """ "Looks like", "I think": politeness from someone who then closes the issue, else a hedge."""
    return bool(_OPINION.search(_clause(before)))


def _clause(before: str) -> str:
    return _CLAUSE_BREAK.split(before)[-1]
