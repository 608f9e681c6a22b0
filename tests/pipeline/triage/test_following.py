"""A reply gains what its bug gains, and loses what is deleted, private or overruled."""

import pytest

from bot.pipeline.pacing import LEADS_PER_ISSUE
from bot.pipeline.triage import issue as looking
from bot.pipeline.triage.crash_sites import with_source
from bot.pipeline.triage.threads import read_thread
from bot.values.issues import IssueRef
from bot.values.jobs import Job
from tests.crashes import PROVIDER, crash

CONFIG = ".github/tftriage.yml"
WORKAROUND = "/workaround Set `hush_hush = true`."


@pytest.fixture
def report(github, repo, inline_bot):
    def report(function="Gateway"):
        github.clock.advance(hours=1)
        issue = repo.open_issue("It dies", crash(function))
        inline_bot.run()
        return issue

    return report


@pytest.fixture
def catch_up(github, inline_bot):
    def catch_up(**later):
        inline_bot.miss_webhooks()
        github.clock.advance(**later or {"minutes": 30})
        inline_bot.run(Job("survey"))

    return catch_up


def told(issue):
    return "".join(each.body for each in issue.bot_comments)


def test_replies_gain_the_workaround_at_once_and_a_changelogs_release_later(
    github, repo, inline_bot, report, catch_up
):
    first, twins = repo.issues[1], [report(), report()]
    first.comment("As a workaround, set `name` explicitly on the gateway.", author="maintainer")
    first.close()
    inline_bot.run()
    assert all("set `name`" in told(twin) for twin in twins)
    repo.write_file("CHANGELOG.md", "## 1.3.0 (May 1, 2024)\n* Fix a crash (#1)\n")
    catch_up(days=1)
    assert all("upgrade to 1.3.0" in told(twin) for twin in twins)
    github.requests.clear()
    first.comment("Me too", author="passer-by")
    inline_bot.run()
    assert not any("/issues/2" in request.path for request in github.requests)


def test_whoever_opened_the_original_cannot_have_its_replies_edited_without_end(
    github, repo, inline_bot, report, catch_up
):
    first, twin = repo.issues[1], report()
    github.requests.clear()
    for turn in range(7):
        first.reopen(by="reporter") if turn % 2 else first.close(by="reporter")
        inline_bot.run()
    assert len(github.writes) == LEADS_PER_ISSUE
    catch_up()
    assert "(closed)" in told(twin)


def test_events_that_bring_no_news_use_up_no_turn(repo, inline_bot, report):
    first, twin = repo.issues[1], report()
    first.close()
    inline_bot.miss_webhooks()
    inline_bot.run(*[Job("triage", repo.name, number=1)] * LEADS_PER_ISSUE)
    first.comment(WORKAROUND, author="maintainer")
    inline_bot.run()
    assert "hush_hush" in told(twin)


@pytest.mark.parametrize("kind", ["triage", "follow"])
def test_news_that_a_sync_stores_during_a_look_is_not_missed(
    repo, inline_bot, report, monkeypatch, kind
):
    first = repo.issues[1]
    first.comment("/workaround Wait.", author="maintainer")
    twin = report()

    def after_the_search(*found):
        monkeypatch.setattr(looking, "with_source", with_source)
        first.comment(WORKAROUND, author="maintainer")
        read_thread(found[0].workspace, IssueRef(repo.name, first.number))
        return with_source(*found)

    monkeypatch.setattr(looking, "with_source", after_the_search)
    inline_bot.run(Job(kind, repo.name, number=twin.number))
    assert "hush_hush" in told(twin)


@pytest.mark.parametrize("original", ["the suggested one", "another"])
def test_a_maintainers_original_overrules_the_suggestion(repo, inline_bot, report, original):
    other, twin = repo.open_issue("It stops", "No log."), report()
    twin.close(duplicate_of=other if original == "another" else repo.issues[1])
    inline_bot.run()
    agreed = original != "another"
    assert ("/issues/1)" in told(twin), "possible-duplicate" in twin.labels) == (agreed, agreed)


def test_a_twin_that_was_deleted_unheard_is_quoted_no_more(github, repo, inline_bot, report):
    teacher = report()
    teacher.comment(WORKAROUND, author="maintainer")
    earlier = report()
    assert "hush_hush" in told(earlier)
    with github.quietly():
        teacher.delete()
    for issue in (report(), earlier):
        assert ("/issues/1)" in told(issue), "hush_hush" in told(issue)) == (True, False)


@pytest.mark.parametrize("way", ["a twin", "a chain", "an entry"])
def test_a_repository_that_went_private_unheard_is_quoted_no_more(
    github, repo, report, catch_up, way
):
    other = github.create_repository("acme/other")
    repo.write_file(CONFIG, "also_search: [acme/other]")
    function = "Gateway" if way == "a twin" else "Router"
    if way == "an entry":
        entry = f"title: It dies\nissue: {PROVIDER}#1\ncomponent: demo\nworkaround: Set hush_hush."
        match = "match: {panic: nil pointer dereference, frames: [widget.expandRouter]}"
        other.write_file(".github/known-issues/router.yaml", f"{entry}\n{match}")
    else:
        copy = other.open_issue("It dies", crash(function))
        copy.comment(WORKAROUND, author="maintainer")
        if way == "a chain":
            copy.comment(f"/duplicate {PROVIDER}#1", author="maintainer")
            copy.close(duplicate_of=repo.issues[1])
    catch_up()
    earlier = report(function)
    assert "hush_hush" in told(earlier)
    with github.quietly():
        other.set_private()
    assert "hush_hush" not in told(report(function)) + told(earlier)


def test_a_full_sync_takes_a_deleted_issue_even_out_of_replies_that_are_left_alone(
    github, repo, report, catch_up
):
    first = repo.issues[1]
    first.comment(WORKAROUND, author="maintainer")
    edited, locked, rewritten = report(), report(), report()
    edited.bot_comments[0].edit(f"{told(edited)}\n\nSee the docs.", by="maintainer")
    locked.close()
    locked.lock()
    marker = told(rewritten).splitlines()[0]
    rewritten.bot_comments[0].edit(f"{marker}\nMy own words.", by="maintainer")
    catch_up()
    first.delete()
    catch_up(days=2)
    assert "hush_hush" not in told(edited) + told(locked)
    assert "My own words." in told(rewritten)


@pytest.mark.parametrize("links", [{}, {2: 1, 3: 2}, {1: 2}, {1: 2, 2: 3}])
def test_each_earlier_report_is_counted_once(repo, inline_bot, report, links):
    report(), report()
    for copy, original in links.items():
        repo.issues[copy].close(duplicate_of=repo.issues[original])
    assert "reported again twice" in told(report())


def test_a_confirmed_reply_outlasts_not_duplicate_on_its_twin(repo, inline_bot, report, catch_up):
    apart, confirmed = report(), report()
    confirmed.comment("/duplicate #1", author="maintainer")
    inline_bot.run()
    apart.comment("/not-duplicate", author="maintainer")
    inline_bot.run()
    confirmed.comment("/triage", author="maintainer")
    inline_bot.run()
    catch_up(days=1)
    assert "&duplicate=acme%2Fterraform-provider-demo%231" in told(confirmed)


def test_a_reply_confirms_only_the_twins_that_it_learns_from(github, repo, report):
    twins = [report() for _ in range(4)]
    twins[1].comment(WORKAROUND, author="maintainer")
    report()
    github.requests.clear()
    assert "hush_hush" in told(report())
    asked = {request.path.rpartition("/issues/")[2] for request in github.requests}
    assert [str(twin.number) in asked for twin in twins] == [False, True, False, False]
