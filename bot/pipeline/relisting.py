"""A full sync now and then, which alone finds the issues that were deleted unheard."""

from datetime import timedelta

from bot.pipeline.sync.rounds import sync
from bot.pipeline.workspace import Workspace
from bot.store.memos import Memo

# Of issues and pull requests. With their comments, that costs about 150 requests.
RELISTED_PER_DAY = 5000

_LISTED_MEMO = Memo("listed", bool)  # Put when a sync first ends, and when a full one begins.


def note_listed(workspace: Workspace) -> None:
    if not workspace.records.memos.get(_LISTED_MEMO):
        workspace.records.memos.put(_LISTED_MEMO, value=True, at=workspace.services.clock.now())


def relist_if_due(workspace: Workspace) -> None:
    """Only begin it: the syncs that follow finish it."""
    memos, now = workspace.records.memos, workspace.services.clock.now()
    stored = sum(len(records.issues.numbers()) for records in workspace.scope.searched)
    since = now - timedelta(days=max(1, stored / RELISTED_PER_DAY))
    if memos.get(_LISTED_MEMO) and not memos.get(_LISTED_MEMO, since=since):
        sync(workspace, full=True, max_requests=1, max_indexed=0)
        memos.put(_LISTED_MEMO, value=True, at=now)
