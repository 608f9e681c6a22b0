from datetime import UTC, datetime

from bot.files.history import Record
from bot.insights.scorecard import judge, marked_bugs, shares
from bot.values.issues import Issue, IssueRef
from bot.values.matches import Match


def ref(number):
    return IssueRef("a/b", number)


def record(number, group=None, original=None):
    opened = datetime(2024, 1, number, tzinfo=UTC)
    return Record(Issue(ref(number), "", "", opened, opened), (), group, original and ref(original))


def match(number, verdict=None):
    return Match(ref(number), "", 0.5, verdict, ())


def test_groups_and_links_chain_even_through_an_issue_that_is_absent():
    history = [record(1, "x"), record(2, "x", 9), record(3, original=9), record(4, original=4)]
    bugs = marked_bugs(history)
    assert bugs[ref(1)] == bugs[ref(2)] == bugs[ref(3)] != bugs[ref(4)]


def test_shares():
    history = [record(1, "x"), record(2), record(3, "x"), record(4, "x"), record(5, "x")]
    answers = [
        [],
        [match(1, "related")],
        [match(1, "duplicate")],
        [match(2, "duplicate"), match(1, "related")],
        [match(2), match(1)],
    ]
    assert shares(judge(history, answers)) == {
        "duplicate precision": (1, 2),
        "duplicate recall": (1, 3),
        "comment precision": (2, 3),
        "comment recall": (2, 3),
        "recall@1": (1, 3),
        "recall@5": (3, 3),
        "quiet": (1, 2),
    }
