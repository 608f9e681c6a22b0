"""The labelled trackers that the verdict is trained on, replayed into the model's inputs."""

import gzip
import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

from bot.extract import read_report
from bot.match.index.encoding import Embedder, encode
from bot.match.index.memory import MemoryIndexes
from bot.match.index.rarity import Table
from bot.match.index.search import search
from bot.match.index.terms import terms_of
from bot.match.issues.comparison import Comparison, compare
from bot.values.issues import IssueRef
from bot.values.reports import Report

DATA = Path(__file__).parent / "data"
GROUP_FOLDS = 5
# A term is usual once this many unrelated reports hold it, on this many trackers.
FEWEST_HOLDERS, FEWEST_TRACKERS = 3, 2


class Labelled(NamedTuple):
    report: Report
    group: str


@dataclass(frozen=True)
class Tracker:
    name: str
    kind: str  # "dense"; "picked" for having twins, or being hard; or "other" than Terraform's.
    issues: Sequence[Labelled]  # Oldest first.

    def fold(self, group: str) -> str:
        """A dense tracker is left out whole, so that nothing of its resources is seen."""
        part = crc32(group.encode()) % GROUP_FOLDS
        return f"picked {part}" if self.kind == "picked" else self.name


class Query(NamedTuple):
    """One report, compared with those before it."""

    report: Report
    fold: str
    twins: frozenset[IssueRef]  # The earlier reports of its bug.
    comparisons: Sequence[Comparison]


def training_trackers(shared: Path) -> list[Tracker]:
    """Files about one repository make one tracker, as they are on GitHub."""
    by_prefix = defaultdict(list)
    for path in sorted((DATA / "dense").glob("*.jsonl")):
        by_prefix[path.stem.partition("_")[0]].append(path)
    return [
        Tracker("dense.jsonl", "dense", read_issues([shared / "dense.jsonl"])),
        *(Tracker(name, "dense", read_issues(paths)) for name, paths in by_prefix.items()),
        Tracker("reports.jsonl", "picked", read_issues([shared / "reports.jsonl"])),
        Tracker("crashes.jsonl", "picked", read_issues(sorted(DATA.glob("*.jsonl")))),
        Tracker("hadoop", "other", read_issues([shared / "trackers/hadoop.jsonl.gz"])),
    ]


def read_issues(paths: Iterable[Path]) -> list[Labelled]:
    rows: list[dict[str, Any]] = []
    for path in paths:
        with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
            rows += map(json.loads, lines)
    rows.sort(key=lambda each: (each["created_at"], each["number"]))
    return [
        Labelled(
            replace(
                read_report(row["title"], row["body"], repo=row["repo"]),
                ref=IssueRef(row["repo"], row["number"]),
                created_at=datetime.fromisoformat(row["created_at"]),
            ),
            row["group"],
        )
        for row in rows
    ]


class UsualTerms:
    """How often Terraform's reports hold each term. The reports of one bug count once."""

    def __init__(self, trackers: Iterable[Tracker]) -> None:
        self._bugs: dict[str, list[set[str]]] = {}
        for tracker in (each for each in trackers if each.kind != "other"):
            terms: dict[str, set[str]] = defaultdict(set)
            for report, group in tracker.issues:
                terms[group].update(terms_of(report))
            self._bugs[tracker.name] = list(terms.values())

    def shares(self, without: str = "") -> dict[str, float]:
        trackers = [bugs for name, bugs in self._bugs.items() if name != without]
        holders = Counter(term for bugs in trackers for bug in bugs for term in bug)
        spread = Counter(term for bugs in trackers for term in set().union(*bugs))
        total = sum(map(len, trackers))
        return {
            term: round(count / total, 4)
            for term, count in sorted(holders.items())
            if count >= FEWEST_HOLDERS and spread[term] >= FEWEST_TRACKERS
        }


def replayed(tracker: Tracker, usual: UsualTerms, embedder: Embedder | None) -> Iterator[Query]:
    """What is usual is taken from the other trackers, as it will be for a user's."""
    table, past = Table.of(usual.shares(without=tracker.name)), MemoryIndexes()
    bugs: dict[str, frozenset[IssueRef]] = defaultdict(frozenset)
    for report, group in tracker.issues:
        [encoding] = encode([report], embedder)
        found = search(report, encoding, past.all(), table)
        comparisons = list(compare(report, encoding, found, past.load)) if found else []
        yield Query(report, tracker.fold(group), bugs[group], comparisons)
        past.add(report, encoding)
        bugs[group] |= {report.ref} if report.ref else set()
