from datetime import UTC, datetime, timedelta

import pytest

from bot.faults.keys import Fault
from bot.history.bugs import Bug, Sighting
from bot.history.trends import flags_of, is_worth_listing, rank, shortlist

NOW = datetime(2024, 6, 30, tzinfo=UTC)
CRASH, ERROR = Fault(True, True, "boom"), Fault(False, True, "It broke")


def bug(*days_ago, first=1, fault=CRASH, is_open=False):
    reports = tuple(
        Sighting(NOW - timedelta(days), number, is_open, None)
        for number, days in enumerate(sorted(days_ago, reverse=True), first)
    )
    return Bug("o/r", "Title", reports, "core", fault, first)


def flags(bug, regressions=(), has_entry=True):
    return flags_of(rank([bug], NOW)[0], regressions, has_entry)


def test_recent_reports_rank_first_then_all_then_the_latest():
    expected = [bug(1, 2), bug(29, 400), bug(3), bug(30, 31, 32), bug(100), bug(900)]
    assert [each.bug for each in rank(reversed(expected), NOW)] == expected


@pytest.mark.parametrize(
    ("reported", "expected"),
    [
        (bug(29), ("new",)),
        (bug(30), ()),
        (bug(1, 31), ()),
        (bug(1, fault=ERROR), ()),
        (bug(1, fault=CRASH._replace(is_telling=False)), ()),
        (bug(1, 2, fault=ERROR), ("new",)),
        (bug(1, 2, 3), ("surging", "new")),
        (bug(1, 2, 500), ()),
        (bug(1, 2, 3, *range(40, 46)), ("surging",)),
        (bug(1, 2, 3, *range(40, 47)), ()),
        (bug(1, 2, 3, *range(210, 300)), ("surging",)),
    ],
)
def test_new_and_surging(reported, expected):
    assert flags(reported) == expected


def test_a_regression_counts_while_its_report_is_recent_or_open():
    assert flags(bug(400, 5), [2]) == ("regression",)
    assert flags(bug(400, 300, is_open=True), [2]) == ("regression",)
    assert flags(bug(400, 300), [2]) == ()
    assert flags(bug(400, 5), [1]) == ()


def test_an_entry_is_missed_only_for_a_much_reported_bug_that_is_not_settled():
    assert flags(bug(400, 300, 5), has_entry=False) == ("no-entry",)
    assert flags(bug(400, 300, 200, is_open=True), has_entry=False) == ("no-entry",)
    assert flags(bug(400, 300, 200), has_entry=False) == ()
    assert flags(bug(400, 5), has_entry=False) == ()


def test_a_lone_error_is_no_bug():
    assert not is_worth_listing(bug(1, fault=ERROR))
    assert is_worth_listing(bug(1, 2, fault=ERROR))
    assert is_worth_listing(bug(1, fault=CRASH._replace(is_telling=False)))


def test_a_crowd_of_busier_bugs_does_not_hide_those_that_need_attention():
    crowd = [bug(1, 2, 400, first=10 * n) for n in range(1, 20)]
    new, old = bug(9, first=500), bug(*range(400, 420), first=600, is_open=True)
    chosen = shortlist(rank([*crowd, new, old], NOW), 10)
    assert len(chosen) == 10
    assert {new, old} < set(chosen)


def test_a_place_is_kept_for_the_most_reported_even_if_it_is_settled():
    crowd, settled = [bug(1, 2, first=10 * n) for n in range(1, 20)], bug(400, 401, 402, first=600)
    assert settled in shortlist(rank([*crowd, settled], NOW), 10)
