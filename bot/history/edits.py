"""When a maintainer gave their word on an issue, and what the report said then."""

import re
from collections.abc import Sequence
from datetime import datetime, timedelta

from bot.history.case import Case
from bot.history.claims import last_word
from bot.values.edits import Edits
from bot.values.issues import Comment, Issue, IssueEvent
from bot.values.reports import Report

MOST_WORDS_MENDED = 5  # An edit that brings no more new words, and no new fact, mends slips.
_SAVING_TAKES = timedelta(seconds=2)


def word_given_at(case: Case) -> datetime | None:
    """The earliest of all that a reply passes on: a workaround, a fix, an original, the closing."""
    issue, archive = case.issue, case.archive
    claims = archive.claims(issue)

    def counts(comment: Comment) -> bool:
        return comment.by_bot or case.is_by_maintainer(comment)

    closed = issue.state != "open"
    words = [
        last_word(claims.workarounds, counts),
        last_word([claim for claim in claims.fixes if closed or claim.commanded], counts),
        last_word(claims.originals, counts) if closed else None,
        last_word(claims.pulls, counts) if closed else None,
    ]
    times = [word.comment.created_at for word in words if word and word.value]
    ended = [issue, *archive.merged_pulls(archive.pulls_naming(issue))] if closed else []
    return min([*times, *(each.closed_at for each in ended if each.closed_at)], default=None)


def title_at(issue: Issue, edits: Edits, at: datetime) -> str:
    """Besides its reporter, only maintainers can change an issue, and their changes stand."""
    later = [each for each in edits.renames if each.at > at]
    return later[0].text or "" if later and later[-1].by == issue.author else issue.title


def body_at(issue: Issue, edits: Edits, at: datetime) -> str | None:
    """None when the history does not reach back that far, or that text was deleted from it."""
    if edits.last_at is None or edits.last_at <= at:
        return issue.body
    earlier = [each for each in edits.bodies if each.at <= at]
    later = edits.bodies[len(earlier) :]
    if not (earlier and later):
        return None
    return earlier[-1].text if any(each.by == issue.author for each in later) else issue.body


def may_hide_an_edit(
    issue: Issue, comments: Sequence[Comment], events: Sequence[IssueEvent]
) -> bool:
    """For a GitHub that tells no edits: whether nobody else accounts for the last update."""
    others = [each.created_at for each in comments if not issue.is_by_reporter(each)]
    others += [each.at for each in events if each.actor != issue.author]
    return issue.updated_at > max([issue.created_at, *others]) + _SAVING_TAKES


def reads_differently(then: Report, now: Report) -> bool:
    """Whether the present report could be matched by others than the earlier one."""
    # Beside a report's own trace, others' traces lead to no advice.
    traced = any(panic.frames for panic in then.facts.panics)
    return (
        now.facts != then.facts
        or (now.thread_panics != then.thread_panics and not traced)
        or bool(_words(now.title) - _words(then.title))
        or len(_words(now.text) - _words(then.text)) > MOST_WORDS_MENDED
    )


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.lower()))
