"""Whole runs, on the fake's events, with a cache that is warm, cold or broken."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.action import freshness, run
from bot.action.step import run_step
from bot.pipeline import work
from tests.crashes import PROVIDER, crash

KNOWN_CRASH = (Path(__file__).parents[2] / "examples/crash.md").read_text()


@pytest.fixture
def original(github, repo):
    issue = repo.open_issue("Crash on apply", crash("Gateway"))
    github.clock.advance(hours=1)
    return issue


def bury(github, repo, count):
    for number in range(count):
        github.clock.advance(seconds=1)
        repo.open_issue(f"Question {number}", "How?")
    github.clock.advance(hours=1)


def cites(issue, other):
    [reply] = issue.bot_comments
    return f"/issues/{other.number})" in reply.body


def test_what_a_sync_passed_over_is_in_the_summary(repo, runner):
    repo.write_file(".github/tftriage.yml", "also_search: [acme/absent]")
    result = runner.schedule()
    assert result.status == 0
    assert "acme/absent is not a public repository" in result.summary


class TestAnIssue:
    def test_a_first_run_finds_a_recent_twin_and_reports_it(self, repo, runner, original):
        twin = repo.open_issue("It dies", crash("Gateway"))
        result = runner.event()
        assert result.status == 0
        assert cites(twin, original)
        assert twin.bot_reactions == {"eyes"}
        [match] = json.loads(result.outputs.pop("matches"))
        assert set(match) == {"issue", "entry", "score", "verdict", "advice", "fixed_in"}
        assert result.outputs == {
            "issue": "2",
            "verdict": "duplicate",
            "match": f"{PROVIDER}#1",
            "advice": "unfixed",
            "save-index": "false",
            "save-source": "false",
        }
        assert "Done: `post a comment`" in result.summary
        assert "the index is not complete" in result.summary

    def test_a_warm_run_finds_a_twin_that_the_cache_lacks(self, github, repo, runner, original):
        runner.schedule()
        first, twin = (repo.open_issue("Crash", crash("Router")) for _ in range(2))
        github.requests.clear()
        assert "not complete" not in runner.event().summary
        assert cites(twin, first)
        assert len(github.requests) <= 25

    def test_a_run_does_what_dropped_runs_left(self, repo, runner, original):
        repo.create_label("needs-info")
        twin = repo.open_issue("It dies", crash("Gateway"))
        twin.comment("/label needs-info", author="maintainer")
        twin.comment("Me too", author="passer-by")
        runner.event("issue_comment")
        assert cites(twin, original)
        assert "needs-info" in twin.labels

    def test_running_again_without_a_cache_writes_nothing(self, github, repo, runner, original):
        repo.open_issue("It dies", crash("Gateway")).comment("/label nope", author="maintainer")
        runner.event("issue_comment")
        github.requests.clear()
        assert runner.dispatch("2").status == 0
        assert github.writes == []

    def test_a_lost_cache_withdraws_no_reply(self, github, repo, runner, original, monkeypatch):
        monkeypatch.setattr(freshness, "NEWEST_PAGES", 1)
        bury(github, repo, 101)
        runner.schedule()
        twin = repo.open_issue("It dies", crash("Gateway"))
        runner.event()
        runner.cache.unlink()
        twin.comment("Any news?")
        runner.event("issue_comment")
        assert cites(twin, original)
        assert "possible-duplicate" in twin.labels

    def test_an_issue_deleted_since_the_cache_was_saved_is_not_cited(self, repo, runner, original):
        runner.schedule()
        original.delete()
        twin = repo.open_issue("It dies", crash("Gateway"))
        assert runner.event().outputs["verdict"] == ""
        assert (twin.bot_comments, twin.labels) == ([], {"crash"})

    @pytest.mark.parametrize(
        "config", ["reply: {enabled: false}", "{reply: {enabled: false}, labels: {enabled: false}}"]
    )
    def test_nor_does_it_earn_a_label_or_an_output(self, repo, runner, original, config):
        repo.write_file(".github/tftriage.yml", config)
        runner.schedule()
        original.delete()
        twin = repo.open_issue("It dies", crash("Gateway"))
        assert runner.event().outputs["match"] == ""
        assert "possible-duplicate" not in twin.labels

    def test_the_input_works_on_any_event(self, github, repo, runner, original):
        twin = repo.open_issue("It dies", crash("Gateway"))
        assert run_step(runner.environment("workflow_run", {}), "2", github.clock) == 0
        assert cites(twin, original)

    def test_a_reply_withdrawn_since_the_cache_was_saved_can_come_back(
        self, github, repo, runner, original
    ):
        runner.schedule()
        github.clock.advance(hours=1)
        twin = repo.open_issue("It dies", crash("Gateway"))
        github.clock.advance(hours=1)
        runner.schedule()
        for body, replies in (("The wrong log, sorry", 0), (crash("Gateway"), 1)):
            github.clock.advance(minutes=5)
            twin.edit(body=body)
            runner.event()
            assert len(twin.bot_comments) == replies

    def test_a_reply_that_someone_deleted_stays_deleted(self, repo, runner, original):
        twin = repo.open_issue("It dies", crash("Gateway"))
        runner.event()
        twin.bot_comments[0].delete()
        runner.dispatch("2")
        assert twin.bot_comments == []

    def test_a_change_of_account_repeats_nothing(self, github, repo, runner, original):
        twin = repo.open_issue("It dies", crash("Gateway"))
        runner.event()
        runner.settings = github.actions_settings(repo, login="our-app[bot]")
        runner.dispatch("2")
        assert [each.author for each in twin.comments] == ["github-actions[bot]"]
        twin.comment("/not-duplicate", author="maintainer")
        assert runner.event("issue_comment").status == 0
        assert not any("tftriage:reply" in each.body for each in twin.comments)
        assert twin.labels == {"crash"}

    def test_a_dry_run_writes_nothing(self, github, repo, runner, original):
        repo.write_file(".github/tftriage.yml", "dry_run: true")
        repo.open_issue("It dies", crash("Gateway"))
        assert "Would do: `post a comment`" in runner.event().summary
        assert github.writes == []

    @pytest.mark.parametrize("where", ["pull request", "by a bot"])
    def test_some_comments_cost_no_request(self, github, repo, runner, original, where):
        if where == "pull request":
            repo.open_pull_request("Fix", crash("Gateway")).comment("/triage", author="maintainer")
        else:
            original.comment("Stale?", author="stale[bot]")
        assert runner.event("issue_comment").status == 0
        assert github.requests == []


def garbage(path):
    path.write_bytes(b"not a database" * 1000)


def truncated(path):
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])


def overwritten_inside(path):
    data = path.read_bytes()
    path.write_bytes(data[:8192] + b"\xff" * 8192 + data[16384:])


def too_new(path):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("UPDATE tftriage_version SET version_num = '9999'")


@pytest.mark.parametrize("spoil", [garbage, truncated, overwritten_inside, too_new])
def test_a_spoilt_cache_still_answers_and_is_replaced(repo, runner, spoil):
    runner.schedule()
    spoil(runner.cache)
    issue = repo.open_issue("Crash", KNOWN_CRASH)
    result = runner.event()
    assert (result.status, len(issue.bot_comments)) == (0, 1)
    assert "set aside" in result.summary
    runner.schedule()
    assert "set aside" not in runner.event().summary


class TestUpkeep:
    def test_the_first_imports_the_history_and_answers_none(self, github, repo, runner, original):
        repo.open_issue("It dies", crash("Gateway"))
        github.clock.advance(hours=1)
        result = runner.dispatch()
        assert (result.status, result.outputs["save-index"], github.writes) == (0, "true", [])
        assert "stored: 2." in result.summary

    def test_it_answers_what_no_run_did_once_that_has_settled(self, github, repo, runner, original):
        runner.schedule()
        github.clock.advance(hours=6)
        twin = repo.open_issue("It dies", crash("Gateway"))
        runner.schedule()
        assert twin.bot_comments == []
        github.clock.advance(hours=6)
        runner.schedule()
        assert cites(twin, original)

    def test_it_leaves_quota_for_replies_and_goes_on_later(self, github, repo, runner, original):
        runner.schedule()
        github.clock.advance(hours=6)
        twins = [repo.open_issue("It dies", crash("Gateway")) for _ in range(4)]
        github.clock.advance(hours=6)
        github.limits.hourly["actions"] = run.REQUESTS_FOR_REPLIES + 30
        github.limits.enforce()
        result = runner.schedule()
        assert (result.status, "kept for replies" in result.summary) == (0, True)
        assert twins[-1].bot_comments == []
        assert runner.dispatch(str(twins[-2].number)).outputs["verdict"] == "duplicate"

        github.clock.advance(hours=6)
        github.limits.hourly["actions"] = 1000
        runner.schedule()
        assert [len(twin.bot_comments) for twin in twins] == [1] * 4
        assert github.limits.violations == 0

    def test_a_long_import_takes_several_runs(self, github, repo, runner, original, monkeypatch):
        monkeypatch.setattr(work, "SYNC_REQUESTS", 3)
        monkeypatch.setattr(freshness, "NEWEST_PAGES", 1)
        bury(github, repo, 210)
        github.limits.hourly["actions"] = run.REQUESTS_FOR_REPLIES + 6
        assert "unfinished" in runner.schedule().summary
        twin = repo.open_issue("It dies", crash("Gateway"))
        assert "not complete" in runner.event().summary

        github.clock.advance(hours=6)
        github.limits.hourly["actions"] = 1000
        assert "stored: 212." in runner.schedule().summary
        assert "not complete" not in runner.dispatch(str(twin.number)).summary
        assert cites(twin, original)

    def test_it_locks_where_that_is_configured(self, github, repo, runner, original):
        repo.write_file(".github/tftriage.yml", "lock: {enabled: true}")
        original.close()
        github.clock.advance(days=31)
        assert runner.schedule().status == 0
        assert original.locked

    def test_the_cache_keeps_nothing_private(self, github, repo, runner):
        other = github.create_repository("acme/other")
        other.open_issue("Hush-hush", "Hush-hush")
        repo.write_file(".github/tftriage.yml", "also_search: [acme/other]")
        runner.settings = github.token_settings()  # It can read private repositories.
        runner.schedule()
        assert b"Hush-hush" in runner.cache.read_bytes()
        other.set_private()
        runner.schedule()
        assert b"Hush-hush" not in runner.cache.read_bytes()
        assert runner.settings["GITHUB_TOKEN"].encode() not in runner.cache.read_bytes()


def test_a_release_is_announced_once(repo, runner, original):
    repo.write_file(".github/tftriage.yml", "announce_releases: {enabled: true}")
    original.set_milestone("v1.3.0", closed=True)
    original.close()
    repo.publish_release("v1.3.0")
    assert [runner.event("release").status for _ in range(2)] == [0, 0]
    [notice] = original.bot_comments
    assert "1.3.0" in notice.body


class TestFaults:
    @pytest.fixture
    def twin(self, repo, original):
        return repo.open_issue("It dies", crash("Gateway"))

    @pytest.mark.parametrize(
        "fault",
        [
            lambda faults: faults.fail(times=4),
            lambda faults: faults.lose_answer("POST", "/comments$"),
            lambda faults: faults.lose_answer("POST", "/reactions$"),
            lambda faults: faults.rate_limit("POST", "/comments$", seconds=90),
        ],
    )
    def test_a_passing_fault_ends_in_one_reply(self, github, runner, original, twin, fault):
        fault(github.faults)
        assert runner.event().status == 0
        assert cites(twin, original)
        assert twin.bot_reactions == {"eyes"}

    @pytest.mark.parametrize(
        ("fault", "reason"),
        [
            (lambda faults: faults.fail(times=None), "answered 500"),
            (lambda faults: faults.rate_limit(seconds=3000, primary=True), "rate limit"),
        ],
    )
    def test_a_lasting_one_fails_soon_with_its_reason(self, github, runner, twin, fault, reason):
        fault(github.faults)
        began = github.clock.now()
        result = runner.event()
        assert (result.status, reason in result.summary) == (1, True)
        assert github.clock.now() - began <= run.LONGEST_WAIT

    def test_a_missing_permission_is_named(self, github, repo, runner, twin):
        runner.settings = github.actions_settings(repo, issues="read")
        result = runner.event()
        assert (result.status, "issues=write" in result.summary) == (1, True)

    def test_a_broken_config_is_named(self, repo, runner, twin):
        repo.write_file(".github/tftriage.yml", "dry_rum: true")
        result = runner.event()
        assert (result.status, "dry_run" in result.summary, twin.bot_comments) == (2, True, [])

    @pytest.mark.parametrize(
        ("change", "reason"),
        [
            ({"GITHUB_TOKEN": ""}, "GITHUB_TOKEN is not set"),
            ({"GITHUB_EVENT_NAME": ""}, "GITHUB_EVENT_NAME is not set"),
            ({"GITHUB_EVENT_NAME": "push"}, "does not run on 'push'"),
            ({"GITHUB_EVENT_PATH": "missing.json"}, "cannot read the event missing.json"),
            ({"GITHUB_EVENT_PATH": __file__}, "is not JSON"),
        ],
    )
    def test_a_wrong_environment_is_named(self, runner, twin, change, reason):
        result = runner.run(runner.environment("issues") | change)
        assert (result.status, reason in result.summary) == (2, True)

    @pytest.mark.parametrize("text", ["abc", "0", "#1", "1\nverdict=duplicate", "9" * 30])
    def test_a_manual_run_takes_only_a_number(self, github, runner, text):
        result = runner.dispatch(text)
        assert (result.status, result.outputs["verdict"], github.requests) == (2, "", [])
