"""Indexes that hold their own readings, for a history that is in no store."""

from collections.abc import Sequence

from bot.match.index.index import Index
from bot.values.issues import IssueRef
from bot.values.reports import Encoding, Report


class MemoryIndexes:
    """One for each repository."""

    def __init__(self) -> None:
        self._indexes: dict[str, Index] = {}
        self._readings: dict[IssueRef, tuple[Report, Encoding]] = {}

    def add(self, report: Report, encoding: Encoding) -> None:
        if report.ref is None or report.created_at is None:
            raise ValueError("only an issue, with its number and its date, can be indexed")
        self._readings[report.ref] = report, encoding
        self.of(report.ref.repo).add(report.ref.number, report.created_at, encoding)

    def of(self, repo: str) -> Index:
        if repo.lower() not in self._indexes:
            self._indexes[repo.lower()] = Index(repo)
        return self._indexes[repo.lower()]

    def all(self) -> list[Index]:
        return list(self._indexes.values())

    def load(self, refs: Sequence[IssueRef]) -> list[tuple[Report, Encoding]]:
        return [self._readings[ref] for ref in refs]
