from playwright.sync_api import expect

from tests.crashes import crash
from tests.pipeline.syncing import Syncing

REPO = "acme/terraform-provider-sorted"
ENTRY = (
    f"title: W\nissue: {REPO}#1\ncomponent: demo\nfixed_in: 1.3.0\n"
    "match: {frames: [widget.expandWidget, widget.resourceWidgetCreate]}"
)


def test_an_early_regression_is_named_and_the_order_can_be_changed(visit, server, bot):
    repo = server.github.create_repository(REPO)
    repo.write_file(".github/known-issues/widget.yaml", ENTRY)
    for number in range(1, 21):
        repo.open_issue(f"Crash {number}", crash("Widget", "1.3.1" if number == 3 else "1.2.3"))
    bot.miss_webhooks()
    Syncing(bot).in_slices(repo)

    page = visit(f"/board/{REPO}")
    expect(page.locator(".suspects")).to_have_text("On a version with the fix: #3 (1.3.1, open)")
    page.locator(".bug summary").click()
    expect(page.locator(".issues li:has(.regression)")).to_contain_text("#3 Crash 3")
    page.get_by_role("link", name="By all reports").press("Enter")
    expect(page.get_by_role("heading", name="Most reported")).to_be_visible()
