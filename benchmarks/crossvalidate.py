"""Check that the verdicts' thresholds are not fitted to a labelled history.

    python benchmarks/crossvalidate.py HISTORY [--quiet 0.9] [--repeats 20]

The bugs are dealt into five folds. Thresholds are chosen on the issues of four, and judged on the
fifth. If those held-out figures are near the defaults' figures, the defaults owe little to the set.
"""

import argparse
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from random import Random

from bot.embedding import load_embedder
from bot.files.history import Record, read_history
from bot.insights.replay import oldest_first, read_as_opened, with_their_past
from bot.insights.scorecard import Outcome, judge, marked_bugs, shares
from bot.match.issues.comparison import compare
from bot.match.issues.verdicts import THRESHOLDS, Thresholds
from bot.settings import Settings

FOLDS = 5
PRECISION = 0.95
GRID = [
    Thresholds(duplicate / 100, lead / 100)
    for duplicate in range(60, 100, 5)
    for lead in range(5, 45, 5)
]


def outcomes_by_thresholds(history: Sequence[Record]) -> dict[Thresholds, list[Outcome]]:
    embedder = load_embedder() if Settings().semantic else None
    readings = (read_as_opened(record, embedder) for record in history)
    comparisons = [compare(*each) for each in with_their_past(readings)]
    return {
        thresholds: judge(history, [each.matches(thresholds) for each in comparisons])
        for thresholds in dict.fromkeys([THRESHOLDS, *GRID])
    }


def figures(outcomes: Sequence[Outcome]) -> dict[str, float]:
    return {name: right / of if of else 1.0 for name, (right, of) in shares(outcomes).items()}


def choose(
    outcomes: Mapping[Thresholds, list[Outcome]], places: Sequence[int], quiet: float
) -> Thresholds:
    """The most recall among those that are precise and quiet enough; of equals, the strictest."""

    def merit(thresholds: Thresholds) -> tuple[float, ...]:
        got = figures([outcomes[thresholds][place] for place in places])
        shortfall = max(PRECISION - got["duplicate precision"], 0) + max(quiet - got["quiet"], 0)
        recall = got["duplicate recall"] + got["comment recall"]
        return -shortfall, recall, thresholds.duplicate, thresholds.lead

    return max(GRID, key=merit)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("history", type=Path)
    parser.add_argument("--quiet", type=float, default=0.9, help="the least quiet to accept")
    parser.add_argument("--repeats", type=int, default=20, help="how often to deal the folds")
    options = parser.parse_args()
    history = oldest_first(read_history(options.history))
    bug_of = marked_bugs(history)
    bugs = sorted({bug_of[record.issue.ref] for record in history})
    outcomes = outcomes_by_thresholds(history)

    held_out: list[Outcome] = []
    chosen: Counter[Thresholds] = Counter()
    for seed in range(options.repeats):
        dealt = {bug: at % FOLDS for at, bug in enumerate(Random(seed).sample(bugs, len(bugs)))}
        folds = [dealt[bug_of[record.issue.ref]] for record in history]
        for fold in range(FOLDS):
            best = choose(outcomes, [at for at, f in enumerate(folds) if f != fold], options.quiet)
            chosen[best] += 1
            held_out += [each for each, f in zip(outcomes[best], folds, strict=True) if f == fold]

    print("| Figure | Defaults | Held out |\n|---|---|---|")
    defaults = figures(outcomes[THRESHOLDS])
    for name, value in figures(held_out).items():
        print(f"| {name} | {defaults[name]:.3f} | {value:.3f} |")
    print(f"\nDefaults: {THRESHOLDS}")
    for thresholds, times in chosen.most_common(3):
        print(f"Chosen in {times} of {chosen.total()} folds: {thresholds}")


if __name__ == "__main__":
    main()
