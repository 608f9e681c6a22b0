"""`lock`: one sweep of a repository, whether or not its config turns the daily one on."""

from math import ceil

import click

from bot.cli.terminal import remark, show
from bot.config.schema import MAX_DAYS
from bot.errors import RateLimitedError, TriageError
from bot.github import Connector
from bot.pipeline.services import Services
from bot.pipeline.sweep import Step, count_due, sweep
from bot.pipeline.workspace import open_workspace
from bot.settings import Settings
from bot.values.issues import repository_name

SHORT_PAUSE_SECONDS = 120  # The limits on a minute are waited out; those on an hour are not.
MAX_REFUSED_PAUSES = 5
MOST_COUNTED = 1000  # Ten pages.


@click.command()
@click.argument("repo", metavar="OWNER/NAME")
@click.option(
    "--days",
    type=click.IntRange(0, MAX_DAYS),
    metavar="N",
    help="How long closed and quiet. The default is the repository's lock.days, or 30.",
)
@click.option("--dry-run", is_flag=True, help="List what would be locked, and write nothing.")
def lock_command(repo: str, days: int | None, dry_run: bool) -> None:
    """Lock the issues that have been closed and quiet for long."""
    repo, settings = repository_name(repo), Settings()
    connector = Connector(settings.credentials)
    with Services.open(settings, embed=False) as services:
        run = _Run(services, connector, repo, days, dry_run)
        try:
            remainder = run.until_a_long_pause()
        except TriageError:
            if run.locked or run.failed:
                show(f"{run.summary()} The run stopped early, so more may be due.")
            raise
    show(run.summary() + remainder)
    if run.failed:
        raise click.exceptions.Exit(1)


class _Run:
    def __init__(
        self, services: Services, connector: Connector, repo: str, days: int | None, dry_run: bool
    ) -> None:
        self.dry_run = dry_run
        self.locked = 0
        self._paused = False
        self.failed: set[int] = set()
        self._services, self._connector, self._repo, self._days = services, connector, repo, days

    def summary(self) -> str:
        failures = f", and failed on {len(self.failed)}" if self.failed else ""
        return f"{'Would lock' if self.dry_run else 'Locked'} {self.locked}{failures}."

    def until_a_long_pause(self) -> str:
        """Returns what remains, in words."""
        for refusals_left in reversed(range(MAX_REFUSED_PAUSES)):
            try:
                return self._sweep()
            except RateLimitedError as limit:
                pause = limit.seconds
            # A dry run keeps no place, so it would list everything twice.
            if pause > SHORT_PAUSE_SECONDS or not refusals_left or self.dry_run:
                break
            self._wait(pause)
        return f" GitHub's rate limit stopped the run: run again in {_minutes(pause)}."

    def _sweep(self) -> str:
        with open_workspace(self._services, self._connector, self._repo) as workspace:
            self.dry_run |= workspace.config.dry_run
            while True:
                pause = sweep(
                    workspace,
                    days=self._days,
                    dry_run=self.dry_run,
                    limit=workspace.config.lock.max_per_run - self.locked,
                    resuming=self._paused,
                    report=self._report,
                ).resume_in
                if pause is None:
                    return "" if self.dry_run or self.failed else " Nothing else is due."
                if pause > SHORT_PAUSE_SECONDS:
                    due = count_due(workspace, days=self._days, most=MOST_COUNTED)
                    left = f"At least {due:,}" if due == MOST_COUNTED else due
                    return f" {left} more to lock: run again in {_minutes(pause)}."
                self._wait(pause)

    def _wait(self, seconds: float) -> None:
        remark(f"Waiting {ceil(seconds)} s, to stay within GitHub's limits.")
        self._services.clock.sleep(seconds)
        self._paused = True

    def _report(self, step: Step) -> None:
        show(str(step))
        if step.failure:
            self.failed.add(step.ref.number)
        else:
            self.locked += 1
            self.failed.discard(step.ref.number)


def _minutes(seconds: float) -> str:
    return f"{ceil(seconds / 60)} min"
