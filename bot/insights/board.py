"""Gather a repository's crash board, from the store alone."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from bot.history.bad_releases import BadRelease
from bot.history.bugs import Bug, Sighting, lookalikes
from bot.history.tally import Tally
from bot.history.trends import (
    Flag,
    Order,
    Trend,
    by_all_reports,
    flags_of,
    is_worth_listing,
    rank,
    shortlist,
    unsettled_among,
    urgency,
)
from bot.insights.bugs import Description, describe_bug, threads_read
from bot.insights.tally import build_tally
from bot.pipeline.bad_releases import bad_releases_among
from bot.pipeline.bugs import find_bugs, gc_paused
from bot.pipeline.repeats import compare_reports
from bot.pipeline.resolutions.archive import Maintainers, StoredArchive
from bot.pipeline.resolutions.resolver import Resolver
from bot.pipeline.scope import Scope, load_scope
from bot.pipeline.services import Services
from bot.pipeline.triage.crash_sites import stored_sources
from bot.store import Records
from bot.store.read_ahead import read_ahead
from bot.values.issues import Repository
from bot.values.source import Source

BUGS_SHOWN = 50  # Each costs a few threads' reading.
MOST_COMPARED = 200  # That a reader waits for. The worker, or the command, does the rest.
TITLES_SHOWN = 12  # Of one bug's latest reports. The earlier ones are only linked.


@dataclass(frozen=True)
class Row:
    trend: Trend
    about: Description
    flags: tuple[Flag, ...]
    source: Source | None = None  # Of its latest report that the kept clone located.
    alike: Sequence[int] = ()  # The first reports of other bugs that it may be one with.

    @property
    def suspects(self) -> list[Sighting]:
        """The reports that earn it the flag for a regression, oldest first."""
        return unsettled_among(self.trend, self.about.regressions)

    @property
    def listed(self) -> list[Sighting]:
        """The reports that are shown with their titles, oldest first."""
        return sorted({*self.trend.bug.reports[-TITLES_SHOWN:], *self.suspects[-TITLES_SHOWN:]})


@dataclass(frozen=True)
class Board:
    repository: Repository
    made_at: datetime
    until: datetime  # Where "recent" is counted back from.
    is_current: bool  # The bot hears of each new issue, so `until` is now.
    knows_states: bool
    issues_read: int
    report_times: Sequence[datetime]  # Of every bug, shown or not.
    recent_reports: int
    rows: Sequence[Row]  # By recent reports, the most urgent come first.
    order: Order
    uncompared: int  # Reports that the matcher has yet to place.
    bugs_left_out: int
    titles: Mapping[int, str]
    problems: Sequence[str]
    bad_releases: Sequence[BadRelease]
    tally: Tally | None


@gc_paused()
def build_board(
    services: Services, records: Records, limit: int = BUGS_SHOWN, order: Order = "recent"
) -> Board:
    """Raises BadInputError when the repository's config is broken."""
    scope, now = load_scope(services, records), services.clock.now()
    newest = records.issues.newest_time() or now
    # Of a history that is only imported or synced, nothing is known after its last issue.
    until = max(now, newest) if records.served else newest

    uncompared = compare_reports(services, scope, limit=MOST_COMPARED)
    everything = find_bugs(services, scope)
    bugs = list(filter(is_worth_listing, everything))
    ranked = rank(bugs, until)
    if order == "all":
        shown = by_all_reports(ranked)[:limit]
    else:
        shown = rank(shortlist(ranked, limit), until)
    chosen = [trend.bug for trend in shown]
    resolver, sources = _resolver(services, scope, chosen), stored_sources(records)
    alike = lookalikes(everything, chosen)
    rows = [
        _row(trend, describe_bug(scope, resolver, trend.bug), sources, alike[trend.bug.ref.number])
        for trend in shown
    ]
    if order == "recent":
        rows.sort(key=lambda row: urgency(row.flags), reverse=True)
    return Board(
        repository=records.repository,
        made_at=now,
        until=until,
        is_current=records.served,
        knows_states=not records.issues.any_in_unknown_state(),
        issues_read=records.profiles.count(),
        report_times=[report.created_at for bug in bugs for report in bug.reports],
        recent_reports=sum(trend.recent for trend in ranked),
        rows=rows,
        order=order,
        uncompared=uncompared,
        bugs_left_out=len(bugs) - len(shown),
        titles=records.issues.titles([each.number for row in rows for each in row.listed]),
        problems=scope.problems,
        tally=build_tally(services, scope),
        bad_releases=bad_releases_among(scope, bugs, until),
    )


def _resolver(services: Services, scope: Scope, bugs: Sequence[Bug]) -> Resolver:
    """Most of a long thread is by people whose word cannot count, and is not worth parsing."""
    home = replace(scope.home, memos=scope.home.memos.snapshot())
    maintainers = Maintainers(StoredArchive(services, replace(scope, home=home), home, None))
    numbers = [number for bug in bugs for number in threads_read(bug)]
    home = read_ahead(home, numbers, lambda comment: comment.by_bot or maintainers.wrote(comment))
    return Resolver(services, replace(scope, home=home), None)


def _row(trend: Trend, about: Description, sources: Mapping[int, Source], alike: list[int]) -> Row:
    source = next(filter(None, map(sources.get, reversed(trend.bug.numbers))), None)
    flags = flags_of(trend, about.regressions, about.entry is not None)
    return Row(trend, about, flags, source, alike)
