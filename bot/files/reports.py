"""Read a report or a log from a file."""

import io
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from bot.decoding import as_text
from bot.errors import BadInputError, TooLargeError
from bot.extract.excerpts import excerpt
from bot.files.unpacking import DEFAULT_LIMIT, join_texts, unpack

LARGEST_FILE = 200_000_000
_CHUNK_BYTES = 1 << 20
_PIECE_BYTES = 8 << 20
# UTF-8, UTF-16 and UTF-32 can all be cut at every fourth byte, if that one is ASCII.
_TO_A_CUT = re.compile(rb"(?:[\x80-\xff]...){0,1000}", re.DOTALL)


def read_report_file(path: str) -> str:
    """The text of the file, or of standard input for `-`. Raises BadInputError.

    Of a very long log, only the parts that can hold a fact are kept: one `│` doubles the memory
    that Python needs for a text, and one emoji doubles it again.
    """
    name = "standard input" if path == "-" else path
    parts = unpack(_bytes(path, name), name, LARGEST_FILE)
    is_long = sum(map(len, parts)) > DEFAULT_LIMIT
    return join_texts(list(map(_excerpt if is_long else as_text, parts)), name)


def read_at_most(path: Path, limit: int) -> bytes:
    """Raises BadInputError for a larger file, and OSError."""
    if path.stat().st_size > limit:
        raise TooLargeError(str(path), limit)
    with path.open("rb") as file:
        return _read(file, str(path), limit)


def _bytes(path: str, name: str) -> bytes:
    try:
        if path == "-":
            return _read(sys.stdin.buffer, name, LARGEST_FILE)
        return read_at_most(Path(path), LARGEST_FILE)
    except OSError as error:
        raise BadInputError(f"{name}: {(error.strerror or 'cannot be read').lower()}") from error


def _read(file: BinaryIO, name: str, limit: int) -> bytes:
    data = io.BytesIO()  # It hands over its bytes without a copy.
    while chunk := file.read(_CHUNK_BYTES):  # A pipe has no size.
        data.write(chunk)
        if data.tell() > limit:
            raise TooLargeError(name, limit)
    return data.getvalue()


def _excerpt(data: bytes) -> str | None:
    """An excerpt keeps both ends, so a line that spans two pieces is whole again."""
    kept = [excerpt(text) for text in map(as_text, _pieces(data)) if text]
    return "".join(kept) or None


def _pieces(data: bytes) -> Iterator[bytes]:
    start = 0
    while start < len(data):
        cut = _TO_A_CUT.match(data, start + _PIECE_BYTES)
        end = cut.end() if cut else len(data)
        yield data[start:end]
        start = end
