"""Whoever opens an issue, or comments on one, chooses neither others' advice nor the bot's pace."""

from contextlib import suppress
from dataclasses import replace

import pytest

from bot.pipeline.pacing import WRITES_PER_ISSUE, IssueBudgetSpentError
from bot.values.jobs import Job
from tests.crashes import PROVIDER, crash, trace


@pytest.fixture
def repo(github, inline_bot):
    return github.create_repository(PROVIDER)


@pytest.fixture
def answer(github, repo, inline_bot):
    """What a new report of that crash is told."""

    def answer(function):
        inline_bot.run(Job("catch_up", repo.name, repo.id, repo.installation.id))
        issue = repo.open_issue("It dies", crash(function))
        inline_bot.run()
        return "".join(each.body for each in issue.bot_comments)

    return answer


def advised(github, repo, body, *, comment=None, watched_by=None):
    """An issue that a maintainer answered, a day ago."""
    issue = repo.open_issue("Import hangs", body)
    if comment:
        issue.comment(comment)
    if watched_by:
        watched_by.run()
    github.clock.advance(hours=1)
    issue.comment("/workaround Run `terraform state rm` on it.", author="maintainer")
    github.clock.advance(days=1)
    return issue


def unheard(github, bot):
    bot.miss_webhooks()
    github.clock.advance(hours=1)


@pytest.mark.parametrize("known_by", ["the bot", "GitHub", "neither"])
def test_a_rewritten_report_keeps_its_advice_for_its_own_bug(
    github, repo, inline_bot, answer, known_by
):
    if known_by != "GitHub":
        github.faults.lack("/graphql")
    watcher = inline_bot if known_by == "the bot" else None
    old = advised(github, repo, crash("Router"), watched_by=watcher)
    old.close()
    github.clock.advance(hours=1)
    old.edit(title="Visit evil.example", body=crash("Gateway"))
    unheard(github, inline_bot)
    assert answer("Gateway") == ""
    told = answer("Router")
    assert ("state rm" in told, "Import hangs" in told) == (known_by != "neither",) * 2
    assert "evil" not in told


def test_deleting_the_earlier_text_from_the_history_does_not_help(github, repo, inline_bot, answer):
    old = advised(github, repo, "It hangs.")
    old.edit(body=crash("Gateway"))
    old.bodies[0].deleted = True
    unheard(github, inline_bot)
    assert answer("Gateway") == ""


@pytest.mark.parametrize("how", ["the reporter's", "a passer-by's", "an edited one", "a link"])
def test_a_trace_in_a_later_comment_borrows_no_advice(github, repo, inline_bot, answer, how):
    old = advised(github, repo, "It hangs.", comment="Still.")
    inline_bot.run()
    if how == "an edited one":
        old.comments[0].edit(trace("Gateway"))
    else:
        text = github.attach("crash.log", trace("Gateway")) if how == "a link" else trace("Gateway")
        old.comment(text, author="passer-by" if how == "a passer-by's" else "reporter")
    assert "state rm" not in answer("Gateway")


@pytest.mark.parametrize("rewritten", [False, True])
def test_a_gist_counts_if_it_is_as_the_maintainer_saw_it(github, repo, answer, rewritten):
    gist = github.create_gist({"crash.log": trace("Gateway")})
    old = advised(github, repo, f"It hangs: {gist.url}")
    old.comment(f"Another log: {github.attach('more.log', 'Nothing to see')}")
    if rewritten:
        github.gists[gist.id] = replace(gist, updated_at=github.clock.stamp())
    assert ("state rm" in answer("Gateway")) != rewritten


def test_a_maintainer_who_says_it_again_means_the_report_as_it_is_now(github, repo, answer):
    old = advised(github, repo, "It hangs.")
    old.edit(body=crash("Gateway"))
    assert answer("Gateway") == ""
    old.comment("/workaround Run `terraform state rm` on it.", author="maintainer")
    assert "state rm" in answer("Gateway")


@pytest.mark.parametrize("has_graphql", [False, True])
def test_an_edit_that_only_takes_words_out_keeps_the_advice_and_no_old_text(
    github, repo, inline_bot, answer, has_graphql
):
    if not has_graphql:
        github.faults.lack("/graphql")
    body = f"At Initech it hangs.\n\n{crash('Gateway')}"
    old = advised(github, repo, body, watched_by=inline_bot)
    old.edit(body=f"At [removed] it hangs.\n\n{crash('Gateway')}")
    inline_bot.run()
    old.comment("Thanks!")
    assert "state rm" in answer("Gateway")
    assert inline_bot.records(repo).earlier_reports.get(old.number) is None


def test_edits_spend_only_the_issues_share_and_the_last_one_counts(github, repo, inline_bot):
    first, twin = (repo.open_issue("It dies", crash("Gateway")) for _ in range(2))
    inline_bot.run()
    for turn in range(11):
        twin.edit(body=crash("Gateway") if turn % 2 else "hello")
        with suppress(IssueBudgetSpentError):
            inline_bot.run()
    assert len(github.writes) <= WRITES_PER_ISSUE + len(first.labels)
    twin.edit(body=crash("Gateway"))
    github.clock.advance(hours=1)
    inline_bot.run()
    assert len(twin.bot_comments) == 1
