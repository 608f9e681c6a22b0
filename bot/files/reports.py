"""Read a report or a log from a file."""

import sys
from pathlib import Path

from bot.errors import BadInputError, TooLargeError
from bot.files.unpacking import decode

LARGEST_FILE = 200_000_000
_CHUNK_BYTES = 1 << 20


def read_report_file(path: str) -> str:
    """The text of the file, or of standard input for `-`. Raises BadInputError."""
    name = "standard input" if path == "-" else path
    try:
        if path == "-":
            data = sys.stdin.buffer.read(LARGEST_FILE + 1)
        else:
            data = read_at_most(Path(path), LARGEST_FILE)
    except OSError as error:
        raise BadInputError(f"{name}: {(error.strerror or 'cannot be read').lower()}") from error
    return decode(data, name, limit=LARGEST_FILE)


def read_at_most(path: Path, limit: int) -> bytes:
    """Raises BadInputError for a larger file, and OSError."""
    if path.stat().st_size > limit:
        raise TooLargeError(str(path), limit)
    data = bytearray()
    with path.open("rb") as file:
        while chunk := file.read(_CHUNK_BYTES):  # A pipe has no size.
            data += chunk
            if len(data) > limit:
                raise TooLargeError(str(path), limit)
    return bytes(data)
