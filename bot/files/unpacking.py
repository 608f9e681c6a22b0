"""Turns a file's bytes into text, however it was packed."""

import gzip
import io
import zipfile
import zlib

from bot.decoding import as_text
from bot.errors import BadInputError, TooLargeError

DEFAULT_LIMIT = 25_000_000
_MOST_MEMBERS = 200
_MOST_LAYERS = 2  # A gzipped log in a zip file.

_GZIP, _ZIP = b"\x1f\x8b", (b"PK\x03\x04", b"PK\x05\x06")


def decode(data: bytes, name: str, *, limit: int = DEFAULT_LIMIT) -> str:
    """The text in `data`; for a zip file, that of all its text members.

    Raises BadInputError, naming `name`, for binary data, a damaged archive, or more than `limit`
    bytes once unpacked.
    """
    if len(data) > limit:
        raise TooLargeError(name, limit)
    try:
        parts = _unpack(data, name, limit)
    except (OSError, EOFError, ValueError, RuntimeError, zlib.error, zipfile.BadZipFile) as error:
        raise BadInputError(f"{name}: the archive is damaged, cut short or encrypted") from error
    texts = [text for text in map(as_text, parts) if text is not None]
    if not texts:
        raise BadInputError(f"{name}: this is not text, nor a gzip or zip file that holds text")
    return "\n".join(texts)


def _unpack(data: bytes, name: str, limit: int) -> list[bytes]:
    parts = [data]
    for _ in range(_MOST_LAYERS):
        unpacked: list[bytes] = []
        room = limit
        for part in parts:
            members = _members(part, room)
            room -= sum(map(len, members or []))
            if members is None or room < 0:
                raise TooLargeError(name, limit)
            unpacked += members
        parts = unpacked
    return parts


def _members(data: bytes, room: int) -> list[bytes] | None:
    """What is one layer down; None if the archive says that it will not fit."""
    if data.startswith(_GZIP):
        with gzip.open(io.BytesIO(data)) as packed:
            return [packed.read(room + 1)]
    if not data.startswith(_ZIP):
        return [data]
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        files = [
            member
            for member in archive.infolist()
            if not member.filename.endswith("/") and not member.filename.startswith("__MACOSX/")
        ][:_MOST_MEMBERS]
        if sum(member.file_size for member in files) > room:
            return None
        return [_member(archive, member) for member in files]


def _member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    # Only these two methods are unpacked bit by bit, so that a false size cannot fill the memory.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return b"\0\0"  # Binary in every encoding, so it is passed over.
    with archive.open(member) as packed:
        return packed.read(member.file_size + 1)  # Reading to the end checks the checksum.
