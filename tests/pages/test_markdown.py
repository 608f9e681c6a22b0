import pytest

from bot.pages.markdown import render_markdown
from bot.values.issues import IssueRef
from bot.values.matches import Quote
from bot.values.urls import Urls

LINKS = Urls("https://git.example.com")


@pytest.mark.parametrize(
    "url",
    [
        "https://github.com/o/r/issues/1",
        "https://redirect.github.com/o/r/issues/1#issuecomment-2",
        "https://git.example.com/o/r",
    ],
)
def test_links_to_github_stay(url):
    assert render_markdown(f"[it]({url})", LINKS) == f'<p><a href="{url}">it</a></p>\n'


@pytest.mark.parametrize(
    "url",
    [
        "https://example.com/o/r",
        "https://github.com.example.com/o/r",
        "https://github.com@example.com/o/r",
        "http://github.com/o/r",
        "//example.com/o/r",
        "/check",
    ],
)
def test_other_addresses_are_only_printed(url):
    assert render_markdown(f"[it]({url})", LINKS) == f"<p>it ({url})</p>\n"


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        "<img src=x>",
        "![alt](https://example.com/a.png)",
        "[it](javascript:alert(1))",
        "<https://example.com>",
    ],
)
def test_no_other_element_gets_through(text):
    assert "<" not in render_markdown(text, LINKS).removeprefix("<p>").removesuffix("</p>\n")


def test_an_imported_comments_address_is_rebuilt():
    quote = Quote("Text", "ann", "https://example.com/o/r/issues/3#issuecomment-4")
    rebuilt = LINKS.comment(quote.url, IssueRef("o/r", 1))
    assert rebuilt == f"{LINKS.web_url}/o/r/issues/3#issuecomment-4"
