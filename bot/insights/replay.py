"""Run the matcher over a history, oldest first, as if each issue had just been opened."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from bot.extract import read_report
from bot.files.history import Record
from bot.match.entries.evidence import match_entries
from bot.match.index.encoding import Embedder, encode
from bot.match.index.index import Index
from bot.match.issues.comparison import match_issues
from bot.match.ranking import merge
from bot.values.entries import Entry
from bot.values.matches import Match
from bot.values.reports import Encoding, Report


def oldest_first(history: Iterable[Record]) -> list[Record]:
    """The issues of a history, without its pull requests."""
    issues = [record for record in history if not record.issue.pull_request]
    return sorted(issues, key=lambda record: (record.issue.created_at, record.issue.ref.number))


def read_as_opened(record: Record, embedder: Embedder | None) -> tuple[Report, Encoding]:
    """Without its comments, which came later and often name the answer."""
    issue = record.issue
    report = read_report(issue.title, issue.body, repo=issue.ref.repo)
    report = replace(report, ref=issue.ref, created_at=issue.created_at, author=issue.author)
    return report, encode([report], embedder)[0]


def replay(
    readings: Iterable[tuple[Report, Encoding]],
    entries: Sequence[Entry] = (),
    *,
    own_repository: bool = False,
) -> Iterator[list[Match]]:
    """The matches of each report in turn."""
    for report, encoding, indexes in with_their_past(readings, own_repository=own_repository):
        known = match_entries(report, [entry for entry in entries if entry.issue != report.ref])
        yield merge(known, match_issues(report, encoding, indexes))


def with_their_past(
    readings: Iterable[tuple[Report, Encoding]], *, own_repository: bool = False
) -> Iterator[tuple[Report, Encoding, list[Index]]]:
    """Each reading with the indexes of those before it, in every repository or only its own."""
    indexes: dict[str, Index] = defaultdict(Index)
    for report, encoding in readings:
        home = indexes[report.ref.repo.lower() if report.ref else ""]
        yield report, encoding, [home] if own_repository else list(indexes.values())
        home.add(report, encoding)
