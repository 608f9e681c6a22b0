"""Lock one thread, while people and other runs may be writing to it."""

import logging
from dataclasses import dataclass
from datetime import timedelta

from bot.github.issue_mutex import BUSY
from bot.pipeline import mutex
from bot.pipeline.workspace import Workspace
from bot.plan.locks import (
    needs_notice,
    notices,
    plan_cleanup,
    plan_lock,
    plan_retreat,
    what_changed,
)
from bot.values.actions import Action, Lock, PostComment, React, Unlock, Unreact
from bot.values.issues import Issue, IssueRef, Thread

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Step:
    """What happened to one thread."""

    ref: IssueRef
    notice: bool = False
    failure: str | None = None
    dry_run: bool = False

    def __str__(self) -> str:
        if self.failure:
            return f"{self.ref}: failed: {self.failure}"
        how = "with a notice" if self.notice else "silently"
        return f"{self.ref}: {'would lock' if self.dry_run else 'locked'} {how}"


def read_thread(workspace: Workspace, issue: Issue, days: int) -> Thread:
    """With as much as `plan_lock` needs, which for a thread long dead is often nothing."""
    github, config, now = workspace.github, workspace.config, workspace.services.clock.now()
    wanted = config.lock.add_labels or needs_notice(issue.updated_at, config, now=now, days=days)
    comments = github.comments(issue.ref) if wanted and issue.comment_count else ()
    changed = issue.updated_at != issue.closed_at
    return Thread(issue, github.login, comments, github.events(issue.ref) if changed else ())


class _ChangedError(Exception):
    pass


class Locking:
    """One attempt at one thread."""

    def __init__(self, workspace: Workspace, issue: Issue, days: int) -> None:
        self._workspace, self._ref, self._days = workspace, issue.ref, days
        self._first = self._latest = read_thread(workspace, issue, days)
        now = workspace.services.clock.now()
        self._cutoff = now - timedelta(days=days)
        self.plan = plan_lock(self._first, workspace.config, now=now, days=days)
        self.gives_notice = any(isinstance(each, PostComment) for each in self.plan.actions)
        self.has_notice = self.gives_notice or bool(notices(self._first))
        self.owes_lock = not self.gives_notice  # Whether a failure now is one to lock.
        self._holds_mutex = self._wrote = self._locked = False

    def carry_out(self, *, trial: bool) -> bool:
        """False if the thread changed meanwhile, and was spared.

        With `trial`, a notice is given only after a lock has succeeded and been taken back.
        """
        try:
            self._workspace.pacer(background=True).send(self._actions(trial), self._write)
            if self.gives_notice:  # People answer a notice, and GitHub has no conditional lock.
                self._check()
        except _ChangedError as change:
            log.info("%s: not locked: %s", self._ref, change)
        else:
            return True
        finally:
            self._release()
        self.retreat()
        return False

    def retreat(self) -> None:
        """Take back what was done towards a lock that is no longer due. A notice stays."""
        plan = plan_retreat(self._latest, self._workspace.config, unlock=self._locked)
        self._workspace.apply(self._ref, plan.actions, background=True)

    def _actions(self, trial: bool) -> list[Action]:
        if not self.gives_notice:
            left_behind = self.has_notice and BUSY in self._first.issue.reactions
            return [*([Unreact(BUSY)] if left_behind else []), *self.plan.actions]
        notice, *labels, lock = self.plan.actions
        alone: list[Action] = [React(BUSY), notice, Unreact(BUSY)]
        return [lock, Unlock(), *labels, *alone, lock] if trial else [*alone, *labels, lock]

    def _write(self, action: Action) -> None:
        match action:
            case React():
                mutex.acquire(self._workspace, self._ref, self._check_before_notice)
                self._holds_mutex = True
                return
            case Unreact():
                self._holds_mutex = True
                self._release()
                return
            case PostComment():
                self._check_before_notice()
            case Lock() if self._wrote:
                self._check()
        self._workspace.github.apply(self._ref, action)
        self._wrote = True
        self._locked = isinstance(action, Lock)
        self.owes_lock |= isinstance(action, PostComment)
        log.info("%s: %s", self._ref, action)

    def _check_before_notice(self) -> None:
        self._check()
        if notices(self._latest):
            raise _ChangedError("another run is locking it")

    def _check(self) -> None:
        github, config = self._workspace.github, self._workspace.config
        self._latest = read_thread(self._workspace, github.issue(self._ref), self._days)
        for action in plan_cleanup(self._latest).actions:  # No pause may come before the lock.
            github.apply(self._ref, action)
        if self._latest.issue.locked and not self._locked:
            raise _ChangedError("it is locked already")
        if change := what_changed(self._first, self._latest, config, self._cutoff):
            raise _ChangedError(change)

    def _release(self) -> None:
        if self._holds_mutex:
            self._holds_mutex = False
            mutex.release(self._workspace, self._ref)
