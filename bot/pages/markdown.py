"""A comment or a workaround as HTML: no raw HTML, no images, and links only to GitHub."""

from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup

from bot.printable import printable
from bot.values.urls import Urls


def render_markdown(text: str, links: Urls) -> Markup:
    parser = MarkdownIt("commonmark", {"html": False}).disable("image")
    blocks = parser.parse(printable(text))
    for block in blocks:
        if block.type in ("heading_open", "heading_close"):
            block.tag = "h4"  # Below the page's own.
        if block.children:
            block.children = list(_without_foreign_links(block.children, links))
    return Markup(parser.renderer.render(blocks, parser.options, {}))


def _without_foreign_links(tokens: list[Token], links: Urls) -> Iterator[Token]:
    """Any other address is printed after its words, for the reader to judge."""
    foreign = None
    for token in tokens:
        if token.type == "link_open" and not links.allows(url := str(token.attrs["href"])):
            foreign = url
        elif token.type == "link_close" and foreign is not None:
            if token.markup != "autolink":
                yield Token("text", "", 0, content=f" ({foreign})")
            foreign = None
        else:
            yield token
