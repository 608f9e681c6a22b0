"""Find the threads that may be due, including those that the list's order hides."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from bot.errors import GoneError
from bot.pipeline.sweep.checkpoint import Checkpoint
from bot.pipeline.sweep.locking import read_thread
from bot.pipeline.workspace import Workspace
from bot.plan.locks import may_be_unfinished, plan_lock, spared_by, why_not_due
from bot.values.issues import Issue, IssueRef

MOST_READ_IN_VAIN = 100  # In one run's search. A change of labels can touch thousands.


@dataclass(frozen=True)
class Candidates:
    workspace: Workspace
    checkpoint: Checkpoint
    days: int

    def listed(self, writes: Callable[[], int] = lambda: 0) -> Iterator[Issue]:
        """Closed threads from the checkpoint on, as far as the first that is not quiet."""
        cutoff = self._cutoff()
        for issue in self._closed(lambda: self.checkpoint.reached, writes):
            if issue.updated_at > cutoff:
                return
            if cause := spared_by(issue, self.workspace.config):
                first = issue.ref.number, issue.updated_at.timestamp()
                self.checkpoint.spared.setdefault(cause, first)
            yield issue

    def is_due(self, issue: Issue) -> bool:
        return not why_not_due(issue, self.workspace.config, now=self._now(), days=self.days)

    def rewind(self) -> None:
        """Go back to what a milestone or label no longer spares.

        Closing, renaming or deleting one updates none of its threads.
        """
        checkpoint, repo = self.checkpoint, self.workspace.records.name
        for cause, (number, updated) in list(checkpoint.spared.items()):
            with suppress(GoneError):
                issue = self.workspace.github.issue(IssueRef(repo, number))
                if spared_by(issue, self.workspace.config) == cause:
                    continue
            checkpoint.reached = min(updated, checkpoint.reached or 0)
            del checkpoint.spared[cause]

    def find_unfinished(self) -> None:
        """Note the threads that look active only because some run began to lock them.

        That run may have had another database, or one that was lost.
        """
        checkpoint, config, in_vain = self.checkpoint, self.workspace.config, 0
        since = max(checkpoint.searched or 0, self._cutoff().timestamp())
        for issue in self._closed(lambda: since):
            if in_vain >= MOST_READ_IN_VAIN:
                return
            key, now = str(issue.ref.number), self._now()
            if key not in checkpoint.unfinished and may_be_unfinished(
                issue, config, now=now, days=self.days
            ):
                with suppress(GoneError):
                    thread = read_thread(self.workspace, issue, self.days)
                    if plan_lock(thread, config, now=now, days=self.days).actions:
                        checkpoint.unfinished[key] = 0
                in_vain += key not in checkpoint.unfinished
            checkpoint.searched = issue.updated_at.timestamp()

    def _closed(
        self, start: Callable[[], float | None], writes: Callable[[], int] = lambda: 0
    ) -> Iterator[Issue]:
        github, repo, cursor = self.workspace.github, self.workspace.records.name, None
        while True:
            seconds, written = start(), writes()
            since = None if seconds is None else datetime.fromtimestamp(seconds, UTC)
            page = github.issue_page(repo, since=since, state="closed", cursor=cursor)
            yield from page.items
            if not page.cursor:
                return
            # Writes move threads to the end, and with them the pages that a link counts.
            cursor = None if writes() > written else page.cursor

    def _cutoff(self) -> datetime:
        return self._now() - timedelta(days=self.days)

    def _now(self) -> datetime:
        return self.workspace.services.clock.now()
