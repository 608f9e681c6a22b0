"""Triage an issue while other runs may be doing the same, each with its own copy of the index."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from bot.pipeline import mutex
from bot.pipeline.triage.issue import triage_issue
from bot.pipeline.triage.sources import Sources
from bot.pipeline.triage.threads import forget_reply
from bot.pipeline.workspace import Workspace
from bot.values.actions import MARKER_PREFIX, Action, DeleteComment, EditComment, PostComment
from bot.values.decisions import Decision
from bot.values.issues import IssueRef


class _WouldCommentError(Exception):
    pass


class _CommentlessWorkspace(Workspace):
    """Stops short of writing a comment, before any write of that plan."""

    def apply(self, ref: IssueRef, actions: Sequence[Action], *, background: bool = False) -> None:
        if any(isinstance(each, PostComment | EditComment | DeleteComment) for each in actions):
            raise _WouldCommentError
        super().apply(ref, actions, background=background)


def triage_exclusively(workspace: Workspace, number: int, *, provisional: bool) -> Decision | None:
    """Most looks write no comment. One that would starts again, holding the issue's mutex."""
    forget_reply(workspace, number)  # A run that saved nothing may have withdrawn it.
    look = partial(triage_issue, number=number, sources=Sources(), provisional=provisional)
    if workspace.config.dry_run:
        return look(workspace)
    with suppress(_WouldCommentError):
        return look(_CommentlessWorkspace(workspace.services, workspace.github, workspace.records))
    ref = IssueRef(workspace.records.name, number)
    mutex.acquire(workspace, ref)
    try:
        decision = look(workspace)
    finally:
        mutex.release(workspace, ref)
    if decision and _has_several_comments(workspace, ref):
        look(workspace)  # Where the mutex failed, this deletes the later reply.
    return decision


def _has_several_comments(workspace: Workspace, ref: IssueRef) -> bool:
    github = workspace.github
    ours = [each for each in github.comments(ref) if each.author == github.login]
    return sum(each.body.startswith(MARKER_PREFIX) for each in ours) > 1
