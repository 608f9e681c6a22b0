"""Backlogs for the live page. One can take a minute, so no request waits for that long."""

from concurrent.futures import Future, wait
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from threading import Lock, Thread

from bot.insights.backlog import Backlog, build_backlog
from bot.pipeline.catalog import Catalog
from bot.pipeline.services import Services
from bot.store import Records
from bot.store.readings import Position

PATIENCE = 2  # Seconds.
KEPT = timedelta(minutes=10)  # A changelog or the config can change while no issue does.


@dataclass
class Build:
    position: Position
    started_at: datetime
    earlier: Backlog | None  # To show meanwhile.
    result: Future[Backlog] = field(default_factory=Future)
    done: int = 0
    total: int = 0
    was_shown: bool = False  # Else a busy repository's would be outdated before anyone saw it.

    def advance(self, done: int, total: int) -> None:
        self.done, self.total = done, total


class Backlogs:
    """The latest of each repository that was asked for, built one at a time."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._builds: dict[int, Build] = {}
        self._lock, self._turn = Lock(), Lock()

    def latest(self, records: Records) -> Build:
        """Starts a new one when the last is outdated, or failed."""
        position, now = records.readings.position(), self._services.clock.now()
        with self._lock:
            build = self._builds.get(records.id)
            if not build or (build.was_shown and not _holds(build, position, now)):
                earlier = build.result.result() if build and not build.result.exception() else None
                build = self._builds[records.id] = Build(position, now, earlier)
                Thread(target=self._run, args=(records, build), daemon=True).start()
        wait([build.result], PATIENCE)
        build.was_shown = build.result.done()
        return build

    def _run(self, records: Records, build: Build) -> None:
        # With an index of its own it holds up no reply, and the memory is freed afterwards.
        services = replace(self._services, catalog=Catalog())
        try:
            with self._turn:
                build.result.set_result(build_backlog(services, records, progress=build.advance))
        except Exception as failure:  # The request that reads the result raises it.
            build.result.set_exception(failure)


def _holds(build: Build, position: Position, now: datetime) -> bool:
    is_recent = now - build.started_at < KEPT
    return not build.result.exception() and build.position == position and is_recent
