from datetime import timedelta

import pytest

from bot.errors import RateLimitedError, RefusedError
from bot.pipeline.sweep import SweepResult
from tests.pipeline.scale import at_scale  # noqa: F401


def finish(github, run, **options):
    """Sweep as the server does, and return how many were locked."""
    locked = 0
    while True:
        result = run(seconds=60, **options)
        locked += result.locked
        if result.resume_in is None:
            return locked
        github.clock.sleep(result.resume_in)


def listings(github):
    return sum(request.path.endswith("/issues") for request in github.requests)


def test_locks_what_is_closed_and_quiet_with_a_notice_unless_long_dead(
    github, repo, closed, run, outcome
):
    [dead], [due], [recent], [talked_of] = (closed(1, days) for days in (400, 31, 29, 40))
    talked_of.comment("Me too.")
    [pull] = closed(1, 99, repo.open_pull_request)
    still_open = repo.open_issue("Open", at=github.clock.now() - timedelta(days=99))
    assert run() == SweepResult(locked=2)
    assert outcome([dead, due]) == [(True, 0), (True, 1)]
    assert outcome([recent, talked_of, pull, still_open]) == [(False, 0)] * 4
    assert due.lock_reason == "resolved"

    assert run() == SweepResult()
    github.clock.advance(days=2)
    assert run() == SweepResult(locked=1)
    assert recent.locked


def test_a_change_of_the_rules_looks_at_everything_again(repo, closed, run):
    [pull], _ = closed(1, 99, repo.open_pull_request), closed(2, 90)
    run()
    repo.write_file(".github/tftriage.yml", "lock: {pull_requests: true}")
    assert run() == SweepResult(locked=1)
    assert pull.locked


def test_a_thread_spared_for_its_milestone_is_locked_after_that_closes(github, repo, closed, run):
    repo.write_file(".github/tftriage.yml", "lock: {except_open_milestones: true}")
    [waiting], _ = closed(1, 99), closed(2, 90)
    waiting.set_milestone("v2.0.0", at=waiting.closed_at)
    assert run().locked == 2
    repo.milestones["v2.0.0"] = "closed"
    assert (run(dry_run=True).locked, run().locked, waiting.locked) == (1, 1, True)


def test_each_is_read_again_just_before(closed, run, outcome):
    first, reopened, deleted, answered = closed(4, 40)

    def meanwhile(_):
        reopened.reopen()
        deleted.delete()
        answered.comment("Wait!")

    assert run(report=meanwhile) == SweepResult(locked=1)
    assert outcome([first, reopened, answered]) == [(True, 1), (False, 0), (False, 0)]


@pytest.mark.parametrize("by_config", [False, True])
def test_a_dry_run_writes_nothing_and_moves_no_checkpoint(github, repo, closed, run, by_config):
    closed(3, 40)
    repo.write_file(".github/tftriage.yml", f"dry_run: {by_config}")
    assert [finish(github, run, dry_run=not by_config) for _ in range(2)] == [3, 3]
    assert not github.writes
    repo.delete_file(".github/tftriage.yml")
    assert run().locked == 3


def test_an_archived_repository_is_left_alone(repo, closed, run):
    closed(1, 40)
    repo.archive()
    assert run() == SweepResult()


@pytest.mark.parametrize(
    ("fault", "method", "path"),
    [
        ("fail", "POST", "/2/comments$"),
        ("lose_answer", "POST", "/2/comments$"),
        ("fail", "PUT", "/2/lock$"),
        ("fail", "GET", "/issues/2$"),
    ],
)
def test_one_failure_stops_nothing_and_doubles_no_notice(
    github, closed, run, fault, method, path, outcome
):
    issues = closed(3, 40)
    getattr(github.faults, fault)(method, path)
    assert run() == SweepResult(locked=2, failed=1)
    assert run() == SweepResult(locked=1)
    assert outcome(issues) == [(True, 1)] * 3


def test_a_notice_is_not_doubled_even_when_the_database_is_lost(
    github, repo, closed, run, inline_bot, outcome
):
    issues = closed(1, 40)
    github.faults.fail("PUT", "/lock$")
    run()
    inline_bot.services.store.repositories.forget(inline_bot.records(repo))
    assert run() == SweepResult(locked=1)
    assert outcome(issues) == [(True, 1)]


def test_githubs_rate_limit_is_raised_and_the_next_run_goes_on(github, closed, run, outcome):
    issues = closed(3, 40)
    github.faults.rate_limit("PUT", "/2/lock$", seconds=30)
    with pytest.raises(RateLimitedError):
        run()
    github.clock.advance(seconds=30)
    assert run() == SweepResult(locked=2)
    assert outcome(issues) == [(True, 1)] * 3


def test_failures_in_a_row_end_the_run(github, closed, run):
    issues = closed(20, 99)
    fault = github.faults.fail("PUT", "/lock$", status=403, times=None)
    with pytest.raises(RefusedError):
        run()
    assert fault.hits == 5
    fault.release()
    assert run().locked == len(issues)


def test_stops_at_the_cap_and_when_time_is_up(repo, closed, run):
    closed(9, 99)
    repo.write_file(".github/tftriage.yml", "lock: {max_per_run: 4}")
    assert run() == SweepResult(locked=4, resume_in=3600)
    assert run(seconds=2) == SweepResult(locked=2, resume_in=0)
    assert run() == SweepResult(locked=3)


def test_half_the_budget_is_left_for_replies(github, repo, closed, run):
    closed(8, 99)
    repo.write_file(".github/tftriage.yml", "writes_per_hour: 10")
    assert run() == SweepResult(locked=5, resume_in=3595)


def test_resumes_without_listing_what_it_has_passed(github, repo, closed, run):
    closed(350, 200, repo.open_pull_request)
    closed(3, 99)
    run(limit=1)
    github.requests.clear()
    assert run().locked == 2
    assert listings(github) == 2  # One is of the threads that look active.


def test_pages_of_threads_updated_in_the_same_second_are_all_reached(github, repo, closed, run):
    closed(120, 99, repo.open_pull_request, apart=timedelta())
    issues = closed(120, 99, apart=timedelta())
    assert finish(github, run) == 120
    assert all(issue.locked for issue in issues)


def test_a_reopened_issue_is_unlocked(github, closed, run, inline_bot):
    [issue] = closed(1, 99)
    run()
    issue.reopen()
    inline_bot.run()
    assert not issue.locked


def test_a_thread_that_someone_unlocked_stays_unlocked(github, closed, run):
    [issue] = closed(1, 99)
    run()
    issue.unlock()
    github.clock.advance(days=99)
    assert run() == SweepResult()

    issue.reopen()
    issue.close()
    github.clock.advance(days=31)
    assert run() == SweepResult(locked=1)


@pytest.mark.parametrize("size", [1_500, pytest.param(20_000, marks=pytest.mark.slow)])
@pytest.mark.usefixtures("at_scale")
def test_works_off_a_backlog_within_githubs_limits(github, closed, run, outcome, size):
    github.limits.enforce()
    dead, recent = closed(size - 100, 100, apart=timedelta(hours=1)), closed(100, 31)
    assert finish(github, run) == size
    assert github.limits.violations == 0
    assert set(outcome(dead)) == {(True, 0)}
    assert set(outcome(recent)) == {(True, 1)}
    assert listings(github) < size / 10


def test_the_slices_of_one_run_share_its_cap(github, repo, closed, run):
    repo.write_file(".github/tftriage.yml", "lock: {max_per_run: 8}")
    issues = closed(20, days=400)
    for locked in (8, 16):
        while (pause := run(seconds=3).resume_in) == 0:
            pass
        assert sum(issue.locked for issue in issues) == locked
        github.clock.sleep(pause)
