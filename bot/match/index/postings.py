"""An inverted index that grows between searches: which rows hold a term, and how often.

A posting is one 64-bit number: term (32 bits), row (24), count (8). A sorted array of them is
an index by itself, and two such runs are merged by sorting, so adding a row never rebuilds all.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.match.index.encoding import TERM

_LONGEST_RUN = 1 << 21  # Postings. Bounds the pause, and the memory, that one merge takes.
_MOST_PENDING = 2048  # Rows.
_ROW_BITS = np.uint64(0xFFFFFF00)


class Hits(NamedTuple):
    """Parallel arrays: a term's place in the query, a row that holds it, and how often."""

    terms: NDArray[np.intp]
    rows: NDArray[np.intp]
    counts: NDArray[np.uint8]


class Postings:
    def __init__(self) -> None:
        self._runs: list[NDArray[np.uint64]] = []
        self._pending: dict[int, bytes] = {}

    def add(self, row: int, terms: bytes) -> None:
        self._pending[row] = terms
        if len(self._pending) >= _MOST_PENDING:
            self._seal()

    def count(self, hashes: NDArray[np.uint32]) -> NDArray[np.intp]:
        """How many rows hold each term, without reading them."""
        return sum((sizes for _, _, sizes in self._spans(hashes)), np.zeros(len(hashes), np.intp))

    def find(self, hashes: NDArray[np.uint32]) -> Hits:
        places = np.arange(len(hashes))
        terms, found = [places[:0]], [np.zeros(0, np.uint64)]
        for run, starts, sizes in self._spans(hashes):
            before = sizes.cumsum() - sizes
            found.append(run[np.arange(sizes.sum()) + (starts - before).repeat(sizes)])
            terms.append(places.repeat(sizes))
        postings = np.concatenate(found)
        return Hits(np.concatenate(terms), _rows(postings), postings.astype(np.uint8))

    def keep(self, kept: NDArray[np.bool_]) -> None:
        """Drop the other rows, and number the kept ones from zero again."""
        self._seal()
        renumbered = (kept.cumsum() - 1).astype(np.uint64) << 8
        for place, run in enumerate(self._runs):
            left = run[kept[_rows(run)]]
            self._runs[place] = left & ~_ROW_BITS | renumbered[_rows(left)]

    def _spans(
        self, hashes: NDArray[np.uint32]
    ) -> Iterator[tuple[NDArray[np.uint64], NDArray[np.intp], NDArray[np.intp]]]:
        """Each run, where each term's postings start in it, and how many they are."""
        self._seal()
        lowest = hashes.astype(np.uint64) << 32
        for run in self._runs:
            starts = run.searchsorted(lowest)
            yield run, starts, run.searchsorted(lowest | 0xFFFFFFFF, side="right") - starts

    def _seal(self) -> None:
        if not self._pending:
            return
        terms = np.frombuffer(b"".join(self._pending.values()), TERM)
        sizes = [len(each) // TERM.itemsize for each in self._pending.values()]
        rows = np.fromiter(self._pending, np.uint64).repeat(sizes)
        run = terms["hash"].astype(np.uint64) << 32 | rows << 8 | terms["count"]
        # Runs at least halve in length, so there are few, and a posting is seldom sorted again.
        while self._runs and len(self._runs[-1]) <= min(2 * len(run), _LONGEST_RUN - len(run)):
            run = np.concatenate([self._runs.pop(), run])
        run.sort()
        self._runs.append(run)
        self._pending.clear()


def _rows(postings: NDArray[np.uint64]) -> NDArray[np.intp]:
    return ((postings & _ROW_BITS) >> 8).view(np.intp)
