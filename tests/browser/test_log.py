"""The log and the live pages, after the bot itself has worked against the fake GitHub."""

from itertools import count

import pytest
from playwright.sync_api import expect

from tests.browser.test_pages import PHONE, SAMPLE, overflow, unfolded
from tests.crashes import crash

OWNERS = count()
ADVICE = "upgrade to 0.12.6 or later"


@pytest.fixture
def repo(bot):
    """The server has not heard of it yet."""
    repo = bot.github.create_repository(f"org{next(OWNERS)}/terraform-provider-demo")
    bot.miss_webhooks()
    return repo


def open_sample(repo):
    title, _, body = SAMPLE.read_text().partition("\n")
    return repo.open_issue(title, body)


def entries(visit, repo):
    page = visit(f"/log/{repo.name}", viewport=PHONE)
    assert overflow(page) <= 0
    return page.get_by_role("article")


def test_a_refusal_is_shown_with_all_that_came_before_it(bot, repo, visit):
    bot.github.faults.fail("POST", "/labels", status=403, message="Resource not accessible")
    issue = open_sample(repo)
    bot.run_until_it_fails()
    entry = entries(visit, repo)
    for said in ("0.12.3", "#22043", ADVICE, "post a comment", "Stopped", "403", "Not done: label"):
        expect(entry).to_contain_text(said)
    expect(entry).not_to_contain_text("Kept quiet")
    expect(entry.get_by_text("See it on GitHub")).to_have_attribute(
        "href", issue.bot_comments[0].url
    )


def test_an_outage_and_its_retry_both_show_the_comment(bot, repo, visit):
    bot.github.faults.fail("POST", "/labels", status=503, times=4)
    open_sample(repo)
    for _ in range(4):
        bot.run_until_it_fails(keep=True)
    bot.run()
    shown = entries(visit, repo)
    expect(shown.locator(".action")).to_contain_text(["label crash", "post a comment"])
    expect(shown.get_by_text("to be tried again")).to_have_count(2)  # The first try, and the last.
    expect(shown.locator(".reply")).to_contain_text([ADVICE] * 3)


def test_a_first_event_is_answered_after_the_sync_and_me_too_buries_nothing(bot, repo, visit):
    with bot.github.quietly():
        repo.open_issue("Earlier", crash("Widget"), at=bot.github.clock.now().replace(year=2020))
    issue = repo.open_issue("Again", crash("Widget"))
    bot.run()
    issue.comment("me too", author="passer-by")
    bot.run()
    shown = entries(visit, repo)
    expect(shown).to_contain_text(["post a comment", "the history is unread"])
    expect(shown).to_have_count(2)
    unfolded(shown.page)
    for said in ("known problem", "See it on GitHub", "1 later look changed nothing"):
        expect(shown.first.get_by_text(said)).to_be_visible()
    assert len(issue.bot_comments) == 1


def test_a_dry_run_shows_the_comment_and_a_mistake_keeps_the_page(bot, repo, visit):
    repo.write_file(".github/tftriage.yml", "dry_run: true")
    issue = open_sample(repo)
    bot.run()
    entry = entries(visit, repo)
    expect(entry.locator(".reply")).to_contain_text(["that it would write"])
    expect(entry.locator(".reply")).to_contain_text(ADVICE)
    assert (issue.bot_comments, entry.get_by_text("See it on GitHub").count()) == ([], 0)

    page = entry.page
    page.get_by_label("Issue").fill("abc")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("abc")
    expect(page.get_by_label("Issue")).to_have_value("abc")
    expect(entry).to_contain_text(ADVICE)

    repo.write_file(".github/tftriage.yml", "dry_rnu: true")
    issue.comment("me too")
    bot.run_until_it_fails()
    page.get_by_role("link", name="Crash board").click()
    expect(page.locator(".notice").first).to_contain_text("dry_rnu")
    expect(page.locator(".bug")).to_have_count(1)
