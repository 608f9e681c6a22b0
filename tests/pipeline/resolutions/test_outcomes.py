"""What a twin is told when its original has an open pull request, or was dismissed."""

import pytest

from bot.pipeline.triage.issue import triage_issue
from tests.crashes import PROVIDER, crash


@pytest.fixture
def bug(github, inline_bot):
    return github.create_repository(PROVIDER).open_issue("It crashed", crash("Gateway"))


@pytest.fixture
def reply(bug, syncing):
    def reply():
        syncing.once(bug.repo)
        twin = bug.repo.open_issue("Plan dies", crash("Gateway"))
        with syncing.open(bug.repo) as workspace:
            triage_issue(workspace, twin.number)
        return twin.bot_comments[0].body

    return reply


def test_a_maintainers_pull_request_is_under_way_and_a_strangers_only_proposed(bug, reply):
    def pull(author):
        return bug.repo.open_pull_request("Guard", f"Fixes #{bug.number}", author=author)

    own, strangers = pull("maintainer"), pull("stranger")
    assert f"A fix is under way in [#{own.number}](" in reply()
    bug.github.clock.advance(seconds=5)
    own.close()
    assert f"A fix is proposed in [#{strangers.number}](" in reply()
    bug.github.clock.advance(seconds=5)
    strangers.close()
    assert "No fix is known yet." in reply()


def test_a_dismissed_original_links_the_maintainers_answer(bug, reply):
    answer = bug.comment("This works as designed: a gateway needs a name.", author="maintainer")
    bug.comment("That is a pity.", author="stranger")
    bug.close("not_planned")
    said = reply()
    assert "It was closed as not a bug. See [a maintainer's answer](" in said
    assert f"#issuecomment-{answer.id})" in said
