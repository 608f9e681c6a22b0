from dataclasses import replace
from datetime import timedelta

import pytest

from bot.insights.board import build_board
from bot.pages.render import Pages
from bot.pipeline.services import Services
from bot.settings import Settings
from bot.values.entries import Entry
from bot.values.issues import IssueRef
from tests.crashes import PROVIDER, crash
from tests.histories import LAST_DAY, reported, store_history
from tests.pipeline.syncing import Syncing


@pytest.fixture
def services(any_database):
    with Services.open(Settings()) as services:
        yield services


def summary(board):
    return [(row.trend.bug.numbers, row.flags) for row in board.rows]


def test_an_old_history_is_measured_from_its_last_issue(services):
    wish = [(0, "A wish", "Please add gadgets", "open")]
    records = store_history(services, reported("Old", 300, 200, 100), reported("Fresh", 5), wish)
    board = build_board(services, records)
    assert (board.until, board.is_current) == (LAST_DAY, False)
    assert summary(board) == [([4], ("new",)), ([1, 2, 3], ("no-entry",))]
    assert (board.issues_read, len(board.report_times), board.recent_reports) == (5, 4, 1)
    assert board.titles[4] == "Fresh crashes"


def test_news_stands_above_a_missing_entry_and_that_above_the_rest(services):
    steady, known = reported("Steady", 1, 2, 300), reported("Twice", 3, 400)
    records = store_history(
        services, steady, known, reported("Fresh", 5), reported("Old", *[90] * 3)
    )
    flags = [row.flags for row in build_board(services, records).rows]
    assert flags == [("new",), ("no-entry",), ("no-entry",), ()]


def test_a_served_repository_is_measured_from_now(services):
    records = store_history(services, reported("Fresh", 0))
    board = build_board(services, services.store.repositories.serve(records, 1))
    assert board.until == board.made_at > LAST_DAY + timedelta(30)
    assert summary(board) == [([1], ())]


@pytest.mark.parametrize(("state", "known"), [("unknown", False), ("closed", True), ("open", True)])
def test_an_import_without_states_tells_none(services, state, known):
    records = store_history(services, reported("A", 1, state=state))
    assert build_board(services, records).knows_states == known


def test_what_the_limit_leaves_out_is_counted(services):
    records = store_history(services, reported("A", 1, 2), reported("B", 3), reported("C", 90))
    board = build_board(services, records, limit=1)
    assert (summary(board), board.bugs_left_out) == ([([3, 4], ("new",))], 2)
    assert len(board.report_times) == 4


def test_one_entry_makes_one_bug_and_a_later_version_is_a_regression(github, inline_bot):
    repo = github.create_repository(PROVIDER)
    repo.open_issue("It died", "No output is left.\n\n" + crash("Gadget", "1.0.0"))
    repo.open_issue("Crash", crash("Widget", "1.3.0"))
    repo.write_file(
        ".github/known-issues/widget.yaml",
        f"title: W\nissue: {PROVIDER}#1\ncomponent: demo\nfixed_in: 1.2.0\n"
        "match: {frames: [widget.expandWidget, widget.resourceWidgetCreate]}",
    )
    Syncing(inline_bot).in_slices(repo)
    board = build_board(inline_bot.services, inline_bot.records(repo))
    assert summary(board) == [([1, 2], ("regression", "new"))]
    assert (board.rows[0].trend.bug.title, board.rows[0].about.regressions) == ("It died", (2,))


def test_only_a_maintainers_thread_gives_the_fix_and_the_workaround(github, inline_bot):
    repo = github.create_repository(PROVIDER)
    widget, gadget = (repo.open_issue("Crash", crash(each)) for each in ("Widget", "Gadget"))
    for issue, author in ((widget, "maintainer"), (gadget, "stranger")):
        issue.comment("/workaround Set `size`, and ask <b>@everyone</b>.", author=author)
        issue.comment("/fixed-in 1.3.0", author=author)
    inline_bot.run()
    board = build_board(inline_bot.services, inline_bot.records(repo))
    known = {row.trend.bug.ref.number: row.about for row in board.rows}
    assert (known[1].fixed_in, known[1].has_workaround) == (("1.3.0",), True)
    assert (known[2].fixed_in, known[2].has_workaround) == ((), False)
    page = Pages(github.url).board(board, live=False)
    assert "Set <code>size</code>, and ask <code>&lt;b&gt;@everyone" in page
    assert f'href="{github.url}/{PROVIDER}/issues/1#issuecomment-' in page


def test_an_entry_joins_its_reports_before_the_list_is_cut(services):
    entry = Entry("w", "W", IssueRef(PROVIDER, 1), "demo", frames=("widget.expandWidget",))
    untraced = [
        (102, "It died", "```\npanic: runtime error: invalid memory address\n```", "closed")
    ]
    pairs = (reported(name, 100, 0 if name == "A" else 99) for name in "ABC")
    records = store_history(services, untraced, reported("Widget", 101, 98), *pairs)
    for limit in (1, 2, 50):
        board = build_board(replace(services, entries=(entry,)), records, limit, "all")
        assert board.rows[0].trend.bug.numbers == [1, 2, 8]
        assert len(board.rows) + board.bugs_left_out == 4


def test_a_fix_and_a_workaround_are_found_on_any_report(github, inline_bot):
    repo = github.create_repository(PROVIDER)
    issues = [repo.open_issue("Crash", crash("Widget")) for _ in range(10)]
    issues[5].comment("/fixed-in 1.3.0", author="maintainer")
    issues[6].comment("/workaround Set a size.", author="maintainer")
    inline_bot.run()
    [row] = build_board(inline_bot.services, inline_bot.records(repo)).rows
    assert (row.about.fixed_in, row.about.has_workaround) == (("1.3.0",), True)


def test_the_board_tells_of_reports_that_are_not_compared_yet(services, monkeypatch):
    monkeypatch.setattr("bot.insights.board.MOST_COMPARED", 1)
    board = build_board(services, store_history(services, reported("A", 1, 2, 3)))
    assert "2 reports still to be compared" in Pages("https://github.com").board(board, live=True)
