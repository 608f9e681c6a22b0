"""How much a shared term says: the fewer reports hold it, the more.

Counts are the tracker's own. A young tracker has too few, so beside it stand imagined reports,
which hold each term as often as public Terraform reports do (`usual_terms.json`).
"""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Self

import numpy as np
from numpy.typing import NDArray

from bot.match.index.encoding import Hashes, hashes_of

IMAGINED_REPORTS = 200

Lookup = Callable[[Hashes], NDArray[np.float64]]


@dataclass(frozen=True)
class Table:
    """A number for each of some terms, by their sorted hashes."""

    hashes: Hashes
    values: NDArray[np.float64]

    @classmethod
    def of(cls, values: Mapping[str, float]) -> Self:
        hashes = hashes_of(values)
        order = hashes.argsort()
        return cls(hashes[order], np.fromiter(values.values(), float)[order])

    def get(self, hashes: Hashes, default: Lookup | None = None) -> NDArray[np.float64]:
        """For a term that is not here, what `default` says, or else zero."""
        places = self.hashes.searchsorted(hashes)
        known = places < len(self.hashes)
        known[known] = self.hashes[places[known]] == hashes[known]
        values = np.zeros(len(hashes))
        values[known] = self.values[places[known]]
        if default and not known.all():
            values[~known] = default(hashes[~known])
        return values


@cache
def usual_shares() -> Table:
    """Written by benchmarks/train.py."""
    return Table.of(json.loads(files(__package__).joinpath("usual_terms.json").read_bytes()))


@dataclass(frozen=True)
class Rarity:
    """From 1, for a term that one earlier report has, towards 0 for one that all have."""

    reports: int
    holders: Lookup
    usual: Table

    def weights(self, hashes: Hashes, copies: float = 0) -> NDArray[np.float64]:
        """`copies` of the holders repeat one bug, and so make nothing common."""
        holders = self.holders(hashes) - copies + IMAGINED_REPORTS * self.usual.get(hashes)
        reports = self.reports + IMAGINED_REPORTS
        weights: NDArray[np.float64] = 1 - np.log(holders.clip(1, reports)) / np.log(reports)
        return weights

    def of(self, term: str, besides: str | None = None) -> float:
        """Not counting more than one of the reports that hold `besides`."""
        copies = max(self.holders(hashes_of([besides]))[0] - 1, 0) if besides else 0
        return float(self.weights(hashes_of([term]), copies)[0])
