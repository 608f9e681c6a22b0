"""Other people's text as Markdown that cannot mention, link, close an issue or add markup.

Nothing is escaped with backslashes, as GitHub finds mentions and references after Markdown has
removed those. Whatever is not a plain word goes in code, where GitHub looks for neither.
"""

import re
import unicodedata
from itertools import groupby

from markdown_it import MarkdownIt
from markdown_it.token import Token

from bot.values.actions import MARKER_PREFIX

_PLAIN_WORD = re.compile(
    r"""[("']?
        (?: [^\W_]+ (?: ['\u2019/-] [^\W\d_]+ )*                # can't, re-run; but not GH-12
          | v?\d+ (?:\.[\dx]{1,6})+ | e\.g | i\.e )?            # 1.2.3
        [)"']? (?: [.,;:!?] | \.\.\. )? [)"']?""",
    re.VERBOSE,
)
_LINKED = re.compile(r"\b(?:[0-9a-f]{7,}|www)\b", re.IGNORECASE)  # A commit's hash, or a host.
_BULLET = re.compile(r"(?:[-*]|\d{1,2}\.) (?=\S)")
_LONGEST_PASSAGE = 1500


def code(text: str, limit: int = 120) -> str:
    """One code span."""
    line = _shorten(" ".join(_visible(text).split()), limit) or "?"
    ticks = _longer_than_any_run(line, least=1)
    space = " " if "`" in (line[0], line[-1]) else ""
    return f"{ticks}{space}{line}{space}{ticks}"


def line(text: str, limit: int = 140) -> str:
    """A phrase, such as a title, to go inside a line. Its code spans are kept."""
    flat = _shorten(" ".join(_visible(text).split()), limit)
    [inline] = _parser().parseInline(flat)
    return _inline(inline.children or [])


def passage(text: str) -> str:
    """Paragraphs and code blocks, such as a workaround."""
    blocks = []
    for token in _parser().parse(_shorten(_visible(text).strip("\n"), _LONGEST_PASSAGE)):
        if token.type == "inline":
            blocks.append(_paragraph(token.children or []))
        elif token.type in ("fence", "code_block"):
            blocks.append(_fenced(token.content, token.info.strip()))
    return "\n\n".join(blocks)


def without_keywords(markdown: str) -> str:
    """Break up what acts even in code: the phrase that marks a duplicate, and the bot's marker."""
    markdown = markdown.replace(MARKER_PREFIX, MARKER_PREFIX.replace(":", " :"))
    return re.sub(r"(?i)(duplicate)\s+(?=of)", r"\1-", markdown)


def _parser() -> MarkdownIt:
    return MarkdownIt("zero").enable(["backticks", "newline", "fence", "code"])


def _paragraph(tokens: list[Token]) -> str:
    lines = []
    for is_break, run in groupby(tokens, lambda token: token.type.endswith("break")):
        if not is_break:
            first, *rest = run
            bullet = _BULLET.match(first.content) if first.type == "text" else None
            marker = bullet[0] if bullet else ""
            lines.append(
                marker + _inline([first.copy(content=first.content[len(marker) :]), *rest])
            )
    return "\n".join(lines)


def _inline(tokens: list[Token]) -> str:
    """Neighbouring words that need code share one span, so that no two spans touch."""
    pieces: list[tuple[bool, str]] = []  # Whether it is plain, and its text.
    for token in tokens:
        if token.type == "code_inline":
            pieces.append((False, token.content))
        else:
            parts = re.findall(r"\s+|\S+", token.content)
            pieces += [piece for part in parts for piece in _pieces(part)]
    # Only at the start is a dash a bullet.
    pieces = [(plain or (text == "-" and at > 1), text) for at, (plain, text) in enumerate(pieces)]
    for index in range(1, len(pieces) - 1):
        if pieces[index][1].isspace() and not (pieces[index - 1][0] or pieces[index + 1][0]):
            pieces[index] = (False, " ")
    runs = [
        (plain, "".join(text for _, text in run))
        for plain, run in groupby(pieces, lambda piece: piece[0])
    ]
    return "".join(text if plain else code(text, len(text)) for plain, text in runs)


def _pieces(word: str) -> list[tuple[bool, str]]:
    """A sentence's full stop or comma stays outside the code, which people copy."""
    if _is_plain(word):
        return [(True, word)]
    if re.search(r"[\w)][.,]\Z", word):
        return [(False, word[:-1]), (True, word[-1])]
    return [(False, word)]


def _is_plain(word: str) -> bool:
    return word.isspace() or (bool(_PLAIN_WORD.fullmatch(word)) and not _LINKED.search(word))


def _fenced(text: str, language: str) -> str:
    # GitHub draws some languages, such as mermaid, instead of printing them.
    kept = language if language in ("hcl", "terraform", "tf", "sh", "shell", "json") else ""
    fence = _longer_than_any_run(text, least=3)
    return f"{fence}{kept}\n{text.rstrip()}\n{fence}"


def _longer_than_any_run(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])


def _visible(text: str) -> str:
    """Without control characters, and those that hide or reorder text."""
    lines = "\n".join(text.expandtabs(4).splitlines())
    hidden = ("Cc", "Cf", "Cs")
    shown = "".join(c for c in lines if c == "\n" or unicodedata.category(c) not in hidden)
    # GitHub's parser gives up on very long runs of backticks, so none may need one around it.
    return re.sub("`{11,}", "`" * 10, shown)


def _shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else f"{text[: limit - 3].rstrip()}..."
