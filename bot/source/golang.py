"""Finds a function in Go source. It relies on gofmt's layout, which released code has."""

import re
from dataclasses import dataclass
from functools import cached_property

_TOKEN = re.compile(
    r"""(?P<comment> //[^\n]* | /\*.*?\*/ )
      | `[^`]*` | "(?:[^"\\\n]|\\.)*" | '(?:[^'\\\n]|\\.)*'
      | \w+ | [=!<>:]= | && | \|\| | \S""",
    re.VERBOSE | re.DOTALL,
)
_END = re.compile(
    r"""//[^\n]* | /\*.*?\*/ | `[^`]*` | "(?:[^"\\\n]|\\.)*" | '(?:[^'\\\n]|\\.)*'
      | (?P<end> \n\} (?=[ \t\r]*(?://|\n|\Z)) )""",
    re.VERBOSE | re.DOTALL,
)

Tokens = tuple[str, ...]


@dataclass(frozen=True)
class Line:
    offset: int  # From the function's first line.
    depth: int
    tokens: Tokens


@dataclass(frozen=True)
class Function:
    start: int  # The number of its first line.
    text: str

    def spans(self, number: int) -> bool:
        return 0 <= number - self.start <= self.text.count("\n")

    @cached_property
    def lines(self) -> list[Line]:
        """Those with code."""
        rows, offset, seen = self.text.split("\n"), 0, 0
        tokens: dict[int, list[str]] = {}
        for token in _TOKEN.finditer(self.text):
            offset, seen = offset + self.text.count("\n", seen, token.start()), token.start()
            if not token["comment"]:
                tokens.setdefault(offset, []).append(token[0])
        return [
            Line(at, len(rows[at]) - len(rows[at].lstrip()), tuple(found))
            for at, found in tokens.items()
        ]

    @cached_property
    def code(self) -> list[Tokens]:
        return [line.tokens for line in self.lines]

    @property
    def comments(self) -> set[str]:
        return {token[0] for token in _TOKEN.finditer(self.text) if token["comment"]}


def find_function(source: str, frame: str) -> Function | None:
    """The declaration of `package.Function` or `package.(*Type).Method`.

    The closure of an inlined function is called `package.Caller.Function`.
    """
    *before, name = (re.escape(part.strip("(*)")) for part in frame.split(".")[1:] or [frame])
    receivers = [rf"\((?:\w+ )?\*?{each}(?:\[[^\]]*\])?\) " for each in before[-1:]]
    for receiver in receivers if ")." in frame[frame.rfind(".") - 1 :] else [*receivers, ""]:
        if found := re.search(rf"func (?<![^\n]func ){receiver}{name}[(\[].*", source):
            start = source.count("\n", 0, found.start()) + 1
            return Function(start, source[found.start() : _end(source, found)])
    return None


def _end(source: str, first_line: re.Match[str]) -> int:
    if first_line[0].partition("//")[0].rstrip().endswith("}"):
        return first_line.end()
    ends = (each.end() for each in _END.finditer(source, first_line.start()) if each["end"])
    return next(ends, len(source))
