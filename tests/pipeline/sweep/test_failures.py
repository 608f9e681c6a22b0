from contextlib import suppress

import pytest

from bot.errors import GoneError, RefusedError, TransientError
from bot.pipeline.sweep import SweepResult

CONFIG = ".github/tftriage.yml"


@pytest.fixture
def lose_database(inline_bot, repo):
    return lambda: inline_bot.services.store.repositories.forget(inline_bot.records(repo))


@pytest.mark.parametrize(
    ("path", "status", "keeps_database"),
    [
        ("/lock$", 403, True),
        ("/lock$", 404, False),
        ("/lock$", 500, True),
        ("/labels$", 422, False),
    ],
)
def test_no_notice_is_given_while_locking_fails_and_all_is_locked_afterwards(
    github, repo, closed, run, outcome, lose_database, path, status, keeps_database
):
    repo.write_file(CONFIG, "lock: {add_labels: [frozen]}")
    issues = closed(7, 40)
    fault = github.faults.fail("*", path, status=status, times=None)
    for _ in range(4):
        with suppress(GoneError, RefusedError, TransientError):
            assert run().failed
        if not keeps_database:
            lose_database()
        github.clock.advance(hours=1)
    assert outcome(issues) == [(False, 1)] + [(False, 0)] * 6
    fault.release()
    assert run(dry_run=True) == run() == SweepResult(locked=7)
    assert outcome(issues) == [(True, 1)] * 7


def test_a_thread_that_always_fails_is_never_given_up_and_holds_up_no_other(
    github, closed, run, outcome
):
    bad, *others = closed(3, 31)
    [later] = closed(1, 29)
    fault = github.faults.fail("PUT", "/1/lock$", status=403, times=None)
    assert [run().failed for _ in range(4)] == [1] * 4
    github.clock.advance(days=2)
    assert run() == SweepResult(locked=1, failed=1)
    assert outcome([bad, *others, later]) == [(False, 1)] + [(True, 1)] * 3
    assert [event.kind for event in later.events] == ["closed", "locked"]  # It needed no trial.
    fault.release()
    assert run() == SweepResult(locked=1)


def test_the_slices_of_a_run_try_a_failed_thread_once(github, closed, run):
    closed(6, 99)
    fault = github.faults.fail("PUT", "/1/lock$", status=403, times=None)
    while run(seconds=2).resume_in is not None:
        pass
    assert fault.hits == 1
    assert run(seconds=2) == SweepResult(failed=1)


@pytest.mark.parametrize("keeps_database", [True, False])
def test_the_bots_own_label_is_not_activity(
    github, repo, closed, run, outcome, lose_database, keeps_database
):
    repo.write_file(CONFIG, "lock: {add_labels: [frozen]}")
    dead, answered = closed(2, 99)
    github.faults.fail("PUT", "/lock$", times=2)
    assert run() == SweepResult(failed=2)
    answered.comment("Wait!")
    if not keeps_database:
        lose_database()
    assert run(dry_run=True) == run() == SweepResult(locked=1)
    assert outcome([dead, answered]) == [(True, 0), (False, 0)]
    assert answered.labels == (set() if keeps_database else {"frozen"})


def test_a_dry_run_spares_what_someone_unlocked(github, closed, run):
    [issue] = closed(1, 99)
    run()
    issue.unlock()
    github.clock.advance(days=31)
    assert run(dry_run=True) == run() == SweepResult()


def test_a_label_that_is_deleted_spares_no_longer(repo, closed, run):
    repo.write_file(CONFIG, "lock: {except_labels: [keep]}")
    [kept], _ = closed(1, 99), closed(2, 90)
    kept.labels = {"keep"}
    assert run().locked == 2
    kept.labels = set()
    assert run(dry_run=True) == run() == SweepResult(locked=1)


def test_a_thread_that_is_deleted_before_its_lock_is_no_failure(github, closed, run):
    [issue] = closed(1, 99)
    github.faults.meanwhile("PUT", "/lock$", issue.delete, before=True)
    assert run() == SweepResult()
