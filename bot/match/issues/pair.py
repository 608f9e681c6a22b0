"""A new report beside one past report, and what comparing them yields."""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.faults.functions import shared_resource
from bot.match.index.encoding import TERM, Hashes
from bot.match.index.rarity import Rarity
from bot.match.index.terms import Field
from bot.match.issues.distance import Distance, distance
from bot.values.components import component_of, family, main_resources
from bot.values.facts import CORE, Panic, provider_of
from bot.values.matches import Reason
from bot.values.reports import Encoding, Report


class Signal(NamedTuple):
    """One input of the model. The comparisons yield only those that apply."""

    name: str  # As in `weights.json`.
    value: float = 1
    reason: Reason | None = None
    structural: bool = False  # It rests on what a program printed, not on anyone's wording.
    wording: bool = False  # Its reason is given only where there are no such facts.
    doubtful: bool = False  # The facts differ enough that the pair is related at most.
    refutes: str | None = None  # Why they are two bugs, however alike the rest is.


Signals = Iterator[Signal]


def refutation(why: str) -> Signal:
    return Signal("refuted", refutes=why)


def caveat(name: str, text: str, *, doubtful: bool = True) -> Signal:
    return Signal(name, reason=Reason(text), doubtful=doubtful)


class Side:
    """One report, with the rarity of each of its terms."""

    def __init__(self, report: Report, encoding: Encoding, weights: NDArray[np.float64]) -> None:
        self.report, self.facts, self.vector = report, report.facts, encoding.vector
        terms = np.frombuffer(encoding.terms, TERM)
        self._hashes, self._fields, self._weights = terms["hash"], terms["fields"], weights
        self._parts: dict[Field, dict[int, float]] = {}

    def terms(self, field: Field) -> dict[int, float]:
        """The squared rarity of each, by its hash."""
        if field not in self._parts:
            chosen = self._fields & field.value > 0
            hashes: Hashes = self._hashes[chosen]
            squares = (self._weights[chosen] ** 2).tolist()
            self._parts[field] = dict(zip(hashes.tolist(), squares, strict=True))
        return self._parts[field]

    def showing(self, report: Report) -> "Side":
        """The same words, with another's facts."""
        side = copy(self)
        side.report, side.facts = report, report.facts
        return side

    @cached_property
    def hashes(self) -> frozenset[int]:
        return frozenset(self._hashes.tolist())


class Overlap(NamedTuple):
    """Of two sets of terms, each summed by squared rarity."""

    shared: float
    ours: float
    theirs: float
    rarest: int | None  # The hash of one that is shared.

    @property
    def cosine(self) -> float:
        return self.shared and self.shared / float(np.sqrt(self.ours * self.theirs))

    @property
    def containment(self) -> float:
        """How much of the smaller set the other holds."""
        return self.shared and self.shared / min(self.ours, self.theirs)

    @property
    def conflict(self) -> float:
        """What each holds and the other lacks."""
        return max(min(self.ours, self.theirs) - self.shared, 0)


@dataclass(frozen=True)
class Pair:
    new: Side
    past: Side
    rarity: Rarity
    panics: Sequence[Panic]  # Of all the candidates.
    spelling: dict[int, str]  # Of the new report's terms, by their hashes.

    def overlap(self, ours: Field, theirs: Field | None = None) -> Overlap:
        one, other = self.new.terms(ours), self.past.terms(theirs or ours)
        shared = sorted(one.keys() & other.keys())
        rarest = max(shared, key=one.__getitem__, default=None)
        return Overlap(
            sum(one[each] for each in shared), sum(one.values()), sum(other.values()), rarest
        )

    @cached_property
    def resource(self) -> str | None:
        """One that both are about."""
        return shared_resource(*self.reports)

    @property
    def are_about_other_resources(self) -> bool:
        return not self.resource and all(main_resources(each.facts) for each in self.reports)

    @cached_property
    def component(self) -> str | None:
        """One that both are about, whose releases tell how far apart they are."""
        shared = _components(self.new.report) & _components(self.past.report)
        if self.resource and provider_of(self.resource) in shared:
            return provider_of(self.resource)
        return min(shared, key=lambda each: (each == CORE, each), default=None)

    @cached_property
    def distance(self) -> Distance:
        return distance(*self.reports, self.component or CORE)

    def spelt(self, overlap: Overlap) -> str:
        """The rarest shared term, to quote."""
        return self.spelling.get(overlap.rarest or 0, "").rpartition(":")[2]

    @cached_property
    def reports(self) -> tuple[Report, Report]:
        return self.new.report, self.past.report


def _components(report: Report) -> set[str]:
    """The program that crashed; or else the repository's, and those of the report's resources."""
    built = component_of(report.ref.repo) if report.ref else None
    crashed = [panic.component for panic in report.facts.panics if panic.component]
    named = crashed or [built or CORE, *map(provider_of, main_resources(report.facts))]
    return set(map(family, named))
