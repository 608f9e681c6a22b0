"""A report as the index needs it: hashed terms with their counts, and a vector of its meaning."""

from collections.abc import Iterable, Sequence
from typing import Protocol
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from bot.match.index.terms import passage, terms_of
from bot.values.reports import Encoding, Report

ENCODING_VERSION = 5  # Raise it whenever the same report would be encoded differently.

# A clue is stored as a term that occurs no times: it can be looked up, and BM25 passes over it.
TERM = np.dtype([("hash", "<u4"), ("count", "u1"), ("fields", "u1")])
Hashes = NDArray[np.uint32]


class Embedder(Protocol):
    def embed(self, texts: Sequence[str]) -> Sequence[NDArray[np.float32]]:
        """One vector for each text, all of one length."""


def encode(reports: Sequence[Report], embedder: Embedder | None) -> list[Encoding]:
    """Six bytes a distinct term and, with an embedder, a byte a dimension."""
    if embedder is None:
        return [Encoding(_terms(report)) for report in reports]
    vectors = embedder.embed([passage(report) for report in reports])
    return [
        Encoding(_terms(report), _quantised(vector))
        for report, vector in zip(reports, vectors, strict=True)
    ]


def hashes_of(terms: Iterable[str]) -> Hashes:
    return np.fromiter((crc32(term.encode(errors="replace")) for term in terms), np.uint32)


def length_of(terms: bytes) -> int:
    """How many terms were counted, repeats included."""
    return sum(terms[4 :: TERM.itemsize])


def _terms(report: Report) -> bytes:
    found = terms_of(report)
    terms = np.zeros(len(found), TERM)
    terms["hash"] = hashes_of(found)
    terms["count"] = [min(term.times, 255) for term in found.values()]
    terms["fields"] = [term.fields for term in found.values()]
    return terms[np.unique(terms["hash"], return_index=True)[1]].tobytes()


def _quantised(vector: NDArray[np.float32]) -> bytes:
    """Only the direction matters, so the scale is not kept."""
    return bytes(np.rint(vector * 127 / (np.abs(vector).max() or 1)).astype(np.int8))
