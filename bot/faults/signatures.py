"""A crash's identity: its message without the variable parts, and where it happened."""

import hashlib
import re
from collections import Counter
from collections.abc import Sequence

from bot.values.facts import Frame

_MESSAGE_WORDS = 12  # The rest is often cut off, or wrapped onto another line.
_LIBRARY_FRAMES = 3  # The top one alone is often a helper that many bugs share.

_MESSAGE_RULES = tuple(
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"<nil>|[*_\\]", ""),  # Rendered Markdown eats these.
        (r"(out of range).*", r"\1"),  # index out of range [3] with length 1
        (r"(invalid memory).*", r"\1 address or nil pointer dereference"),  # Often cut short.
        (r"interface is", "interface {} is"),
        (r"\bcty\..*", ""),  # inconsistent map element types (cty.Object(…
        (r'"[^"]*"|\'[^\']*\'', ""),
        (r"0x[\da-f]+|\b[\w-]*\d[\w-]*", ""),  # Pointers, numbers and ids.
    )
)
_ADDRESS = re.compile(r"\b(?:module|data|var|local|output|[a-z\d]+_\w+)\.\S+")
_RENAMES = tuple(
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"[()*_]", ""),
        (r"^tofu\.|^opentf\.", "terraform."),
        (r"^plugin\.(?=GRPCProviderServer)", "schema."),
        (r"\.glob$", ".init"),
        (r"\.init\.(?=[A-Za-z])", "."),  # Since Go 1.21 a closure is named for its inliner too.
    )
)


def canonical_function(function: str) -> str:
    """One spelling for a frame, whichever fork, SDK or Go release built it."""
    for pattern, replacement in _RENAMES:
        function = pattern.sub(replacement, function)
    return function


def canonical_message(message: str) -> str:
    message = _ADDRESS.sub("", message)
    for pattern, replacement in _MESSAGE_RULES:
        message = pattern.sub(replacement, message)
    return " ".join(re.findall(r"\w+|\[\]", message.lower())[:_MESSAGE_WORDS])


def signature(message: str | None, frames: Sequence[Frame]) -> str:
    parts = [canonical_message(message or ""), *map(canonical_function, _place(message, frames))]
    return hashlib.sha256("\n".join(parts).encode()).hexdigest()[:16]


def _place(message: str | None, frames: Sequence[Frame]) -> list[str]:
    own = [frame.function for frame in frames if frame.own]
    if message == "stack overflow":  # Which frame of the cycle is on top is chance.
        counts = Counter(own or [frame.function for frame in frames])
        if cycle := [function for function, count in counts.items() if count > 1]:
            return [min(cycle)]
    return own[:1] or [frame.function for frame in frames[:_LIBRARY_FRAMES]]
