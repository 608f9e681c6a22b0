"""Keep other processes from commenting on an issue, even those that share no database."""

import logging
from collections.abc import Callable

from bot.errors import TriageError
from bot.github.issue_mutex import BUSY
from bot.pipeline.workspace import Workspace
from bot.values.actions import Unreact
from bot.values.issues import IssueRef

log = logging.getLogger(__name__)

# The mutex is held for seconds. One that outlasts all these pauses belongs to a run that died.
PAUSES = (1, 2, 4, 8, 15, 30)


def acquire(
    workspace: Workspace, ref: IssueRef, after_pause: Callable[[], None] = lambda: None
) -> None:
    """Wait for the issue's mutex. `after_pause` may end the wait by raising."""
    for seconds in PAUSES:
        if workspace.github.acquire_mutex(ref):
            return
        log.info("%s: another run is writing here; waiting %d s", ref, seconds)
        workspace.services.clock.sleep(seconds)
        after_pause()


def release(workspace: Workspace, ref: IssueRef) -> None:
    try:
        workspace.github.apply(ref, Unreact(BUSY))
    except TriageError as error:  # The next run to want the mutex clears it.
        log.info("%s: the %s reaction stays: %s", ref, BUSY, error)
