"""The tally in a scheduled run's summary. It holds numbers and links, and no one's text."""

from collections.abc import Mapping

from bot.history.tally import HEADINGS, Tally
from bot.values.urls import Urls

MONTHS_SHOWN = 12
MOST_LINKS = 50  # Under one number.


def tally_section(tally: Tally, links: Urls) -> str:
    def cell(issues: Mapping[int, int]) -> str:
        if not issues:
            return "0"
        shown = [f"[#{n}]({links.issue(tally.repo, n)})" for n in list(issues)[:MOST_LINKS]]
        more = f" and {len(issues) - len(shown):,} more" if len(issues) > len(shown) else ""
        count = f"<summary>{sum(issues.values()):,}</summary>"
        return f"<details>{count}{', '.join(shown)}{more}</details>"

    rows = [["Opened in", *HEADINGS.values()], ["---", *["--:"] * len(HEADINGS)]]
    for month in tally.months[:MONTHS_SHOWN]:
        rows.append([f"{month.start:%b %Y}", *(cell(month.issues[each]) for each in HEADINGS)])
    notes = [
        f"Since the first reply, on {tally.since:%Y-%m-%d}: {tally.count('confirmed'):,} "
        f"confirmed, {tally.count('overruled'):,} overruled, {tally.count('missed'):,} missed.",
        f"Thumbs are as of {tally.thumbs_read:%Y-%m-%d %H:%M} UTC, or later."
        if tally.thumbs_read
        else "Not every reply's thumbs have been counted.",
    ]
    if tally.unchecked:
        notes.append(f"Possible duplicates left for later runs to check: {tally.unchecked:,}.")
    table = "\n".join(f"| {' | '.join(row)} |" for row in rows)
    return f"### How the replies fared\n\n{table}\n\n{' '.join(notes)}"
