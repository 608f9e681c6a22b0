"""Follows a crashed line from one version of its function to another, and sees what mends it."""

import re
from collections import Counter
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import lru_cache

from bot.source.golang import Function, Tokens

_ALIKE = 0.7  # The share of tokens that an edited line keeps.
_CONDITIONS = (("if",), ("}", "else", "if"), ("case",), ("switch",))
_EXITS = frozenset({"return", "continue", "break", "goto"})
# Go's own words, and the two names that every function has.
_NO_OPERAND = re.compile(
    """append|bool|case|else|err|error|false|float64|for|func|if|int|int64|interface|len|make|map
      |nil|ok|range|return|string|switch|true|var""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class Place:
    """A line of a function."""

    function: Function
    at: int  # Among its lines of code.

    @property
    def tokens(self) -> Tokens:
        return self.function.code[self.at]


@dataclass(frozen=True)
class Mend:
    """The lines by which a later version shows that it has a change."""

    added: Counter[Tokens]  # How often each must occur.
    removed: Counter[Tokens]  # How often each may still occur.
    checks: tuple[Tokens, ...]  # The new conditions that the line now depends on.

    def is_in(self, function: Function | None) -> bool:
        if not function:
            return False
        has = Counter(function.code)
        return has >= self.added and all(has[line] <= most for line, most in self.removed.items())


def follow(place: Place, other: Function | None, *, edited: bool = False) -> Place | None:
    """The same line in `other`, perhaps with other names; with `edited`, also a similar one."""
    if not other:
        return None
    kind, old, new = next(step for step in _steps(place.function, other) if place.at in step[1])
    if kind == "equal":
        return Place(other, new[place.at - old.start])
    if other.code.count(place.tokens) == place.function.code.count(place.tokens) == 1:
        return Place(other, other.code.index(place.tokens))
    fitting = [
        at
        for at in new
        if _is_renamed(place.tokens, other.code[at])
        or (edited and _likeness(place.tokens, other.code[at]) >= _ALIKE)
    ]
    best = max(fitting, key=lambda at: _likeness(place.tokens, other.code[at]), default=None)
    return None if best is None else Place(other, best)


def mend_of(place: Place, after: Function | None) -> Mend | None:
    """How `after` changes the line beyond renaming, or puts a guard above it, if it does."""
    if not after or after.code == place.function.code:
        return None
    before, same = place.function, follow(place, after)
    had, has = Counter(before.code), Counter(after.code)
    now = same or follow(place, after, edited=True)
    guards = [after.code[at] for at in _new_guards(place, now)] if now else []
    if same and not guards:
        return None
    instead = next(new for _, old, new in _steps(before, after) if place.at in old)
    added = guards or [after.code[at] for at in instead]
    mend = Mend(
        Counter({line: had[line] + 1 for line in added if has[line] > had[line]}),
        Counter() if same else Counter({place.tokens: had[place.tokens] - 1}),
        tuple(guards if now else has - had),
    )
    return mend if mend.is_in(after) and not mend.is_in(before) else None


@lru_cache(maxsize=16)
def _steps(before: Function, after: Function) -> list[tuple[str, range, range]]:
    steps = SequenceMatcher(None, before.code, after.code, autojunk=False).get_opcodes()
    return [(kind, range(a, b), range(c, d)) for kind, a, b, c, d in steps]


def _new_guards(place: Place, now: Place) -> list[int]:
    before, after = place.function, now.function
    operands = _operands(place.tokens) | _operands(now.tokens)
    return [
        at
        for kind, old, new in _steps(before, after)
        if kind != "equal"
        for at in new
        if at <= now.at
        and any(after.code[at][: len(start)] == start for start in _CONDITIONS)
        and operands & _operands(after.code[at])
        and not any(_is_renamed(before.code[each], after.code[at]) for each in old)
        and _governs(at, now, operands)
    ]


def _governs(guard: int, place: Place, operands: set[str]) -> bool:
    """Whether the condition encloses the line, or leaves before it, or sets one of its values."""
    depth = place.function.lines[guard].depth
    between = place.function.lines[guard + 1 : place.at + 1]
    ends = (
        at
        for at, line in enumerate(between)
        if line.depth < depth or (line.depth == depth and line.tokens[:2] != ("}", "else"))
    )
    end = next(ends, None)
    if end is None:
        return True
    reaches = all(line.depth >= depth for line in between)
    return reaches and any(
        line.tokens[0] in _EXITS or (line.tokens[0] in operands and "=" in line.tokens)
        for line in between[:end]
    )


def _operands(line: Tokens) -> set[str]:
    return {token for token in line if token.isidentifier() and not _NO_OPERAND.fullmatch(token)}


def _is_renamed(one: Tokens, other: Tokens) -> bool:
    """Whether they differ only in a few names."""
    pairs = [(a, b) for a, b in zip(one, other, strict=False) if a != b]
    names = all(_operands((a,)) and _operands((b,)) for a, b in pairs)
    return len(one) == len(other) and names and len(set(pairs)) * 2 <= len(_operands(one))


def _likeness(one: Tokens, other: Tokens) -> float:
    return SequenceMatcher(None, one, other, autojunk=False).ratio()
