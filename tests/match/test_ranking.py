import subprocess
import sys

from bot.match.ranking import merge
from bot.values.entries import Entry
from bot.values.issues import IssueRef
from bot.values.matches import Match, Reason


def past(number, score, verdict=None, **more):
    return Match(IssueRef("a/b", number), "Past", score, verdict, (Reason("past"),), **more)


def known(number, score, verdict=None):
    entry = Entry(f"entry-{number}", "Known", IssueRef("a/b", number), "core")
    return Match(entry.issue, entry.title, score, verdict, (Reason("known"),), entry)


def test_duplicates_come_first_and_entries_lead_among_equal_verdicts():
    merged = merge(
        [known(1, 0.5, "related"), known(2, 0.85, "duplicate")],
        [past(3, 0.99, "duplicate"), past(4, 0.7, "related"), past(5, 0.95)],
    )
    assert [match.issue.number for match in merged] == [2, 3, 1, 4, 5]


def test_an_entry_absorbs_its_own_issue_with_the_stronger_evidence():
    [match] = merge([known(1, 0.5, "related")], [past(1, 0.9, "duplicate", copies=3)])
    assert (match.entry.slug, match.title, match.copies) == ("entry-1", "Known", 3)
    assert (match.verdict, match.score, match.reasons) == ("duplicate", 0.9, (Reason("past"),))


def test_at_most_ten():
    assert len(merge([known(99, 0.1)], [past(n, 0.5) for n in range(1, 11)])) == 10


def test_merging_loads_no_numpy():
    program = "import sys, bot.match.ranking, bot.faults.diagnostics; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "False\n"
