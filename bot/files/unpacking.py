"""Turns a file's bytes into text, however it was packed, in bounded time and memory."""

import io
import re
import tarfile
import zipfile
import zlib

from bot.decoding import as_text
from bot.errors import BadInputError, TooLargeError

DEFAULT_LIMIT = 25_000_000
_MOST_FILES = 200  # Read from one archive.
_MOST_MEMBERS = 10_000  # Of all the archives in a file. bgzip makes 16 a megabyte.
_MOST_LAYERS = 2  # A gzipped log in a zip file.
# Unpacking takes time even where it gives nothing. An archive barely packs, so one that is far
# larger than the file around it is made to waste that time.
_INNER_GROWTH, _SMALL_ARCHIVE = 4, 2_000_000
_CHUNK_BYTES = 1 << 14

_GZIP, _ZIP = b"\x1f\x8b", (b"PK\x03\x04", b"PK\x05\x06")
_ZIP_ENTRY = b"PK\x01\x02"
_TAR, _TAR_AT = (b"ustar\0", b"ustar  \0"), 257
_PADDING = re.compile(rb"\0*+")
_DAMAGE = (
    OSError,
    EOFError,
    ValueError,
    RuntimeError,
    zlib.error,
    zipfile.BadZipFile,
    tarfile.TarError,
)


def decode(data: bytes, name: str, *, limit: int = DEFAULT_LIMIT) -> str:
    """The text in `data`; for an archive, that of all its text members.

    Raises BadInputError, naming `name`, for binary data, a damaged archive, or more than `limit`
    bytes once unpacked.
    """
    return join_texts([as_text(part) for part in unpack(data, name, limit)], name)


def join_texts(texts: list[str | None], name: str) -> str:
    if all(text is None for text in texts):
        raise BadInputError(
            f"{name}: this is not text, nor a gzip, zip or tar file that holds text;"
            " if it is, save it as UTF-8"
        )
    return "\n".join(text for text in texts if text is not None)


def unpack(data: bytes, name: str, limit: int) -> list[bytes]:
    """`data` itself, or the files that it holds. Raises BadInputError."""
    if len(data) > limit:
        raise TooLargeError(name, limit)
    try:
        return _Unpacker(name, limit).files_in(data)
    except _DAMAGE as error:
        raise BadInputError(f"{name}: the archive is damaged, cut short or encrypted") from error


class _Unpacker:
    """Counts the bytes and the members of one file, over all the archives in it."""

    def __init__(self, name: str, limit: int) -> None:
        self._name, self._limit = name, limit
        self._bytes = self._members = 0

    def files_in(self, data: bytes) -> list[bytes]:
        parts = self._untar(data)
        for _ in range(_MOST_LAYERS):
            packed = sum(len(part) for part in parts if part.startswith((_GZIP, *_ZIP)))
            if packed > max(_SMALL_ARCHIVE, _INNER_GROWTH * len(data)):
                raise BadInputError(f"{self._name}: the archive inside is mostly padding")
            self._bytes = 0
            parts = [member for part in parts for member in self._one_layer_down(part)]
            parts = [member for part in parts for member in self._untar(part)]
        return parts

    def _spend(self, size: int = 0, members: int = 0) -> None:
        self._bytes += size
        self._members += members
        if self._bytes > self._limit:
            raise TooLargeError(self._name, self._limit)
        if self._members > _MOST_MEMBERS:
            raise BadInputError(f"{self._name}: the archive has over {_MOST_MEMBERS:,} members")

    def _one_layer_down(self, data: bytes) -> list[bytes]:
        if data.startswith(_GZIP):
            return [self._gunzip(data)]
        if data.startswith(_ZIP):
            return self._unzip(data)
        self._spend(len(data))
        return [data]

    def _gunzip(self, data: bytes) -> bytes:
        """The gzip module would take any number of members, and padding byte by byte."""
        unpacked, at = io.BytesIO(), 0
        while at < len(data):
            self._spend(members=1)
            member = zlib.decompressobj(wbits=31)
            while not member.eof:
                if not (chunk := data[at : at + _CHUNK_BYTES]):
                    raise EOFError
                self._spend(unpacked.write(member.decompress(chunk)))
                at += len(chunk) - len(member.unused_data)
            at = padding.end() if (padding := _PADDING.match(data, at)) else at
        return unpacked.getvalue()

    def _untar(self, data: bytes) -> list[bytes]:
        """Header by header: tarfile.open can take quadratic time on extended ones."""
        if not data.startswith(_TAR, _TAR_AT):
            return [data]
        files, at, block = [], 0, tarfile.BLOCKSIZE
        while (header := data[at : at + block]).strip(b"\0"):
            self._spend(members=1)
            member, at = tarfile.TarInfo.frombuf(header, "utf-8", "replace"), at + block
            if not 0 <= member.size <= len(data) - at:
                raise EOFError
            if member.isreg() and "/._" not in f"/{member.name}":  # Not macOS's attributes.
                files.append(data[at : at + member.size])
            at += member.size + -member.size % block
        return files[:_MOST_FILES]

    def _unzip(self, data: bytes) -> list[bytes]:
        self._spend(members=data.count(_ZIP_ENTRY))  # Before the whole directory is parsed.
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            files = [
                member
                for member in archive.infolist()
                if not member.filename.endswith("/") and not member.filename.startswith("__MACOSX/")
            ][:_MOST_FILES]
            self._spend(sum(member.file_size for member in files))
            if sum(member.compress_size for member in files) > len(data):
                raise zipfile.BadZipFile  # Members that share their data.
            return [_member(archive, member) for member in files]


def _member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    # Only these two methods are unpacked bit by bit, so that a false size cannot fill the memory.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return b"\0\0\0"  # Binary in every encoding, so it is passed over.
    unpacked = io.BytesIO()
    with archive.open(member) as packed:
        while chunk := packed.read(1 << 20):  # Reading to the end checks the checksum.
            unpacked.write(chunk)
    return unpacked.getvalue()
