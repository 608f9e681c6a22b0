import pytest
from playwright.sync_api import expect

from tests.browser.test_pages import PHONE, WORST_CONTRAST, overflow
from tests.crashes import crash
from tests.histories import HOSTILE


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_number_leads_to_its_issues_by_keyboard_on_a_phone(server, bot, visit, scheme):
    repo = server.github.create_repository(f"{scheme}/terraform-provider-demo")
    first = repo.open_issue("Crash", crash("Gateway"))
    bot.run()
    server.github.clock.advance(hours=1)
    twin = repo.open_issue(HOSTILE, crash("Gateway"))
    bot.run()
    assert twin.bot_comments
    twin.close(duplicate_of=first)
    bot.run()

    page = visit(f"/board/{repo.name}", viewport=PHONE, color_scheme=scheme)
    expect(page.locator("#tally .counted:visible")).to_have_count(0)
    page.get_by_role("link", name="1: Replies").focus()
    page.keyboard.press("Enter")
    listed = page.locator("#tally .counted:visible")
    expect(listed).to_contain_text(HOSTILE[:20])
    page.keyboard.press("Tab")
    expect(listed.get_by_role("link", name="#2")).to_be_focused()
    assert overflow(page) <= 0
    assert page.evaluate(WORST_CONTRAST) >= 4.5
