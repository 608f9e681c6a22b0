"""Which bugs hurt now: how their reports fall in time, and which of them need a maintainer."""

from bisect import bisect_right
from collections.abc import Collection, Iterable, Sequence
from datetime import datetime, timedelta
from heapq import nlargest
from itertools import chain, islice
from typing import Literal, NamedTuple

from bot.history.bugs import Bug, Sighting

Flag = Literal["regression", "surging", "new", "no-entry"]
Order = Literal["recent", "all"]  # Which of a bug's reports count first.

# These are judgement, not fitted to data. The board prints them, so that a reader can weigh a flag.
RECENT = timedelta(days=30)
BASELINE = timedelta(days=180)  # Just before the recent days.
MANY_REPORTS = 3  # Two can be one person filing twice.
SURGE_FACTOR = 3


class Trend(NamedTuple):
    bug: Bug
    recent: int
    baseline: int

    @property
    def is_new(self) -> bool:
        """One report makes a new crash. One error is more often the reporter's own."""
        first_seen = self.recent == len(self.bug.reports)
        return first_seen and (self.recent > 1 or _is_distinct_crash(self.bug))

    @property
    def is_surging(self) -> bool:
        usual = self.baseline * (RECENT / BASELINE)
        return self.recent >= max(MANY_REPORTS, SURGE_FACTOR * usual)

    @property
    def is_much_reported(self) -> bool:
        """And not long settled."""
        reports = self.bug.reports
        return len(reports) >= MANY_REPORTS and (
            self.recent > 0 or any(report.is_open for report in reports)
        )


def is_worth_listing(bug: Bug) -> bool:
    """A lone error is more often the reporter's own mistake, unless an entry knows it."""
    return len(bug.reports) > 1 or bug.fault is None or bug.fault.is_panic or bool(bug.entries)


def rank(bugs: Iterable[Bug], until: datetime) -> list[Trend]:
    """By recent reports, then by all reports, then by the latest."""
    recently, formerly = until - RECENT, until - RECENT - BASELINE
    trends = []
    for bug in bugs:
        recent = _reports_after(bug, recently)
        trends.append(Trend(bug, recent, _reports_after(bug, formerly) - recent))
    return sorted(
        trends,
        key=lambda each: (each.recent, len(each.bug.reports), each.bug.reports[-1].created_at),
        reverse=True,
    )


def by_all_reports(ranked: Iterable[Trend]) -> list[Trend]:
    return sorted(ranked, key=lambda each: -len(each.bug.reports))


def shortlist(ranked: Sequence[Trend], limit: int) -> list[Bug]:
    """The first `limit`, with places kept for bugs further down that need attention, or are big."""
    places = limit // 5
    kept = chain(
        islice((each for each in ranked if each.is_surging), places),
        islice((each for each in ranked if each.is_new), places),
        nlargest(
            places,
            (each for each in ranked if len(each.bug.reports) >= MANY_REPORTS),
            key=lambda each: len(each.bug.reports),
        ),
        nlargest(
            places,
            (each for each in ranked if each.is_much_reported),
            key=lambda each: len(each.bug.reports),
        ),
    )
    chosen = {each.bug.ref: each.bug for each in chain(kept, ranked[:limit])}
    return list(chosen.values())[:limit]


def flags_of(trend: Trend, regressions: Collection[int], has_entry: bool) -> tuple[Flag, ...]:
    """`regressions` are the reports whose version should have the fix."""
    earned: dict[Flag, bool] = {
        "regression": bool(unsettled_among(trend, regressions)),
        "surging": trend.is_surging,
        "new": trend.is_new,
        "no-entry": trend.is_much_reported and not has_entry,
    }
    return tuple(flag for flag, holds in earned.items() if holds)


def unsettled_among(trend: Trend, numbers: Collection[int]) -> list[Sighting]:
    """Those of these reports that are recent or open."""
    reports, wanted = trend.bug.reports, set(numbers)
    recent = len(reports) - trend.recent
    return [r for at, r in enumerate(reports) if r.number in wanted and (r.is_open or at >= recent)]


def urgency(flags: Collection[Flag]) -> int:
    """News comes before missing entries, of which a repository may have dozens."""
    return max((1 if flag == "no-entry" else 2 for flag in flags), default=0)


def _is_distinct_crash(bug: Bug) -> bool:
    """With only a stock message, it could be any earlier crash again."""
    return bool(bug.fault and bug.fault.is_panic and bug.fault.is_telling)


def _reports_after(bug: Bug, moment: datetime) -> int:
    reports = bug.reports
    if reports[-1].created_at <= moment:
        return 0
    return len(reports) - bisect_right(reports, moment, key=lambda report: report.created_at)
