from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import timedelta
from threading import Event
from types import SimpleNamespace

import pytest

from bot.github import Connector
from bot.pipeline.services import Services
from bot.pipeline.sweep import SweepResult, sweep
from bot.pipeline.workspace import open_workspace
from bot.settings import Settings

ACTS = {
    "reopen": lambda issue: issue.reopen(),
    "comment": lambda issue: issue.comment("Wait!"),
    "edit": lambda issue: issue.edit(body="It is back."),
    "label": lambda issue: issue.label("bug"),
}


@pytest.fixture
def other_run(github, repo, tmp_path):
    """A process with a database of its own."""

    def run(settings, clock=github.clock):
        settings = Settings(settings | {"DATABASE_URL": f"sqlite:///{tmp_path}/other.db"})
        connector = Connector(settings.credentials)
        with (
            Services.open(settings, embed=False) as services,
            open_workspace(replace(services, clock=clock), connector, repo.name) as workspace,
        ):
            return sweep(workspace)

    return run


@pytest.mark.parametrize(
    ("act", "method", "path", "days"),
    [
        *[(act, "POST", "/comments$", 30) for act in ACTS],
        ("comment", "POST", "/comments$", 0),
        ("comment", "POST", "/labels$", 30),
        ("comment", "PUT", "/lock$", 30),
        ("reopen", "PUT", "/lock$", 30),
    ],
)
def test_what_stirs_between_the_notice_and_the_lock_is_spared(
    github, repo, closed, run, act, method, path, days
):
    repo.write_file(".github/tftriage.yml", "lock: {add_labels: [frozen]}")
    [issue] = closed(1, days + 1)
    github.faults.meanwhile(method, path, lambda: ACTS[act](issue), before=True)
    assert run(days=days) == run() == SweepResult()
    assert (issue.locked, "frozen" in issue.labels, issue.bot_reactions) == (False, False, set())


@pytest.mark.parametrize("days", [0, 30])
@pytest.mark.parametrize("kind", ["closed", "head_ref_deleted"])
def test_an_old_event_that_did_not_update_the_thread_spares_nothing(
    github, closed, run, outcome, kind, days
):
    """A closing is recorded a moment after `closed_at`, and is first seen after the notice."""
    [issue] = closed(1, days + 1)
    issue.events.append(
        replace(issue.events[-1], kind=kind, at=issue.closed_at + timedelta(seconds=1))
    )
    assert run(days=days) == SweepResult(locked=1)
    assert outcome([issue]) == [(True, 1)]


def test_a_thread_that_was_spared_is_locked_once_it_is_quiet_again(github, closed, run, outcome):
    [issue] = closed(1, 40)
    github.faults.meanwhile("PUT", "/lock$", lambda: issue.comment("Wait!"), before=True)
    run()
    github.clock.advance(days=31)
    assert run() == SweepResult(locked=1)
    assert outcome([issue]) == [(True, 1)]


def test_two_runs_at_once_post_one_notice(github, closed, run, other_run, outcome):
    issues = closed(3, 40)
    posting, waiting, go_on = github.faults.hang("POST", "/comments$"), Event(), Event()
    held = SimpleNamespace(now=github.clock.now, sleep=lambda _: waiting.set() or go_on.wait(20))
    with ThreadPoolExecutor() as pool:
        first = pool.submit(run)
        assert posting.reached.wait(20)
        second = pool.submit(other_run, github.app_settings(), held)
        assert waiting.wait(20)
        posting.release()
        first.result()
        go_on.set()
    assert (first.result(), second.result()) == (SweepResult(locked=3), SweepResult())
    assert outcome(issues) == [(True, 1)] * 3
    assert sum(request.path.endswith("/comments") for request in github.writes) == 3
    assert not any(issue.bot_reactions for issue in issues)


def test_runs_under_two_accounts_leave_one_notice(github, closed, run, other_run, outcome):
    issues = closed(1, 40)
    github.faults.fail("PUT", "/lock$")
    actions = github.actions_settings()
    github.faults.meanwhile("POST", "/comments$", lambda: other_run(actions), before=True)
    assert run() == SweepResult(locked=1)
    assert outcome(issues) == [(True, 1)]


@pytest.mark.parametrize("gave_notice", [False, True])
def test_the_mutex_of_a_run_that_died_is_cleared(github, closed, run, outcome, gave_notice):
    [issue] = closed(1, 40)
    issue.react("rocket", by=github.app.login)
    if gave_notice:
        issue.comment("<!-- tftriage:lock -->\nLocking.", author=github.app.login)
    assert run() == SweepResult(locked=1)
    assert (outcome([issue]), issue.bot_reactions) == ([(True, 1)], set())
