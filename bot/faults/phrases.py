"""An entry's message as a phrase: how much it tells, and whether a report's message holds it."""

import re
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from itertools import pairwise
from typing import Self

from rapidfuzz import fuzz
from rapidfuzz.distance import LCSseq

from bot.faults.diagnostics import MOST_CHARACTERS, template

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
_RUNTIME_FAULT = re.compile(
    r" (?:runtime error|nil pointer|memory address|interface conversion|is nil not|out of range) "
)

# What Go, cty, Terraform and the plugin SDKs say of a great many unrelated faults.
_STOCK_MESSAGES = """
    runtime error: invalid memory address or nil pointer dereference
    signal SIGSEGV: segmentation violation
    runtime error: index out of range with length
    runtime error: slice bounds out of range with capacity
    interface conversion: interface is nil, not map string interface
    assignment to entry in nil map
    concurrent map read and map write; concurrent map writes; concurrent map iteration
    stack overflow; out of memory; all goroutines are asleep - deadlock
    value is marked, so must be unmarked first
    can't use ElementIterator on null value; can't use ElementIterator on unknown value
    inconsistent list element types; inconsistent map element types; inconsistent set element types
    not a collection type; cty.Object; cty.String; cty.DynamicPseudoType; cty.NilVal; cty.StringVal
    Plugin did not respond. The plugin encountered an error, and failed to respond
    rpc error: code = Unavailable desc = transport is closing; request cancelled; unexpected EOF
    Provider produced inconsistent result after apply. When applying changes to
    provider produced an unexpected new value; was present, but now absent; Root resource was
    Root object was present; was null, but now; was absent, but now present
    Provider produced inconsistent final plan. When expanding the plan for
    to include new values learned so far during apply; produced an invalid new value for
    Provider produced invalid plan; Provider returned invalid result object after apply
    This is a bug in the provider, which should be reported in the provider's own issue tracker
    Incorrect attribute value type. Inappropriate value for attribute; list of object required
    Unsupported argument. An argument named is not expected here. Did you mean to define a block
    Unsupported block type. Blocks of type are not expected here
    Unsupported attribute. This object does not have an attribute named
    Missing required argument. The argument is required, but no definition was found
    Invalid for_each argument; Invalid count argument; Invalid function argument
    Error in function call. Call to function failed: panic in function implementation
    block count changed; planned value for a non-computed attribute; does not match config value
    depends on resource attributes that cannot be determined until apply
    Invalid index. The given key does not identify an element in this collection value
    Inconsistent conditional result types; Reference to undeclared resource; Value Conversion Error
    Failed to install provider; Error while installing; Failed to query available provider packages
    Failed to load plugin schemas; Failed to download module; Error acquiring the state lock
    context deadline exceeded; timeout while waiting for state to become; connection refused
    Bad Request; Internal Server Error; access denied; permission denied; already exists
"""
_PLAIN_WORDS = frozenset(
    _WORD.findall(
        """a an and are as at be been but by can cannot could did do does for from has have in is it
        must no non not of on or should so t that the this to was when while with
        apply argument attribute block bool bug config configuration crash crashed create creating
        count cycle data delete deleting depends_on destroy error failed failure fatal float64
        for_each found import init int int64 interface
        invalid list map missing module nil null number object opentofu panic plan provider read
        reading resource set state string terraform timeout type unexpected unknown update updating
        value
        causes causing crashes crashing fails failing issue problem using work working
        after again allow before moving please since still support upgrading"""
    )
)
_STOCK_PAIRS = frozenset(pairwise(_WORD.findall(_STOCK_MESSAGES.lower())))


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


def telling_words(text: str) -> list[str]:
    """The words of `text` that are neither plain nor part of a stock message, in order."""
    words = text.split()
    stock = {word for pair in pairwise(words) if pair in _STOCK_PAIRS for word in pair}
    return [word for word in dict.fromkeys(words) if word not in stock and word not in _PLAIN_WORDS]


@lru_cache(maxsize=4096)
def is_stock(message: str | None) -> bool:
    """Whether a great many unrelated faults print it."""
    return Phrase.of(generalise((message or "")[:MOST_CHARACTERS])).rarity == Rarity.STOCK


def is_plain(text: str) -> bool:
    """Whether it has only words that most reports hold, such as "terraform plan error"."""
    return _PLAIN_WORDS.issuperset(_WORD.findall(text.lower()))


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
        return self.rarity == Rarity.STOCK and any(map(_RUNTIME_FAULT.search, self.literal))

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
