"""The fast first pass: from every earlier report, the few dozen worth comparing closely."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.match.index.clues import PHRASE, Rarity, clues_of, is_fingerprint
from bot.match.index.encoding import TERM, hashes_of, length_of
from bot.match.index.index import Index
from bot.match.index.postings import Hits
from bot.match.index.words import title_likeness
from bot.values.issues import IssueRef
from bot.values.reports import Encoding, Report

# From a coarse grid, for the rank of the first twin on the three sets of docs/figures.md.
_SATURATION = 3.0  # BM25's k1: above the usual 1.2, since a title's words count six times.
_QUERY_SATURATION = 8.0  # Its k3.
_LENGTH_WEIGHT = 0.75  # Its b.
_RARITY_POWER = 1.5  # One rare identifier says more than several ordinary words.
_AGEING = 0.15  # Text counts (1 + months) to the minus this: most twins are weeks apart.
_USUAL_COSINE = 0.85  # Of two texts with the same terms; it falls as the cube root of BM25.
_TITLE_SHARE = 0.1  # Of the likeness: rapidfuzz's view of the two titles, which forgives typos.

_STRANGERS = 20  # Imagined beside the index: in a tiny one, any shared word would seem common.
_MOST_HOLDERS = 10_000  # A word in more reports than this says little, and is slow to look up.
_BY_TEXT = 25
_BY_CLUES = 15
_FIRST_COPIES = 3
_MONTH = 30 * 24 * 3600


@dataclass(frozen=True, slots=True)
class Candidate:
    ref: IssueRef
    report: Report
    created: float
    likeness: float  # Of the two texts, from 0 to 1, and less for an old report.
    identical: bool  # It has one of the new report's fingerprints.
    phrases: tuple[str, ...]  # The rare ones that both hold.


class Found(NamedTuple):
    candidates: list[Candidate]
    rarity: Rarity
    more_identical: int  # Reports with one of its fingerprints that are not among the candidates.


class _Earlier:
    """The rows of several indexes, numbered as one, of which only the earlier reports count."""

    def __init__(self, indexes: Sequence[Index], report: Report):
        self._indexes = indexes
        self._starts = np.cumsum([0, *(len(index.created) for index in indexes)])
        self.counted = np.concatenate([index.earlier(report) for index in indexes])
        self.created = np.concatenate([index.created for index in indexes])
        self.lengths = np.concatenate([index.lengths for index in indexes])
        self.count = int(self.counted.sum())

    def holders(self, hashes: NDArray[np.uint32]) -> NDArray[np.intp]:
        return sum((index.count(hashes) for index in self._indexes), np.zeros(len(hashes), np.intp))

    def find(self, hashes: NDArray[np.uint32]) -> Hits:
        found = [index.find(hashes) for index in self._indexes]
        terms = np.concatenate([hits.terms for hits in found])
        rows = np.concatenate([h.rows + at for h, at in zip(found, self._starts, strict=False)])
        counts = np.concatenate([hits.counts for hits in found])
        counted = self.counted[rows]
        return Hits(terms[counted], rows[counted], counts[counted])

    def cosines(self, vector: bytes | None) -> NDArray[np.float32]:
        return np.concatenate([index.cosines(vector) for index in self._indexes])

    @property
    def newest(self) -> float:
        return float(self.created[self.counted].max())

    def first_in_each(self, rows: NDArray[np.intp], count: int) -> list[int]:
        """The oldest few of these rows in each repository."""
        parts = np.split(rows, rows.searchsorted(self._starts[1:-1]))
        oldest = (part[self.created[part].argsort(kind="stable")[:count]] for part in parts)
        return [int(row) for part in oldest for row in part]

    def report(self, row: int) -> tuple[IssueRef, Report]:
        place = int(self._starts.searchsorted(row, side="right")) - 1
        return self._indexes[place].report(row - self._starts[place])


class _Clues:
    """Which earlier reports hold each of a report's clues."""

    def __init__(self, report: Report, earlier: _Earlier) -> None:
        self._clues = clues_of(report)
        self._hits = hits = earlier.find(hashes_of(self._clues))
        holding = np.bincount(hits.terms, minlength=len(self._clues)).tolist()
        self.rarity = Rarity(earlier.count, dict(zip(self._clues, holding, strict=True)))
        weights = np.array([self.rarity.of(clue) for clue in self._clues])
        self.shared = np.bincount(hits.rows, weights[hits.terms], len(earlier.counted))
        fingerprints = np.array([is_fingerprint(clue) for clue in self._clues], bool)
        self.identical = np.zeros(len(earlier.counted), bool)
        self.identical[hits.rows[fingerprints[hits.terms]]] = True

    def rare_phrases(self, row: int) -> tuple[str, ...]:
        places = np.sort(self._hits.terms[self._hits.rows == row]) if self.shared[row] else ()
        held = (self._clues[place] for place in places)
        rare = (clue for clue in held if not self.rarity.is_common(clue))
        return tuple(clue.removeprefix(PHRASE) for clue in rare if clue.startswith(PHRASE))


def search(report: Report, encoding: Encoding, indexes: Sequence[Index]) -> Found:
    """The best by text, the best by clues, and the first few with the very same crash or error."""
    filled = [index for index in indexes if len(index)]
    earlier = _Earlier(filled, report) if filled else None
    if not earlier or not earlier.count:
        return Found([], Rarity(), 0)
    freshness = _freshness(report, earlier)
    likeness = _likeness(encoding, earlier) * freshness
    clues = _Clues(report, earlier)
    copies = np.flatnonzero(clues.identical)
    rows = {
        *_best(likeness, _BY_TEXT),
        *_best(clues.shared * (1 + likeness), _BY_CLUES),
        *earlier.first_in_each(copies, _FIRST_COPIES),
    }
    candidates = []
    for row in sorted(rows):
        ref, past = earlier.report(row)
        titles = title_likeness(report, past) * freshness[row]
        candidates.append(
            Candidate(
                ref,
                past,
                created=float(earlier.created[row]),
                likeness=float((1 - _TITLE_SHARE) * likeness[row] + _TITLE_SHARE * titles),
                identical=bool(clues.identical[row]),
                phrases=clues.rare_phrases(row),
            )
        )
    return Found(candidates, clues.rarity, len(copies) - sum(each.identical for each in candidates))


def _likeness(encoding: Encoding, earlier: _Earlier) -> NDArray[np.float64]:
    """The mean of BM25 and the cosine."""
    words = _bm25(encoding.terms, earlier)
    meaning = earlier.cosines(encoding.vector).clip(0, 1)
    # Without a vector, take the cosine that usually goes with this BM25, so that one scale serves.
    missing = np.isnan(meaning)
    meaning[missing] = _USUAL_COSINE * np.cbrt(words[missing])
    return np.where(earlier.counted, (words + meaning) / 2, 0)


def _freshness(report: Report, earlier: _Earlier) -> NDArray[np.float64]:
    now = report.created_at.timestamp() if report.created_at else earlier.newest
    return (1 + np.maximum(now - earlier.created, 0) / _MONTH) ** -_AGEING


def _bm25(encoded: bytes, earlier: _Earlier) -> NDArray[np.float64]:
    """As a share of the report's score against itself."""
    terms = np.frombuffer(encoded, TERM)
    terms = terms[(terms["count"] > 0) & (earlier.holders(terms["hash"]) <= _MOST_HOLDERS)]
    length = length_of(encoded)
    if not len(terms):
        return np.zeros(len(earlier.counted))
    counts = terms["count"].astype(float)
    hits = earlier.find(terms["hash"])
    holding = np.bincount(hits.terms, minlength=len(terms)) + 1  # The report itself counts too.
    rarity = np.log((earlier.count + _STRANGERS) / (holding - 0.5)) ** _RARITY_POWER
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
