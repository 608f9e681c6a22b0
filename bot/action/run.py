"""Work through one run's jobs, and those that follow from them, as a worker and its queue would."""

import logging
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

from bot.action import upkeep
from bot.action.event import Event
from bot.action.freshness import freshen
from bot.action.overlap import triage_exclusively
from bot.action.tally import tally_section
from bot.errors import (
    BadInputError,
    BudgetSpentError,
    RateLimitedError,
    TransientError,
    TriageError,
)
from bot.github import Connector
from bot.history.bad_releases import BadRelease
from bot.insights.tally import build_tally
from bot.pipeline.bad_releases import find_bad_releases
from bot.pipeline.pacing import IssueBudgetSpentError
from bot.pipeline.scope import load_scope
from bot.pipeline.services import Services
from bot.pipeline.triage.commands import OBEYED_WITHIN
from bot.pipeline.work import Work
from bot.pipeline.workspace import Workspace, open_workspace
from bot.store.memos import Memo
from bot.values.decisions import Decision
from bot.values.jobs import Job
from bot.values.urls import Urls

log = logging.getLogger(__name__)

OUTAGE_PAUSES = (2, 5, 15, 30, 60)  # Seconds before each new try.
LONGEST_WAIT = timedelta(minutes=3)  # A runner is paid for by the minute.
LONGEST_RUN = timedelta(minutes=25)  # Then the index is saved, and the next run goes on.
SETTLE = timedelta(minutes=15)  # A younger change is left to the run of its own event.
# Of the token's 1,000 requests an hour, which every workflow of the repository shares.
REQUESTS_FOR_REPLIES = 300

_OWED_MEMO = Memo("owed", list[int])  # The issues that one scheduled run leaves to the next.
_SYNCING = ("catch_up", "sync")


@dataclass
class Outcome:
    decisions: list[Decision] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    failures: list[TriageError] = field(default_factory=list)
    bad_releases: list[BadRelease] = field(default_factory=list)
    tally: str = ""  # In Markdown.
    indexed: int | None = None  # How many issues are stored.
    packed: bool = False  # The index is ready for the cache.
    has_clone: bool = False

    def note(self, text: str) -> None:
        log.info("%s", text)
        self.notes.append(text)


class Run:
    def __init__(self, services: Services, event: Event, outcome: Outcome) -> None:
        self._services, self._event, self._outcome = services, event, outcome
        self._clock = services.clock
        self._connector = Connector(services.settings.credentials)
        self._work = Work(
            services,
            self._connector,
            self._enqueue,
            triage=self._triage,
            settle=SETTLE,
            report=outcome.notes.extend,
        )
        self._deadline = self._clock.now() + LONGEST_RUN
        self._due: dict[Job, datetime] = dict.fromkeys(event.jobs, self._clock.now())
        self._pauses = iter(OUTAGE_PAUSES)
        self._put_off: list[int] = []
        self._prepared = False
        self._is_current = False  # The index is complete, and up to date.

    def finish(self) -> None:
        """Failures go to the outcome. What an upkeep has no time or quota for is no failure."""
        try:
            while not self._attempt():
                pass
        except RateLimitedError as limit:
            if self._event.is_upkeep:
                self._outcome.note(f"the next scheduled run goes on from here: {limit}")
            else:
                self._outcome.failures.append(limit)
        except TriageError as failure:
            self._outcome.failures.append(failure)
        self._take_stock()

    def _attempt(self) -> bool:
        """False after waiting out an outage or a rate limit. Raises one that lasts too long."""
        try:
            with open_workspace(self._services, self._connector, self._event.repo) as workspace:
                self._prepare(workspace)
                while job := self._next_job():
                    self._perform(job, workspace)
                    if self._is_current and job.kind in _SYNCING:
                        workspace = replace(workspace)  # Its scope lacks what the sync brought.
            return True
        except TransientError as error:
            seconds = (
                error.seconds if isinstance(error, RateLimitedError) else next(self._pauses, None)
            )
            if seconds is None or not self._can_wait(timedelta(seconds=seconds)):
                raise
            log.info("%s; trying again in %.0f s", error, seconds)
            self._clock.sleep(seconds)
            return False

    def _prepare(self, workspace: Workspace) -> None:
        if self._prepared:
            return
        if self._event.is_upkeep:
            upkeep.forget_unsearched(workspace)
            for number in workspace.records.memos.get(_OWED_MEMO) or ():
                self._enqueue(Job("triage", self._event.repo, number=number))
        elif self._event.issue:
            self._is_current = freshen(workspace)
            if not self._is_current:
                self._outcome.note(
                    "the index is not complete, so older issues may have been missed: "
                    "a scheduled or manual run builds it"
                )
        self._prepared = True

    def _next_job(self) -> Job | None:
        """Issues come first, except that an upkeep keeps them until it has synced."""
        may_triage = self._is_current or not self._event.is_upkeep
        ready = [job for job in self._due if may_triage or job.kind != "triage"]
        return min(ready, key=lambda job: (job.kind != "triage", self._due[job]), default=None)

    def _perform(self, job: Job, workspace: Workspace) -> None:
        wait = max(self._due[job] - self._clock.now(), timedelta())
        if not self._event.issue and (reason := self._why_stop(workspace, wait)):
            left = ", ".join(dict.fromkeys(each.kind for each in self._due))
            raise BudgetSpentError(f"{reason}; unfinished: {left}", LONGEST_RUN.total_seconds())
        self._clock.sleep(wait.total_seconds())
        due = self._due.pop(job)
        try:
            self._work.perform_in(job, workspace)
        except TransientError:
            self._due[job] = due
            raise
        except TriageError as failure:  # It must not hold up the other issues.
            self._outcome.failures.append(failure)
            return
        self._pauses = iter(OUTAGE_PAUSES)
        if job.kind in _SYNCING and all(each.kind not in _SYNCING for each in self._due):
            self._after_sync(workspace)

    def _after_sync(self, workspace: Workspace) -> None:
        self._is_current = True
        if workspace.config.history.sync and not upkeep.was_whole(workspace):
            for number in upkeep.seen_without_history(workspace):
                self._enqueue(Job("triage", self._event.repo, number=number))
            upkeep.note_whole(workspace)

    def _why_stop(self, workspace: Workspace, wait: timedelta) -> str | None:
        left = workspace.github.remaining
        if left is not None and left <= REQUESTS_FOR_REPLIES:
            return f"the hour's last {left} requests are kept for replies"
        if not self._can_wait(wait):
            return "the write budget is spent" if wait else "the run's time is up"
        return None

    def _can_wait(self, wait: timedelta) -> bool:
        return wait <= LONGEST_WAIT and self._clock.now() + wait < self._deadline

    def _enqueue(self, job: Job, *, delay: float = 0) -> None:
        if job.kind in ("follow", "clone") and not self._event.is_upkeep:
            return  # Only an upkeep paces itself, and remembers what it did.
        plain = Job(job.kind, self._event.repo, number=job.number, version=job.version)
        self._due.setdefault(plain, self._clock.now() + timedelta(seconds=delay))

    def _triage(self, workspace: Workspace, number: int) -> Decision | None:
        began = self._clock.now()
        try:
            decision = triage_exclusively(workspace, number, provisional=not self._is_current)
        except IssueBudgetSpentError as spent:  # Neither a failure, nor worth waiting for.
            self._outcome.note(f"{spent}: a scheduled run goes on")
            self._put_off.append(number)
            return None
        except TriageError:  # What it did before it stopped belongs in the summary.
            latest = workspace.records.decisions.latest(1, number=number)
            self._outcome.decisions += [d for d in latest if d.actions and d.at >= began]
            raise
        if decision:
            self._outcome.decisions.append(decision)
        else:
            self._outcome.note(f"{number} is a pull request, or is gone: nothing to do")
        return decision

    def _take_stock(self) -> None:
        records = self._services.store.repositories.find(self._event.repo)
        if records is None:
            return
        self._outcome.indexed = records.issues.count()
        with suppress(BadInputError):  # A broken config is among the failures already.
            scope = load_scope(self._services, records)
            self._outcome.bad_releases = find_bad_releases(self._services, scope)
            if self._event.is_upkeep and (tally := build_tally(self._services, scope)):
                self._outcome.tally = tally_section(tally, Urls(self._services.settings.web_url))
        if self._event.is_upkeep and self._prepared:
            now = self._clock.now()
            owed = [job.number for job in self._due if job.kind == "triage" and job.number]
            records.memos.put(_OWED_MEMO, value=[*owed, *self._put_off], at=now)
            # Here only /triage needs them, and they name issues that may be deleted by now.
            records.decisions.prune(now - OBEYED_WITHIN)
