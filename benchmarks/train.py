"""Train the verdict, and score it on reports that it was not trained on.

    python -m benchmarks.train [--shared ../shared/data] [--write]

Each report is scored by a model that saw nothing of its bug nor, on a dense tracker, of that
tracker. `--write` saves the weights, trained on everything, and the usual terms.
"""

import argparse
import json
import sys
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from benchmarks.labelled_sets import Query, Tracker, UsualTerms, replayed, training_trackers
from benchmarks.priors import FIXED, PRIORS
from bot.embedding import load_embedder
from bot.insights.scorecard import Outcome, shares
from bot.match.decide import decide
from bot.match.evidence import Dossier
from bot.match.issues.evidence import weigh
from bot.match.issues.model import INTERCEPT, MEANING, Model
from bot.values.issues import IssueRef
from bot.values.matches import CUTOFFS, Cutoffs

MATCH = Path(__file__).parent.parent / "bot/match"
SPREAD = 1.5  # How far a weight may be expected to lie from its prior.
# Hadoop's marks miss many twins, so that tracker mostly teaches what chance likeness looks like.
WEIGHTS = {"dense": 1.0, "picked": 1.0, "other": 0.3}
FIGURES = ["comment precision", "comment recall", "quiet"]
FIGURES += ["duplicate precision", "duplicate recall", "recall@1"]
BANDS = (0, 0.1, 0.3, 0.5, 0.7, 0.9, 1)

Replays = Mapping[str, Sequence[Query]]  # By tracker.


class Pairs:
    """Every compared pair that its facts do not refute, as a row."""

    def __init__(self, replays: Replays, kinds: Mapping[str, str]) -> None:
        columns = {name: place for place, name in enumerate(PRIORS)}
        rows, labels, weights, folds = [], [], [], []
        for name, queries in replays.items():
            for query in queries:
                open_pairs = [each for each in query.comparisons if not each.contradiction]
                same = [each.past.ref in query.twins for each in open_pairs]
                for comparison, is_twin in zip(open_pairs, same, strict=True):
                    row = np.zeros(len(columns), np.float32)
                    for signal in comparison.signals:
                        row[columns[signal.name]] = signal.value
                    rows.append(row)
                    labels.append(is_twin)
                    # A bug with ten reports makes 45 pairs, and must not outvote the rest.
                    weights.append(WEIGHTS[kinds[name]] / (sum(same) ** 0.5 if is_twin else 1))
                    folds.append(query.fold)
        self.rows, self.labels = np.array(rows), np.array(labels)
        self.weights, self.folds = np.array(weights), np.array(folds)

    def fit(self, without: str = "") -> dict[str, float]:
        """Logistic regression. Each weight is drawn to its prior, and keeps that prior's sign."""
        kept = self.folds != without
        rows, labels, weights = self.rows[kept], self.labels[kept], self.weights[kept]
        centre, priors = rows.mean(axis=0), np.array([*PRIORS.values()])
        rows = rows - centre

        def loss(guess: np.ndarray) -> tuple[float, np.ndarray]:
            odds, away = rows @ guess[1:].astype(np.float32) + guess[0], guess[1:] - priors
            errors = weights * (expit(odds) - labels)
            cost = weights @ (np.logaddexp(0, odds) - labels * odds) + away @ away / SPREAD**2 / 2
            slopes = errors.astype(np.float32) @ rows + away / SPREAD**2
            return cost, np.append(errors.sum(), slopes)

        signs = [
            (prior, prior)
            if name in FIXED
            else (0 if prior > 0 else None, 0 if prior < 0 else None)
            for name, prior in PRIORS.items()
        ]
        start = np.append(-6, priors)
        best = minimize(loss, start, jac=True, bounds=[(None, None), *signs], tol=1e-7).x
        fitted = {
            INTERCEPT: best[0] - centre @ best[1:],
            **dict(zip(PRIORS, best[1:], strict=True)),
        }
        return {name: round(float(weight), 2) + 0.0 for name, weight in fitted.items()}


def outcomes(
    queries: Sequence[Query], models: Mapping[str, Model], cutoffs: Cutoffs
) -> Iterator[Outcome]:
    """Through the same deciding code as a reply."""
    for report, fold, twins, comparisons in queries:
        evidence = weigh(report, comparisons, models[fold])
        matches = decide(Dossier(report.facts, report.ref, evidence), cutoffs)
        yield Outcome(report.ref or IssueRef("", 0), matches, twins, bool(twins))


def figures_row(name: str, results: Sequence[Outcome]) -> str:
    found = shares(results)
    cells = (
        f"{right / (of or 1):.2f} ({right}/{of})" for right, of in map(found.__getitem__, FIGURES)
    )
    return f"| {name} | {' | '.join(cells)} |"


def reliability_row(name: str, results: Sequence[Outcome]) -> str:
    """Of each report's best match, how many in each band of probability are twins."""
    best = [
        (each.matches[0].probability, each.has_twin_in(each.matches[:1]))
        for each in results
        if each.matches
    ]
    bands = (
        [twin for chance, twin in best if low < chance <= high] for low, high in pairwise(BANDS)
    )
    cells = (f"{sum(band) / (len(band) or 1):.2f} ({sum(band)}/{len(band)})" for band in bands)
    return f"| {name} | {' | '.join(cells)} |"


def train_and_score(
    replays: Replays, trackers: Sequence[Tracker], cutoffs: Cutoffs
) -> dict[str, float]:
    pairs = Pairs(replays, {each.name: each.kind for each in trackers})
    fitted = {fold: pairs.fit(without=fold) for fold in map(str, np.unique(pairs.folds))}
    models = {fold: Model(weights, weights) for fold, weights in fitted.items()}
    results: dict[str, list[Outcome]] = {}
    for tracker in trackers:
        ours = tracker.kind == "dense" and not tracker.name.endswith(".jsonl")
        scored = outcomes(replays[tracker.name], models, cutoffs)
        results.setdefault("data/dense" if ours else tracker.name, []).extend(scored)
    print(
        f"| Set | {' | '.join(FIGURES)} |", *map(figures_row, results, results.values()), sep="\n"
    )
    print(f"\n| Probability | {' | '.join(f'to {high}' for high in BANDS[1:])} |")
    print(*map(reliability_row, results, results.values()), sep="\n", flush=True)
    return pairs.fit()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, default=Path("../shared/data"))
    parser.add_argument("--cutoffs", type=float, nargs=2, metavar=("DUPLICATE", "RELATED"))
    parser.add_argument("--write", action="store_true")
    options = parser.parse_args()
    embedder = load_embedder() or sys.exit("Training needs the extra `semantic`.")
    cutoffs = Cutoffs(*options.cutoffs) if options.cutoffs else CUTOFFS
    trackers = training_trackers(options.shared)
    usual, weights = UsualTerms(trackers), {}
    for name, embedding in (("with_meaning", embedder), ("words_only", None)):
        print(f"\n{name}:\n")
        replays = {each.name: list(replayed(each, usual, embedding)) for each in trackers}
        weights[name] = train_and_score(replays, trackers, cutoffs)
    del weights["words_only"][MEANING]
    if options.write:
        for path, data in (
            ("issues/weights.json", weights),
            ("index/usual_terms.json", usual.shares()),
        ):
            (MATCH / path).write_text(json.dumps(data, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
