"""Gather a repository's crash board, from the store alone."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from bot.history.bad_releases import BadRelease
from bot.history.bugs import Bug
from bot.history.trends import Flag, Trend, flags_of, is_worth_listing, rank, shortlist, urgency
from bot.insights.bugs import Description, describe_bug, threads_read
from bot.pipeline.bad_releases import bad_releases_among
from bot.pipeline.bugs import find_bugs, gc_paused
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
TITLES_SHOWN = 12  # Of one bug's latest reports. The earlier ones are only linked.


@dataclass(frozen=True)
class Row:
    trend: Trend
    about: Description
    flags: tuple[Flag, ...]
    source: Source | None = None  # Of its latest report that the kept clone located.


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
    rows: Sequence[Row]  # The most urgent first, and else as ranked.
    bugs_left_out: int
    titles: Mapping[int, str]
    problems: Sequence[str]
    bad_releases: Sequence[BadRelease]


@gc_paused()
def build_board(services: Services, records: Records, limit: int = BUGS_SHOWN) -> Board:
    """Raises BadInputError when the repository's config is broken."""
    scope, now = load_scope(services, records), services.clock.now()
    newest = records.issues.newest_time() or now
    # Of a history that is only imported or synced, nothing is known after its last issue.
    until = max(now, newest) if records.served else newest

    bugs = list(filter(is_worth_listing, find_bugs(services, records)))
    ranked = rank(bugs, until)
    shown = shortlist(ranked, limit)
    described = dict(_one_for_each_entry(scope, _resolver(services, scope, shown), shown))
    sources = stored_sources(records)
    rows = [_row(trend, described[trend.bug], sources) for trend in rank(described, until)]
    return Board(
        repository=records.repository,
        made_at=now,
        until=until,
        is_current=records.served,
        knows_states=not records.issues.any_in_unknown_state(),
        issues_read=records.profiles.count(),
        report_times=[report.created_at for bug in bugs for report in bug.reports],
        recent_reports=sum(trend.recent for trend in ranked),
        rows=sorted(rows, key=lambda row: urgency(row.flags), reverse=True),
        bugs_left_out=len(bugs) - len(shown),
        titles=records.issues.titles([n for bug in described for n in bug.numbers[-TITLES_SHOWN:]]),
        problems=scope.problems,
        bad_releases=bad_releases_among(scope, bugs, until),
    )


def _resolver(services: Services, scope: Scope, bugs: Sequence[Bug]) -> Resolver:
    """Most of a long thread is by people whose word cannot count, and is not worth parsing."""
    home = replace(scope.home, memos=scope.home.memos.snapshot())
    maintainers = Maintainers(StoredArchive(services, replace(scope, home=home), home, None))
    numbers = [number for bug in bugs for number in threads_read(bug)]
    home = read_ahead(home, numbers, lambda comment: comment.by_bot or maintainers.wrote(comment))
    return Resolver(services, replace(scope, home=home), None)


def _row(trend: Trend, about: Description, sources: Mapping[int, Source]) -> Row:
    source = next(filter(None, map(sources.get, reversed(trend.bug.numbers))), None)
    return Row(trend, about, flags_of(trend, about.regressions, about.entry is not None), source)


def _one_for_each_entry(
    scope: Scope, resolver: Resolver, bugs: Sequence[Bug]
) -> Iterator[tuple[Bug, Description]]:
    """An entry can recognise reports that their traces alone do not join."""
    by_entry = defaultdict(list)
    for bug in bugs:
        about = describe_bug(scope, resolver, bug)
        by_entry[(about.entry.slug, bug.component) if about.entry else bug.ref].append((bug, about))
    for group in by_entry.values():
        if len(group) == 1:
            yield group[0]
        else:
            whole = _joined([bug for bug, _ in group])
            yield whole, describe_bug(scope, resolver, whole)


def _joined(bugs: Sequence[Bug]) -> Bug:
    first = min(bugs, key=lambda bug: bug.reports[0].created_at)
    clearest = max(bugs, key=lambda bug: bool(bug.fault and bug.fault.culprit))
    reports = tuple(sorted(report for bug in bugs for report in bug.reports))
    return clearest._replace(title=first.title, reports=reports)
