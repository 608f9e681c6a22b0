import json

from click.testing import CliRunner

from bot.cli import main
from tests.browser.test_pages import PHONE, WORST_CONTRAST, overflow, tab_to, unfolded
from tests.browser.visitor import Visitor
from tests.cli.test_preview import issue, said
from tests.crashes import PROVIDER, crash
from tests.histories import HOSTILE


def test_the_preview_on_a_phone_in_the_dark_and_by_keyboard(browser, tmp_path):
    source, out = tmp_path / "history.json", tmp_path / "preview.html"
    texts = {"title": HOSTILE, "body": f"{HOSTILE}\n\n{crash('Gateway')}"}
    threads = (f"/workaround {HOSTILE}", "/duplicate #1", "/not-duplicate", HOSTILE)
    issues = [issue(n, said(text, n), **texts) for n, text in enumerate(threads, 1)]
    source.write_text(json.dumps(issues))
    assert CliRunner().invoke(main, ["replay", str(source), "--out", str(out)]).exit_code == 0
    visitor = Visitor(browser, out.as_uri(), viewport=PHONE)
    with visitor.page.context:
        page = visitor.page
        page.goto(out.as_uri())
        tab_to(page, page.get_by_label("All", exact=True))
        page.keyboard.press("ArrowRight")
        assert page.locator("article:visible h3 a").all_text_contents() == ["#2"]
        page.keyboard.press("ArrowLeft")

        text = unfolded(page).text_content("main")
        assert HOSTILE.partition("\u202e")[0] in text
        assert "\u202e" not in text
        assert page.locator("script, img").count() == 0
        links = page.locator("main a").evaluate_all("all => all.map(a => a.pathname)")
        assert all(link.startswith(f"/{PROVIDER}/issues/") for link in links)
        for scheme, width in (("dark", 360), ("light", 1025)):
            page.emulate_media(color_scheme=scheme)
            page.set_viewport_size({"width": width, "height": 740})
            assert page.evaluate(WORST_CONTRAST) >= 4.5
            assert overflow(page) <= 0
            # A comment that is wider than its box would be clipped, and scroll nothing.
            spill = "all => all.map(each => each.scrollWidth - each.clientWidth)"
            assert page.locator("article").evaluate_all(spill) == [0, 0, 0]
    assert visitor.complaints == []
