"""Time one whole triage against a growing index, beside a rapidfuzz scan of the titles alone.

python benchmarks/matching.py [--sizes 1000 10000 100000] [--queries 100]
"""

import argparse
import resource
import sys
from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import cycle, islice
from time import process_time

import numpy as np
from pydantic import TypeAdapter
from rapidfuzz import fuzz, process
from synthetic_issues import REPO, Issues

from bot.embedding import load_embedder
from bot.extract import read_report
from bot.match.index.encoding import Embedder, encode
from bot.match.index.index import Index
from bot.match.issues.comparison import match_issues
from bot.values.facts import Facts
from bot.values.issues import IssueRef
from bot.values.reports import Encoding, Report

DISTINCT_BODIES = 5000  # Reading 100,000 would take minutes, and make the search no harder.
DIMENSIONS = 384
BATCH = 1000


def stored(issues: Issues, distinct: int) -> Iterator[tuple[Report, Encoding]]:
    """Readings as the store hands them over: each has its own title, facts and random vector."""
    as_json, random = TypeAdapter(Facts), np.random.default_rng(1)
    reports = (read_report(issues.title(), issues.body(), repo=REPO) for _ in range(distinct))
    readings = ((as_json.dump_json(each.facts), encode([each], None)[0].terms) for each in reports)
    for number, (facts, terms) in enumerate(cycle(readings), 1):
        opened = datetime(2015, 1, 1, tzinfo=UTC) + timedelta(hours=number)
        ref = IssueRef(REPO, number)
        report = Report(issues.title(), "", as_json.validate_json(facts), ref, opened)
        yield report, Encoding(terms, random.bytes(DIMENSIONS))


def triage(title: str, body: str, embedder: Embedder, index: Index) -> None:
    """Extract, encode, match, and index the new issue too, as the live bot does."""
    report = read_report(title, body, repo=REPO)
    report = replace(report, ref=IssueRef(REPO, 10**8), created_at=datetime.now(UTC))
    [encoding] = encode([report], embedder)
    index.add(report, encoding)
    match_issues(report, encoding, [index])


def scan(title: str, titles: list[str]) -> None:
    process.extract(title, titles, scorer=fuzz.token_set_ratio, limit=10)


def milliseconds(work: Callable[[], object]) -> float:
    """Processor time, of all threads, so that a busy machine does not decide the ratio."""
    started = process_time()
    work()
    return (process_time() - started) * 1000


def peak_megabytes() -> float:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / 1e6 if sys.platform == "darwin" else peak * 1024 / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[1000, 10_000, 100_000])
    parser.add_argument("--queries", type=int, default=100)
    options = parser.parse_args()
    embedder = load_embedder() or sys.exit("This benchmark needs the extra `semantic`.")
    issues, index, loading = Issues(seed=1), Index(), 0.0
    titles: list[str] = []
    readings = stored(issues, DISTINCT_BODIES)
    print("| Issues | Load | Triage p50 | Triage p95 | Scan p50 | Scan p95 | p95 ratio | Peak |")
    print("|---|---|---|---|---|---|---|---|")
    for size in sorted(options.sizes):
        while batch := list(islice(readings, min(BATCH, size - len(titles)))):
            titles += [report.title for report, _ in batch]
            loading += sum(milliseconds(partial(index.add, *reading)) for reading in batch)
        queries = [(issues.title(), issues.body()) for _ in range(options.queries)]
        ours, scans = [], []
        for title, body in queries:
            ours.append(milliseconds(partial(triage, title, body, embedder, index)))
            scans.append(milliseconds(partial(scan, title, titles)))
        times = [*np.percentile(ours, [50, 95]), *np.percentile(scans, [50, 95])]
        cells = " | ".join(f"{time:.0f} ms" for time in times)
        ratio, peak = times[1] / times[3], peak_megabytes()
        print(f"| {size:,} | {loading / 1000:.2f} s | {cells} | {ratio:.2f} | {peak:.0f} MB |")


if __name__ == "__main__":
    main()
