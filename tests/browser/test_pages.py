import gzip
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import Error, expect

from bot.web.check import MAX_BYTES
from tests.crashes import PROVIDER
from tests.files.test_tar import tarred
from tests.histories import HOSTILE

SAMPLE = Path(__file__).parents[2] / "examples" / "crash.md"
BOARD, LOG = f"/board/{PROVIDER}", f"/log/{PROVIDER}"
PHONE = {"width": 360, "height": 740}

# The lowest WCAG contrast of any text against what is painted behind it.
WORST_CONTRAST = """() => {
  const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const luminance = (colours) => {
    for (const colour of colours) { canvas.fillStyle = colour; canvas.fillRect(0, 0, 1, 1); }
    const [r, g, b] = [...canvas.getImageData(0, 0, 1, 1).data].map(
      (c) => (c <= 10 ? c / 3294 : (c / 269 + 0.0521) ** 2.4));
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const behind = (node) =>
    node ? [...behind(node.parentElement), getComputedStyle(node).backgroundColor] : [];
  const hasText = (node) => [...node.childNodes].some((n) => n.nodeType === 3 && n.data.trim());
  const texts = [...document.body.querySelectorAll(":not(script, title)")].filter(hasText);
  return Math.min(...texts.map((node) => {
    const style = getComputedStyle(node);
    const ink = node.closest("svg") ? style.fill : style.color;
    const ratio = luminance([ink]) / luminance(behind(node));
    return Math.max(ratio, 1 / ratio);
  }));
}"""


@pytest.fixture(scope="module")
def board_file(server, tmp_path_factory):
    out = tmp_path_factory.mktemp("board") / "board.html"
    command = [sys.executable, "-m", "bot", "board", PROVIDER, "--out", out]
    subprocess.run(command, env=server.environment, check=True, capture_output=True)
    return out.as_uri()


@pytest.fixture(params=["file", "/", BOARD, LOG, "/check", "/nowhere"])
def address(request):
    return request.getfixturevalue("board_file") if request.param == "file" else request.param


def unfolded(page):
    page.locator("details").evaluate_all("all => all.forEach(each => each.open = true)")
    return page


def overflow(page):
    return page.evaluate("document.documentElement.scrollWidth - innerWidth")


def tab_to(page, target):
    """With a visible ring at each stop."""
    for _ in range(20):
        page.keyboard.press("Tab")
        assert page.evaluate("getComputedStyle(document.activeElement).outlineStyle") != "none"
        if target.evaluate("node => node === document.activeElement"):
            return
    pytest.fail("the keyboard does not get there")


def drop(page, *contents):
    files = page.evaluate_handle(
        """contents => {
          const transfer = new DataTransfer();
          contents.forEach(each => transfer.items.add(new File([new Uint8Array(each)], "log")));
          return transfer;
        }""",
        [list(each) for each in contents],
    )
    page.dispatch_event("h1", "drop", {"dataTransfer": files})


def test_no_page_scrolls_sideways(visit, address):
    page = unfolded(visit(address))
    for width in (360, 641, 1025):  # A phone, and the narrowest of each wider layout.
        page.set_viewport_size({"width": width, "height": 740})
        assert overflow(page) <= 0


def test_every_page_is_legible_in_light_and_dark(visit, address):
    page, backgrounds = unfolded(visit(address)), set()
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        backgrounds.add(page.evaluate("getComputedStyle(document.body).backgroundColor"))
        assert page.evaluate(WORST_CONTRAST) >= 4.5
    assert len(backgrounds) == 2


@pytest.mark.parametrize("address", ["file", BOARD, LOG], indirect=True)
def test_hostile_text_is_only_text(visit, server, address):
    page = unfolded(visit(address))
    text = page.inner_text("main")
    assert HOSTILE.partition("\u202e")[0] in text
    assert "\u202e" not in text
    assert page.locator("script, img").count() == 0
    links = page.locator("a").evaluate_all("all => all.map(a => a.getAttribute('href'))")
    ours = ("#",) if address.startswith("file") else ("#", "/")
    assert all(link.startswith((*ours, f"{server.github.url}/{PROVIDER}/")) for link in links)


def test_the_files_own_policy_stops_a_script(browser, board_file):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(board_file)
        with pytest.raises(Error, match="Content Security Policy"):
            page.add_script_tag(content="document.title = 'ran'")


def test_bugs_that_need_attention_stand_first(visit):
    page = visit(BOARD)
    expect(page.locator(".culprit")).to_have_text(
        ["widget.expandGadget", "widget.expandWidget", "widget.expandSprocket"]
    )
    expect(page.locator(".bug").first.locator("h3 .tag")).to_have_text(
        ["Surging", "New", "No entry"]
    )
    expect(page.locator(".bug").nth(1).get_by_role("img", name="Reports per month")).to_be_visible()


def test_the_keyboard_leads_from_the_list_to_one_decision(visit):
    page = visit("/")
    tab_to(page, page.get_by_role("link", name=PROVIDER, exact=True))
    page.keyboard.press("Enter")
    page.wait_for_url(BOARD)
    tab_to(page, page.locator("summary").first)
    page.keyboard.press("Enter")
    expect(page.locator(".issues").first).to_be_visible()

    page.goto(BOARD)
    tab_to(page, page.get_by_role("link", name="Decision log"))
    page.keyboard.press("Enter")
    page.wait_for_url(LOG)
    tab_to(page, page.get_by_label("Issue"))
    page.keyboard.type("#2\n")
    expect(page.get_by_text("Each look at #2")).to_be_visible()
    expect(page.get_by_role("article")).to_have_count(1)


def test_a_paste_is_checked_by_keyboard_on_a_phone(visit):
    page = visit("/check", viewport=PHONE)
    tab_to(page, page.get_by_label("Paste the report"))
    page.keyboard.insert_text(f"{SAMPLE.read_text()}\n```\nError: {HOSTILE}\n```")
    tab_to(page, page.get_by_role("button", name="Check"))
    page.keyboard.press("Enter")
    expect(page.locator("#answer")).to_contain_text("upgrade to 0.12.6 or later")
    expect(page.locator("#facts")).to_contain_text("<script>")
    assert overflow(unfolded(page)) <= 0


def test_a_dropped_file_is_checked(visit):
    page = visit("/check")
    drop(page, b"one", b"two")
    expect(page.get_by_role("alert")).to_have_text("Drop one file at a time.")
    drop(page, gzip.compress(tarred({"crash.log": SAMPLE.read_text().encode("utf-16")})))
    page.keyboard.press("Enter")
    expect(page.locator("#answer")).to_contain_text("hashicorp/terraform#22043")


def test_a_file_is_checked_without_javascript(visit):
    page = visit("/check", java_script_enabled=False)
    expect(page.get_by_text("drop one")).to_be_hidden()
    page.get_by_label("choose a file").set_input_files(SAMPLE)
    page.get_by_role("button", name="Check").click()
    expect(page.locator("#answer")).to_contain_text("hashicorp/terraform#22043")


@pytest.mark.parametrize("scripts", [True, False])
def test_after_a_large_file_is_refused_the_paste_is_answered(visit, tmp_path, scripts):
    (tmp_path / "large.log").write_bytes(b"x" * 10 * MAX_BYTES)
    page, pasted = visit("/check", java_script_enabled=scripts), f"\n{SAMPLE.read_text()}"
    page.get_by_label("Paste the report").fill(pasted)
    page.get_by_label("choose a file").set_input_files(tmp_path / "large.log")
    if not scripts:
        page.get_by_role("button", name="Check").click()
    expect(page.get_by_role("alert")).to_contain_text("more than 2 MB")
    expect(page.get_by_label("Paste the report")).to_have_value(pasted)
    page.get_by_role("button", name="Check").click()
    expect(page.locator("#answer")).to_contain_text("hashicorp/terraform#22043")
    expect(page.locator("#answer")).not_to_contain_text("/not-duplicate")


def test_a_file_can_be_taken_back_and_a_link_is_said_to_be_unread(visit):
    page = visit("/check")
    page.get_by_label("choose a file").set_input_files(SAMPLE)
    page.get_by_role("button", name="Remove the file").click()
    page.get_by_label("Paste the report").fill("https://gist.github.com/ann/aa5a315d61ae9438b18d")
    page.get_by_role("button", name="Check").click()
    expect(page.locator("#answer")).to_contain_text("Links are not read here")
    expect(page.locator("#answer")).not_to_contain_text("matches")
