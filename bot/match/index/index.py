"""The past reports of one repository, in memory."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from bot.faults.diagnostics import MOST_CHARACTERS
from bot.match.index.encoding import length_of
from bot.match.index.postings import Hits, Postings
from bot.values.facts import Panic
from bot.values.issues import IssueRef
from bot.values.reports import Encoding, Report

_COLUMNS = np.dtype(
    [("live", "?"), ("created", "f8"), ("number", "i8"), ("length", "f4"), ("norm", "f4")],
    align=True,
)
_FIRST_CAPACITY = 16
_BLOCK = 512
_MOST_FRAMES = 24  # Room for the helpers above a fault, and for the path that is compared.


class Index:
    """Each report has a row. Not thread-safe, even to search: callers hold a lock."""

    def __init__(self) -> None:
        self._rows: dict[IssueRef, int] = {}
        self._reports: list[tuple[IssueRef, Report]] = []
        self._postings = Postings()
        self._columns = np.zeros(_FIRST_CAPACITY, _COLUMNS)
        self._vectors: NDArray[np.int8] | None = None

    def __len__(self) -> int:
        return len(self._rows)

    def refs(self) -> list[IssueRef]:
        return list(self._rows)

    def add(self, report: Report, encoding: Encoding) -> None:
        """Index `report`, in place of any earlier state of the same issue."""
        if report.ref is None or report.created_at is None:
            raise ValueError("only an issue, with its number and its date, can be indexed")
        self.remove(report.ref)
        row = len(self._reports)
        if row == len(self._columns):
            self._resize(np.arange(row))
        self._rows[report.ref] = row
        self._reports.append((report.ref, _essentials(report)))
        self._postings.add(row, encoding.terms)
        length = length_of(encoding.terms)
        norm = self._add_vector(row, encoding.vector) if encoding.vector else 0
        self._columns[row] = (True, report.created_at.timestamp(), report.ref.number, length, norm)

    def remove(self, ref: IssueRef) -> None:
        """Forget an issue, if it is here. Rows are reclaimed once most of them are dead."""
        if (row := self._rows.pop(ref, None)) is None:
            return
        self._columns["live"][row] = False
        if len(self._reports) > 2 * len(self._rows):
            self._compact()

    def report(self, row: int) -> tuple[IssueRef, Report]:
        return self._reports[row]

    @property
    def created(self) -> NDArray[np.float64]:
        """When each row's issue was opened, in seconds."""
        return self._columns["created"][: len(self._reports)]

    @property
    def lengths(self) -> NDArray[np.float32]:
        """How many terms each row has."""
        return self._columns["length"][: len(self._reports)]

    def earlier(self, report: Report) -> NDArray[np.bool_]:
        """Which rows hold an issue that came before `report`."""
        columns = self._columns[: len(self._reports)]
        chosen: NDArray[np.bool_] = columns["live"].copy()
        if report.created_at:
            moment = report.created_at.timestamp()
            before = columns["created"] < moment
            if report.ref and self._rows and report.ref.is_in(next(iter(self._rows)).repo):
                before |= (columns["created"] == moment) & (columns["number"] < report.ref.number)
            chosen &= before
        if report.ref in self._rows:
            chosen[self._rows[report.ref]] = False
        return chosen

    def count(self, hashes: NDArray[np.uint32]) -> NDArray[np.intp]:
        """About how many rows hold each term: rows not yet reclaimed count too."""
        return self._postings.count(hashes)

    def find(self, hashes: NDArray[np.uint32]) -> Hits:
        return self._postings.find(hashes)

    def cosines(self, vector: bytes | None) -> NDArray[np.float32]:
        """How near in meaning each row is; NaN where either side has no vector."""
        norms = self._columns["norm"][: len(self._reports)]
        cosines = np.full(len(norms), np.nan, np.float32)
        if vector and self._vectors is not None:
            query = np.frombuffer(vector, np.int8).astype(np.float32)
            query /= np.linalg.norm(query) or 1
            # A block at a time, so that the widened copy stays in the processor's cache.
            blocks = np.split(self._vectors[: len(norms)], range(_BLOCK, len(norms), _BLOCK))
            products = np.concatenate([np.vecdot(b.astype(np.float32), query) for b in blocks])
            np.divide(products, norms, out=cosines, where=norms > 0)
        return cosines

    def _add_vector(self, row: int, vector: bytes) -> float:
        if self._vectors is None:
            self._vectors = np.zeros((len(self._columns), len(vector)), np.int8)
        self._vectors[row] = np.frombuffer(vector, np.int8)
        wide = self._vectors[row].astype(np.float32)
        return float(wide.dot(wide) ** 0.5)

    def _compact(self) -> None:
        live = self._columns["live"][: len(self._reports)]
        self._postings.keep(live)
        self._reports = [self._reports[row] for row in np.flatnonzero(live)]
        self._rows = {ref: row for row, ref in enumerate(self._rows)}  # Both are in adding order.
        self._resize(np.flatnonzero(live))

    def _resize(self, rows: NDArray[np.intp]) -> None:
        """Move `rows` to the top of arrays with room for as many again."""
        capacity = max(2 * len(rows), _FIRST_CAPACITY)
        columns = np.zeros(capacity, _COLUMNS)
        columns[: len(rows)] = self._columns[rows]
        self._columns = columns
        if self._vectors is not None:
            vectors = np.zeros((capacity, self._vectors.shape[1]), np.int8)
            vectors[: len(rows)] = self._vectors[rows]
            self._vectors = vectors


def _essentials(report: Report) -> Report:
    """Without what no comparison reads, which is most of a long trace or error."""
    facts = report.facts
    if any(len(panic.frames) > _MOST_FRAMES for panic in facts.panics):
        facts = replace(facts, panics=_tops(facts.panics))
    if any(len(error.detail) > MOST_CHARACTERS for error in facts.errors):
        errors = tuple(replace(each, detail=each.detail[:MOST_CHARACTERS]) for each in facts.errors)
        facts = replace(facts, errors=errors)
    if facts is report.facts and not report.prose and not report.thread_panics:
        return report
    return replace(report, prose="", facts=facts, thread_panics=_tops(report.thread_panics))


def _tops(panics: tuple[Panic, ...]) -> tuple[Panic, ...]:
    return tuple(replace(panic, frames=panic.frames[:_MOST_FRAMES]) for panic in panics)
