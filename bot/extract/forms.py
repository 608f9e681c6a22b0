"""Finds the fields of an issue form or template."""

import re
from dataclasses import dataclass

from bot.extract.lines import Line, is_fence

_LONGEST_HEADING = 120
_MARKED = re.compile(r"\#{1,6} +(.+)|\*\*([^*]+)\*\*:?|h[1-6]\. (.+)")
_USUAL = re.compile(  # These are headings even when a copy of the page has lost the marks.
    r"""(?: (?:terraform|opentofu|provider|current) [\w ,()/&-]{0,60} versions?(?:\(s\))?
          | [\w ]{1,30}\ (?:provider|server)\ version | versions?
          | (?:new\ or\ )?affected\ resource[\w ()/]*
          | (?:terraform|opentofu)\ configuration(?:\ files?)?
          | (?:debug|panic|crash|relevant\ error)[\w /&]{0,20}\ (?:output|logging)(?:\ snippet)?
          | (?:expected|actual)\ (?:behaviou?r|results?) | steps\ to\ reproduce
          | important\ factoids | additional\ context | references | community\ note | description
        ) (?:(?<=version)\ \([^()]{1,80}\))? :?""",
    re.VERBOSE | re.IGNORECASE,
)
_NO_ANSWER = re.compile(r"[\W_]*(?:no response|n/?a|none|no|not applicable)?[\W_]*", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Field:
    heading: str  # In lower case.
    answer: tuple[str, ...]  # Without fences, the template's comments or "No response".


def heading_of(line: Line, fenced: bool = False) -> str | None:
    """The heading that `line` is. In a fence `#` starts a comment, unless it was left open."""
    if len(line.text) > _LONGEST_HEADING or line.logged:
        return None
    marked = _MARKED.fullmatch(line.text)
    text = (marked[marked.lastindex or 0] if marked else line.text).strip("*: ")
    if _USUAL.fullmatch(text) or (marked and not fenced and not text.startswith("Error")):
        return text.lower()
    return None


def without_comments(lines: list[Line]) -> list[Line]:
    """Drop `<!-- … -->`, in which templates give instructions and examples."""
    kept: list[Line] = []
    hidden: list[Line] | None = None
    for line in lines:
        text = line.text
        if hidden is not None:
            hidden.append(line)
            if "-->" not in text:
                continue
            hidden, text = None, text.partition("-->")[2]
        while "<!--" in text:
            before, _, rest = text.partition("<!--")
            _, closed, after = rest.partition("-->")
            text, hidden = before + after, None if closed else []
        if text is line.text:
            kept.append(line)
        elif text.strip():
            kept.append(line._replace(text=text.strip()))
    return kept + (hidden or [])


def fields_of(lines: list[Line]) -> list[Field]:
    answers: list[tuple[str, list[str]]] = []
    fenced = False
    for line in without_comments(lines[1:]):
        if is_fence(line):
            fenced = not fenced
        elif heading := heading_of(line, fenced):
            answers.append((heading, []))
        elif answers and not (len(line.text) < 30 and _NO_ANSWER.fullmatch(line.text)):
            answers[-1][1].append(line.text)
    return [Field(heading, tuple(answer)) for heading, answer in answers]
