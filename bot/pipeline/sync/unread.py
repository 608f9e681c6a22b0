"""Issues that were triaged before the history was read, and so are owed another look."""

from collections.abc import Callable, Iterable
from datetime import datetime

from bot.pipeline.workspace import Workspace
from bot.store import Records
from bot.store.memos import Memo

UNREAD = "the history is unread, so earlier issues may be missed; another look follows the sync"

_READ_MEMO = Memo("history-read", set[str])  # The `also_search` of the last sync that ended.
_WAITING_MEMO = Memo("awaits-history", bool)  # By issue.


def note_read(records: Records, also_search: Iterable[str], now: datetime) -> None:
    records.memos.put(_READ_MEMO, value={name.lower() for name in also_search}, at=now)


def awaits_history(workspace: Workspace, number: int) -> bool:
    """Whether a look now would miss earlier issues. If so, `after_sync` will name this one."""
    if not _is_unread(workspace, number):
        return False
    now = workspace.services.clock.now()
    workspace.records.memos.put(_WAITING_MEMO, number, value=True, at=now)
    return _is_unread(workspace, number)  # A sync may have ended before it could see that memo.


def after_sync(records: Records, triage: Callable[[int], None]) -> None:
    for number in sorted(map(int, records.memos.all(_WAITING_MEMO))):
        triage(number)
        records.memos.drop(_WAITING_MEMO, number)


def _is_unread(workspace: Workspace, number: int) -> bool:
    config, records = workspace.config, workspace.records
    others = {name.lower() for name in config.also_search} - {records.name.lower()}
    if not config.history.sync or (number == 1 and not others):
        return False
    read = records.memos.get(_READ_MEMO)
    return read is None or not others <= read
