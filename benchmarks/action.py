"""How long action.yml's steps take with warm caches, from the first one to the comment.

python -m benchmarks.action [--issues 5000] [--runs 3] [--python PATH]

A scheduled run first installs the pinned packages, downloads the model and fills the caches. GitHub
is the fake one and the cache a local archive, so no transfer is counted, nor actions/setup-python.
"""

import json
import resource
import subprocess
import sys
import tempfile
from datetime import timedelta
from pathlib import Path
from statistics import median
from threading import Thread
from time import time
from typing import Any

import click

from benchmarks.synthetic_issues import REPO, Issues
from tests.action.composite import CompositeRunner
from tests.crashes import crash
from tests.fake_github import FakeGitHub


@click.command(help=__doc__)
@click.option("--issues", default=5000, help="In the history.")
@click.option("--runs", default=3)
@click.option("--python", default=Path(sys.base_prefix, "bin", "python3"), type=Path)
def main(issues: int, runs: int, python: Path) -> None:
    with FakeGitHub() as github, tempfile.TemporaryDirectory() as scratch:
        folder, made_up = Path(scratch), Issues(seed=1)
        repo, then = github.create_repository(REPO, installed=False), github.clock.now()
        with github.quietly():
            for hours in range(issues, 0, -1):
                repo.open_issue(made_up.title(), made_up.body(), at=then - timedelta(hours=hours))
            repo.open_issue("Crash", crash("Widget"), at=then - timedelta(minutes=30))
        runner, event = CompositeRunner(folder, python), folder / "event.json"
        job = github.actions_settings(repo) | {
            "GITHUB_REPOSITORY": REPO,
            "GITHUB_EVENT_NAME": "schedule",
            "GITHUB_EVENT_PATH": str(event),
        }
        event.write_text(json.dumps({"schedule": "23 */6 * * *"}))
        runner.run(job)
        print(f"Cold, on a schedule: {_steps(runner)}")
        print("Caches:", *(f"{each.stat().st_size / 1e6:.0f} MB" for each in runner.cache.values()))

        waits = []
        for _ in range(runs):
            issue = repo.open_issue("It crashes", crash("Widget"))
            environment = job | github.webhooks.last("issues").actions_settings(event)
            before = _cpu_seconds()
            waits.append(_until_comment(github, runner, environment, issue))
            cpu = _cpu_seconds() - before
            print(f"To the comment: {waits[-1]:.1f} s; CPU of all steps: {cpu:.1f} s")
            print(f"  {_steps(runner)}")
        version = subprocess.check_output([python, "--version"], text=True).strip()
        print(f"Median: {median(waits):.1f} s, with {issues:,} issues, on {version}")


def _until_comment(github: Any, runner: Any, job: dict[str, str], issue: Any) -> float:
    steps = Thread(target=runner.run, args=[job])
    steps.start()
    github.wait_for(lambda: issue.bot_comments or not steps.is_alive(), 300)
    seconds = time() - float(runner.started)
    steps.join()
    if not issue.bot_comments:
        raise click.ClickException("the run ended without a comment")
    return seconds


def _steps(runner: Any) -> str:
    return "; ".join(f"{name} {seconds:.1f} s" for name, seconds in runner.seconds.items())


def _cpu_seconds() -> float:
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


if __name__ == "__main__":
    main()
