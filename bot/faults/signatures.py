"""A crash's identity: its message without the variable parts, and where it happened."""

import hashlib
from collections import Counter
from collections.abc import Sequence

from bot.faults.normalisers import canonical_function, canonical_message
from bot.values.facts import Frame

_LIBRARY_FRAMES = 3  # The top one alone is often a helper that many bugs share.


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
