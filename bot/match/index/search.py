"""The fast first pass: from every earlier report, the dozen or two worth comparing closely."""

from collections.abc import Sequence
from datetime import UTC, datetime
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.match.index.encoding import TERM, Hashes, hashes_of, length_of
from bot.match.index.index import Index
from bot.match.index.postings import Hits
from bot.match.index.rarity import Rarity, Table
from bot.match.index.terms import Field, fingerprints
from bot.values.issues import IssueRef
from bot.values.reports import Encoding, Report

# From a coarse grid, for the rank of the first twin on reports.jsonl and two Jira trackers.
_SATURATION = 3.0  # BM25's k1: above the usual 1.2, since a title's words count six times.
_QUERY_SATURATION = 8.0  # Its k3.
_LENGTH_WEIGHT = 0.75  # Its b.
_RARITY_POWER = 1.5  # One rare identifier says more than several ordinary words.
_AGEING = 0.15  # Text counts (1 + months) to the minus this: most twins are weeks apart.
_USUAL_COSINE = 0.85  # Of two texts with the same terms; it falls as the cube root of BM25.

_STRANGERS = 20  # Imagined beside the index: in a tiny one, any shared word would seem common.
_MOST_HOLDERS = 10_000  # A term in more reports than this says little, and is slow to look up.
_BY_FRESH_TEXT, _BY_TEXT, _BY_CLUES, _FIRST_COPIES = 10, 5, 5, 2
_MONTH = 30 * 24 * 3600
_LOOKED_UP = Field.CLUE | Field.TITLE_NAME | Field.ERROR


class Candidate(NamedTuple):
    ref: IssueRef
    words: float  # BM25, as a share of the report's score against itself.
    likeness: float  # The mean of that and the cosine.
    freshness: float  # From 1, for a report of the same day.
    identical: bool  # It shows the very same crash or error.


class Found(NamedTuple):
    candidates: list[Candidate]
    rarity: Rarity
    more_identical: int  # Besides the candidates.
    opened: datetime


class _Earlier:
    """The rows of several indexes, numbered as one, of which only the earlier reports count."""

    def __init__(self, indexes: Sequence[Index], report: Report):
        self._indexes = indexes
        self._starts = np.cumsum([0, *(len(index.created) for index in indexes)])
        self.counted = np.concatenate([index.earlier(report) for index in indexes])
        self.created = np.concatenate([index.created for index in indexes])
        self.lengths = np.concatenate([index.lengths for index in indexes])
        self.count = int(self.counted.sum())

    def holders(self, hashes: Hashes) -> NDArray[np.float64]:
        """Quick, and an estimate where the indexes hold later reports too."""
        counts = sum((index.count(hashes) for index in self._indexes), np.zeros(len(hashes)))
        return counts * self.count / len(self.counted)

    def find(self, hashes: Hashes) -> Hits:
        found = [index.find(hashes) for index in self._indexes]
        terms = np.concatenate([hits.terms for hits in found])
        rows = np.concatenate([h.rows + at for h, at in zip(found, self._starts, strict=False)])
        counts = np.concatenate([hits.counts for hits in found])
        counted = self.counted[rows]
        return Hits(terms[counted], rows[counted], counts[counted])

    def cosines(self, vector: bytes | None, words: NDArray[np.float64]) -> NDArray[np.float32]:
        leads = np.split(np.where(self.counted, words, -2), self._starts[1:-1])
        each = zip(self._indexes, leads, strict=True)
        return np.concatenate([index.cosines(vector, lead) for index, lead in each])

    def first_in_each(self, rows: NDArray[np.intp], count: int) -> list[int]:
        """The oldest few of these rows in each repository."""
        parts = np.split(rows, rows.searchsorted(self._starts[1:-1]))
        oldest = (part[self.created[part].argsort(kind="stable")[:count]] for part in parts)
        return [int(row) for part in oldest for row in part]

    def date_for(self, ref: IssueRef | None) -> datetime:
        """Of a report that is compared with all others: its issue's, or else the newest issue's."""
        own = (index.opened(ref.number) for index in self._indexes if ref and ref.is_in(index.repo))
        return datetime.fromtimestamp(next(own, None) or self.created[self.counted].max(), UTC)

    def ref(self, row: int) -> IssueRef:
        place = int(self._starts.searchsorted(row, side="right")) - 1
        return self._indexes[place].ref(row - self._starts[place])


def search(
    report: Report, encoding: Encoding, indexes: Sequence[Index], usual: Table
) -> Found | None:
    """The best by text, the best by facts, and the first few with the very same crash or error.

    None when no report came before this one.
    """
    filled = [index for index in indexes if len(index)]
    earlier = _Earlier(filled, report) if filled else None
    if not earlier or not earlier.count:
        return None
    terms = np.frombuffer(encoding.terms, TERM)
    terms = terms[earlier.holders(terms["hash"]) <= _MOST_HOLDERS]
    hits = earlier.find(terms["hash"])
    holders = np.bincount(hits.terms, minlength=len(terms)).astype(float)
    copies = np.unique(earlier.find(hashes_of(fingerprints(report.facts))).rows)
    # The copies of an error do not make its phrases common.
    repeats = max(len(copies) - 1, 0) * (terms["fields"] & (Field.ERROR | Field.CODE) > 0)
    holding = Table(terms["hash"], holders - repeats)
    rarity = Rarity(earlier.count, partial(holding.get, default=earlier.holders), usual)

    words = _bm25(terms["count"], holders, hits, length_of(encoding.terms), earlier)
    likeness = _likeness(words, encoding, earlier)
    opened = report.created_at or earlier.date_for(report.ref)
    freshness = (1 + np.abs(opened.timestamp() - earlier.created) / _MONTH) ** -_AGEING
    # An error is many phrases, so each counts for a share of a fact.
    weights = rarity.weights(terms["hash"]) * (terms["fields"] & _LOOKED_UP > 0)
    weights[terms["fields"] & Field.ERROR > 0] /= 5
    clues = np.bincount(hits.rows, weights[hits.terms], len(likeness))
    rows = {
        *_best(likeness * freshness, _BY_FRESH_TEXT),
        *_best(likeness, _BY_TEXT),
        *_best(clues * (1 + likeness), _BY_CLUES),
        *earlier.first_in_each(copies, _FIRST_COPIES),
    }
    identical = rows.intersection(copies.tolist())
    candidates = [
        Candidate(
            earlier.ref(row),
            float(words[row]),
            float(likeness[row]),
            float(freshness[row]),
            row in identical,
        )
        for row in sorted(rows)
    ]
    return Found(candidates, rarity, len(copies) - len(identical), opened)


def _likeness(
    words: NDArray[np.float64], encoding: Encoding, earlier: _Earlier
) -> NDArray[np.float64]:
    meaning = earlier.cosines(encoding.vector, words).clip(0, 1)
    # Without a vector, take the cosine that usually goes with this BM25, so that one scale serves.
    missing = np.isnan(meaning)
    meaning[missing] = _USUAL_COSINE * np.cbrt(words[missing])
    return np.where(earlier.counted, (words + meaning) / 2, 0)


def _bm25(
    times: NDArray[np.uint8],
    holding: NDArray[np.float64],
    hits: Hits,
    length: int,
    earlier: _Earlier,
) -> NDArray[np.float64]:
    """As a share of the report's score against itself."""
    if not times.any():
        return np.zeros(len(earlier.counted))
    counts = times.astype(float)
    rarity = np.log((earlier.count + _STRANGERS) / (holding + 0.5)) ** _RARITY_POWER
    weights = rarity * counts / (counts + _QUERY_SATURATION)
    usual = (earlier.lengths[earlier.counted].sum() + length) / (earlier.count + 1)
    lengths = np.append(earlier.lengths, length)
    damping = _SATURATION * (1 - _LENGTH_WEIGHT + _LENGTH_WEIGHT * lengths / usual)
    saturated = hits.counts / (hits.counts + damping[hits.rows])
    scores = np.bincount(hits.rows, weights[hits.terms] * saturated, len(earlier.counted))
    own = (weights * counts / (counts + damping[-1])).sum()
    return np.minimum(scores / float(own), 1)


def _best(scores: NDArray[np.floating], count: int) -> list[int]:
    rows = np.argpartition(-scores, min(count, len(scores) - 1))[:count]
    return [int(row) for row in rows if scores[row] > 0]
