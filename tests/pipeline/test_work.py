"""Events that come late, never, or about the repository itself."""

import pytest

from bot.errors import BadInputError
from bot.github import Connector
from bot.pipeline import indexing
from bot.pipeline.installations import LOST_KEPT
from bot.pipeline.sync.rounds import sync
from bot.pipeline.workspace import open_workspace
from bot.values.jobs import Job
from tests.crashes import PROVIDER, crash

SURVEY = Job("survey")


def replies_to_twin(repo, bot):
    twin = repo.open_issue("It dies", crash("Gateway"))
    bot.run()
    return "".join(comment.body for comment in twin.bot_comments)


def test_installing_imports_the_history_and_answers_none_of_it(github, inline_bot):
    repo = github.create_repository(PROVIDER, installed=False)
    with github.quietly():
        old = [repo.open_issue("Crash", crash("Gateway")) for _ in range(2)]
    github.install(repo)
    inline_bot.run(SURVEY)
    inline_bot.run(SURVEY)
    assert [(issue.labels, issue.comments) for issue in old] == [(set(), [])] * 2
    assert "/issues/1)" in replies_to_twin(repo, inline_bot)


def test_what_happened_while_the_bot_was_down_is_handled_once(github, repo, inline_bot):
    repo.create_label("needs-info")
    twin = repo.open_issue("It dies", crash("Gateway"))
    repo.issues[1].comment("/label needs-info", author="maintainer")
    inline_bot.miss_webhooks()
    inline_bot.run(SURVEY)
    assert len(twin.bot_comments) == 1
    assert "needs-info" in repo.issues[1].labels

    looks = inline_bot.records(repo).decisions.latest(100)
    inline_bot.run(SURVEY)
    assert inline_bot.records(repo).decisions.latest(100) == looks


def test_a_twin_whose_event_came_first_is_looked_at_again(github, repo, inline_bot):
    first, twin = (repo.open_issue("Crash", crash("Router")) for _ in range(2))
    github.webhooks.deliveries.reverse()
    inline_bot.run()
    assert first.bot_comments == []
    assert f"/issues/{first.number})" in twin.bot_comments[0].body


def test_pull_requests_are_left_alone(repo, inline_bot):
    pull = repo.open_pull_request("Fix the crash", crash("Gateway"))
    pull.comment("/triage", author="maintainer")
    inline_bot.run(SURVEY, Job("triage", PROVIDER, number=pull.number))
    assert (pull.labels, pull.bot_comments) == (set(), [])


@pytest.mark.parametrize("how", ["deleted", "transferred"])
def test_an_issue_that_is_gone_is_never_cited(github, repo, inline_bot, how):
    if how == "deleted":
        repo.issues[1].delete()
    else:
        repo.issues[1].transfer(github.create_repository("acme/elsewhere"))
    assert replies_to_twin(repo, inline_bot) == ""


def test_a_renamed_repository_keeps_its_history(repo, inline_bot):
    repo.rename("terraform-provider-demo2")
    assert "terraform-provider-demo2/issues/1)" in replies_to_twin(repo, inline_bot)


@pytest.mark.parametrize("heard", [True, False])
@pytest.mark.parametrize("how", ["uninstalled", "removed", "deleted"])
def test_a_repository_that_the_bot_loses_is_forgotten(github, repo, inline_bot, how, heard):
    kept = github.create_repository("acme/kept" if how == "removed" else "other/kept")
    inline_bot.run(SURVEY)
    if how == "deleted":
        repo.delete()
    else:
        github.uninstall(repo)
    if heard:
        inline_bot.run()
    else:
        inline_bot.miss_webhooks()
        inline_bot.run(SURVEY)
        github.clock.advance(seconds=LOST_KEPT.total_seconds())
        inline_bot.run(SURVEY, Job("housekeep"))
    assert [each.name for each in inline_bot.services.store.repositories.all()] == [kept.name]


def test_an_outage_forgets_nothing(github, repo, inline_bot):
    github.faults.fail("GET", "/installation/repositories")
    inline_bot.run(SURVEY)
    assert inline_bot.records(repo).issues.count() == 1


def test_a_suspension_forgets_nothing(github, repo, inline_bot):
    repo.installation.suspended = True
    inline_bot.run(SURVEY, Job("housekeep"))
    repo.installation.suspended = False
    github.clock.advance(days=8)
    inline_bot.run(SURVEY, Job("housekeep"))
    assert inline_bot.records(repo).decisions.latest(1)


def test_a_late_event_does_not_forget_what_is_installed_again(github, repo, inline_bot):
    github.create_repository("acme/kept")
    github.uninstall(repo)
    github.install(repo)
    github.webhooks.deliveries.reverse()
    inline_bot.run()
    assert inline_bot.records(repo).decisions.latest(1)


def test_a_job_follows_its_repository_and_not_the_name(github, repo, inline_bot):
    twin = repo.open_issue("It dies", crash("Gateway"))
    repo.rename("terraform-provider-old")
    successor = github.create_repository(PROVIDER)
    with github.quietly():
        strangers = [successor.open_issue("Crash", crash("Gateway")) for _ in range(2)]
    github.webhooks.deliveries.reverse()
    inline_bot.run()
    assert "terraform-provider-old/issues/1)" in twin.bot_comments[0].body
    assert [issue.labels for issue in strangers] == [set(), set()]


def test_a_repository_whose_name_is_taken_keeps_its_records(github, repo, inline_bot):
    with github.quietly():
        repo.rename("terraform-provider-old")
    github.create_repository(PROVIDER).open_issue("Hello", "World")
    inline_bot.run()
    inline_bot.run(SURVEY)
    assert inline_bot.records(repo).decisions.latest(1)


class TestWithAToken:
    @pytest.fixture
    def inline_bot(self, github, start_bot):
        github.webhooks.send_to(None, as_app=False)
        return start_bot(github.token_settings())

    def test_a_spell_of_404s_loses_neither_data_nor_an_issue(self, github, repo, inline_bot):
        lapse = github.faults.lack("/repos/")
        twin = repo.open_issue("It dies", crash("Gateway"))
        inline_bot.run(SURVEY, Job("housekeep"))
        assert inline_bot.records(repo).repository.private
        lapse.release()
        inline_bot.run(SURVEY)
        assert len(twin.bot_comments) == 1
        assert not inline_bot.records(repo).repository.private

    def test_a_job_that_waits_does_not_bring_back_a_forgotten_repository(self, repo, inline_bot):
        inline_bot.services.store.repositories.forget(inline_bot.records(repo))
        inline_bot.run(*(Job(kind, PROVIDER, repo.id) for kind in ("sync", "catch_up", "sweep")))
        assert inline_bot.records(repo) is None

    def test_a_repository_that_is_only_synced_is_never_written_to(self, github, inline_bot):
        services, theirs = inline_bot.services, github.create_repository(PROVIDER)
        with open_workspace(services, Connector(services.settings.credentials), PROVIDER) as opened:
            sync(opened)
        theirs.open_issue("Crash", crash("Gateway"))
        inline_bot.miss_webhooks()
        inline_bot.run(SURVEY, Job("housekeep"))
        assert github.writes == []


class TestAnIdleRepository:
    @pytest.fixture
    def survey(self, github, repo, inline_bot):
        def survey(**later):
            """Returns the requests that it made in the repository."""
            github.clock.advance(**later)
            before = len(github.requests)
            inline_bot.run(SURVEY)
            return [each.path for each in github.requests[before:] if "/repos/" in each.path]

        # A repository's day begins on a half hour. From a quarter past, no survey drifts over one.
        survey(minutes=75 - github.clock.now().minute)
        survey(minutes=30)
        return survey

    def test_it_costs_one_request_and_a_whole_catch_up_once_a_day(self, survey):
        *idle, whole = sorted((survey(minutes=30) for _ in range(48)), key=len)
        assert list(map(len, idle)) == [1] * 47
        # The notes are read once more after the fixture's push, for a release still being built.
        notes = sum(path.endswith("/releases") for path in whole)
        assert notes == 1
        assert 1 < len(whole) - notes <= 7

    def test_a_missed_issue_wakes_it(self, github, repo, inline_bot, survey):
        twin = repo.open_issue("It dies", crash("Gateway"))
        inline_bot.miss_webhooks()
        survey(minutes=30)
        assert len(twin.bot_comments) == 1

    @pytest.mark.parametrize("syncs", ["true", "false"])
    def test_an_upgrade_has_it_read_again(self, repo, inline_bot, survey, monkeypatch, syncs):
        repo.write_file(".github/tftriage.yml", f"history: {{sync: {syncs}}}")
        monkeypatch.setattr(indexing, "ENCODING_VERSION", indexing.ENCODING_VERSION + 1)
        survey(seconds=1)
        assert indexing.is_indexed(inline_bot.services, inline_bot.records(repo))


def test_the_daily_sweep_locks_only_where_it_is_configured(github, repo, inline_bot):
    repo.issues[1].close()
    github.clock.advance(days=31)
    inline_bot.run(Job("housekeep"))
    assert not repo.issues[1].locked
    repo.write_file(".github/tftriage.yml", "lock: {enabled: true}")
    inline_bot.run(Job("housekeep"))
    assert repo.issues[1].locked


class TestPrivacy:
    ENTRY = """
title: Hush-hush gateways crash
issue: elsewhere/tracker#5
component: demo
match: {panic: nil pointer dereference, frames: [widget.expandGateway]}
workaround: Hush-hush advice.
"""

    @pytest.fixture
    def module(self, github):
        module = github.create_repository("acme/module")
        module.write_file(".github/tftriage.yml", f"also_search: [{PROVIDER}]")
        return module

    @pytest.fixture
    def source(self, github, inline_bot):
        source = github.create_repository(PROVIDER)
        source.write_file(".github/known-issues/gateway.yaml", self.ENTRY)
        source.open_issue("Hush-hush crash", crash("Gateway"))
        inline_bot.run()
        return source

    def test_a_public_repository_lends_its_issues_and_entries(self, source, module, inline_bot):
        said = replies_to_twin(module, inline_bot)
        assert "Hush-hush crash" in said
        assert "Hush-hush advice" in said

    def test_it_lends_nothing_unasked(self, github, source, inline_bot):
        assert "Hush" not in replies_to_twin(github.create_repository("acme/other"), inline_bot)

    @pytest.mark.parametrize("heard", [True, False])
    def test_a_private_one_lends_nothing(self, source, module, inline_bot, heard):
        source.set_private()
        if not heard:
            inline_bot.miss_webhooks()
        said = replies_to_twin(module, inline_bot)
        assert "Hush" not in said
        assert PROVIDER not in said
        assert "Hush-hush advice" in replies_to_twin(source, inline_bot)


@pytest.mark.parametrize("path", [".github/tftriage.yml", ".github/labeler.yml"])
def test_what_is_opened_while_a_file_is_broken_is_answered_once_it_is_mended(
    github, repo, inline_bot, path
):
    files = {
        ".github/tftriage.yml": "issue_labeler: .github/labeler.yml",
        ".github/labeler.yml": "bug: [dies]",
    }
    repo.write_files(files | {path: "["})
    github.clock.advance(minutes=1)
    twin = repo.open_issue("It dies", crash("Gateway"))
    inline_bot.miss_webhooks()
    github.clock.advance(minutes=30)
    with pytest.raises(BadInputError, match=path):
        inline_bot.run(SURVEY)
    inline_bot.queued.clear()

    repo.write_files(files)
    github.clock.advance(minutes=30)
    inline_bot.run(SURVEY)
    assert len(twin.bot_comments) == 1
