"""Time the backlog of a large repository, from the store to the finished HTML.

python -m benchmarks.backlog [--issues 20000] [--open 0.15] [--folder DIR]

Every issue is really stored and read first, which is not timed. With DIR, that store is kept for
the next run.
"""

import argparse
import tempfile
from collections import Counter
from pathlib import Path
from time import perf_counter, process_time

from benchmarks.board import END, fill, vouch_for_maintainer
from benchmarks.synthetic_issues import REPO
from bot.insights.backlog import build_backlog
from bot.pages.render import Pages
from bot.pipeline.indexing import index_stale
from bot.pipeline.services import Services
from bot.pipeline.sync.changelogs import import_changelogs
from bot.settings import Settings
from bot.store import Records
from bot.values.issues import Repository

RELEASES = 500  # The versions that the made-up issues are on: 1.0.0 to 5.99.0.


def changelog(records: Records) -> str:
    """It names every third closed issue, with its resource."""
    closed = [each for each in records.issues.all() if each.state == "closed"][::3]
    lines = []
    for release in reversed(range(RELEASES)):
        lines.append(f"\n## {1 + release // 100}.{release % 100}.0\n\nBUG FIXES:\n")
        lines += [f"* {each.title} (#{each.ref.number})" for each in closed[release::RELEASES]]
    return "\n".join(lines)


def measure(services: Services, records: Records) -> None:
    started, spent = perf_counter(), process_time()
    backlog = build_backlog(services, records)
    page = Pages(services.settings.web_url).backlog(backlog.repository, backlog, live=False)
    kinds = Counter(finding.kind for finding in backlog.findings)
    print(
        f"{records.issues.count():,} issues, {backlog.open_issues:,} open; "
        f"{kinds['fixed']:,} fixed, {kinds['duplicate']:,} repeated; "
        f"page of {len(page) / 1000:.0f} kB\n"
        f"elapsed: {perf_counter() - started:.1f} s; processor: {process_time() - spent:.1f} s"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--issues", type=int, default=20_000)
    parser.add_argument("--open", type=float, default=0.15, help="The share that is open.")
    parser.add_argument("--folder", type=Path)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(options.folder or scratch) / f"backlog-{options.issues}-{options.open}.db"
        settings = Settings({"DATABASE_URL": f"sqlite:///{file}"})
        with Services.open(settings, embed=False) as services:
            records = services.store.repositories.save(Repository(REPO))
            if records.issues.count() < options.issues:
                fill(records, options.issues, options.open)
            index_stale(services, records)
            import_changelogs(records, {"CHANGELOG.md": changelog(records)}, END)
            vouch_for_maintainer(services, records)
            measure(services, records)


if __name__ == "__main__":
    main()
