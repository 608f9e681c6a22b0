"""Times `read_source` on the crashes among reports, each query on a clone that is opened afresh.

python -m benchmarks.source CLONE REPORTS.jsonl
"""

import json
import os
import statistics
import sys
import time
from pathlib import Path

from bot.extract import extract_facts
from bot.source import Clone, read_source


def main(folder: Path, reports: Path) -> None:
    timings: dict[str, list[float]] = {"elapsed": [], "processor": []}
    fixes = 0
    for report in map(json.loads, reports.read_bytes().splitlines()):
        facts = extract_facts(f"{report['title']}\n\n{report['body']}")
        if not any(panic.culprit for panic in facts.panics):
            continue
        elapsed, processor = time.perf_counter(), sum(os.times()[:4])  # With git's.
        if source := read_source(Clone.open(folder), facts):
            timings["elapsed"].append(time.perf_counter() - elapsed)
            timings["processor"].append(sum(os.times()[:4]) - processor)
            fixes += bool(source.fix)
    if not timings["elapsed"]:
        sys.exit(f"no crash in {reports} is located in {folder}")
    print(f"{len(timings['elapsed'])} crashes located, {fixes} with a probable fix")
    for name, seconds in timings.items():
        print(f"{name}: median {statistics.median(seconds):.2f} s, worst {max(seconds):.2f} s")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), Path(sys.argv[2]))
