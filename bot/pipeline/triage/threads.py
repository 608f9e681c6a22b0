"""Read an issue's thread into the store, and remember what the bot has done in it."""

from collections.abc import Sequence
from datetime import datetime

from bot.pipeline.pacing import check_issue_budget, note_issue_writes
from bot.pipeline.replies import note_replies
from bot.pipeline.workspace import Workspace
from bot.store.memos import Memo
from bot.values.actions import REPLIED, Action, PostComment, React, Unreact
from bot.values.issues import Comment, Issue, IssueRef, Thread

# Stands in for the REPLIED reaction where GitHub has no reactions, and saves asking for it.
_REPLIED_MEMO = Memo("replied", bool)
_VISIT_MEMO = Memo("visit", datetime)


def read_thread(workspace: Workspace, ref: IssueRef) -> Thread:
    """Raises GoneError when the issue was deleted or transferred."""
    github, records = workspace.github, workspace.records
    issue = github.issue(ref)
    # Most events are about an issue that was just opened, and has no history to ask for.
    untouched = issue.updated_at == issue.created_at and not issue.comment_count
    comments = github.comments(ref) if issue.comment_count else ()
    events = () if untouched else github.events(ref)
    records.issues.save([issue])
    records.comments.replace(ref.number, comments)
    note_replies(records, github.login, comments, workspace.services.clock.now())
    return Thread(issue, github.login, comments, events, _replied_before(workspace, issue))


def apply_to_thread(
    workspace: Workspace, thread: Thread, actions: Sequence[Action], *, capped: bool
) -> None:
    """Apply `actions`, with the memo of the reply following its reaction.

    When `capped`, raises IssueBudgetSpentError if the issue has had its share of writes.
    """
    ref, records, now = thread.issue.ref, workspace.records, workspace.services.clock.now()
    live = bool(actions) and not workspace.config.dry_run
    if live and capped:
        check_issue_budget(records, thread, workspace.config, now)
    if live and Unreact(REPLIED) in actions:
        records.memos.drop(_REPLIED_MEMO, ref.number)
    workspace.apply(ref, actions)
    if live:
        note_issue_writes(records, ref.number, len(actions), now)
        bodies = [each.body for each in actions if isinstance(each, PostComment)]
        note_replies(records, thread.me, [Comment(0, ref, b, now, thread.me) for b in bodies], now)
    if live and React(REPLIED) in actions:
        records.memos.put(_REPLIED_MEMO, ref.number, value=True, at=now)


def forget_reply(workspace: Workspace, number: int) -> None:
    """Have the next read ask GitHub whether the bot replied, for a store that misses changes."""
    workspace.records.memos.drop(_REPLIED_MEMO, number)


def note_visit(workspace: Workspace, thread: Thread, *, wrote: bool) -> None:
    """Record that the issue is handled up to now, the bot's own changes included."""
    now = workspace.services.clock.now()
    seen = max(thread.issue.updated_at, now) if wrote else thread.issue.updated_at
    workspace.records.memos.put(_VISIT_MEMO, thread.issue.ref.number, value=seen, at=now)


def handled_until(workspace: Workspace, number: int) -> datetime | None:
    """None for an issue that was never triaged."""
    return workspace.records.memos.get(_VISIT_MEMO, number)


def _replied_before(workspace: Workspace, issue: Issue) -> bool:
    if workspace.records.memos.get(_REPLIED_MEMO, issue.ref.number):
        return True
    return REPLIED in issue.reactions and REPLIED in workspace.github.reacted(issue.ref)
