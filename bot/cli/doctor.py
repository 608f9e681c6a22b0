"""`doctor`: check an installation, and say how to mend it."""

import os
import sys
from collections.abc import Iterator
from contextlib import closing
from tempfile import TemporaryDirectory

import click

from bot.errors import TriageError
from bot.jobs.heartbeat import DEAD_AFTER_SECONDS
from bot.jobs.queue import Queue
from bot.pipeline import doctor
from bot.pipeline.doctor import Finding
from bot.pipeline.judge_check import check_judge
from bot.pipeline.services import Services
from bot.printable import printable
from bot.settings import Settings
from bot.store import Store
from bot.values.issues import repository_name
from bot.web.health import STUCK_AFTER_SECONDS

_COLOURS = {"ok": "green", "warning": "yellow", "problem": "red"}


@click.command()
@click.argument("repo", metavar="[OWNER/NAME]", required=False)
def doctor_command(repo: str | None) -> None:
    """Check the installation, and say how to mend it.

    It covers the credentials, webhook, database, model and judge, and a repository's config and
    entries. It writes nothing to GitHub, and exits 1 on a problem.
    """
    os.environ["HF_HUB_OFFLINE"] = "1"  # The model is looked for, never downloaded.
    settings = Settings()
    checks = {
        "Settings": doctor.check_settings(settings),
        "Webhook secret": doctor.check_secret(settings),
        "GitHub": doctor.check_github(settings),
        "Database": _check_database(settings),
        "Embedding model": doctor.check_model(settings),
        "Judge": check_judge(settings),
    }
    if repo:
        checks[repository_name(repo)] = _check_repository(repo)
    problems = sum(_show(title, findings) for title, findings in checks.items())
    click.echo(f"\nProblems: {problems}")
    sys.exit(1 if problems else 0)


def _show(title: str, findings: Iterator[Finding]) -> int:
    """Returns how many are problems."""
    click.secho(title, bold=True)
    problems = 0
    for finding in _until_failure(findings):
        level = click.style(f"{finding.level:8}", fg=_COLOURS[finding.level])
        lines = printable(f"{finding.text}\n{finding.fix}").splitlines()
        click.echo(f"  {level} " + f"\n{'':11}".join(lines))
        problems += finding.level == "problem"
    return problems


def _until_failure(findings: Iterator[Finding]) -> Iterator[Finding]:
    try:
        yield from findings
    except TriageError as error:
        yield Finding("problem", str(error))


def _check_database(settings: Settings) -> Iterator[Finding]:
    with closing(Store(settings.database_url)) as store, closing(Queue(store.database)) as queue:
        yield Finding("ok", f"{store.database} is up to date")
        if workers := store.workers.seen_within(DEAD_AFTER_SECONDS):
            yield Finding("ok", f"workers running: {len(workers)}")
        else:
            fix = "Start `tftriage serve` or `tftriage worker` with this DATABASE_URL."
            yield Finding("warning", "no worker is running", fix)
        if (wait := queue.longest_wait()) > STUCK_AFTER_SECONDS:
            fix = "Start a worker, or look at the log of those that run."
            yield Finding("problem", f"a job has waited for {wait:.0f} s", fix)
        if failures := queue.failures():
            text = f"failed jobs: {len(failures)}; the last: {failures[-1].reason}"
            fix = "See `tftriage jobs list`, mend the cause, then `tftriage jobs retry --all`."
            yield Finding("problem", text, fix)


def _check_repository(repo: str) -> Iterator[Finding]:
    with TemporaryDirectory() as folder:
        scratch = Settings({**os.environ, "DATABASE_URL": f"sqlite:///{folder}/doctor.db"})
        with Services.open(scratch, embed=False) as services:
            yield from doctor.check_repository(services, repo)
