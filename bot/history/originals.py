"""Maintainers' duplicate links, in a form that can be stored and weighed without the threads.

Whose word counts, and whether an issue is closed, change without its text. So what was claimed is
read once, when the issue is indexed, and is weighed each time that reports are grouped.
"""

import re
from collections.abc import Callable, Sequence
from datetime import timedelta

from bot.config import Config
from bot.history.claims import Claim, last_word, read_claims
from bot.values.issues import Comment, Issue, IssueRef

_CLOSING_TAKES = timedelta(hours=1)
_MAY_LINK = re.compile(r"#\d|gh-\d|/issues/|/pull/|duplicate", re.IGNORECASE)


def claimed_originals(comments: Sequence[Comment]) -> list[Claim[IssueRef]]:
    """Everyone's. Most threads name no issue, and are not parsed."""
    if not any(_MAY_LINK.search(comment.body) for comment in comments):
        return []
    return read_claims(comments, Config(), only_links=True).originals


def weigh_links(
    issue: Issue,
    claims: Sequence[Claim[IssueRef]],
    counts: Callable[[Comment], bool],
    marked: Callable[[Issue], IssueRef | None],
) -> IssueRef | None:
    """The issue's original, if it has one; the issue itself when `/not-duplicate` set it apart."""
    claims = [claim for claim in claims if not _is_void(claim, issue)]
    command = last_word([claim for claim in claims if claim.commanded], counts)
    if issue.state == "open":  # Whoever reopened it disagreed.
        return issue.ref if command and not command.value else None
    if command and command.value:
        return command.value
    overruled = command and issue.closed_at and command.comment.created_at < issue.closed_at
    if issue.state == "duplicate" and (overruled or not command) and (original := marked(issue)):
        return original
    if command:
        return issue.ref
    said = last_word(claims, counts)
    return said.value if said else None


def _is_void(claim: Claim[IssueRef], issue: Issue) -> bool:
    """A `/duplicate` that was refused, or undone by reopening: something else closed the issue."""
    if not (claim.commanded and claim.value and issue.closed_at):
        return False
    until_closed = issue.closed_at - claim.comment.created_at
    return issue.state != "duplicate" and not timedelta() <= until_closed <= _CLOSING_TAKES
