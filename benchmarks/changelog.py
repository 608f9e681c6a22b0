"""List the changelog entries that answer labelled reports, to be judged, and time the rule.

python -m benchmarks.changelog OWNER/NAME FOLDER_OF_ITS_CHANGELOGS REPORTS.jsonl...
"""

import argparse
import json
import time
from dataclasses import replace
from datetime import datetime
from itertools import cycle, islice
from pathlib import Path

from bot.extract import read_report
from bot.history.changelog import Changelog, parse_changelog
from bot.history.changelog_answers import ChangelogIndex
from bot.values.components import component_of
from bot.values.reports import Report

TIMED_REPORTS = 3_000


def read_reports(files: list[Path], repo: str) -> dict[int, Report]:
    rows = [json.loads(line) for file in files for line in file.read_text("utf-8").splitlines()]
    return {
        row["number"]: replace(
            read_report(row["title"], row["body"], repo=repo),
            created_at=datetime.fromisoformat(row["created_at"]),
        )
        for row in rows
        if row["repo"] == repo
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repo")
    parser.add_argument("changelogs", type=Path)
    parser.add_argument("reports", type=Path, nargs="+")
    parser.add_argument("--time", action="store_true", help=f"answer {TIMED_REPORTS} reports")
    options = parser.parse_args()
    repo, reports = options.repo, read_reports(options.reports, options.repo)

    began = time.process_time()
    texts = [file.read_text("utf-8") for file in options.changelogs.glob("CHANGELOG*.md")]
    releases = tuple(each for text in texts for each in parse_changelog(text, repo).releases)
    entries = sum(len(each.entries) for each in releases)
    print(f"{entries} entries parsed in {time.process_time() - began:.1f} s of CPU")

    began = time.process_time()
    index = ChangelogIndex(Changelog(releases), component_of(repo))
    if options.time:
        for report in islice(cycle(reports.values()), TIMED_REPORTS):
            index.answers(report)
        print(f"{TIMED_REPORTS} reports in {time.process_time() - began:.1f} s of CPU")
        return
    answered = {number: found for number, each in reports.items() if (found := index.answers(each))}
    for number, answers in answered.items():
        print(f"{repo}#{number} {reports[number].title}")
        print(*(f"    {each.version} {each.entry}" for each in answers), sep="\n")
    shown = sum(map(len, answered.values()))
    print(f"{shown} entries for {len(answered)} of {len(reports)} reports")


if __name__ == "__main__":
    main()
