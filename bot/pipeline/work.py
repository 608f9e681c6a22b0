"""Carry out a job of any kind. Each is safe to run twice, and short: long work is queued again."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Protocol

from bot.github import Connector
from bot.pipeline.bad_releases import unlabelled_fellows
from bot.pipeline.clones import is_clone_due, keep_clone, releases_kept, remove_forgotten_clones
from bot.pipeline.indexing import index_stale
from bot.pipeline.installations import (
    also_searched,
    follow_installations,
    forget_lost,
    forget_removed,
    lose,
    searchers,
    serving,
    stored,
)
from bot.pipeline.reconcile import is_idle, note_caught_up, overtakers, reconcile, start_watching
from bot.pipeline.recount import recount
from bot.pipeline.relisting import note_listed, relist_if_due
from bot.pipeline.repeats import compare_reports
from bot.pipeline.services import Services
from bot.pipeline.sweep import sweep
from bot.pipeline.sync.releases import announce, unannounced
from bot.pipeline.sync.rounds import sync
from bot.pipeline.sync.unread import after_sync
from bot.pipeline.triage.following import all_outdated, led_by
from bot.pipeline.triage.issue import triage_issue
from bot.pipeline.triage.pinning import pin_synced
from bot.pipeline.triage.threads import handled_until
from bot.pipeline.workspace import RepositoryGoneError, Workspace, connect
from bot.store import Records
from bot.values.decisions import Decision
from bot.values.issues import IssueRef
from bot.values.jobs import UPKEEP, Job, Kind

log = logging.getLogger(__name__)

# One job's slice of long work: small enough to finish when the worker is asked to stop.
SYNC_REQUESTS = 20
SYNC_INDEXED = 400
SYNC_COMPARED = 1000
SWEEP_SECONDS = 15

DECISIONS_KEPT = timedelta(days=90)


class Enqueue(Protocol):
    def __call__(self, job: Job, *, delay: float = 0) -> None: ...


@dataclass(frozen=True)
class Work:
    services: Services
    connector: Connector
    enqueue: Enqueue
    # The Action sets the rest, as its runs share no queue. How to look at an issue:
    triage: Callable[[Workspace, int], Decision | None] = triage_issue
    # For how long a catch-up leaves a change to the run of its own event:
    settle: timedelta = timedelta()
    # Where to report, besides the log, what a sync passed over:
    report: Callable[[Sequence[str]], None] = lambda _problems: None

    def perform(self, job: Job) -> None:
        if job.kind == "survey":
            self._survey()
        elif job.kind == "housekeep":
            self._housekeep()
        elif job.kind == "forget":
            forget_removed(self.services, self.connector, job)
        elif job.repo:
            self._in_repository(job)
        if job.kind in ("refresh", "forget"):  # It may have gone private, and others quote it.
            for records in searchers(self.services, job.repo):
                self.enqueue(_job("catch_up", records))

    def _survey(self) -> None:
        follow_installations(self.services, self.connector)
        known = self.services.store.repositories.all()
        self.services.catalog.keep_only(known)  # Another process may have forgotten some.
        for records in known:
            # An App's list tells when a lost repository is back. With a token, only trying does.
            if records.served and not (records.lost_at and records.installation_id):
                self.enqueue(_job("catch_up", records))

    def _housekeep(self) -> None:
        forget_lost(self.services)
        remove_forgotten_clones(self.services.settings, self.services.store)
        for records in self.services.store.repositories.all():
            records.decisions.prune(self.services.clock.now() - DECISIONS_KEPT)
            if records.served and not records.lost_at:
                self.enqueue(_job("sweep", records))

    def _in_repository(self, job: Job) -> None:
        known = stored(self.services, job)
        served = known if known and known.served else None
        if job.kind in UPKEEP and not (served or job.installation_id):
            return  # It was forgotten while the job waited.
        try:
            if job.kind == "catch_up" and served and self._is_idle(served):
                return
            with serving(self.services, self.connector, job) as workspace:
                if start_watching(workspace) and job.kind != "catch_up":
                    self.enqueue(_job("catch_up", workspace.records))
                self.perform_in(job, workspace)
        except RepositoryGoneError as gone:
            if not served:
                raise
            lose(self.services, served, str(gone))

    def _is_idle(self, records: Records) -> bool:
        if records.lost_at:
            return False
        with connect(
            self.services, self.connector, records.name, records.installation_id
        ) as github:
            return is_idle(self.services, github, records)

    def perform_in(self, job: Job, workspace: Workspace) -> None:
        """Carry out a job in a repository that is open already."""
        if job.kind == "triage" and job.number:
            self._triage(workspace, job.number, job.sender)
        elif job.kind == "follow" and job.number:
            self._triage(replace(workspace, background=True), job.number, None)
        elif job.kind == "catch_up":
            self._catch_up(workspace)
        elif job.kind == "clone":
            self._refresh_clone(workspace)
        elif job.kind == "sync":
            self._sync(workspace, then=job)
        elif job.kind == "announce" and job.version:
            self._on_release(workspace, job, job.version)
        elif job.kind == "sweep" and workspace.config.lock.enabled:
            resume_in = sweep(workspace, seconds=SWEEP_SECONDS).resume_in
            if resume_in is not None:
                self.enqueue(job, delay=resume_in)

    def _refresh_clone(self, workspace: Workspace) -> None:
        known = releases_kept(workspace)
        self.report(keep_clone(workspace))
        if set(releases_kept(workspace)).difference(known):
            self._follow(workspace, all_outdated(workspace))

    def _on_release(self, workspace: Workspace, job: Job, version: str) -> None:
        if workspace.config.source:
            self.enqueue(_job("clone", workspace.records))
        if workspace.config.announce_releases.enabled and self._sync(workspace, then=job):
            announce(workspace, version)

    def _triage(self, workspace: Workspace, number: int, sender: str | None) -> None:
        # With a person's token the bot shares their login, and their events are not its own.
        if sender == workspace.github.login and sender.endswith("[bot]"):
            return
        first_look = handled_until(workspace, number) is None
        reach = _reach(workspace)
        if self.triage(workspace, number):
            later = overtakers(workspace, number) if first_look else []
            for other in (*later, *unlabelled_fellows(workspace, number)):
                self.enqueue(_job("triage", workspace.records, other))
            if is_clone_due(workspace):  # As when the setting is new, or this machine is.
                self.enqueue(_job("clone", workspace.records))
        if _reach(workspace) != reach:
            self._follow(workspace, all_outdated(workspace))
        else:
            self._follow(workspace, led_by(workspace, IssueRef(workspace.records.name, number)))

    def _follow(self, workspace: Workspace, numbers: Sequence[int]) -> None:
        for number in numbers:
            self.enqueue(_job("follow", workspace.records, number))

    def _catch_up(self, workspace: Workspace) -> None:
        records = workspace.records
        note_caught_up(workspace, done=False)
        # A broken file stops here, so what is opened meanwhile is triaged once it is mended.
        config, _ = workspace.config, workspace.labelers
        if not records.repository.archived:
            reconcile(
                workspace,
                lambda number: self.enqueue(_job("triage", records, number)),
                settle=self.settle,
            )
        if is_clone_due(workspace):
            self.enqueue(_job("clone", records))
        if config.history.sync:
            relist_if_due(workspace)
            note_caught_up(workspace, done=self._sync(workspace, then=_job("sync", records)))
        elif index_stale(self.services, records, limit=SYNC_INDEXED):  # As after an upgrade.
            self.enqueue(_job("catch_up", records))
        else:
            self._follow(workspace, all_outdated(workspace))
            recount(workspace)
            note_caught_up(workspace, done=True)
            self._compare(workspace, then=_job("catch_up", records))
        for version in unannounced(workspace):
            self.enqueue(replace(_job("announce", records), version=version))

    def _sync(self, workspace: Workspace, then: Job) -> bool:
        """Sync a slice, and say whether that was all; if not, `then` is queued."""
        result = sync(workspace, max_requests=SYNC_REQUESTS, max_indexed=SYNC_INDEXED)
        self.report(result.problems)
        if not result.complete:
            self.enqueue(then)
        else:
            records = workspace.records
            after_sync(records, lambda number: self.enqueue(_job("triage", records, number)))
            note_listed(workspace)
            workspace.reload_scope()
            pin_synced(workspace)
            self._follow(workspace, all_outdated(workspace))
            self._compare(workspace, then)
            recount(workspace)
        return result.complete

    def _compare(self, workspace: Workspace, then: Job) -> None:
        """A slice of what the board groups by. It comes last, since no reply waits for it."""
        if compare_reports(self.services, workspace.scope, limit=SYNC_COMPARED):
            self.enqueue(then)


def _reach(workspace: Workspace) -> dict[int, int]:
    """It changes when an issue or a repository that replies may quote is found gone."""
    others = map(workspace.services.store.repositories.find, also_searched(workspace.records))
    public = [each for each in others if each and not each.repository.private]
    return {each.id: each.readings.position().removals for each in (workspace.records, *public)}


def _job(kind: Kind, records: Records, number: int | None = None) -> Job:
    return Job(kind, records.name, records.repository.github_id, records.installation_id, number)
