"""Time one whole triage against a growing store, beside a rapidfuzz scan of the titles alone.

python -m benchmarks.matching [--sizes 1000 10000 100000] [--queries 100]

Each size is measured in a new process, which loads the index from SQLite as a worker does.
"""

import argparse
import resource
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import cycle, islice
from multiprocessing import get_context
from tempfile import TemporaryDirectory
from time import process_time

import numpy as np
from rapidfuzz import fuzz, process

from benchmarks.synthetic_issues import REPO, Issues
from bot.extract import EXTRACTOR_VERSION, read_report
from bot.match.index.encoding import ENCODING_VERSION, encode
from bot.pipeline.indexing import index_issue
from bot.pipeline.scope import Scope, load_scope
from bot.pipeline.services import Services
from bot.pipeline.triage.search import search
from bot.settings import Settings
from bot.store import Store
from bot.store.readings import Reader
from bot.values.issues import Issue, IssueRef, Repository
from bot.values.reports import Encoding, Report

DISTINCT_BODIES = 5000  # Reading 100,000 would take minutes, and make the search no harder.
DIMENSIONS = 384
BATCH = 1000


def issue(number: int, title: str, body: str = "") -> Issue:
    opened = datetime(2015, 1, 1, tzinfo=UTC) + timedelta(hours=number)
    return Issue(IssueRef(REPO, number), title, body, opened, opened)


def readings(issues: Issues) -> Iterator[tuple[int, Report, Encoding]]:
    """Each has its own title and random vector."""
    random = np.random.default_rng(1)
    reports = (
        read_report(issues.title(), issues.body(), repo=REPO) for _ in range(DISTINCT_BODIES)
    )
    read = ((each, encode([each], None)[0].terms) for each in reports)
    for number, (report, terms) in enumerate(cycle(read), 1):
        yield (
            number,
            replace(report, title=issues.title()),
            Encoding(terms, random.bytes(DIMENSIONS)),
        )


def triage(services: Services, scope: Scope, new: Issue) -> None:
    """Store, extract, embed, index, gather and decide, as the live bot does."""
    scope.home.issues.save([new])
    search(services, scope, *index_issue(services, scope.home, new.ref.number))


def scan(title: str, titles: list[str]) -> None:
    process.extract(title, titles, scorer=fuzz.token_set_ratio, limit=10)


def milliseconds(work: Callable[[], object]) -> float:
    """Processor time, of all threads, so that a busy machine does not decide the ratio."""
    started = process_time()
    work()
    return (process_time() - started) * 1000


def measure(url: str, size: int, queries: int) -> str:
    issues, ours, scans = Issues(seed=1), [], []
    with Services.open(Settings({"DATABASE_URL": url})) as services:
        if not services.embedder:
            sys.exit("This benchmark needs the extra `semantic`.")
        scope = load_scope(services, services.store.repositories.require(REPO))
        titles = list(scope.home.issues.titles(range(1, size + 1)).values())
        for number in range(size + 1, size + queries + 2):
            new = issue(number, issues.title(), issues.body())
            ours.append(milliseconds(partial(triage, services, scope, new)))
            scans.append(milliseconds(partial(scan, new.title, titles)))
    loading, *ours = ours
    times = [*np.percentile(ours, [50, 95]), *np.percentile(scans, [50, 95])]
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak / 1e6 if sys.platform == "darwin" else peak * 1024 / 1e6
    cells = " | ".join(f"{time:.0f} ms" for time in times)
    ratio = times[1] / times[3]
    return f"| {size:,} | {loading / 1000:.1f} s | {cells} | {ratio:.2f} | {megabytes:.0f} MB |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[1000, 10_000, 100_000])
    parser.add_argument("--queries", type=int, default=100)
    options = parser.parse_args()
    made, stored = readings(Issues(seed=1)), 0
    reader = Reader(EXTRACTOR_VERSION, ENCODING_VERSION, embeds=True)
    print("| Issues | Load | Triage p50 | Triage p95 | Scan p50 | Scan p95 | p95 ratio | Peak |")
    print("|---|---|---|---|---|---|---|---|")
    with TemporaryDirectory() as folder:
        store = Store(url := f"sqlite:///{folder}/issues.db")
        records = store.repositories.save(Repository(REPO))
        for size in sorted(options.sizes):
            while batch := list(islice(made, min(BATCH, size - stored))):
                records.issues.save([issue(number, report.title) for number, report, _ in batch])
                editions = records.readings.stale(reader, among=[each[0] for each in batch])
                records.readings.save(
                    reader, editions, [each for each in batch if each[0] in editions]
                )
                stored += len(batch)
            with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
                print(fresh.submit(measure, url, size, options.queries).result(), flush=True)
        store.close()


if __name__ == "__main__":
    main()
