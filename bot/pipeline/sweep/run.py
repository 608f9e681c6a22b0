"""One slice of a sweep: first what earlier ones left unfinished, then the list."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from itertools import chain, islice

from bot.errors import (
    BudgetSpentError,
    GoneError,
    RateLimitedError,
    RefusedError,
    TransientError,
    TriageError,
)
from bot.pipeline.sweep import checkpoint
from bot.pipeline.sweep.candidates import Candidates
from bot.pipeline.sweep.checkpoint import RUN_SECONDS
from bot.pipeline.sweep.locking import Locking, Step
from bot.pipeline.workspace import Workspace
from bot.plan.locks import needs_notice
from bot.values.issues import Issue, IssueRef

log = logging.getLogger(__name__)

MAX_FAILURES_IN_A_ROW = 5  # Then the fault is not the threads', but an outage or a permission.


@dataclass(frozen=True, slots=True)
class SweepResult:
    locked: int = 0  # In a dry run, how many would be.
    failed: int = 0
    resume_in: float | None = None  # Seconds; None when the backlog is done.


def _log_step(step: Step) -> None:
    log.log(logging.WARNING if step.failure else logging.INFO, "%s", step)


def sweep(
    workspace: Workspace,
    *,
    days: int | None = None,
    dry_run: bool = False,
    seconds: float | None = None,
    limit: int | None = None,
    resuming: bool = False,
    report: Callable[[Step], None] = _log_step,
) -> SweepResult:
    """Go on from the checkpoint, for about `seconds` and `limit` (lock.max_per_run) threads.

    Calls with `seconds` are slices of one run, and share its limit. Neither they nor a call that is
    `resuming` after a pause try again what failed in that run.
    A dry run lists past the limit. GitHub's own rate limit is raised, and so is the last of several
    failures in a row. The next call resumes in either case.
    """
    if workspace.records.repository.archived:
        return SweepResult()
    config = workspace.config
    limit = config.lock.max_per_run if limit is None else limit
    run = _Run(workspace, days, dry_run or config.dry_run, seconds, report)
    try:
        run.begin(resuming=resuming)
        resume_in = run.work(limit)
    except BudgetSpentError as spent:
        resume_in = spent.seconds
    finally:
        run.save()
    return SweepResult(run.locked, run.failed, resume_in)


def count_due(workspace: Workspace, *, days: int | None = None, most: int) -> int:
    """How many threads the sweep still has to lock, counted no further than `most`."""
    days = workspace.config.lock.days if days is None else days
    place = checkpoint.load(workspace, days, dry_slice=False)
    candidates = Candidates(workspace, place, days)
    listed = (str(issue.ref.number) for issue in candidates.listed() if candidates.is_due(issue))
    due = chain(place.unfinished, (key for key in listed if key not in place.unfinished))
    return len(list(islice(due, most)))


class _Run:
    def __init__(
        self,
        workspace: Workspace,
        days: int | None,
        dry_run: bool,
        seconds: float | None,
        report: Callable[[Step], None],
    ) -> None:
        self.locked = self.failed = self._failed_in_a_row = self._attempts = 0
        self._workspace, self._now = workspace, workspace.services.clock.now
        self._days = workspace.config.lock.days if days is None else days
        self._dry_run, self._report = dry_run, report
        self._deadline = None if seconds is None else self._now() + timedelta(seconds=seconds)
        self._dry_slice = dry_run and seconds is not None
        self._place = checkpoint.load(workspace, self._days, dry_slice=self._dry_slice)
        self._candidates = Candidates(workspace, self._place, self._days)
        self._put_off: set[int] = set()

    def begin(self, *, resuming: bool) -> None:
        place, now, sliced = self._place, self._now().timestamp(), self._deadline is not None
        if not sliced or now - place.run_began >= RUN_SECONDS:
            place.run_began, place.locked_in_run = now if sliced else 0, 0
            place.put_off = place.put_off if resuming else None
        if place.put_off is None:
            self._candidates.rewind()
            self._candidates.find_unfinished()
        self._put_off = place.put_off = place.put_off or set()
        place.finished = False

    def work(self, limit: int) -> float | None:
        """Returns when to resume."""
        pause = self._finish_threads(limit)
        if pause is None:
            pause = self._work_off_list(limit)
        if pause is None:
            self._place.finished, self._place.put_off = True, None
        return pause

    def save(self) -> None:
        if self._dry_slice or not self._dry_run:
            checkpoint.save(self._workspace, self._place, dry_slice=self._dry_slice)

    def _finish_threads(self, limit: int) -> float | None:
        """None is ever given up. The least tried go first, so that none holds up the others."""
        unfinished = self._place.unfinished
        waiting = set(map(int, unfinished)) - self._put_off
        for number in sorted(waiting, key=lambda number: (unfinished[str(number)], number)):
            if self._failed_in_a_row >= MAX_FAILURES_IN_A_ROW:
                self._put_off |= waiting
                break
            if self._attempts and self._is_late():
                return 0.0
            if self._place.locked_in_run >= limit and not self._dry_run:
                return RUN_SECONDS
            self._attempt(IssueRef(self._workspace.records.name, number))
        self._failed_in_a_row = 0  # These have failed before, which shows no outage.
        return None

    def _work_off_list(self, limit: int) -> float | None:
        place, start = self._place, self._place.reached
        for issue in self._candidates.listed(lambda: 0 if self._dry_run else self._attempts):
            # Threads that share a second are listed again, so time is up only after progress.
            moved = place.reached != start or (self.locked and not self._dry_run)
            place.reached = issue.updated_at.timestamp()
            if moved and self._is_late():
                return 0.0
            if issue.ref.number in self._put_off or not self._candidates.is_due(issue):
                continue
            if place.locked_in_run >= limit and not self._dry_run:
                return RUN_SECONDS
            if place.locked_in_run >= limit:  # To read them all would spend the hour's requests.
                self._count(Step(issue.ref, self._needs_notice(issue), dry_run=True))
                continue
            failure = self._attempt(issue.ref, listed=issue)
            if failure and self._failed_in_a_row >= MAX_FAILURES_IN_A_ROW:
                place.put_off = None
                raise failure
        return None

    def _attempt(self, ref: IssueRef, listed: Issue | None = None) -> TriageError | None:
        unfinished, key = self._place.unfinished, str(ref.number)
        failure: TriageError | None = None
        self._attempts += 1
        try:
            self._lock(listed if listed and self._dry_run else self._workspace.github.issue(ref))
        except RateLimitedError:
            raise
        except GoneError as error:
            log.info("%s: not locked: %s", ref, error)
            failure = None if self._workspace.is_gone(ref) else error
        except (RefusedError, TransientError) as error:
            failure = error
        if failure:
            unfinished[key] = unfinished.get(key, 0) + 1
            self._count(Step(ref, failure=str(failure)))
        else:
            unfinished.pop(key, None)
        if failure or self._dry_run:
            self._put_off.add(ref.number)
        return failure

    def _lock(self, issue: Issue) -> None:
        place, key = self._place, str(issue.ref.number)
        locking = Locking(self._workspace, issue, self._days)
        if not locking.plan.actions:
            log.info("%s: %s", issue.ref, *locking.plan.notes)
            if key in place.unfinished and not self._dry_run:
                locking.retreat()
        elif self._dry_run or self._carry_out(locking, key):
            self._count(Step(issue.ref, locking.has_notice, dry_run=self._dry_run))

    def _carry_out(self, locking: Locking, key: str) -> bool:
        place = self._place
        # A thread that fails again, after others were locked, has a fault of its own.
        telling = locking.gives_notice or not place.unfinished.get(key)
        if len(locking.plan.actions) > 1:
            # The first write makes the thread look active, so the listing would not offer it again.
            place.unfinished.setdefault(key, 0)
            self.save()
        try:
            locked = locking.carry_out(trial=place.failing)
        except TriageError as error:
            if telling and locking.owes_lock and not isinstance(error, RateLimitedError):
                place.failing = True
            raise
        place.failing &= not locked
        return locked

    def _needs_notice(self, issue: Issue) -> bool:
        config = self._workspace.config
        return needs_notice(issue.updated_at, config, now=self._now(), days=self._days)

    def _is_late(self) -> bool:
        return self._deadline is not None and self._now() >= self._deadline

    def _count(self, step: Step) -> None:
        if step.failure:
            self.failed += 1
            self._failed_in_a_row += 1
        else:
            self.locked += 1
            self._place.locked_in_run += 1
            self._failed_in_a_row = 0
        self._report(step)
