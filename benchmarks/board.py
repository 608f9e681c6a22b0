"""Time the crash board of a large repository, from the store to the finished HTML.

python -m benchmarks.board [--issues 100000] [--runs 5] [--folder DIR]

Every issue is really stored and read first, which takes 10 to 20 minutes. With DIR, that store
is kept for the next run.
"""

import argparse
import tempfile
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import accumulate
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter, process_time

from benchmarks.synthetic_issues import REPO, Issues
from bot.insights.board import build_board
from bot.pages.render import Pages
from bot.pipeline.indexing import index_stale
from bot.pipeline.repeats import compare_reports
from bot.pipeline.resolutions.rights import Rights
from bot.pipeline.scope import load_scope
from bot.pipeline.services import Services
from bot.settings import Settings
from bot.store import Records
from bot.values.issues import Comment, Issue, IssueRef, Repository

END, YEARS = datetime(2025, 1, 1, tzinfo=UTC), 10
REPEATED_BUGS, REPEATS = 2000, 0.2  # A fifth of the issues repeat one of these, by Zipf's law.
BATCH = 2000


def fill(records: Records, count: int, open_share: float = 0.1) -> None:
    """Each issue has three comments, one of them a maintainer's."""
    made_up, random = Issues(seed=1), Random(1)
    repeated = [made_up.body() for _ in range(REPEATED_BUGS)]
    odds = list(accumulate(1 / rank for rank in range(1, REPEATED_BUGS + 1)))

    def issue(number: int) -> Issue:
        at = END - timedelta(days=365 * YEARS * (1 - number / count))
        repeats = random.random() < REPEATS
        body = random.choices(repeated, cum_weights=odds)[0] if repeats else made_up.body()
        opened = Issue(IssueRef(REPO, number), made_up.title(), body, at, at, "reporter")
        is_open = random.random() < open_share
        return opened if is_open else replace(opened, state="closed", closed_at=at)

    for start in range(1, count + 1, BATCH):
        issues = [issue(number) for number in range(start, min(start + BATCH, count + 1))]
        records.issues.save(issues)
        records.comments.save(
            [
                Comment(place, each.ref, made_up.title(), each.created_at, author)
                for each in issues
                for place, author in enumerate(("passer-by", "maintainer", "reporter"), 1)
            ]
        )


def vouch_for_maintainer(services: Services, records: Records) -> None:
    Rights(records, records, services.clock).note_imported({"maintainer": True})


def measure(services: Services, records: Records, runs: int) -> None:
    waits, costs = [], []
    for _ in range(runs):
        started, spent = perf_counter(), process_time()
        board = build_board(services, records)
        page = Pages(services.settings.web_url).board(board, live=False)
        waits.append(perf_counter() - started)
        costs.append(process_time() - spent)
    print(
        f"{board.issues_read:,} issues; {len(board.report_times):,} reports of "
        f"{len(board.rows) + board.bugs_left_out:,} bugs; page of {len(page) / 1000:.0f} kB\n"
        f"elapsed: median {median(waits):.2f} s, worst {max(waits):.2f} s; "
        f"processor: median {median(costs):.2f} s"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--issues", type=int, default=100_000)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--folder", type=Path)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(options.folder or scratch) / f"board-{options.issues}.db"
        with Services.open(
            Settings({"DATABASE_URL": f"sqlite:///{file}"}), embed=False
        ) as services:
            records = services.store.repositories.save(Repository(REPO))
            if records.issues.count() < options.issues:
                fill(records, options.issues)
            started = process_time()
            index_stale(services, records)
            indexed = process_time()
            compare_reports(services, load_scope(services, records))
            compared = process_time() - indexed
            print(f"processor: indexing {indexed - started:.0f} s, comparing {compared:.0f} s")
            vouch_for_maintainer(services, records)
            measure(services, records, options.runs)


if __name__ == "__main__":
    main()
