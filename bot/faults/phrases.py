"""An entry's message as a phrase: how much it tells, and whether a report's message holds it."""

import re
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from itertools import pairwise
from typing import Self

from rapidfuzz import fuzz
from rapidfuzz.distance import LCSseq

from bot.faults.normalisers import MOST_CHARACTERS, template
from bot.faults.stock import RUNTIME_FAULT, telling_words

_DRIFT_SHARE = 0.8  # Of a phrase's words: one in five may be reworded between releases.
_LONGEST_GAP = 400  # Characters that a wildcard may stand for.
_MOST_STARTS = 50

_WILDCARD = re.compile(r"\.\.\.|…|%[sdqv]\b|<(?!nil>)[a-zA-Z][\w -]{0,30}>")
_PREFIX = re.compile(r"^(?:panic|fatal error|Error): |\s*\[recovered\]$")
_WORD = re.compile(r"\w+")
_IDENTIFIER = re.compile(r"\b\w*(?:[a-z]_[a-z]|[a-z][A-Z]|[A-Z]{2}[a-z]{2})\w*")  # a_b, aB, ABcd
# Parts that `template` takes for variable, but that an author may have meant.
_NAME = re.compile(
    r"""( function\ ["'`] [\w:]+                       # function "lookup"
        | (?:named\ |attribute\ )? ["'`] [a-z][a-z_.]* # "ip_restriction"
        ) ["'`]
      | \b ( v?\d+\.\d+\.\d+ | [45]\d\d                # v5.71.0, 403
           | from\ \d\ to\ \d                          # block count changed from 1 to 0
           | (?:[A-Z]+[a-z]{2,10}){2} \w{0,20}\d{3}\w* # XAmzContentSHA256Mismatch
           | [A-Z]{3,8} -? \d{4,7}                     # AADSTS700016, ORA-01017
           ) \b (?![.-]\d)""",
    re.VERBOSE,
)
# A function's name places a panic as well as a frame does.
_FUNCTION_PANIC = re.compile(r" function \w+ failed panic in function implementation \w")


class Rarity(IntEnum):
    """How many unrelated bugs may print a phrase."""

    STOCK = 0  # "invalid memory address or nil pointer dereference"
    TELLING = 1  # "AttributeTypes on non-object Type"
    UNIQUE = 2  # "duplicate checkable objects report"


class Fit(IntEnum):
    NONE = 0
    REWORDED = 1
    SAME = 2  # But for its variable parts.


def words_of(text: str) -> str:
    """`text` as its lower-case words, each between spaces, to search for whole words in."""
    return f" {' '.join(_WORD.findall(text.lower()))} "


def generalise(text: str) -> str:
    """A message as a phrase for an entry: `...` in place of one reporter's ids and addresses."""
    kept = (
        token if template(token) or _NAME.search(token) or not _WORD.search(token) else "..."
        for token in text.split()
    )
    return re.sub(r"\.\.\.(?: \.\.\.)+", "...", " ".join(kept)).removesuffix(" ...")


@lru_cache(maxsize=4096)
def is_stock(message: str | None) -> bool:
    """Whether a great many unrelated faults print it."""
    return Phrase.of(generalise((message or "")[:MOST_CHARACTERS])).rarity == Rarity.STOCK


@dataclass(frozen=True, slots=True)
class Message:
    """A report's panic message or diagnostic, prepared once for all entries."""

    literal: str
    fixed: str  # Without its variable parts.

    @classmethod
    def of(cls, *parts: str) -> Self:
        return cls(words_of(" ".join(parts)), words_of(" ".join(map(template, parts))))


@dataclass(frozen=True, slots=True)
class Phrase:
    """An entry's `panic` or `error`, as runs of words with a wildcard between each two."""

    literal: tuple[str, ...]
    fixed: tuple[str, ...]
    names: tuple[str, ...]
    identifiers: frozenset[str]

    @classmethod
    @lru_cache(maxsize=4096)
    def of(cls, text: str) -> Self:
        text = _PREFIX.sub("", text)
        # A wildcard must outlive `template`, which would take its dots for part of an address.
        fixed = template(_WILDCARD.sub(" ǂ ", text)).split("ǂ")
        return cls(
            literal=tuple(words_of(run) for run in _WILDCARD.split(text) if _WORD.search(run)),
            fixed=tuple(words_of(run) for run in fixed if run.strip()),
            names=tuple(words_of(quoted or number) for quoted, number in _NAME.findall(text)),
            identifiers=frozenset(word.lower() for word in _IDENTIFIER.findall(text)),
        )

    @property
    def rarity(self) -> Rarity:
        in_a_function = any(map(_FUNCTION_PANIC.search, self.literal))
        return _rarity(self._weight + 2 * len(self.names) + in_a_function)

    @property
    def is_runtime_fault(self) -> bool:
        """Whether Go itself says it, as it does of every nil pointer and failed type assertion."""
        return self.rarity == Rarity.STOCK and any(map(RUNTIME_FAULT.search, self.literal))

    def fit(self, message: Message) -> Fit:
        if self.stands_in(message.literal):
            return Fit.SAME
        if missing := [name for name in self.names if name not in message.literal]:
            # The same words about another attribute, version or status are another bug. A quoted
            # word in a long message is more likely a name that the entry's reporter chose, unless
            # the message calls it a function or an attribute.
            chosen = all(name.strip().isalpha() for name in missing)
            long = _rarity(self._weight) == Rarity.UNIQUE
            return (
                Fit.REWORDED if chosen and long and _holds(message.fixed, self.fixed) else Fit.NONE
            )
        if _holds(message.fixed, self.fixed):
            return Fit.SAME
        return Fit.REWORDED if self._is_reworded_in(message) else Fit.NONE

    def stands_in(self, words: str) -> bool:
        """Whether a text's `words_of` hold it word for word."""
        return _holds(words, self.literal)

    def continues(self, message: Message) -> bool:
        """Whether the message is this phrase, cut short."""
        whole, start = (
            words.removeprefix(" runtime error")
            for words in ("".join(self.fixed).replace("  ", " "), message.fixed)
        )
        return whole.startswith(start.rstrip())

    @property
    def _weight(self) -> int:
        return sum(2 if word in self.identifiers else 1 for word in self._telling_words)

    @property
    def _telling_words(self) -> set[str]:
        return set(telling_words("".join(self.fixed)))

    def _is_reworded_in(self, message: Message) -> bool:
        wanted, words = "".join(self.fixed).split(), message.fixed.split()
        telling = self._telling_words
        # In a stock message, the one word that differs (`nil`, `string`) is what tells bugs apart.
        if not telling or not (telling & self.identifiers) <= set(words):
            return False
        if len(telling.intersection(words)) < _DRIFT_SHARE * len(telling):
            return False
        place = fuzz.partial_ratio_alignment(wanted, words)
        if not place:
            return False
        window = words[max(place.dest_start - 3, 0) : place.dest_end + 3]
        return LCSseq.similarity(wanted, window) >= _DRIFT_SHARE * len(wanted)


def _rarity(weight: int) -> Rarity:
    return Rarity.UNIQUE if weight >= 3 else Rarity.TELLING if weight >= 2 else Rarity.STOCK


def _holds(words: str, runs: tuple[str, ...]) -> bool:
    """Whether `runs` stand in `words` in order, close together."""
    start = -1
    for _ in range(_MOST_STARTS if runs else 0):
        start = end = words.find(runs[0], start + 1)
        if start < 0:
            break
        for before, run in pairwise(runs):
            after = end + len(before) - 1  # Two runs share the space between them.
            end = words.find(run, after, after + _LONGEST_GAP + len(run))
            if end < 0:
                break
        else:
            return True
    return False
