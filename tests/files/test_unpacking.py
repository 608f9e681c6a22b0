import gzip
import io
import random
import zipfile
from itertools import product

import pytest

from bot.errors import BadInputError
from bot.extract import extract_facts
from bot.files.unpacking import decode

TEXT = "│ Error: café is closed\r\n"


def zipped(**members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
@pytest.mark.parametrize("pack", [bytes, gzip.compress, lambda data: zipped(log=data)])
def test_text_comes_back_however_it_was_saved(encoding, pack):
    assert decode(pack(TEXT.encode(encoding)), "log") == TEXT


REPORT = """Apply fails
### Terraform Version
1.5.7

│ Error: the zone {} is closed
│
│   on main.tf line 6, in resource "demo_zone" "a":
│    6:   name = var.name
│     ├────────────────
│     │ var.name is "b"
│
│ Choose another.
"""


@pytest.mark.parametrize(
    ("encoding", "word"), [("cp1252", "“Montréal”"), ("cp1251", "Москва"), ("cp437", "north")]
)
def test_a_windows_code_page_gives_the_same_facts(encoding, word):
    report = REPORT.format(word)
    if encoding != "cp437":
        report = report.translate(str.maketrans("│├─", "||-"))
    facts = extract_facts(decode(report.encode(encoding), "log"))
    assert facts == extract_facts(report)
    assert facts.errors[0].summary == f"the zone {word} is closed"


@pytest.mark.parametrize("word", ["north", "“Montréal”", "東京"])
def test_utf8_that_was_cut_inside_a_character_gives_the_same_facts(word):
    report = REPORT.format(word)
    assert extract_facts(decode(f"{report}│".encode()[:-1], "log")) == extract_facts(report)


def test_gzip_members_are_joined_and_padding_is_skipped():
    assert decode((gzip.compress(b"one\n") + bytes(40_000)) * 3, "log") == "one\n" * 3


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (lambda: gzip.compress(b"") * 10_001, "over 10,000 members"),
        (lambda: zipped(**dict.fromkeys("ab", gzip.compress(b"") * 6_000)), "over 10,000 members"),
        (lambda: zipped(**{f"{n}": "" for n in range(10_001)}), "over 10,000 members"),
        (lambda: gzip.compress(gzip.compress(b"") * 200_000), "mostly padding"),
        (lambda: gzip.compress(gzip.compress(b"a") + bytes(4_000_000)), "mostly padding"),
    ],
)
def test_an_archive_that_is_all_work_and_no_text_is_refused(data, cause):
    with pytest.raises(BadInputError, match=f"^log: .*{cause}"):
        decode(data(), "log")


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
    for place, byte in product(range(4, len(archive)), range(0, 256, 5)):
        try:
            outcome = decode(archive[:place] + bytes([byte]) + archive[place + 1 :], "log")
        except BadInputError as error:
            outcome = str(error)
        assert outcome == TEXT or outcome.startswith("log: "), (place, byte)
