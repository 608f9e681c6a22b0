"""Make an index that is hours old, half built or empty good enough to answer from, in seconds."""

from contextlib import suppress

from bot.action.upkeep import was_whole
from bot.errors import BudgetSpentError, RefusedError
from bot.pipeline.indexing import index_stale
from bot.pipeline.sync.changelogs import refresh_changelogs
from bot.pipeline.sync.rounds import sync
from bot.pipeline.workspace import Workspace

# What a reply may wait for.
MOST_SYNC_REQUESTS = 25
MOST_INDEXED = 300
NEWEST_PAGES = 3


def freshen(workspace: Workspace) -> bool:
    """Fetch what changed; failing that the newest issues and the changelog, and return False."""
    if not workspace.config.history.sync:
        return True
    if was_whole(workspace):
        with suppress(BudgetSpentError):
            if sync(workspace, max_requests=MOST_SYNC_REQUESTS, max_indexed=MOST_INDEXED).complete:
                return True
    _fetch_newest(workspace)
    paths, now = workspace.config.history.changelogs, workspace.services.clock.now()
    with suppress(RefusedError):  # A scheduled run reports it.
        refresh_changelogs(workspace.github, workspace.records, paths, now)
    return False


def _fetch_newest(workspace: Workspace) -> None:
    """A first sync begins with the oldest issues, and a report's twin is mostly a recent one."""
    records, cursor = workspace.records, None
    for _ in range(NEWEST_PAGES):
        page = workspace.github.issue_page(records.name, newest_first=True, cursor=cursor)
        records.issues.save(page.items)
        if not (cursor := page.cursor):
            break
    index_stale(workspace.services, records, limit=MOST_INDEXED)
