from datetime import UTC, datetime, timedelta

import pytest

from bot.history.dismissals import dismissal_of
from bot.values.issues import Comment, Issue, IssueRef
from bot.values.matches import Dismissal

REF, CLOSED = IssueRef("acme/demo", 1), datetime(2024, 6, 1, tzinfo=UTC)
LOGS = ("maintainer", "Could you share the logs?", -90)


@pytest.mark.parametrize(
    ("state", "labels", "said", "expected"),
    [
        ("not_planned", [], [("maintainer", "We leave this to modules.", 0)], ("declined", "0")),
        ("closed", [], [("maintainer", "This is expected behaviour.", -9)], ("no-bug", "0")),
        ("closed", ["working as designed"], [LOGS, ("ann", "Ok", 0)], ("no-bug", "0")),
        ("closed", ["wontfix"], [], ("declined", None)),
        ("closed", ["area/invalid-index"], [], None),
        ("closed", [], [("ann", "This is not a bug.", 0)], None),
        ("closed", [], [("maintainer", "Is this by design?", 0)], None),
        ("closed", [], [("maintainer", "This is not by design.", 0)], None),
        ("closed", [], [("maintainer", "> not a bug\n\nIt is one.", 0)], None),
        ("closed", [], [("maintainer", "Not a bug.", -30), ("maintainer", "Oh, I see.", -9)], None),
        ("not_planned", [], [LOGS], None),
        ("not_planned", ["stale"], [("maintainer", "Closing, as it is quiet.", 0)], None),
        ("open", ["wontfix"], [("maintainer", "Not a bug.", 0)], None),
    ],
)
def test_only_maintainers_dismiss_an_issue(state, labels, said, expected):
    issue = Issue(REF, "", "", CLOSED, CLOSED, state=state, closed_at=CLOSED, labels=tuple(labels))
    thread = [
        Comment(place, REF, text, CLOSED + timedelta(days=days), author, url=str(place))
        for place, (author, text, days) in enumerate(said)
    ]
    found = dismissal_of(issue, thread, lambda comment: comment.author == "maintainer")
    assert found == (expected and Dismissal(*expected))
