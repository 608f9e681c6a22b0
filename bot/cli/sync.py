"""`sync`: import or refresh a repository's history."""

from collections.abc import Callable
from contextlib import ExitStack

import click

from bot.cli.terminal import progress_bar, remark
from bot.errors import RateLimitedError, TransientError
from bot.github import Connector
from bot.pipeline.services import Services
from bot.pipeline.sync.rounds import SyncResult, sync
from bot.pipeline.workspace import open_workspace
from bot.settings import Settings
from bot.store import Records
from bot.values.issues import repository_name

OUTAGE_PAUSES = (2, 5, 15, 60)  # Seconds before each new try, while nothing gets through.
LINE_EVERY = 5000  # Items. A log shows no bar.


@click.command()
@click.argument("repo", metavar="OWNER/NAME")
@click.option("--full", is_flag=True, help="List everything again, and drop what is gone.")
def sync_command(repo: str, full: bool) -> None:
    """Import or refresh a repository's history.

    It writes nothing to GitHub, waits out rate limits, and goes on from where it was stopped.
    """
    repo, settings = repository_name(repo), Settings()
    connector = Connector(settings.credentials)
    with Services.open(settings) as services:
        known = services.store.repositories.find(repo)
        before = known.issues.numbers() if known else set()
        records, result = _sync_patiently(services, connector, repo, full=full)
        for problem in result.problems:
            remark(f"Warning: {problem}")
        click.echo(_summary(records, before))


def _sync_patiently(
    services: Services, connector: Connector, repo: str, *, full: bool
) -> tuple[Records, SyncResult]:
    pauses = iter(OUTAGE_PAUSES)
    while True:
        progress = _Progress()
        try:
            with progress, open_workspace(services, connector, repo) as workspace:
                result = sync(workspace, progress=progress.update, full=full)
            if result.complete:
                return workspace.records, result
        except RateLimitedError as limit:
            remark(f"Waiting {limit.seconds:.0f} s: {limit}")
            services.clock.sleep(limit.seconds)
        except TransientError as outage:
            if progress.advanced:
                pauses = iter(OUTAGE_PAUSES)
            if (seconds := next(pauses, None)) is None:
                raise TransientError(f"{outage}. Run this again to go on from here") from outage
            remark(f"Trying again in {seconds} s: {outage}")
            services.clock.sleep(seconds)


def _summary(records: Records, before: set[int]) -> str:
    after, issues = records.issues.numbers(), records.issues.count()
    return (
        f"{records.name} is synced. Issues: {issues:,}; pull requests: {len(after) - issues:,}; "
        f"comments: {records.comments.count():,}. "
        f"New: {len(after - before):,}; dropped: {len(before - after):,}."
    )


class _Progress(ExitStack):
    """A bar for the present stage, and a line now and then."""

    def __init__(self) -> None:
        super().__init__()
        self.advanced = False
        self._stage: tuple[str, int] | None = None
        self._move_bar: Callable[[int, int], None] = lambda *_: None

    def update(self, label: str, done: int, total: int | None) -> None:
        self.advanced |= done > 0
        if (label, done // LINE_EVERY) != self._stage:
            self._stage = label, done // LINE_EVERY
            self.close()
            remark(f"{label}: {done:,}" + (f" of {total:,}" if total else ""))
            self._move_bar = self.enter_context(progress_bar(label))
        self._move_bar(done, total or 0)
