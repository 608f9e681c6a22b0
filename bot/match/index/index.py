"""What finds the past reports of one repository, in memory. The reports stay in the store."""

from datetime import datetime

import numpy as np
from numpy.typing import NDArray

from bot.match.index.encoding import Hashes, length_of
from bot.match.index.postings import Hits, Postings
from bot.match.index.vectors import Vectors
from bot.values.issues import IssueRef
from bot.values.reports import Encoding, Report

_COLUMNS = np.dtype(
    [("live", "?"), ("created", "f8"), ("number", "i8"), ("length", "f4")],
    align=True,
)
_FIRST_CAPACITY = 16


class Index:
    """Each report has a row. Not thread-safe, even to search: callers hold a lock."""

    def __init__(self, repo: str) -> None:
        self.repo = repo
        self._rows: dict[int, int] = {}  # By the issue's number.
        self._used = 0
        self._postings = Postings()
        self._columns = np.zeros(_FIRST_CAPACITY, _COLUMNS)
        self._vectors: Vectors | None = None

    def __len__(self) -> int:
        return len(self._rows)

    def numbers(self) -> set[int]:
        return set(self._rows)

    def add(self, number: int, created_at: datetime, encoding: Encoding) -> None:
        """Index an issue, in place of any earlier state of it."""
        self.remove(number)
        row = self._rows[number] = self._used
        if row == len(self._columns):
            self._resize(np.arange(row))
        self._used += 1
        self._postings.add(row, encoding.terms)
        if encoding.vector:
            self._vectors = self._vectors or Vectors(len(self._columns), len(encoding.vector))
            self._vectors.put(row, encoding.vector)
        self._columns[row] = (True, created_at.timestamp(), number, length_of(encoding.terms))

    def remove(self, number: int) -> None:
        """Forget an issue, if it is here. Rows are reclaimed once most of them are dead."""
        if (row := self._rows.pop(number, None)) is None:
            return
        self._columns["live"][row] = False
        if self._used > 2 * len(self._rows):
            self._compact()

    def opened(self, number: int) -> float | None:
        return float(self.created[self._rows[number]]) if number in self._rows else None

    def ref(self, row: int) -> IssueRef:
        return IssueRef(self.repo, int(self._columns["number"][row]))

    @property
    def created(self) -> NDArray[np.float64]:
        """When each row's issue was opened, in seconds."""
        return self._columns["created"][: self._used]

    @property
    def lengths(self) -> NDArray[np.float32]:
        """How many terms each row has."""
        return self._columns["length"][: self._used]

    def earlier(self, report: Report) -> NDArray[np.bool_]:
        """Which rows hold an issue that came before `report`."""
        columns = self._columns[: self._used]
        chosen: NDArray[np.bool_] = columns["live"].copy()
        own = report.ref.number if report.ref and report.ref.is_in(self.repo) else 0
        if report.created_at:
            moment, created = report.created_at.timestamp(), columns["created"]
            chosen &= (created < moment) | ((created == moment) & (columns["number"] < own))
        if own in self._rows:
            chosen[self._rows[own]] = False
        return chosen

    def count(self, hashes: Hashes) -> NDArray[np.intp]:
        """About how many rows hold each term: rows not yet reclaimed count too."""
        return self._postings.count(hashes)

    def find(self, hashes: Hashes) -> Hits:
        return self._postings.find(hashes)

    def cosines(self, vector: bytes | None, lead: NDArray[np.float64]) -> NDArray[np.float32]:
        """How near in meaning each row is; NaN where either side has no vector."""
        if vector and self._vectors:
            return self._vectors.cosines(vector, lead)
        return np.full(self._used, np.nan, np.float32)

    def _compact(self) -> None:
        live = self._columns["live"][: self._used]
        self._postings.keep(live)
        self._rows = {number: row for row, number in enumerate(self._rows)}  # In adding order.
        self._used = len(self._rows)
        self._resize(np.flatnonzero(live))

    def _resize(self, rows: NDArray[np.intp]) -> None:
        """Move `rows` to the top of arrays with room for as many again."""
        capacity = max(2 * len(rows), _FIRST_CAPACITY)
        columns = np.zeros(capacity, _COLUMNS)
        columns[: len(rows)] = self._columns[rows]
        self._columns = columns
        self._vectors = self._vectors and self._vectors.moved(rows, capacity)
