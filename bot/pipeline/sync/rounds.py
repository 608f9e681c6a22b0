"""Import and refresh a repository's history, and that of the repositories that it also searches.

The work is a round of named steps. A round that is stopped goes on from its unfinished step, so
even the smallest slices come to an end. Nothing is written to GitHub.
"""

import logging
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from bot.config import Config
from bot.errors import BadInputError, BudgetSpentError, GoneError, RefusedError, TransientError
from bot.pipeline.indexing import index_stale
from bot.pipeline.repository_files import refresh_files, stored_config
from bot.pipeline.resolutions.rights import Rights
from bot.pipeline.sync.changelogs import refresh_changelogs
from bot.pipeline.sync.mirror import Mirror
from bot.pipeline.sync.release_notes import refresh_branches, refresh_releases
from bot.pipeline.sync.unread import note_read
from bot.pipeline.workspace import Workspace
from bot.store import Records
from bot.store.memos import Memo

log = logging.getLogger(__name__)

# Of the hourly quota, what is left to live replies. An App has 5,000 or more; a workflow 1,000.
APP_RESERVE, TOKEN_RESERVE = 500, 100
RESERVE_WAIT_SECONDS = 600


@dataclass(frozen=True)
class _Round:
    done: list[str]
    full: bool


_ROUND_MEMO = Memo("sync-round", _Round)

# Is given what is being done, how many are done, and how many there are if that is known.
Progress = Callable[[str, int, int | None], None]
# Does its work at once, or as a generator that pauses before each request.
_Step = Callable[[], Iterator[None] | None]


@dataclass(frozen=True)
class SyncResult:
    """The counts are of this call alone."""

    complete: bool
    requests: int
    problems: tuple[str, ...]  # What was passed over, and why.
    issues: int = 0
    pull_requests: int = 0
    comments: int = 0
    dropped: int = 0
    indexed: int = 0


def sync(
    workspace: Workspace,
    *,
    max_requests: int | None = None,
    max_indexed: int | None = None,
    progress: Progress | None = None,
    full: bool = False,
) -> SyncResult:
    """Fetch what changed, then index it. Call it again until the result is `complete`.

    Files and milestones may take a few requests past `max_requests`. `full` lists everything again
    and drops what is gone; it does not restart a full sync that is under way. An outage, a rate
    limit or a quota that is down to its reserve is raised, once what was fetched is indexed.
    """
    run = _Run(workspace, max_requests, max_indexed, progress or (lambda *_: None))
    resumed = run.resume(full=full)
    complete = run.finish_round()
    if complete and resumed:
        run.finish_round()  # The steps that earlier calls took may be long out of date.
    return SyncResult(
        complete and not run.unindexed, run.requests, tuple(run.problems), **run.counts
    )


class _Run:
    def __init__(
        self,
        workspace: Workspace,
        max_requests: int | None,
        max_indexed: int | None,
        progress: Progress,
    ) -> None:
        self.counts: Counter[str] = Counter()
        self.problems: list[str] = []
        self.unindexed = 0
        self._services, self._github = workspace.services, workspace.github
        self._home = workspace.records
        self._max_requests, self._max_indexed = max_requests, max_indexed
        self._progress = progress
        self._requests_before = workspace.github.requests
        self._done: list[str] = []
        self._full = False

    @property
    def requests(self) -> int:
        return self._github.requests - self._requests_before

    def resume(self, *, full: bool) -> bool:
        """Take up the round that an earlier call left, if there is one and it is of this kind."""
        saved = self._home.memos.get(_ROUND_MEMO)
        if saved and (saved.full or not full):
            self._done, self._full = saved.done, saved.full
            return True
        self._full = full
        return False

    def finish_round(self) -> bool:
        try:
            fetched = all(self._may_go_on() for _ in self._fetch())
        except TransientError:
            self._index()
            raise
        self._index()
        if not fetched or self.unindexed:
            return False
        self._home.memos.drop(_ROUND_MEMO)
        note_read(self._home, self._also_searched(), self._services.clock.now())
        self._done, self._full = [], False
        return True

    def _may_go_on(self) -> bool:
        fetched = sum(self.counts[kind] for kind in ("issues", "pull_requests", "comments"))
        self._progress("Fetching issues and comments", fetched, None)
        if self._max_requests is not None and self.requests >= self._max_requests:
            return False
        left = self._github.remaining
        reserve = APP_RESERVE if self._github.installation_id else TOKEN_RESERVE
        if left is not None and left <= reserve:
            raise BudgetSpentError(
                f"the last {left} requests of this hour's quota are left for replies",
                RESERVE_WAIT_SECONDS,
            )
        return True

    def _fetch(self) -> Iterator[None]:
        yield from self._fetch_repository(self._home)
        for name in self._also_searched():
            try:
                yield from self._once(f"{name} public", partial(self._check_public, name))
                if other := self._searchable(name):
                    yield from self._fetch_repository(other)
            except (GoneError, RefusedError) as error:
                self._report(f"also_search: {name}: {error}")

    def _fetch_repository(self, records: Records) -> Iterator[None]:
        rights = Rights(records, self._home, self._services.clock)
        mirror = Mirror(self._github, records, rights, self.counts)
        steps: dict[str, _Step] = {
            **({"start over": mirror.start_over} if self._full else {}),
            "former names": mirror.former_names,
            "files": partial(self._files, records),
            "changelogs": partial(self._changelogs, records),
            "releases": partial(self._releases, records),
            "release branches": partial(self._release_branches, records),
            "issues": mirror.issues,
            "missing": mirror.missing,
            "milestones": mirror.milestones,
            "comments": partial(self._comments, mirror, records),
            "threads": partial(mirror.comments.threads, self._report),
            "rights": partial(rights.prepare, self._github),
        }
        for name, step in steps.items():
            yield from self._once(f"{records.id} {name}", step)

    def _once(self, name: str, step: _Step) -> Iterator[None]:
        if name not in self._done:
            yield from step() or ()
            self._done.append(name)
            state = _Round(self._done, self._full)
            self._home.memos.put(_ROUND_MEMO, value=state, at=self._services.clock.now())

    def _files(self, records: Records) -> Iterator[None]:
        yield
        try:
            refresh_files(self._github, records)
        except (BadInputError, RefusedError) as error:
            self._report(f"{records.name}: {error}")

    def _changelogs(self, records: Records) -> Iterator[None]:
        yield
        config = self._config(records)
        paths = config.history.changelogs if config else None
        try:
            problems = refresh_changelogs(self._github, records, paths, self._services.clock.now())
        except RefusedError as error:
            problems = [f"no changelog was read: {error}"]
        for problem in problems:
            self._report(f"{records.name}: {problem}")

    def _releases(self, records: Records) -> Iterator[None]:
        yield
        try:
            refresh_releases(self._github, records, self._services.clock.now(), full=self._full)
        except RefusedError as error:
            self._report(f"{records.name}: no release notes were read: {error}")

    def _release_branches(self, records: Records) -> Iterator[None]:
        try:
            yield from refresh_branches(self._github, records, self._services.clock.now())
        except RefusedError as error:
            self._report(f"{records.name}: a release branch's changelog was not read: {error}")

    def _comments(self, mirror: Mirror, records: Records) -> Iterator[None]:
        try:
            yield from mirror.comments.listed()
        except GoneError:
            self._report(f"{records.name}: this GitHub does not list a repository's comments")

    def _check_public(self, name: str) -> Iterator[None]:
        """No webhook tells when a repository that is only searched is hidden or renamed."""
        yield
        repositories = self._services.store.repositories
        try:
            found = self._github.repository(name)
        except GoneError:
            found = None
        if found is None or found.private:
            self._report(f"also_search: {name} is not a public repository")
            known = repositories.find(name) or repositories.find_by_former_name(name)
            if known and not known.repository.private:  # Else someone stored it knowingly.
                repositories.withdraw(known)
        elif found.name.lower() == name.lower():
            repositories.save(found)
        else:
            self._report(f"also_search: {name} is now {found.name}: write its new name")
            if repositories.find(name):
                repositories.save(found)  # What is stored waits for the config under that name.

    def _index(self) -> None:
        others = filter(None, map(self._searchable, self._also_searched()))
        self.unindexed = sum(map(self._index_repository, (self._home, *others)))

    def _index_repository(self, records: Records) -> int:
        before = self.counts["indexed"]

        def advance(done: int, total: int) -> None:
            self.counts["indexed"] = before + done
            self._progress(f"Indexing {records.name}", done, total)

        limit = None if self._max_indexed is None else self._max_indexed - before
        return index_stale(self._services, records, limit=limit, progress=advance)

    def _also_searched(self) -> list[str]:
        config = self._config(self._home)
        names = config.also_search if config else ()
        return [name for name in names if name.lower() != self._home.name.lower()]

    def _searchable(self, name: str) -> Records | None:
        records = self._services.store.repositories.find(name)
        return records if records and not records.repository.private else None

    def _config(self, records: Records) -> Config | None:
        try:
            return stored_config(records.files.contents())
        except BadInputError as error:
            self._report(f"{records.name}: {error}")
            return None

    def _report(self, problem: str) -> None:
        if problem not in self.problems:
            log.info("%s", problem)
            self.problems.append(problem)
