"""What a scheduled run does for an index that hears of no deletion, and that can be lost."""

from bot.pipeline.workspace import Workspace
from bot.plan.triage import FRESH_FOR
from bot.store.memos import Memo
from bot.values.actions import MARKER_PREFIX

_WHOLE_MEMO = Memo("history-imported", bool)


def was_whole(workspace: Workspace) -> bool:
    """Whether the whole history has been imported, so that a sync from here is mostly short."""
    return bool(workspace.records.memos.get(_WHOLE_MEMO))


def note_whole(workspace: Workspace) -> None:
    workspace.records.memos.put(_WHOLE_MEMO, value=True, at=workspace.services.clock.now())


def forget_unsearched(workspace: Workspace) -> None:
    """Nothing would notice if a repository that has left `also_search` went private."""
    repositories = workspace.services.store.repositories
    searched = {records.id for records in workspace.scope.searched}
    for records in repositories.all():
        if records.id not in searched and not records.served:
            repositories.forget(records)


def seen_without_history(workspace: Workspace) -> list[int]:
    """The open issues that runs may have missed, or answered poorly, before the index was whole.

    Those runs saved nothing, so the bot's first comment is all that tells since when it is here.
    """
    records = workspace.records
    threads = records.comments.on(records.comments.threads_with(MARKER_PREFIX)).values()
    spoke_at = [
        comment.created_at
        for thread in threads
        for comment in thread
        if comment.author == workspace.github.login and comment.body.startswith(MARKER_PREFIX)
    ]
    if not spoke_at:
        return []
    since = max(min(spoke_at), workspace.services.clock.now() - FRESH_FOR)
    newest_first = reversed(records.issues.all())
    return [
        issue.ref.number
        for issue in newest_first
        if issue.state == "open" and issue.updated_at >= since
    ]
