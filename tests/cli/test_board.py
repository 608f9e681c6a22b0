import re

import pytest
from click.testing import CliRunner

from bot.cli import main
from bot.pipeline.services import Services
from bot.settings import Settings
from bot.values.issues import Repository
from tests.crashes import PROVIDER
from tests.histories import reported, store_history
from tests.pages.reading import words


def store(*groups, **repository):
    with Services.open(Settings()) as services:
        store_history(services, *groups, repository=Repository(PROVIDER, **repository))


def board(*arguments):
    return CliRunner().invoke(main, ["board", *map(str, arguments)])


def test_the_file_says_what_it_knows_and_no_more(tmp_path):
    store(reported("Widget", 0, 1), reported("Widget", 50, version="1.0.0", state="unknown"))
    out = tmp_path / "site" / "index.html"
    result = board(PROVIDER, "--out", out)
    assert (result.stdout, result.stderr) == (f"Wrote {out}. Bugs shown: 1 of 1.\n", "")
    page = words(out.read_text(encoding="utf-8"))
    assert "30 days up to 30 Jun 2024, when the last stored issue was opened." in page
    assert "does not tell which issues are closed" in page
    assert "nil pointer dereference in widget.expandWidget" in page
    assert "Versions 1.0.0, 1.2.3 demo provider" in page
    assert not re.search(r"\d open|open ·", page)


def test_states_are_shown_where_they_are_known():
    store(reported("Widget", 0), reported("Widget", 5, state="closed"))
    assert "1 open" in words(board(PROVIDER, "--out", "-").stdout)


def test_every_issue_of_a_much_reported_bug_is_linked():
    store(reported("Widget", *range(20)))
    linked = re.findall(rf'/{PROVIDER}/issues/(\d+)"', board(PROVIDER, "--out", "-").stdout)
    assert set(map(int, linked)) == set(range(1, 21))


def test_a_private_repository_draws_a_warning():
    store(reported("Widget", 0), private=True)
    result = board(PROVIDER, "--out", "-")
    assert f"Warning: {PROVIDER} is private" in result.stderr
    assert result.stdout.startswith("<!doctype html>")


@pytest.mark.parametrize(
    ("history", "says"),
    [([], "No issues have been read yet"), ([(0, "A wish", "More", "open")], "No crashes here")],
)
def test_an_empty_board_says_why(history, says):
    store(history)
    assert says in board(PROVIDER, "--out", "-").stdout


def test_bad_input_names_its_cause(tmp_path):
    store()
    (tmp_path / "file").touch()
    for repo, out, cause in [
        ("acme/other", "-", "run `tftriage sync acme/other`"),
        ("acme", "-", "write OWNER/NAME"),
        (PROVIDER, tmp_path / "file" / "board.html", "cannot be written"),
    ]:
        result = board(repo, "--out", out)
        assert (result.exit_code, result.stdout) == (2, "")
        assert cause in result.stderr


def test_bugs_can_be_sorted_by_all_their_reports():
    store(reported("Old", 200, 201, state="closed"), reported("Fresh", 0))
    for sort, first in (("recent", "Fresh"), ("all", "Old")):
        page = board(PROVIDER, "--out", "-", "--sort", sort, "--limit", 1).stdout
        assert re.findall(r"widget\.expand(\w+)", page) == [first]
