from datetime import timedelta

import pytest
from click.testing import CliRunner

from bot.cli import main

REPO = "acme/demo"


@pytest.fixture
def repo(github, monkeypatch):
    """One issue that is long dead, one that is due, and one closed yesterday."""
    github.clock.simulate()
    monkeypatch.setattr("bot.pipeline.services.SystemClock", lambda: github.clock)
    for name, value in github.token_settings().items():
        monkeypatch.setenv(name, value)
    repo = github.create_repository(REPO)
    for days in (400, 40, 1):
        close_one(repo, days)
    return repo


def close_one(repo, days):
    at = repo.github.clock.now() - timedelta(days=days)
    repo.open_issue("Old", at=at).close(at=at)


def lock(*arguments):
    return CliRunner().invoke(main, ["lock", *arguments], catch_exceptions=False)


def test_locks_without_being_enabled(repo):
    result = lock(REPO)
    assert (result.exit_code, result.stdout) == (
        0,
        "acme/demo#1: locked silently\nacme/demo#2: locked with a notice\n"
        "Locked 2. Nothing else is due.\n",
    )
    assert lock(REPO, "--days", "0").stdout.endswith("Locked 1. Nothing else is due.\n")
    assert all(issue.locked for issue in repo.issues.values())


def test_a_dry_run_lists(github, repo):
    assert lock(REPO, "--dry-run").stdout == (
        "acme/demo#1: would lock silently\nacme/demo#2: would lock with a notice\nWould lock 2.\n"
    )
    assert not github.writes


def test_waits_out_short_pauses_and_says_what_remains(github, repo):
    repo.write_file(".github/tftriage.yml", "lock: {max_per_run: 45}")
    for days in range(100, 150):
        close_one(repo, days)
    github.faults.rate_limit("PUT", "/1/lock$", seconds=30)
    result = lock(REPO)
    assert result.stderr.startswith("Waiting 30 s, to stay within GitHub's limits.\nWaiting ")
    assert result.stdout.endswith("Locked 45. 7 more to lock: run again in 60 min.\n")


def test_does_not_wait_for_a_long_pause(github, repo):
    github.faults.rate_limit("POST", "/comments$", seconds=900)
    assert lock(REPO).stdout.endswith(
        "Locked 1. GitHub's rate limit stopped the run: run again in 15 min.\n"
    )


def test_a_failure_is_named_and_exits_1(github, repo):
    github.faults.fail("PUT", "/1/lock$")
    result = lock(REPO)
    assert result.exit_code == 1
    assert result.stdout.startswith("acme/demo#1: failed: GitHub answered 500")
    assert result.stdout.endswith("Locked 1, and failed on 1.\n")


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [(["demo"], "write OWNER/NAME"), ([REPO, "--days", "-1"], "--days"), ([REPO], "lock.dais")],
)
def test_bad_input_exits_2_and_locks_nothing(github, repo, arguments, expected):
    repo.write_file(".github/tftriage.yml", "lock: {dais: 365}")
    result = lock(*arguments)
    assert (result.exit_code, result.stdout, github.writes) == (2, "", [])
    assert expected in result.stderr


def test_a_404_to_the_lock_is_a_failure(github, repo):
    github.faults.lack("/lock$")
    result = lock(REPO)
    assert (result.exit_code, result.stdout.count("failed: GitHub answered 404")) == (1, 2)
    assert result.stdout.endswith("Locked 0, and failed on 2.\n")


def test_a_run_that_stops_early_has_a_summary_and_the_next_locks_the_rest(github, repo):
    for days in range(41, 59):
        close_one(repo, days)
    fault = github.faults.fail("PUT", "/lock$", status=403, times=None, after=1)
    result = lock(REPO)
    assert result.exit_code == 1
    assert result.stdout.endswith(
        "Locked 1, and failed on 5. The run stopped early, so more may be due.\n"
    )
    assert "GitHub answered 403" in result.stderr
    fault.release()
    foreseen, done = lock(REPO, "--dry-run").stdout, lock(REPO).stdout
    assert done.endswith("Locked 19. Nothing else is due.\n")
    assert foreseen.replace("would lock", "locked").splitlines()[:-1] == done.splitlines()[:-1]
