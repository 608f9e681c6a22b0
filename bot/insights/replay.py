"""Run the matcher over a history, oldest first, as if each issue had just been opened."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from bot.extract import read_report
from bot.files.history import Record
from bot.match.entries.evidence import entry_evidence
from bot.match.evidence import Dossier
from bot.match.index.encoding import Embedder, encode
from bot.match.index.memory import MemoryIndexes
from bot.match.issues.evidence import issue_evidence
from bot.values.entries import Entry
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


def dossiers(
    readings: Iterable[tuple[Report, Encoding]],
    entries: Sequence[Entry] = (),
    *,
    own_repository: bool = False,
) -> Iterator[tuple[Report, Dossier]]:
    """Each report in turn, with what speaks for those before it."""
    past = MemoryIndexes()
    for report, encoding in readings:
        indexes = [past.of(report.ref.repo)] if own_repository and report.ref else past.all()
        evidence = [
            *entry_evidence(report, [entry for entry in entries if entry.issue != report.ref]),
            *issue_evidence(report, encoding, indexes, past.load),
        ]
        yield report, Dossier(report.facts, report.ref, evidence)
        past.add(replace(report, prose="", text=""), encoding)
