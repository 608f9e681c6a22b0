import gzip
import io
import random
import zipfile
from itertools import product

import pytest

from bot.errors import BadInputError
from bot.files.unpacking import decode

TEXT = "│ Error: café is closed\r\n"


def zipped(**members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp437"]
)
@pytest.mark.parametrize("pack", [bytes, gzip.compress, lambda data: zipped(log=data)])
def test_text_comes_back_however_it_was_saved(encoding, pack):
    assert decode(pack(TEXT.encode(encoding)), "log") == TEXT


def test_the_windows_code_page():
    assert decode("“café”".encode("cp1252"), "log") == "“café”"


def test_utf8_that_was_cut_inside_a_character_is_still_utf8():
    assert decode((TEXT + "│").encode()[:-1], "log") == TEXT + "\ufffd"


def test_a_zip_file_gives_its_text_members():
    data = zipped(one="first", picture=bytes(100), two=gzip.compress(b"second"))
    assert decode(data, "logs.zip") == "first\nsecond"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (random.Random(0).randbytes(900), "not text"),
        (zipped(picture=bytes(100)), "not text"),
        (gzip.compress(TEXT.encode())[:-9], "damaged"),
        (zipped(log=TEXT)[:-30], "damaged"),
        (b"a" * 1001, "limit of 1000 bytes"),
        (gzip.compress(b"a" * 1001), "limit of 1000 bytes"),
        (zipped(one="a" * 600, two="a" * 600), "limit of 1000 bytes"),
        (zipped(one=gzip.compress(b"a" * 600), two=gzip.compress(b"a" * 600)), "limit of 1000"),
    ],
    ids=range(8),
)
def test_what_cannot_be_read_is_refused_with_its_name_and_the_cause(data, cause):
    with pytest.raises(BadInputError, match=f"^crash.log: .*{cause}"):
        decode(data, "crash.log", limit=1000)


@pytest.mark.parametrize("archive", [zipped(log=TEXT), gzip.compress(TEXT.encode(), mtime=0)])
def test_a_corrupt_archive_is_read_or_refused_but_never_fails_otherwise(archive):
    for place, byte in product(range(4, len(archive)), range(256)):
        try:
            outcome = decode(archive[:place] + bytes([byte]) + archive[place + 1 :], "log")
        except BadInputError as error:
            outcome = str(error)
        assert outcome == TEXT or outcome.startswith("log: "), (place, byte)
