"""Tells a bug report from a feature request and from a question."""

import re

from bot.extract.forms import Field
from bot.values.facts import Kind

# What an issue form puts before a title, as in `[Bug]:`, or a reporter does, as in `Proposal:`.
TAG = re.compile(
    r"""^\W{0,3} (?: (?P<bug> bug(?:\ report)? | regression | crash )
                   | (?P<request> enhancement | feature(?:\ request)? | feat | request | proposal
                                | rfe | fr | new(?:\ (?:resource|data\ source|service))? )
                   | (?P<question> question | help ) | docs? | documentation )
        \ ?(?:\]:?|:|\ -)""",
    re.VERBOSE | re.IGNORECASE,
)
_BUG_FIELD = re.compile(r"(?:expected|actual) (?:behaviou?r|result)|to reproduce|debug|panic")
_REQUEST_FIELD = re.compile(r"new or affected|potential .*configuration|use.cases?|proposal")
_ASKS_FOR = re.compile(
    r"^(?:\S+: )?(?:please )?(?:add|allow|support|expose|enable)\b|\bsupport for\b", re.IGNORECASE
)
_ASKS = re.compile(r"^(?:\S+: )?(?:how|why|what|is|does|can)\b.*\?$|^how (?:to|do|can)\b", re.I)


def read_kind(title: str, fields: list[Field], *, shows_fault: bool) -> Kind | None:
    """By the form that was filled in, or else by what the report shows and how it is titled."""
    tag = TAG.match(title)
    headings = [field.heading for field in fields]
    signs: list[tuple[object, Kind]] = [
        (tag and tag["request"], "request"),
        (tag and tag["question"], "question"),
        (tag and tag["bug"], "bug"),
        (any(map(_REQUEST_FIELD.search, headings)), "request"),
        (shows_fault or any(map(_BUG_FIELD.search, headings)), "bug"),
        (_ASKS_FOR.search(title), "request"),
        (_ASKS.search(title), "question"),
    ]
    return next((kind for sign, kind in signs if sign), None)
