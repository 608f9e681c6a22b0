import gzip
import io
import tarfile
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import BadInputError, TooLargeError
from bot.files.unpacking import decode

LOG = b"panic: boom"


def tarred(files, style=tarfile.PAX_FORMAT):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w", format=style) as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content or b"")
            member.type = tarfile.DIRTYPE if content is None else tarfile.REGTYPE
            archive.addfile(member, io.BytesIO(content))
    return packed.getvalue()


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize("style", [tarfile.PAX_FORMAT, tarfile.GNU_FORMAT])
def test_a_tar_gives_the_text_of_its_files(pack, style):
    files = {
        "logs": None,
        "logs/._crash.log": b"attributes",
        f"logs/{'é' * 200}.log": LOG,
        "logs/core": bytes(range(32)) * 9,
        "logs/old.log.gz": gzip.compress(b"Error: bang"),
    }
    assert decode(pack(tarred(files, style)), "a") == "panic: boom\nError: bang"


def test_a_tar_that_is_cut_short_or_too_large_is_refused():
    whole = tarred({"a.log": LOG * 1000})
    with pytest.raises(BadInputError, match="cut short"):
        decode(whole[:2000], "a")
    with pytest.raises(TooLargeError):
        decode(gzip.compress(whole), "a", limit=5000)


def test_a_text_that_only_spells_the_signature_stays_text():
    text = f"{' ' * 256}mustard"
    assert decode(text.encode(), "a") == text


@given(st.integers(0, 2047), st.binary(min_size=1, max_size=12))
def test_damage_is_text_or_bad_input(at, noise):
    whole = tarred({"a.log": LOG, "b.log": LOG})
    with suppress(BadInputError):
        assert len(decode(whole[:at] + noise + whole[at + len(noise) :], "a")) <= len(whole)
