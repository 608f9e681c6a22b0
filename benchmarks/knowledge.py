"""How often the bundled entries are shown to reports of their own bug, and of another.

DATA is JSON Lines of reports: `repo`, `number`, `title`, `body`, and a `group` that reports of one
bug share. An entry belongs to the groups of the reports that are its `issue` or among its
`sources`. An entry with no such report counts as another bug's wherever it is shown.
"""

import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import click

from bot.errors import BadInputError
from bot.extract import read_report
from bot.knowledge.loading import bundled_entries
from bot.match.decide import match_entries
from bot.values.entries import Entry
from bot.values.issues import IssueRef

SHOWN_AT_MOST = 3


def group_of(entry: Entry, groups: Mapping[IssueRef, str]) -> str | None:
    """The group of the entry's issue, or else of the first source that is in the data."""
    refs = [entry.issue]
    for source in entry.sources:
        with suppress(BadInputError):
            refs.append(IssueRef.parse(source))
    return next((groups[ref] for ref in refs if ref in groups), None)


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--max", "most", type=float, help="Exit 1 above this share, such as 0.02.")
@click.option("--misses", is_flag=True, help="Also list the reports that miss their own entry.")
def main(data: Path, most: float | None, misses: bool) -> None:
    with data.open(encoding="utf-8") as lines:
        rows = {IssueRef(row["repo"], row["number"]): row for row in map(json.loads, lines)}
    groups = {ref: row.get("group") or str(ref) for ref, row in rows.items()}
    entries = bundled_entries()
    entry_groups = {entry: group_of(entry, groups) for entry in entries}

    covered = right = sure = wrong = 0
    for ref, row in rows.items():
        report = read_report(row["title"], row["body"], repo=ref.repo)
        shown = [match for match in match_entries(report, entries) if match.verdict][:SHOWN_AT_MOST]
        own = [match for match in shown if match.entry and entry_groups[match.entry] == groups[ref]]
        others = [match for match in shown if match not in own]
        has_entry = groups[ref] in entry_groups.values()
        covered += has_entry
        right += bool(own)
        sure += any(match.verdict == "duplicate" for match in own)
        wrong += bool(others)
        for match in others:
            click.echo(f"wrong: {ref} ({groups[ref]}) gets {match.issue} as {match.verdict}")
        if misses and has_entry and not own:
            click.echo(f"missed: {ref} ({groups[ref]})")

    click.echo(f"{len(entries)} entries, {len(rows)} reports, {covered} of a bug that has an entry")
    click.echo(f"shown their own bug's entry: {right} of {covered} ({sure} as a duplicate)")
    click.echo(f"shown another bug's entry:   {wrong} of {len(rows)} ({wrong / len(rows):.1%})")
    if most is not None and wrong / len(rows) > most:
        raise SystemExit(1)


if __name__ == "__main__":
    main()
