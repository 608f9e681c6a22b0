import subprocess
import sys

import pytest
from click.testing import CliRunner

from bot.cli import main
from bot.cli.sync import OUTAGE_PAUSES
from bot.pipeline.clock import SystemClock
from tests.crashes import PROVIDER


@pytest.fixture
def repo(github, monkeypatch):
    github.clock.simulate()
    monkeypatch.setattr(SystemClock, "now", github.clock.now)
    monkeypatch.setattr(SystemClock, "sleep", github.clock.sleep)
    for name, value in github.token_settings().items():
        monkeypatch.setenv(name, value)
    repo = github.create_repository(PROVIDER)
    repo.open_issue("One").comment("Me too.")
    repo.open_issue("Two")
    repo.open_pull_request("A fix")
    return repo


def sync(*arguments):
    return CliRunner().invoke(main, ["sync", *arguments], catch_exceptions=False)


def test_the_summary_is_the_output_and_progress_is_not(repo):
    result = sync(PROVIDER)
    assert result.stdout == (
        f"{PROVIDER} is synced. Issues: 2; pull requests: 1; comments: 1. New: 3; dropped: 0.\n"
    )
    assert f"Indexing {PROVIDER}: 2 of 2" in result.stderr


def test_full_drops_a_deleted_issue(repo):
    sync(PROVIDER)
    repo.issues[2].delete()
    assert sync(PROVIDER, "--full").stdout.endswith("New: 0; dropped: 1.\n")


def test_it_waits_out_limits_and_outages_and_says_so(github, repo):
    github.faults.rate_limit("GET", "/issues$", seconds=900)
    github.faults.fail("GET", "/issues$")  # A list that fails twice is asked for less, at once.
    github.faults.fail("GET", "/issues/comments$")
    result = sync(PROVIDER)
    assert "comments: 1." in result.stdout
    assert "Waiting 900 s: GitHub's rate limit" in result.stderr
    assert result.stderr.count("Trying again in") == 2


def test_it_gives_up_on_a_lasting_outage(github, repo):
    github.faults.fail("GET", "/issues$", times=None)
    result = sync(PROVIDER)
    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr.count("Trying again in") == len(OUTAGE_PAUSES)
    assert "Run this again" in result.stderr


def test_it_goes_on_after_being_killed(github, repo):
    with github.quietly():
        for n in range(247):
            repo.open_issue(f"Problem {n}")
    github.clock.advance(hours=1)
    held = github.faults.hang("GET", "/issues$", after=2)
    command = [sys.executable, "-m", "bot", "sync", PROVIDER]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        reached = held.reached.wait(60)
        process.kill()
    held.release()

    assert reached
    assert sync(PROVIDER).stdout.endswith("comments: 1. New: 50; dropped: 0.\n")


def test_a_problem_is_a_warning(repo):
    repo.write_file(".github/tftriage.yml", "also_search: [acme/nothing]")
    result = sync(PROVIDER)
    assert result.exit_code == 0
    assert "Warning: also_search: acme/nothing is not a public repository" in result.stderr


@pytest.mark.parametrize(
    ("name", "status", "message"), [("demo", 2, "write OWNER/NAME"), ("acme/no", 1, "404")]
)
def test_a_wrong_name_is_explained(repo, name, status, message):
    result = sync(name)
    assert (result.exit_code, message in result.stderr) == (status, True)
