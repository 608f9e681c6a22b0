"""One repository, opened for one job: its GitHub client, its records, its config and its scope."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property

from bot.config import Config
from bot.config.labeler import Labeler, parse_labeler
from bot.errors import BudgetSpentError, GoneError, RateLimitedError
from bot.github import Connector, GitHub
from bot.pipeline.pacing import Pacer
from bot.pipeline.repository_files import file_text, refresh_files
from bot.pipeline.scope import Scope, load_scope
from bot.pipeline.services import Services
from bot.store import Records
from bot.values.actions import Action
from bot.values.issues import IssueRef, Repository

log = logging.getLogger(__name__)


class RepositoryGoneError(GoneError):
    """The repository itself is deleted, or out of these credentials' reach."""


@dataclass(frozen=True)
class Workspace:
    services: Services
    github: GitHub
    records: Records
    background: bool = False  # All its writes leave room for live replies.

    @cached_property
    def scope(self) -> Scope:
        """Raises BadInputError when the repository's config is broken, as `config` does."""
        refresh_files(self.github, self.records)
        return load_scope(self.services, self.records)

    def reload_scope(self) -> None:
        """After the store has gained or lost a repository that is searched."""
        self.__dict__["scope"] = load_scope(self.services, self.records)

    @property
    def config(self) -> Config:
        return self.scope.config

    @cached_property
    def labelers(self) -> list[Labeler]:
        """Raises BadInputError when one of these files, or the config, is broken."""
        paths, files = self.config.issue_labeler, self.records.files
        return [parse_labeler(file_text(files.contents(), path), path) for path in paths]

    @cached_property
    def written(self) -> dict[Action, int | None]:
        """The writes that GitHub confirmed since this was cleared, and a new comment's id."""
        return {}

    def is_gone(self, ref: IssueRef) -> bool:
        """To ask after a GoneError: GitHub also answers 404 to a write that it does not allow."""
        try:
            self.github.issue(ref)
        except GoneError:
            return True
        return False

    def apply(self, ref: IssueRef, actions: Sequence[Action], *, background: bool = False) -> None:
        """Take `actions` in order, or in a dry run only log them.

        Raises BudgetSpentError, before any write, when the budget has no room for them all.
        """
        if not actions:
            return
        if self.config.dry_run:
            log.info("%s: would %s", ref, "; ".join(map(str, actions)))
            return

        def write(action: Action) -> None:
            self.written[action] = self.github.apply(ref, action)
            log.info("%s: %s", ref, action)

        self.pacer(background=background or self.background).send(actions, write)

    def pacer(self, *, background: bool) -> Pacer:
        account, cap = _account(self.github.installation_id), self.config.writes_per_hour
        return Pacer(self.services, account, self.records, cap, background)


@contextmanager
def open_workspace(services: Services, connector: Connector, repo: str) -> Iterator[Workspace]:
    """Connect to a repository, and record its present name and visibility."""
    with connect(services, connector, repo, None) as github:
        yield Workspace(services, github, services.store.repositories.save(describe(github, repo)))


@contextmanager
def connect(
    services: Services, connector: Connector, repo: str, installation_id: int | None
) -> Iterator[GitHub]:
    """When GitHub asks for a pause, no client of that installation is handed out until it ends."""
    writes, clock = services.store.writes, services.clock
    if wait := writes.paused_for(_account(installation_id), clock.now()).total_seconds():
        raise RateLimitedError(f"GitHub's rate limit holds for another {wait:.0f} s", wait)
    try:
        with _reaching():
            github = connector.connect(repo, installation_id)
        installation_id = github.installation_id
        with github:
            yield github
    except BudgetSpentError:
        raise
    except RateLimitedError as limit:
        writes.pause(_account(installation_id), clock.now() + timedelta(seconds=limit.seconds))
        raise


def describe(github: GitHub, repo: str) -> Repository:
    with _reaching():
        return github.repository(repo)


@contextmanager
def _reaching() -> Iterator[None]:
    try:
        yield
    except GoneError as gone:
        raise RepositoryGoneError(str(gone)) from gone


def _account(installation_id: int | None) -> int:
    return installation_id or 0
