"""The logistic regression that turns a pair's signals into the chance that both are one bug."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from math import exp

from bot.match.issues.pair import Signal

MEANING = "meaning"  # The signal that needs the embedding model. Without it, other weights apply.
INTERCEPT = "intercept"
_REFUTED = 0.02  # Of its chance, what a pair keeps that its facts refute: labels and readings err.


@dataclass(frozen=True)
class Model:
    with_meaning: Mapping[str, float]
    words_only: Mapping[str, float]

    def probability(self, signals: Sequence[Signal]) -> float:
        values = {each.name: each.value for each in signals if not each.refutes}
        weights = self.with_meaning if MEANING in values else self.words_only
        odds = weights[INTERCEPT] + sum(weights[name] * value for name, value in values.items())
        return (_REFUTED if any(each.refutes for each in signals) else 1) / (1 + exp(-odds))


@cache
def shipped_model() -> Model:
    """Written by benchmarks/train.py."""
    return Model(**json.loads(files(__package__).joinpath("weights.json").read_bytes()))
