"""Words that keep a sentence from asserting what follows them."""

import re

from bot.history.prose import Sentence

_CLAUSE_BREAK = re.compile(
    r"[;:]\s|,\s(?:and\s|closing\s)|(?<!if)\s(?:so|but|because|since)\s|\s[-\u2013\u2014]+\s"
)
_DENIAL = re.compile(
    r"""\b(?:no(?!\slonger)|not|never|neither|nor|cannot|unlike)\b | n't\b
      | \b(?:rather\sthan|instead\sof)\s(?:\S+\s){0,4}$""",
    re.VERBOSE,
)
# A denial ends with its own clause, while a condition holds for the next too.
_NEW_SUBJECT = re.compile(r"(?:,|\sand)\s(?=(?:this|it|the|we|i|which|please)\b)")
_ASIDE = re.compile(r",\s(?:which|where|when)\s[^,]*,|\([^()]*\)")
_THEN_ASKS = re.compile(r"(?:,|\s-|\sso)\s(?:@\S+\s)?(?:can|could|would|do|does|did|is|are)\s")
_GUESS = re.compile(
    r"""\b(?: if|unless|whether|might|may|maybe|could|would|perhaps|possibl[ey]|potential(?:ly)?
            | probabl[ey]|likely|presumably|hopefully|suspect|guess|wonder(?:ing)?|unsure
            | thought|supposed(?:ly)?|said|says|claims?|claimed|mistakenly|wrongly|incorrectly
            | partial(?:ly)?|partly|almost|nearly|(?:sort|kind)\sof
            | (?<!as\s)(?<!as\sa\s)(?<!be\s)(?<!is\s)part\sof )\b""",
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


def is_asserted(sentence: Sentence, span: tuple[int, int], *, closing: bool) -> bool:
    """Whether the writer stands by what the sentence says of the words at `span`."""
    before, after = _ASIDE.sub("", sentence.words[: span[0]]), sentence.words[span[1] :]
    if sentence.is_question and not _THEN_ASKS.search(after):  # "Fixed in 1.2, can you check?"
        return False
    return not is_doubted(before, after) and (closing or not is_opinion(before))


def is_doubted(before: str, after: str) -> bool:
    """Whether the words around a phrase negate it, only guess at it, or take it back."""
    denied = _DENIAL.search(_NEW_SUBJECT.split(_clause(before))[-1])
    return bool(denied or is_guessed(before) or _TAKEN_BACK.search(after))


def is_guessed(before: str) -> bool:
    return bool(_GUESS.search(_clause(before)))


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
