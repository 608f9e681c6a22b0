"""What the decision log keeps of a look that stopped, and what follows one made too early."""

import pytest

from bot.errors import TransientError
from bot.pipeline.sync.unread import UNREAD
from bot.values.jobs import Job
from tests.crashes import PROVIDER, crash
from tests.fake_github.acts import MAINTAINER


def test_an_outage_does_not_use_up_the_look_that_a_maintainer_asked_for(github, inline_bot):
    repo = github.create_repository(PROVIDER)
    _, issue = (repo.open_issue("Crash", crash("Widget")) for _ in range(2))
    inline_bot.run()
    issue.bot_comments[0].delete()
    issue.comment("/triage", author=MAINTAINER)
    github.faults.fail("POST", r"/issues/2/comments", status=503)
    with pytest.raises(TransientError):
        inline_bot.run()
    [stopped] = inline_bot.records(repo).decisions.latest(1)
    assert (stopped.to_retry, stopped.reply.state) == (True, "unsent")
    assert stopped.undone[0] == "post a comment"
    inline_bot.run()
    assert len(issue.bot_comments) == 1


def test_a_repository_newly_searched_is_waited_for_too(github, inline_bot):
    other = github.create_repository("acme/other", installed=False)
    with github.quietly():
        other.open_issue("Earlier", crash("Widget"), at=github.clock.now().replace(year=2020))
    repo = github.create_repository(PROVIDER)
    repo.open_issue("A first event, which the first sync follows")
    inline_bot.run()
    repo.write_file(".github/tftriage.yml", "also_search: [acme/other]")
    inline_bot.miss_webhooks()
    issue = repo.open_issue("Again", crash("Widget"))
    inline_bot.run()
    assert UNREAD in inline_bot.records(repo).decisions.latest(1)[0].notes
    inline_bot.run(Job("sync", repo.name))
    assert "acme/other#1" in issue.bot_comments[0].body
