"""What the server does from its memory, a run does from what GitHub shows."""

import pytest

from bot.pipeline import pacing
from tests.crashes import crash


@pytest.fixture
def twin(github, repo, runner):
    """Answered by a run that saved nothing."""
    repo.open_issue("Crash on apply", crash("Gateway"))
    runner.schedule()
    github.clock.advance(hours=1)
    twin = repo.open_issue("It dies", crash("Gateway"))
    runner.event()
    return twin


def test_a_scheduled_run_with_a_lost_cache_brings_an_old_reply_up_to_date(
    github, repo, runner, twin
):
    github.clock.advance(days=30)
    repo.issues[1].comment("/workaround Set `name`.", author="maintainer")
    github.clock.advance(days=4)
    runner.cache.unlink()
    assert runner.schedule().status == 0
    assert "Set `name`." in twin.bot_comments[0].body


@pytest.mark.parametrize("other", ["hello", crash("Gateway", "1.2.4")], ids=["withdrawn", "edited"])
def test_edits_spend_only_the_issues_share(github, runner, twin, other, monkeypatch):
    monkeypatch.setattr(pacing, "WRITES_PER_ISSUE", 4)
    for turn in range(5):
        github.requests.clear()
        twin.edit(body=crash("Gateway") if turn % 2 else other)
        result = runner.event()
        if "writes of this hour" in result.summary:
            break
    assert "writes of this hour" in result.summary
    assert (result.status, [each for each in github.writes if "react" not in each.path]) == (0, [])
