"""A comment's own words, as sentences: without what it quotes, strikes out or hides."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token

from bot.history.references import REFERENCE
from bot.values.versions import VERSION

MAX_CHARACTERS = 20_000  # What follows is a pasted log.
MAX_SENTENCE = 1000  # A longer one is pasted too, and would slow the wording rules down.

_MARKDOWN = MarkdownIt("commonmark").enable("strikethrough")
# What follows is someone else's, though nothing marks it so: a mail's tail, or a copied comment.
_RELAYED = re.compile(
    r"""^(?: On\s.{10,200}\swrote:\s*$ | -+\s?Original\sMessage | \**From:\**\s.*\n\**(?:Sent|Date):
           | [_*]*(?:This\s\w+\swas\so|O)riginally\s(?:opened|posted|written)\sby\b )""",
    re.MULTILINE | re.VERBOSE,
)
_LITERAL = re.compile(r'`[^`]*`|"[^"\n]*"|\u201c[^\u201d\n]{0,500}\u201d')
_KEPT = re.compile(rf"(?:[>=~]+ ?)?(?:v\.?)?{VERSION}")
_RELEASE_PAGE = re.compile(rf"/releases/tag/v?{VERSION}$")
_COMMAND = re.compile(r"/[a-z-]+(?!\S)")  # Read exactly, and elsewhere.
_SENTENCE_END = re.compile(
    r"(?<!e\.g)(?<!i\.e)[.!?]+\)?\s+|\n(?=[A-Z@/])|;\s(?=[wc]ould you|can you)"
)


@dataclass(frozen=True, slots=True)
class Sentence:
    text: str
    words: str  # To be read by rule: lower case, with code and quotations blanked out.

    @property
    def is_question(self) -> bool:
        return bool(re.search(r"\?(?!\w)", self.words))


@dataclass(frozen=True, slots=True)
class Block:
    """A paragraph, a heading, an item of a list, or code, which has no sentences."""

    text: str
    sentences: tuple[Sentence, ...] = ()
    listed: bool = False


QUOTATION = Block("")  # Stands where someone else's words were.


def read_blocks(body: str) -> list[Block]:
    blocks = []
    quotes = items = 0
    for token in _MARKDOWN.parse(_RELAYED.split(body[:MAX_CHARACTERS], maxsplit=1)[0]):
        if token.tag == "blockquote":
            quotes += token.nesting
            blocks.append(QUOTATION)
        elif token.type == "html_block":
            html = token.content.lower()
            quotes = max(0, quotes + html.count("<blockquote") - html.count("</blockquote"))
        elif token.tag == "li":
            items += token.nesting
        elif quotes > 0:
            continue
        elif token.type in ("fence", "code_block"):
            blocks.append(Block(_fenced(token)))
        elif token.children and (text := "".join(_plain(token.children)).strip()):
            blocks.append(Block(text, _sentences(text), listed=items > 0))
    return blocks


def _fenced(code: Token) -> str:
    fence = code.markup or "```"
    return f"{fence}{code.info}\n{code.content.rstrip()}\n{fence}"


def _plain(tokens: Sequence[Token]) -> Iterator[str]:
    """Inline Markdown as text. A link to an issue or release is its address, others a label."""
    hidden = 0
    for token in tokens:
        address = str(token.attrs.get("href", ""))
        if token.type == "s_open" or (hidden and token.nesting):
            hidden += token.nesting
        elif hidden:
            continue
        elif re.fullmatch(REFERENCE, address) or _RELEASE_PAGE.search(address):
            hidden = 1
            yield address
        elif token.type == "code_inline":
            yield f"`{token.content}`"
        elif token.type in ("softbreak", "hardbreak"):
            yield "\n"
        elif token.type == "text":
            yield token.content


def _sentences(text: str) -> tuple[Sentence, ...]:
    masked = _LITERAL.sub(_blank_out, text).replace("\u2019", "'")
    cuts = [0, *(end.end() for end in _SENTENCE_END.finditer(masked)), len(text)]
    return tuple(
        Sentence(" ".join(text[start:end].split()), " ".join(masked[start:end].lower().split()))
        for start, end in pairwise(cuts)
        if end - start <= MAX_SENTENCE and text[start:end].strip()
        if not _COMMAND.match(text, start)
    )


def _blank_out(literal: re.Match[str]) -> str:
    """The same length, so that positions hold. A version is often set as code, and is kept."""
    inside = literal[0][1:-1]
    return f" {inside} " if _KEPT.fullmatch(inside) else "_" * len(literal[0])
