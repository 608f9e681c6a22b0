import gzip

import pytest

from bot.errors import BadInputError
from bot.extract import extract_facts
from bot.files import reports
from bot.files.reports import LARGEST_FILE, read_report_file


def test_a_packed_file_is_read(tmp_path):
    (tmp_path / "crash.log.gz").write_bytes(gzip.compress("panic: é".encode("utf-16")))
    assert read_report_file(str(tmp_path / "crash.log.gz")) == "panic: é"


def test_a_missing_file_and_a_directory_are_named(tmp_path):
    with pytest.raises(BadInputError, match=r"absent\.log: no such file"):
        read_report_file(str(tmp_path / "absent.log"))
    with pytest.raises(BadInputError, match=f"{tmp_path.name}: is a directory"):
        read_report_file(str(tmp_path))


def test_a_huge_file_is_refused(tmp_path):
    with (tmp_path / "huge.log").open("wb") as file:
        file.truncate(LARGEST_FILE + 1)
    with pytest.raises(BadInputError, match=r"huge\.log: larger than the limit of 200 MB"):
        read_report_file(str(tmp_path / "huge.log"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-be"])
def test_a_long_log_is_read_in_pieces_and_loses_no_fact(tmp_path, monkeypatch, encoding):
    filler = "2024/01/02 03:04:05 [TRACE] walking the graph │ of zones\n" * 9_000
    error = "│ Error: the zone “north” is closed\n╵\n"
    text = f"Terraform v1.5.7\n{filler}{error}{filler}"
    (tmp_path / "long.log").write_text(text, encoding)
    inside_the_error = len(text.partition("north")[0].encode(encoding)) // 4 * 4
    monkeypatch.setattr(reports, "DEFAULT_LIMIT", 1000)
    monkeypatch.setattr(reports, "_PIECE_BYTES", inside_the_error)
    kept = read_report_file(str(tmp_path / "long.log"))
    assert len(kept) < len(text) / 4
    assert extract_facts(kept) == extract_facts(text)
