"""Put jobs in the queue, and look at what is there. Runs none of them."""

import time
import uuid
from collections import Counter
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any

from dbos import DBOS, DBOSClient, EnqueueOptions, WorkflowStatus
from dbos import error as dbos_error

from bot.jobs.tickets import Ticket
from bot.store.database import Database
from bot.values.jobs import UPKEEP, Job

APPLICATION = "tftriage"
# DBOS runs a job only on the version that began it, so this never changes: a deploy strands none.
APPLICATION_VERSION = "1"
WORKFLOW = "job"

# Each runs one repository's jobs one at a time, so a reply never waits for a sync or a sweep.
LIVE, BACKGROUND = "live", "background"
_LIVE_KINDS = ("triage", "follow", "refresh", "forget")
_LAST = 2**31 - 1  # Of DBOS's priorities.
_UPKEEP_PREFIX = "upkeep:"  # No delivery's id has a colon.

SETTLE_SECONDS = 5  # An edit is looked at once no other has followed for this long,
LONGEST_DELAY_SECONDS = 60  # and any event is looked at within this.

# GitHub can redeliver for up to seven days, and a delivery's id has to be known for that long.
HISTORY_KEPT = timedelta(days=10)

_WAITING = ["ENQUEUED", "DELAYED"]
_FAILED = ["ERROR", "MAX_RECOVERY_ATTEMPTS_EXCEEDED"]
_STATES = {"ENQUEUED": "waiting", "PENDING": "running", "DELAYED": "delayed"} | dict.fromkeys(
    _FAILED, "failed"
)


@dataclass(frozen=True)
class Failure:
    id: str
    ticket: Ticket
    at: datetime
    reason: str


class Queue:
    """Every method raises TransientError when the database is unavailable."""

    def __init__(self, database: Database) -> None:
        self._database = database
        with database.outages():
            DBOS.migrate(database.url.render_as_string(hide_password=False))
            self._client = DBOSClient(
                system_database_engine=database.engine,
                application_name=APPLICATION,
                retry_connection_errors=False,  # The default outwaits GitHub's ten seconds.
            )

    def deliver(self, tickets: list[Ticket]) -> bool:
        """Store a delivery's jobs, and say whether it is new. A redelivery reruns what failed."""
        new = False
        for position, ticket in enumerate(tickets):
            name, delay = f"{ticket.delivery}/{position}", SETTLE_SECONDS * ticket.job.settles
            try:
                new |= self._add(_issue_prefix(ticket.job), name, ticket, delay)
            except dbos_error.DBOSWorkflowIDInUseError:
                continue
        if tickets and not new:
            first = tickets[0]
            for failure in self.failures(prefix=f"{_issue_prefix(first.job)}{first.delivery}/"):
                self.retry(failure)
        return new

    def put(self, ticket: Ticket, delay: float = 0) -> None:
        job, unique = ticket.job, uuid.uuid4().hex[:12]
        if job.kind in UPKEEP:
            self._add(f"{_UPKEEP_PREFIX}{job.kind}/{_partition(job)}/", unique, ticket, delay)
        else:
            self._add(_issue_prefix(job), f"{ticket.delivery}/{unique}", ticket, delay)

    def failures(self, prefix: str | None = None) -> list[Failure]:
        """The jobs that stopped for good, oldest first."""
        failed = self._list(
            name=WORKFLOW,
            status=_FAILED,
            workflow_id_prefix=prefix,
            load_input=True,
            load_output=True,
        )
        return [
            Failure(
                each.workflow_id,
                Ticket.from_dict(each.input["args"][0]),
                datetime.fromtimestamp((each.updated_at or 0) / 1000, UTC),
                str(each.error or "it kept crashing its worker"),
            )
            for each in failed
            if each.input
        ]

    def retry(self, failure: Failure) -> None:
        self.put(Ticket(failure.ticket.job, failure.ticket.delivery))
        with self._database.outages():
            self._client.delete_workflow(failure.id)

    def counts(self) -> dict[str, int]:
        """How many jobs are waiting, running, delayed and failed."""
        jobs = self._list(name=WORKFLOW, status=list(_STATES))
        found = Counter(_STATES[each.status] for each in jobs)
        return {state: found[state] for state in _STATES.values()}

    def waiting(self) -> list[Job]:
        """The jobs that have not begun, due or not."""
        jobs = self._list(name=WORKFLOW, status=_WAITING, load_input=True)
        return [Ticket.from_dict(each.input["args"][0]).job for each in jobs if each.input]

    def longest_wait(self) -> float:
        """For how many seconds the oldest live job that is due has gone unfinished."""
        oldest = self._list(status=["ENQUEUED", "PENDING"], queue_name=LIVE, limit=100)
        due = [max(each.created_at or 0, each.delay_until_epoch_ms or 0) for each in oldest]
        return max(time.time() - min(due) / 1000, 0) if due else 0

    def busy_workers(self) -> set[str]:
        return {each.executor_id for each in self._list(status="PENDING") if each.executor_id}

    def prune(self, now: datetime) -> None:
        """Delete the record of jobs that ended long ago. DBOS never does."""
        before = (now - HISTORY_KEPT).isoformat()
        while ended := self._list(status=["SUCCESS", *_FAILED], end_time=before, limit=500):
            self._delete(ended)
        # Nothing redelivers upkeep, and it would be most of the table.
        upkeep = [_UPKEEP_PREFIX, "follow:"]
        while ended := self._list(status="SUCCESS", workflow_id_prefix=upkeep, limit=500):
            self._delete(ended)

    def close(self) -> None:
        self._client.destroy()

    def _add(self, work: str, name: str, ticket: Ticket, delay: float) -> bool:
        """Say whether the job is new. `work` starts the id of all jobs that do the same, if any.

        One of those that waits stands in for it: it has yet to read GitHub, so it will see all
        that this one would. Those that failed are replaced.
        """
        ids = [work, name]  # Release 0.1.0 knew a delivery's job by its name alone.
        alike = self._list(workflow_id_prefix=ids, status=_WAITING + _FAILED) if work else []
        # One that a dead worker had begun may have done all but say so.
        waiting = [each for each in alike if each.status in _WAITING and not each.recovery_attempts]
        if not waiting:
            self._enqueue(work + name, ticket, delay)
        elif ticket.job.kind == "triage" and not (ticket.failures or ticket.waits):
            self._reschedule(waiting[0], delay)
        self._delete([each for each in alike if each.status in _FAILED])
        return all(each.workflow_id not in (name, work + name) for each in alike)

    def _reschedule(self, waiting: WorkflowStatus, delay: float) -> None:
        """Another edit puts a job off a little. No event waits long: it may be a command."""
        if waiting.status == "DELAYED":
            now, due = time.time(), (waiting.delay_until_epoch_ms or 0) / 1000
            settled = min(now + delay, (waiting.created_at or 0) / 1000 + LONGEST_DELAY_SECONDS)
            new = min(max(due, settled), now + LONGEST_DELAY_SECONDS)
            if new != due:
                with self._database.outages():
                    job_id, at = waiting.workflow_id, int(new * 1000)
                    self._client.set_workflow_delay(job_id, delay_until_epoch_ms=at)

    def _enqueue(self, job_id: str, ticket: Ticket, delay: float) -> None:
        job = ticket.job
        options: EnqueueOptions = {
            "workflow_name": WORKFLOW,
            "workflow_id": job_id,
            "workflow_id_reuse_policy": "reject",
            "app_version": APPLICATION_VERSION,
            "queue_name": LIVE if job.kind in _LIVE_KINDS else BACKGROUND,
            "queue_partition_key": _partition(job),
            # Older issues first, so that a report is indexed before its twin is matched. Order of
            # arrival is not enough: before 3.42, SQLite stamps jobs in whole seconds.
            "priority": _LAST if job.kind == "follow" else job.number or 1,
        }
        if delay:
            options["delay_seconds"] = delay
        with self._database.urgently() as connection:
            self._client.enqueue_in_transaction(connection, options, ticket.as_dict())

    def _delete(self, jobs: list[WorkflowStatus]) -> None:
        if jobs:
            with self._database.outages():
                self._client.delete_workflows([each.workflow_id for each in jobs])

    def _list(self, **filters: Any) -> list[WorkflowStatus]:
        with self._database.outages():
            return self._client.list_workflows(
                **{"load_input": False, "load_output": False, **filters}
            )


def _partition(job: Job) -> str:
    return str(job.repo_id or job.repo or "all")


def _issue_prefix(job: Job) -> str:
    """A bot's event is kept apart: it may be our own, whose job does nothing."""
    bot = job.sender if job.sender and job.sender.endswith("[bot]") else ""
    return f"{job.kind}:{_partition(job)}:{job.number}:{bot}/" if job.number else ""
