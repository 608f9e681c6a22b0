"""Undoes what terminals, editors and Markdown do to the characters and line ends of a paste."""

import codecs
import html
import re
import unicodedata
from collections import Counter
from contextlib import suppress
from itertools import pairwise

_LINE_END = re.compile(r"\r+\n?")
_COLOUR = re.compile(
    r"""(?: \x1b | \^\[ | [←␛\ufffd] | \\(?:u001[bB]|x1[bB]|033|e) | &\#(?:27|x1[bB]); )
        \[ [\d;]{0,20} [mK]                       # ESC[1;31m, however ESC is shown
      | \[ \d{1,2} (?:;\d{1,3}){0,5} [mK] (?!\d+s\b)   # [31m, but not [1m10s elapsed]
    """,
    re.VERBOSE,
)
_COLOUR_CUE = re.compile(r"\[[\d;]{0,20}[mK]")
_ENTITY = re.compile(r"&(?:amp;){0,3}(?:[lg]t|quot|amp|apos|nbsp|#\d{2,5}|#x[\da-fA-F]{2,4});")
_INVISIBLE = re.compile(
    "[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]"
)
_SURROGATE = re.compile("[\ud800-\udfff]")
_EATEN_ASTERISK = re.compile(r"\.\(_?(?=[A-Za-z]\w*\)\.)")  # grpc.(Server).Serve, (_Server)
_LINK = re.compile(
    r"""\[ ([^\[\]\s]{1,400}) \]                # What a copy from a web page makes of a path,
        \( https?://[^\s()]{1,600} \)           # or of a number: [a.io/b](http://a.io/b)""",
    re.VERBOSE,
)
# UTF-8 that a console showed in its own code page, as in `Γöé` for `│`.
_CODE_PAGES = ("cp1252", "cp437", "cp850", "latin-1", "cp1251")
_MAY_BE_MISREAD = re.compile(r"[^\x00-\x7f]{2,}")
_DRAWING = re.compile("[\u2500-\u257f]+")
_OEM_BOX = re.compile(r"^[?³і ]*[³і](?= |$)|Ã?Ä{6,}|Г?Д{6,}", re.MULTILINE)

_GOROUTINE = r"goroutine \d+ (?:gp=\S+ m=\S+ (?:mp=\S+ )?)?\[[^\]\n]{1,60}\]:"
_POSITION = r"\.(?:go|s):\d+(?: \+0x[\da-f]+)?(?: fp=\S+ sp=\S+ pc=\S+)?"
_PLACE = r"on \S{1,300} line \d+(?:, in [^:\n]{1,300})?:"
_ABOUT_A_CHANGE = r"When (?:applying changes to|expanding the plan for) "
_RUN_ON = re.compile(
    rf"{_GOROUTINE} +\S|\.go:\d+ \+0x[\da-f]+ +[\w./-]{{1,300}}\.[\w(]|│ Error: (?:[^│\n]++)│"
    rf"|Error: (?:(?!Error: )[^\n\\]){{1,300}}? (?:{_PLACE}|{_ABOUT_A_CHANGE})"
)
_STACK_OPENS = r"panic: |fatal error: |\[signal |goroutine \d+ |runtime stack:"
_SEAM = re.compile(
    "|".join(
        (
            rf"(?P<header>terraform[\w.-]{{0,100}}: +(?={_STACK_OPENS}))",  # No seam.
            # What ends a line.
            rf"(?:{_GOROUTINE}|{_POSITION}|{_PLACE}|plugin:(?= +panic)|CRASH !+|runtime stack:"
            r"|```\w*|Walking vertex \S+ - \S+)(?= )",
            r"(?<=\))(?=[ \t]+\S{1,300}\.(?:go|s):\d)",
            # What starts one.
            rf" (?={_STACK_OPENS}|Stack trace from |[│╷╵]|```|###|!!!)",
            r" (?=\d{4}[-/]\d\d[-/]\d\d[T ]\d\d:)",
            rf"(?<![:\]]) (?=Error: )| (?=with \S{{1,300}}, +on |{_PLACE}|{_ABOUT_A_CHANGE})",
            r"(?:(?<=\S)  ++|(?<=\{) )(?=[A-Z][a-z]* )",  # The detail, after the source.
        )
    )
)

_ESCAPED_STACK = r"[running]:\n"
_JSON_OUTPUT = re.compile(r'"(?:@message|detail)":')  # Terraform's own is parsed, later.

_NARROWEST_TERMINAL = 60
_CUT_STACK_LINE = re.compile(r"\(\{*0x|\w/\w[^ ]*$|\.go:")
_WHOLE_STACK_LINE = re.compile(r"(?:\)|\.\w{1,3}:\d+|[+=]0x[\da-f]+)$")
_FRESH_LINE = re.compile(r"[^\w:]{0,4}(?:\d{4}[-/]\d\d[-/]\d\d|goroutine \d|panic: |@level)|```")
_NEXT_STACK_LINE = re.compile(r"\s+\S+/|[\w-]+(?:\.[\w-]+)+/")
_QUOTE = re.compile(r"(?:> ?)*")


def repair(text: str) -> list[str]:
    """The lines that the program printed, still with their prefixes."""
    text = _restore_characters(_LINE_END.sub("\n", text) if "\r" in text else text)
    if "%0A" in text or _ESCAPED_STACK in text:
        text = "\n".join(map(_unescape_line_ends, text.split("\n")))
    lines = text.replace('} {"@', '}\n{"@').split("\n")  # JSON records on one line.
    if ".go:" in text or "goroutine " in text:
        lines = _rejoin_wrapped(lines)
    if _RUN_ON.search(text):
        lines = [part for line in lines for part in _split_run_on(line)]
    return lines


def _restore_characters(text: str) -> str:
    if "&" in text:
        text = _ENTITY.sub(_unescape_entity, text)
    if _COLOUR_CUE.search(text):
        if not text.isascii():  # The sign that stands for ESC may be misread too.
            text = _MAY_BE_MISREAD.sub(_reread, text)
        if text.count("?[0m") == text.count("[0m") > 0:  # Elsewhere `?` is a misread box.
            text = text.replace("?[", "\x1b[")
        text = _COLOUR.sub("", text)
    if not text.isascii():
        text = _OEM_BOX.sub(_redraw, _MAY_BE_MISREAD.sub(_reread, text)).replace("\xa0", " ")
        text = unicodedata.normalize("NFC", _SURROGATE.sub("\ufffd", text))
    if "](" in text:
        text = _LINK.sub(_unlink, text)
    return _EATEN_ASTERISK.sub(".(*", _INVISIBLE.sub("", text))


def _reread(found: re.Match[str]) -> str:
    for code_page in () if _DRAWING.fullmatch(found[0]) else _CODE_PAGES:
        with suppress(UnicodeError):
            is_cut_off = found.end() == len(found.string)  # Perhaps inside a character.
            return codecs.utf_8_decode(found[0].encode(code_page), None, not is_cut_off)[0]
    return found[0]


def _redraw(found: re.Match[str]) -> str:
    """A box in a console's code page, shown in an editor's."""
    return found[0].translate(str.maketrans("³іÃГÄД", "││├├──"))


def _unescape_entity(found: re.Match[str]) -> str:
    return html.unescape(re.sub(r"^&(?:amp;)+(?=.)", "&", found[0]))


def _unlink(found: re.Match[str]) -> str:
    return found[1] if "/" in found[1] or found[1].isdigit() else found[0]


def _unescape_line_ends(line: str) -> str:
    """GitHub Actions writes `::error::one%0Atwo`, and wrappers log a crash as a quoted string."""
    if "%0A" in line and ("::" in line or "##[" in line):
        return line.replace("%0D", "").replace("%0A", "\n").replace("%25", "%")
    if _ESCAPED_STACK in line and not _JSON_OUTPUT.search(line):
        line = re.sub(rf'"(?={_STACK_OPENS})', "\n", line)
        return line.replace(r"\n", "\n").replace(r"\t", "\t").replace(r"\"", '"')
    return line


def _split_run_on(line: str) -> list[str]:
    """Some pastes arrive on one line."""
    if not _RUN_ON.search(line) or _JSON_OUTPUT.search(line):
        return [line]
    return _SEAM.sub(lambda seam: seam["header"] or f"{seam[0]}\n", line).split("\n")


def _rejoin_wrapped(lines: list[str]) -> list[str]:
    width = _terminal_width(lines)
    if not width:
        return lines
    joined: list[list[str]] = []
    previous = ""
    for line in lines:
        if len(previous) == width and not _starts_afresh(line, previous):
            quote = _QUOTE.match(previous)
            joined[-1].append(line.removeprefix(quote[0] if quote else ""))
        else:
            joined.append([line])
        previous = line
    return ["".join(parts) for parts in joined]


def _starts_afresh(line: str, previous: str) -> bool:
    """A whole line of a stack may be as wide as the terminal by chance."""
    after_whole_line = _WHOLE_STACK_LINE.search(previous[-30:]) and _NEXT_STACK_LINE.match(line)
    return bool(after_whole_line or _FRESH_LINE.match(line))


def _terminal_width(lines: list[str]) -> int | None:
    """The column at which a stack was cut: several lines stop there, and none of it goes on."""
    cut = Counter(len(line) for line, below in pairwise(lines) if _is_cut(line, below))
    width = max(cut, key=lambda length: (cut[length], length), default=0)
    if not width or any(len(line) > width and ".go:" in line for line in lines):
        return None
    return width if sum(len(line) == width for line in lines) > 1 else None


def _is_cut(line: str, below: str) -> bool:
    if len(line) < _NARROWEST_TERMINAL or "/" not in line:
        return False
    if _WHOLE_STACK_LINE.search(line[-30:].rstrip(" \t`")) or not below or _FRESH_LINE.match(below):
        return False
    return bool(_CUT_STACK_LINE.search(line[-120:]))
