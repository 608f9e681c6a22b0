"""Lock what has been closed and quiet for long, a slice at a time.

Closed threads are listed from the least recently updated. Whatever changes one also moves it to the
end of that list, so a checkpoint is just the update time that the sweep has reached.
"""

import logging
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from itertools import islice

from bot.errors import BudgetSpentError, GoneError, RateLimitedError, RefusedError, TransientError
from bot.pipeline.workspace import Workspace
from bot.plan.locks import needs_notice, plan_lock, why_not_due
from bot.store.memos import Memo
from bot.values.actions import PostComment
from bot.values.issues import Issue, IssueRef, Thread

log = logging.getLogger(__name__)

PAUSE_AFTER_CAP_SECONDS = 3600.0
MAX_ATTEMPTS = 3  # At one thread, until the next full pass.
MAX_FAILURES_IN_A_ROW = 5  # Then the fault is not the threads', but an outage or a permission.
# Closing a milestone updates no issue, so now and then the sweep starts from the beginning.
FULL_PASS_EVERY = timedelta(days=7)


@dataclass(frozen=True, slots=True)
class SweepResult:
    locked: int = 0  # In a dry run, how many would be.
    failed: int = 0
    resume_in: float | None = None  # Seconds; None when the backlog is done.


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


def _log_step(step: Step) -> None:
    log.log(logging.WARNING if step.failure else logging.INFO, "%s", step)


def sweep(
    workspace: Workspace,
    *,
    days: int | None = None,
    dry_run: bool = False,
    seconds: float | None = None,
    limit: int | None = None,
    report: Callable[[Step], None] = _log_step,
) -> SweepResult:
    """Go on from the checkpoint, for about `seconds` and `limit` (lock.max_per_run) threads.

    Calls with `seconds` are slices of one run, and share its limit.
    A dry run only lists, so it has no limit. GitHub's own rate limit is raised, and so is the last
    of several failures in a row. The next call resumes in either case.
    """
    if workspace.records.repository.archived:
        return SweepResult()
    config = workspace.config
    run = _Run(workspace, days, dry_run or config.dry_run, seconds, report)
    try:
        resume_in = run.work(config.lock.max_per_run if limit is None else limit)
    except BudgetSpentError as spent:
        resume_in = spent.seconds
    finally:
        run.save()
    return SweepResult(run.locked, run.failed, resume_in)


def count_due(workspace: Workspace, *, days: int | None = None, most: int) -> int:
    """How many threads the sweep still has to lock, counted no further than `most`."""
    run = _Run(workspace, days)
    return len(list(islice(filter(run.is_due, run.listed()), most)))


@dataclass
class _Checkpoint:
    rules: str  # Under other rules, what was passed over may be due.
    began: float
    reached: float | None = None
    finished: bool = False
    # Attempts by number: a thread that failed, or whose notice may be out without its lock.
    unfinished: dict[str, int] = field(default_factory=dict)
    # The slices that follow within PAUSE_AFTER_CAP_SECONDS of a first are one run, with one cap.
    run_began: float = 0
    locked_in_run: int = 0


_CHECKPOINT_MEMO = Memo("sweep", _Checkpoint)


class _Run:
    def __init__(
        self,
        workspace: Workspace,
        days: int | None,
        dry_run: bool = False,
        seconds: float | None = None,
        report: Callable[[Step], None] = _log_step,
    ) -> None:
        self.locked = self.failed = self._failed_in_a_row = 0
        self._workspace, self._config = workspace, workspace.config
        self._now = workspace.services.clock.now
        self._days = self._config.lock.days if days is None else days
        self._dry_run, self._report = dry_run, report
        self._deadline = None if seconds is None else self._now() + timedelta(seconds=seconds)
        # A dry run keeps its place apart from the real one, and only from one slice to the next.
        self._memo_key = "dry" if dry_run else ""
        self._keeps_place = not dry_run or seconds is not None
        self._checkpoint = self._load()
        now = self._now().timestamp()
        if seconds is None or now - self._checkpoint.run_began >= PAUSE_AFTER_CAP_SECONDS:
            self._checkpoint.run_began = 0 if seconds is None else now
            self._checkpoint.locked_in_run = 0

    def work(self, limit: int) -> float | None:
        """Returns when to resume."""
        self._checkpoint.finished = False
        start, tried = self._checkpoint.reached, set(map(int, self._checkpoint.unfinished))
        for number in sorted(tried):
            self._attempt(IssueRef(self._workspace.records.name, number))
            self._failed_in_a_row = 0  # These have failed before, which shows no outage.
        for issue in self.listed():
            due = self.is_due(issue) and issue.ref.number not in tried
            # Threads that share a second are listed again, so time is up only after progress.
            moved = self._checkpoint.reached != start or (self.locked and not self._dry_run)
            self._checkpoint.reached = issue.updated_at.timestamp()
            if moved and self._deadline and self._now() >= self._deadline:
                return 0.0
            if due and self._dry_run:
                self._count(Step(issue.ref, self._needs_notice(issue), dry_run=True))
            elif due and self._checkpoint.locked_in_run >= limit:
                return PAUSE_AFTER_CAP_SECONDS
            elif due:
                tried.add(issue.ref.number)
                self._attempt(issue.ref)
        self._checkpoint.finished = True
        return None

    def listed(self) -> Iterator[Issue]:
        """Closed threads from the checkpoint on, as far as the first that is not quiet."""
        github, repo = self._workspace.github, self._workspace.records.name
        cutoff, cursor = self._now() - timedelta(days=self._days), None
        while True:
            reached, attempts = self._checkpoint.reached, self.locked + self.failed
            since = None if reached is None else datetime.fromtimestamp(reached, UTC)
            page = github.issue_page(repo, since=since, state="closed", cursor=cursor)
            for issue in page.items:
                if issue.updated_at > cutoff:
                    return
                yield issue
            if not page.cursor:
                return
            # Writes move threads to the end, and with them the pages that a link counts.
            wrote = self.locked + self.failed > attempts and not self._dry_run
            cursor = None if wrote else page.cursor

    def is_due(self, issue: Issue) -> bool:
        return not why_not_due(issue, self._config, now=self._now(), days=self._days)

    def save(self) -> None:
        if self._keeps_place:
            self._workspace.records.memos.put(
                _CHECKPOINT_MEMO, self._memo_key, value=self._checkpoint, at=self._now()
            )

    def _load(self) -> _Checkpoint:
        rules = f"{self._config.opt_out_label} {self._config.lock.model_dump_json()}"
        fresh = _Checkpoint(rules, began=self._now().timestamp())
        saved = self._workspace.records.memos.get(_CHECKPOINT_MEMO, self._memo_key)
        if not saved or not self._keeps_place:
            return fresh
        aged = self._dry_run or fresh.began - saved.began >= FULL_PASS_EVERY.total_seconds()
        if saved.rules == rules and not (saved.finished and aged):
            return saved
        fresh.unfinished = saved.unfinished
        return fresh

    def _attempt(self, ref: IssueRef) -> None:
        unfinished, key = self._checkpoint.unfinished, str(ref.number)
        try:
            self._lock(ref)
        except RateLimitedError:
            raise
        except GoneError as gone:
            log.info("%s: not locked: %s", ref, gone)
        except (RefusedError, TransientError) as error:
            self._count(Step(ref, failure=str(error)))
            unfinished[key] = unfinished.get(key, 0) + 1
            if self._failed_in_a_row >= MAX_FAILURES_IN_A_ROW:
                raise
            if unfinished[key] < MAX_ATTEMPTS:
                return
        unfinished.pop(key, None)

    def _lock(self, ref: IssueRef) -> None:
        github = self._workspace.github
        issue = github.issue(ref)
        comments = github.comments(ref) if issue.comment_count and self._needs_notice(issue) else ()
        events = github.events(ref) if issue.updated_at != issue.closed_at else ()
        thread = Thread(issue, github.login, comments, events)
        plan = plan_lock(thread, self._config, now=self._now(), days=self._days)
        if not plan.actions:
            log.info("%s: %s", ref, *plan.notes)
            return
        if len(plan.actions) > 1:
            # The first write makes the thread look active, so the listing would not offer it again.
            self._checkpoint.unfinished.setdefault(str(ref.number), 0)
            self.save()
        self._workspace.apply(ref, plan.actions, background=True)
        self._count(Step(ref, notice=isinstance(plan.actions[0], PostComment)))

    def _needs_notice(self, issue: Issue) -> bool:
        return needs_notice(issue, self._config, now=self._now(), days=self._days)

    def _count(self, step: Step) -> None:
        if step.failure:
            self.failed += 1
            self._failed_in_a_row += 1
        else:
            self.locked += 1
            self._checkpoint.locked_in_run += 1
            self._failed_in_a_row = 0
        self._report(step)
