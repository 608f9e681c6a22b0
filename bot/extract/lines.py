"""Splits a text into lines, and each line from whatever was put in front of it."""

import re
from itertools import islice
from typing import NamedTuple

from bot.extract.excerpts import excerpt
from bot.extract.json_output import expand_json
from bot.extract.repair import repair

_LONGEST_LINE = 8_000
_MOST_LABELS = 20


class Line(NamedTuple):
    text: str  # Without prefixes, indentation or trailing space.
    margin: str = ""  # What a quote, a box, a bullet, CI or a wrapper put in front.
    logged: bool = False  # It had a log's header.
    plugin: str | None = None  # The binary that the header names.

    @property
    def bars(self) -> int:
        """How many boxes it is in."""
        return sum(map(self.margin.count, "│|?")) if self.margin else 0


_MARGIN = re.compile(
    r"""(?: [ \t]++
      | [>│] | [|?*•+-](?=[ \t]|$)                        # quotes, boxes, bullets
      | \d{1,7}\ +\|(?=[ \t]|$)                          # a table's row number
      | \[?\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d (?:[.,]\d+)? (?:Z|[+-]\d\d:?\d\d)? \]?:?
        (?:\ \d\d[OE][+ ])?                               # 2025-11-14T18:01:51.192964Z 01O
      | \[?\d\d:\d\d:\d\d (?:\.\d+)? \]? (?=[ \t]|$)      # 10:00:00
      | (?:STDOUT|STDERR|ERROR|INFO|WARN) \ + (?:\[[^\]]{1,200}\]\ )? (?:tofu|terraform):
      | (?:STDOUT|STDERR) \ + (?:\[[^\]]{1,200}\])?       # STDOUT [unit] tofu:
      | `(?=[│╷╵]) | \*(?=[a-z\d]+_\w+\.)                  # a stray backtick, a tight bullet
      | \d{1,2}m(?=[│╷╵|?])                               # half of a colour code
      | \[terragrunt\] (?:\ \[[^\]]{1,200}\])? (?:\ \d{4}/\d\d/\d\d\ [\d:]{8})?
      | time=\S+\ level=\w+\ (?:prefix=\S+\ )?(?:binary=\S+\ )?msg="?
      | \#\#\[(?:error|debug|warning)\] | ::(?:error|debug)(?:\ [^:]{1,200})?::
      | </?(?:details|pre|code|span|p|br|table|tbody|t[rd])\ ?/?> | <summary>[^<]{0,200}</summary>
      | [^\t]{1,100}+\t[^\t]{1,100}+\t (?=\d{4}-\d\d-\d\dT)  # gh run view: the job and the step
      | (?!Error|panic|created) [\w-]{1,60} (?=\ +[│╷╵])  # CDKTF: the stack's name
    )*+""",
    re.VERBOSE,
)
_BINARY = r"terraform(?:-[\w.+-]+|\.exe)?|tofu(?:\.exe)?"
_LOG_HEADER = re.compile(
    rf"""(?P<dated> \d{{4}}/\d\d/\d\d\ \d\d:\d\d:\d\d (?:\.\d+)? \ * )?
         (?P<level> \[(?:TRACE|DEBUG|INFO|WARN|ERROR|ERR)\ ?\] \ * )?
         (?: (?: plugin:\ | plugin\. | provider\. | (?=terraform-\S+:(?:\s|$)) (?<=\ ) )
             (?P<plugin>{_BINARY}) : (?=\s|$) )?""",
    re.VERBOSE,
)
_LABELLED = re.compile(r"(\S.{0,200}?)\s+(?:│ +)?(?:goroutine \d+ \[|Error: |panic: )")
_BEFORE_A_LOG_HEADER = re.compile(r"\s+(?=\d{4}[-/]\d\d[-/]\d\d[T ]|\[(?:DEBUG|ERROR)\])")
_OPENING = re.compile(r"goroutine \d|Error: |panic: ")
_CLOSING_TAGS = re.compile(r"(?:</(?:details|pre|code|p|t[rd])>|<br ?/?>)+$")
_TABLE_RULE = re.compile(r":?-{2,5}:?|(?:\|? ?:?-{2,}+:? ?\|)++(?: ?:?-{2,}+:?)?")
_FENCE = re.compile(r"(?:`{3,}|~{3,}) ?[\w+-]{0,20}")


def read_lines(text: str) -> list[Line]:
    """The lines of `text` as first printed. Blank lines are dropped, since pastes double them."""
    raw = expand_json([_split_margin(line) for line in repair(excerpt(text)) if line])
    lines = [_read_line(margin, rest) for margin, rest in raw if rest]
    return _without_labels([line for line in lines if line.text])


def is_fence(line: Line) -> bool:
    return line.text == "```"


def _split_margin(line: str) -> tuple[str, str]:
    found = _MARGIN.match(line)
    end = found.end() if found else 0
    return line[:end], line[end:].rstrip()


def _read_line(margin: str, text: str) -> Line:
    text = text[:_LONGEST_LINE]
    if "--" in text[:5] and _TABLE_RULE.fullmatch(text):  # A browser copies some logs as tables.
        return Line("", margin)
    if text.find("|") == len(text) - 1 > 0 and "|" in margin:
        text = text[:-1].rstrip()  # The end of a table's last cell.
    if text[0] in "`~" or text[-1] in "`>":
        if _FENCE.fullmatch(text):
            return Line("```", margin)
        inner, text = _split_margin(_without_markup(text))
        margin += inner
    header = _LOG_HEADER.match(text)
    if not header or not header.end():
        return Line(text, margin)
    rest = text[header.end() :].lstrip()
    return Line(rest, margin, True, header["plugin"])


def _without_markup(text: str) -> str:
    if text[-1] == ">":
        text = text[:-60] + _CLOSING_TAGS.sub("", text[-60:])
    bare = text.strip("`")
    if "`" not in bare:
        return bare
    return text.removeprefix("```").removesuffix("```")


def _without_labels(lines: list[Line]) -> list[Line]:
    """CDKTF, Docker and the like start every line with a label, known only by its repetition."""
    openings = (at for at, line in enumerate(lines) if _is_labelled_opening(line))
    labels = {label for at in islice(openings, _MOST_LABELS) if (label := _label(lines, at))}
    if not labels:
        return lines
    pattern = re.compile("|".join(sorted(labels)))
    kept = []
    for line in lines:
        if not (found := pattern.match(line.text)):
            kept.append(line)
        elif (split := _split_margin(line.text[found.end() :]))[1]:
            kept.append(_read_line(*split))
    return [line for line in kept if line.text]


def _is_labelled_opening(line: Line) -> bool:
    return not line.logged and bool(_OPENING.search(line.text, 1) and _LABELLED.match(line.text))


def _label(lines: list[Line], at: int) -> str | None:
    """A pattern for what precedes a panic or an error, if it precedes the lines under it too."""
    found = _LABELLED.match(lines[at].text)
    if not found or _OPENING.match(found[1]):
        return None
    words = _BEFORE_A_LOG_HEADER.split(found[1])[0]
    label = r"\d+".join(map(re.escape, re.split(r"\d+", words))) + r"(?=\s|$)"
    below = [line.text for line in lines[at + 1 : at + 3]]
    if len(below) < 2 or "Error: " in below[0]:
        return None
    return label if all(re.match(label, text) for text in below) else None
