"""The tally follows what maintainers do, and comes back from GitHub when the database is lost."""

import pytest

from bot.insights.board import build_board
from bot.insights.tally import build_tally
from bot.pages.render import Pages
from bot.pipeline import recount
from bot.pipeline.scope import load_scope
from bot.values.issues import GITHUB
from bot.values.jobs import Job
from tests.crashes import PROVIDER, crash
from tests.histories import HOSTILE


@pytest.fixture
def repo(github):
    github.clock.simulate()
    return github.create_repository(PROVIDER)


def tally_of(bot, repo):
    return build_tally(bot.services, load_scope(bot.services, bot.records(repo)))


def columns(bot, repo):
    found = {}
    for month in tally_of(bot, repo).months:
        for column, issues in month.issues.items():
            for number, count in issues.items():
                found.setdefault(column, []).extend([number] * count)
    return {column: sorted(numbers) for column, numbers in found.items()}


def opened(bot, repo, function="Gateway", body=None):
    bot.github.clock.advance(hours=1)
    issue = repo.open_issue(f"{function} dies", body or crash(function))
    bot.run()
    return issue


def catch_up(bot, **later):
    bot.github.clock.advance(**later or {"minutes": 30})
    bot.run(Job("survey"))


def lose_database(bot, repo):
    bot.services.store.repositories.forget(bot.records(repo))
    catch_up(bot)


def test_every_outcome_is_counted_and_rebuilt(repo, inline_bot):
    bot = inline_bot
    first, other = opened(bot, repo), opened(bot, repo, "Router")
    opened(bot, repo, "Early", "It broke before the first reply.").close(duplicate_of=other)
    assert tally_of(bot, repo) is None
    crashes = ("Gateway", "Router", "Router", "Gateway", "Gateway")
    right, wrong, apart, waiting, said = (opened(bot, repo, each) for each in crashes)
    missed, early = opened(bot, repo, "Vague", "Odd."), opened(bot, repo, "Soon", "Strange.")
    right.close(duplicate_of=first)
    wrong.close(duplicate_of=first)
    apart.comment("/not-duplicate", author="maintainer")
    waiting.comment("/not-duplicate", author="stranger")
    said.comment(f"Duplicate of #{right.number}", author="maintainer")
    said.close("not_planned")
    missed.close(duplicate_of=first)
    early.close(duplicate_of=opened(bot, repo, "Later", "In full."))  # It could not have known.
    other.comment(waiting.bot_comments[0].body, author="forger")
    for who, content in (("a", "+1"), ("b", "+1"), ("c", "-1"), ("d", "heart")):
        waiting.bot_comments[0].react(content, by=who)
    catch_up(bot)
    assert not wrong.bot_comments
    expected = {
        "replies": [4, 5, 6, 7, 8],
        "confirmed": [4, 8],
        "overruled": [5, 6],
        "unknown": [7],
        "missed": [5, 9],
        "up": [7, 7],
        "down": [7],
    }
    assert columns(bot, repo) == expected
    lose_database(bot, repo)
    assert columns(bot, repo) == expected

    right.reopen()
    waiting.delete()
    catch_up(bot)
    assert columns(bot, repo)["unknown"] == [4]


@pytest.mark.parametrize("trace", ["comment_deleted", "unlabeled"])
def test_either_event_tells_of_a_withdrawn_reply(repo, inline_bot, trace):
    _, other, _, wrong = (opened(inline_bot, repo, each) for each in ("A", "B", "A", "A"))
    wrong.close(duplicate_of=other)
    inline_bot.run()
    wrong.events[:] = [each for each in wrong.events if each.kind in (trace, "closed")]
    lose_database(inline_bot, repo)
    assert columns(inline_bot, repo)["overruled"] == [wrong.number]


def test_a_reply_that_keeps_only_its_warning_is_still_overruled(repo, inline_bot):
    _, other = opened(inline_bot, repo), opened(inline_bot, repo, "Router")
    wrong = opened(inline_bot, repo, body=f"{crash('Gateway')}\nghp_{'a1B2c3' * 6}")
    inline_bot.github.clock.advance(hours=1)
    wrong.close(duplicate_of=other)
    inline_bot.run()
    assert "issues/1" not in wrong.bot_comments[0].body
    expected = {"replies": [3], "overruled": [3], "missed": [3]}
    assert columns(inline_bot, repo) == expected
    lose_database(inline_bot, repo)
    assert columns(inline_bot, repo) == expected


def test_an_edit_after_the_ruling_earns_no_credit(repo, inline_bot):
    _, other, wrong = (opened(inline_bot, repo, each) for each in ("Gateway", "Router", "Gateway"))
    reply = wrong.bot_comments[0]
    body = reply.body.replace("%231", "%232")
    wrong.lock()
    wrong.close(duplicate_of=other)
    catch_up(inline_bot)
    reply.edit(body, by="maintainer")
    catch_up(inline_bot)
    assert columns(inline_bot, repo)["overruled"] == [3]


def test_thumbs_are_a_day_old_at_most_for_a_bounded_cost(github, repo, inline_bot, monkeypatch):
    monkeypatch.setattr("bot.pipeline.relisting.RELISTED_PER_DAY", 0.01)  # As in a huge one.
    monkeypatch.setattr(recount, "MOST_REQUESTS", 2)
    _, *twins = (opened(inline_bot, repo) for _ in range(4))
    for _ in range(2):
        catch_up(inline_bot)
    for twin in twins:
        twin.bot_comments[0].react("+1")
    reacted = github.clock.now()
    catch_up(inline_bot)
    assert "up" not in columns(inline_bot, repo)
    github.requests.clear()
    catch_up(inline_bot, days=1)
    assert len(columns(inline_bot, repo)["up"]) >= 2
    assert sum(f"/issues/{n}/comments" in each.path for each in github.requests for n in "234") == 2
    catch_up(inline_bot, days=1)
    assert columns(inline_bot, repo)["up"] == [2, 3, 4]
    assert tally_of(inline_bot, repo).thumbs_read > reacted


def test_a_dry_run_counts_nothing(repo, inline_bot):
    repo.write_file(".github/tftriage.yml", "dry_run: true")
    first, twin = opened(inline_bot, repo), opened(inline_bot, repo)
    twin.close(duplicate_of=first)
    catch_up(inline_bot)
    assert tally_of(inline_bot, repo) is None


def test_the_board_links_each_number_to_its_issues_as_text(repo, inline_bot):
    opened(inline_bot, repo)
    repo.open_issue(HOSTILE, crash("Gateway"))
    inline_bot.run()
    board = build_board(inline_bot.services, inline_bot.records(repo))
    page = Pages(GITHUB).board(board, live=False).partition('<section id="tally"')[2]
    assert 'aria-label="1: Replies, ' in page
    assert f'href="{GITHUB}/{PROVIDER}/issues/2"' in page
    assert "&lt;script&gt;" in page
    assert "<script" not in page
