"""Bytes as text, however they were saved."""

import codecs
import re

from bot.errors import BadInputError, TooLargeError

_SAMPLE = 65_536
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # Before UTF-16's mark, with which it starts.
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CONTROL = re.compile(r"[\x00-\x06\x0e-\x1a\x1c-\x1f]")
_CONSOLE_BOX = re.compile(rb"^\xb3(?: |\r?$)|\xc4{8}", re.MULTILINE)


def require_text(data: bytes, name: str, *, limit: int) -> str:
    """Raises BadInputError, naming `name`, for binary data or more than `limit` bytes."""
    if len(data) > limit:
        raise TooLargeError(name, limit)
    if (text := as_text(data)) is None:
        raise BadInputError(f"{name}: this is not text")
    return text


def as_text(data: bytes) -> str | None:
    """None for binary data."""
    text = _decoded(data)
    sample = text[:_SAMPLE]
    return None if len(_CONTROL.findall(sample)) > len(sample) / 50 else text


def _decoded(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    sample = data[:_SAMPLE]
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if max(even, odd) > len(sample) / 4 > 4 * min(even, odd):  # Half of ASCII in UTF-16 is zeros.
        return data.decode("utf-16-le" if odd > even else "utf-16-be", "replace")
    try:
        return data.decode()
    except UnicodeDecodeError:
        return _mostly_utf8(data) or data.decode(
            "cp437" if _CONSOLE_BOX.search(data) else "cp1252", "replace"
        )


def _mostly_utf8(data: bytes) -> str | None:
    """A log can be cut inside a character, or quote a few raw bytes."""
    text = data.decode(errors="replace")
    broken = text.count("\ufffd")
    return text if len(text) - len(text.encode("ascii", "ignore")) >= 2 * broken else None
