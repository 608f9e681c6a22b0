"""Reads a plan's diff: which attributes of an existing resource change, or force replacement."""

import re
from collections.abc import Iterator
from itertools import islice

from bot.extract.lines import Line, is_fence
from bot.extract.resources import resource_in
from bot.values.facts import Change

MOST_CHANGES = 12

_HEADER = re.compile(
    r"""\#\ \S+\ .{0,40}?(?:will\ be|must\ be|has\ changed)   # # aws_instance.a must be replaced
      | (?:[~+/-]+\ )?(?:resource|data)\ "                    # -/+ resource "aws_instance" "a" {
      | (?:~|-/\+|\+/-)\ [\w-]+\.\S+(?:\ \(.*\))?$            # ~ aws_instance.a, until 0.11
    """,
    re.VERBOSE,
)
_ATTRIBUTE = re.compile(r"(?P<sign>[~+-] +|[+-]/[+-] +)?(?P<name>[a-z][\w.#%-]{0,100}) *[={:]")
_ARROW = re.compile(r'\S (?:->|=>) (?:["(<\[{\d]|null|true|false)')
_REPLACES = re.compile(r"# forces replacement|\(forces new resource\)")
_ONLY_COMPUTED = re.compile(r'\(known after apply\)|"?<computed>"?$')


def read_changes(lines: list[Line]) -> tuple[Change, ...]:
    """Those that force replacement come first."""
    changes = dict.fromkeys(islice(_changes(lines), 50 * MOST_CHANGES))
    return tuple(sorted(changes, key=lambda change: not change.replaces)[:MOST_CHANGES])


def _changes(lines: list[Line]) -> Iterator[Change]:
    resource, existing = None, False
    for line in lines:
        text = line.text
        if is_fence(line) or text.startswith("Plan: "):
            resource, existing = None, False
        elif _HEADER.match(text):
            resource = resource_in(text) or resource
            existing = text.startswith(("~", "-/+", "+/-"))
        elif found := _ATTRIBUTE.match(text):
            replaces = bool(_REPLACES.search(text))
            # The margin takes a leading + or -, as it takes a list's bullets.
            signed = existing and (found["sign"] or line.margin.rstrip().endswith(("+", "-")))
            altered = signed or _ARROW.search(text) or text.startswith("~")
            if replaces or (altered and not _ONLY_COMPUTED.search(text)):
                names = [part for part in found["name"].split(".") if part[:1].isalpha()]
                yield Change(resource, names[-1], replaces)
