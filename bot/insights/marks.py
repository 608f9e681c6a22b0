"""What people said of an issue in the end: whose duplicate it is, or that it is none."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from bot.errors import BadInputError
from bot.extract.commands import read_commands
from bot.files.history import Record
from bot.history.originals import claimed_originals, weigh_links
from bot.insights.trackers import Tracker
from bot.values.issues import Comment, IssueRef

_KEYWORD = re.compile(r"^duplicate of (\S+?)\.?[ \t\r]*$", re.IGNORECASE | re.MULTILINE)  # GitHub's


def marked(record: Record, tracker: Tracker) -> Record:
    """With its thread's last word as its mark. Anyone's counts if maintainers are not known."""
    thread = [
        each
        for each in record.comments
        if tracker.maintainers is None or tracker.is_by_maintainer(each)
    ]
    words = [word for comment in thread for word in _words(comment, tracker)]
    if any(commanded for commanded, _ in words):
        _, original = words[-1]
        if original is None:
            return replace(record, group=None, original=None, set_apart=True)
        return replace(record, original=original)
    original = record.original or (words[-1][1] if words else _closed_for(record, thread, tracker))
    return replace(record, original=original)


def _words(comment: Comment, tracker: Tracker) -> Iterator[tuple[bool, IssueRef | None]]:
    """Whether it is a command, and the original that it names: None for `/not-duplicate`."""
    named = [(False, text) for text in _KEYWORD.findall(comment.body)[:1]]
    named += [
        (True, each.argument if each.name == "duplicate" else None)
        for each in read_commands(comment)
        if each.name in ("duplicate", "not-duplicate") and tracker.config.commands.allows(each.name)
    ]
    for commanded, text in named:
        with suppress(BadInputError):
            original = None if text is None else IssueRef.parse(text, comment.issue.repo)
            if original != comment.issue:
                yield commanded, original


def _closed_for(record: Record, thread: list[Comment], tracker: Tracker) -> IssueRef | None:
    """As in "Closing in favour of #12". Strangers guess too much for their prose to be a mark."""
    if tracker.maintainers is None or record.issue.state in ("open", "unknown"):
        return None
    said = [claim for claim in claimed_originals(thread) if not claim.commanded]
    original = weigh_links(record.issue, said, lambda _: True, lambda _: None)
    named = original and original.is_in(record.issue.ref.repo) and original.number
    other = tracker.records.get(named or 0)
    # An export seldom holds pull requests, and closing for one names a fix, not a twin.
    return original if other and not other.issue.pull_request else None
