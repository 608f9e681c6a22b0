"""Bytes as text, however they were saved."""

import re

from charset_normalizer import from_bytes

from bot.errors import BadInputError, TooLargeError

# What terminals and editors write. Among all encodings, a few accents would choose at random.
_ENCODINGS = "ascii utf_8 utf_16 utf_16_le utf_16_be utf_32 cp1252 cp1251 cp437".split()  # noqa: SIM905
_MOST_MESS = 2.0  # The library's 0.2 is for prose. A log with colours on every line passes 1.
_SAMPLE = 65_536
_CONTROL = re.compile(r"[\x01-\x06\x0e-\x1a\x1c-\x1f]|\0(?=\0)")


def require_text(data: bytes, name: str, *, limit: int) -> str:
    """Raises BadInputError, naming `name`, for binary data or more than `limit` bytes."""
    if len(data) > limit:
        raise TooLargeError(name, limit)
    if (text := as_text(data)) is None:
        raise BadInputError(f"{name}: this is not text; if it is, save it as UTF-8")
    return text


def as_text(data: bytes) -> str | None:
    """None for binary data."""
    best = from_bytes(
        data,
        steps=16,
        chunk_size=4096,
        threshold=_MOST_MESS,
        cp_isolation=_ENCODINGS,
        preemptive_behaviour=False,  # A log quotes the charsets of HTTP answers.
    ).best()
    return None if best is None or _is_binary(str(best)) else str(best)


def _is_binary(text: str) -> bool:
    sample = text[:_SAMPLE]
    return len(_CONTROL.findall(sample)) > len(sample) / 50
