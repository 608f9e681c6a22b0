"""Reads `Error:` blocks, boxed or not, and the bulleted errors of 0.11 and before."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice

from bot.extract.forms import heading_of
from bot.extract.lines import Line, is_fence
from bot.extract.resources import resource_in
from bot.extract.secrets import redact
from bot.extract.stacks import is_stack_line
from bot.extract.unprefixed_errors import headless_errors, logged_errors, unprefixed_summaries
from bot.values.facts import Diagnostic

MOST_ERRORS = 20
_MOST_BLOCKS = 300
_LONGEST_BLOCK = 80  # Lines.
_LONGEST_SUMMARY = 500
_LONGEST_DETAIL = 1_500
_WRAPPED = range(60, 81)  # The length of a line that Terraform has broken.

_ERROR = re.compile(r"(?:\*\*|[╷`\"'] ?)?Error(?:\*\*)?:(?:\*\*|`)? +(?=\S)(.+)")
_QUOTED_ERROR = re.compile(r"[\"`'](?:│ )?Error: ([^\"`]{8,200})[\"`]")
_INTRODUCED_ERROR = re.compile(r"(?:\d+\.|#+|[A-Z][\w ,']{0,100}:) Error: (.{8,})")
_TITLE_ERROR = re.compile(r"\bError: ([^\"`]{8,200})")
_COUNT = re.compile(r"\d+ error(?:s|\(s\))? occurred:")
_OLD_HEADING = re.compile(r"Error (?:[a-z]+ing|running) [\w ]{1,40}:(?: \d+ error.*)?$")
_OLD_BULLET = re.compile(
    r"(?:module\.|data\.|provider\.|output\.|[a-z\d]+_\w+\.)\S+(?: \(\w+\))?: (.+)"
)
_PROGRESS = re.compile(r"(?:Still )?\w+ing(?: \w+)*\.\.\.|\w+ complete")
_NOT_TERRAFORMS = re.compile(
    r"Process completed with exit code|(?:Terraform|OpenTofu) exited with code"
    r"|The process '.*' failed with exit code"
)
_EXCERPT = re.compile(
    r"""with\ \S.*,$                                    # with aws_instance.web,
      | on\ \S.{0,300}?\ line\ \d+(?:,\ in\ .*)?:$      # on main.tf line 6, in output "a":
      | in\ (?:resource|data|module)\ ".*:$
      | \d+:(?:\s|$)                                    # 6:   value = var.zones[5]
      | \(source\ code\ not\ available\)
      | [├|?]?[─?-]{6,}$                                # the rule above the values
    """,
    re.VERBOSE,
)
_PLACE = re.compile(r"with \S+\.\S+,$|on \S+\.tf line \d+(?:, in .*)?:$")
_END = re.compile(
    r"""[╷╵] | Warning:\  | panic:\  | Stack\ trace\ from | !!! | <!-- | \$\s
      | This\ is\ always\ indicative | Releasing\ state\ lock
      | (?:Terraform|OpenTofu)\ (?:does\ not\ automatically|v\d)
      | \S+:\ (?:Still\ )?\w+ing\b.*\.\.\.              # aws_instance.web: Creating...
    """,
    re.VERBOSE,
)
_STEP = r"[\w-]++(?:\[[^\]]{0,200}\])*+"  # rule[0], tags["a.b"]
_PATH = rf"{_STEP}(?:\.{_STEP})*+"
_NESTED = re.compile(r'(?:element \S+ )?attribute "(\w+)":? ?')
_ATTRIBUTES = tuple(
    re.compile(pattern)
    for pattern in (
        rf"new value(?: for|:) [`'\" ]{{0,4}}\.({_PATH})",
        rf"(?:invalid|unknown) value for (?:module\.{_STEP}\.)*+(?:data\.)?\w+\.{_STEP}\.({_PATH})",
        rf"planned value \S+ for \S*?\.({_PATH})",
        rf"\b(?:Path:|Attribute(?= \S+ (?:value|string|list|set|map) )) ({_PATH})",
        r"(?:[Aa]rgument|[Aa]ttribute|[Bb]locks?)(?: named| of type)? [\"'`]([\w.\[\]]+)[\"'`]",
        r"[\"`]([\w.]+)[\"`]: (?:required field|conflicts with|one of|only one|all of|this field)",
        r"(?:[Ee]xpected|[Ss]etting|invalid value for) [\"'`]?([a-z]+[_.][\w.]+)",
        r'"(\w+\.[\w.]+)" (?:cannot|must|is required)',
        r"unknown key: (\w+)",
        r"^\.([a-z]\S*): ",
    )
)
_MID_SENTENCE = re.compile(r" (?:for|to|of|an?|the|provider|produced|new|value|was|now)$")
_MACHINE_DATA = re.compile(r'cty\.[A-Z]|\{"|(?i:status ?code|request ?id)[:=]')
_ASSIGNMENT = re.compile(r"\d+:\s+(\w+)\s*=")


def read_diagnostics(lines: list[Line]) -> tuple[Diagnostic, ...]:
    """The errors in `lines`, each once. One in a sentence counts only if there is no other."""
    errors = list(dict.fromkeys(islice(_diagnostics(lines), _MOST_BLOCKS)))
    errors = errors or _unprefixed(lines)
    errors = [*_in_title(lines, errors), *errors] or _mentioned(lines)
    explained = {error.summary for error in errors if error.detail or error.resource}
    kept = (e for e in errors if e.detail or e.resource or e.summary not in explained)
    return tuple(islice(kept, MOST_ERRORS))


def _in_title(lines: list[Line], errors: list[Diagnostic]) -> list[Diagnostic]:
    """A title gives way to the error that it shortens or adds to."""
    summary = None if _opens_with_output(lines) else _summary(lines[0])
    if not summary or any(summary[:40] in e.summary or e.summary[:40] in summary for e in errors):
        return []
    return [_diagnostic(summary, [], [])]


def _diagnostics(lines: list[Line]) -> Iterator[Diagnostic]:
    at = int(not _opens_with_output(lines))
    while at < len(lines):
        summary = _summary(lines[at]) or _bullet(lines[at]) or _summary_after_words(lines, at)
        if not summary:
            at += 1
            continue
        excerpt, detail = _block(lines, at)
        yield _diagnostic(summary, excerpt, detail)
        at += 1 + len(excerpt) + len(detail)


def _unprefixed(lines: list[Line]) -> list[Diagnostic]:
    """Less sure than an `Error:` block, so only the first counts, and only without one."""
    placed = (at - 1 for at, line in enumerate(lines) if at > 1 and _PLACE.match(line.text))
    for at in chain(islice(placed, 1), unprefixed_summaries(lines)):
        line = lines[at]
        if not (line.logged or is_fence(line) or heading_of(line) or _END.match(line.text)):
            return [_diagnostic(line.text, *_block(lines, at))]
    for summary, detail, resource in logged_errors(lines):
        error = _diagnostic(summary, [], [detail])
        return [replace(error, resource=resource or error.resource)]
    return [_diagnostic(summary, [], [detail]) for summary, detail in headless_errors(lines)][:1]


def _opens_with_output(lines: list[Line]) -> bool:
    """A file of plain output has no title, and its first line may be the first error."""
    below = lines[1] if len(lines) > 1 else Line("")
    return bool(lines[0].bars or _EXCERPT.match(below.text) or _bullet(below))


def _mentioned(lines: list[Line]) -> list[Diagnostic]:
    said = [line.text for line in lines if "Error: " in line.text and not line.logged]
    quoted = (_QUOTED_ERROR.search(text) or _INTRODUCED_ERROR.match(text) for text in said)
    found = next(filter(None, quoted), None) or _TITLE_ERROR.search(lines[0].text)
    if not found or lines[0].logged or _NOT_TERRAFORMS.match(found[1]):
        return []
    return [_diagnostic(found[1], [], [])]


def _summary(line: Line) -> str | None:
    if line.logged or "rror" not in line.text[:16]:
        return None
    if found := _ERROR.match(line.text):
        summary = found[1].removesuffix("**")
        summary = summary.removesuffix("`") if summary.count("`") % 2 else summary
        summary = summary.removesuffix(line.text[0]) if line.text[0] in "\"'" else summary
        return None if _NOT_TERRAFORMS.match(summary) else summary
    return line.text if _OLD_HEADING.match(line.text) or _COUNT.fullmatch(line.text) else None


def _summary_after_words(lines: list[Line], at: int) -> str | None:
    """A paste that starts in the middle of a line is known by the source excerpt under it."""
    _, found, summary = lines[at].text.partition("Error: ")
    placed = found and any(_EXCERPT.match(line.text) for line in lines[at + 1 : at + 2])
    return summary if placed and not lines[at].logged else None


def _bullet(line: Line) -> str | None:
    found = "*" in line.margin and not line.logged and _OLD_BULLET.match(line.text)
    if not found or _PROGRESS.match(found[1]) or found[1].startswith("version ="):
        return None
    return line.text


def _block(lines: list[Line], at: int) -> tuple[list[str], list[str]]:
    """The source excerpt and the detail under the summary on this line."""
    excerpt: list[str] = []
    detail: list[str] = []
    listing = bool(_COUNT.search(lines[at].text) or _OLD_HEADING.search(lines[at].text))
    below = lines[at + 1 : at + _LONGEST_BLOCK]
    edge = max(line.bars for line in [lines[at], *below[:1]])  # A selection can miss the first bar.
    for line in below:
        if _ends(line, edge, listing):
            break
        if _is_excerpt(line, edge, excerpt):
            excerpt.append(line.text)
        elif edge or (listing and _is_listed(line)) or _goes_on(detail, line.text):
            detail.append(line.text)
        else:
            break
    return excerpt, detail


def _ends(line: Line, edge: int, listing: bool) -> bool:
    if line.logged or is_fence(line) or line.bars < edge:
        return True
    if _ERROR.match(line.text) or _END.match(line.text) or is_stack_line(line.text):
        return True
    return not edge and bool(heading_of(line) or (not listing and _bullet(line)))


def _is_excerpt(line: Line, edge: int, excerpt: list[str]) -> bool:
    if line.text[0].isdigit() and not excerpt:
        return False
    return bool(_EXCERPT.match(line.text) or (excerpt and line.bars > edge))


def _is_listed(line: Line) -> bool:
    return "*" in line.margin or bool(_COUNT.fullmatch(line.text))


def _goes_on(detail: list[str], text: str) -> bool:
    """Nothing marks the end of an unboxed error, but Terraform wraps lines and people don't."""
    if not detail:
        return not re.match(r"(?:I|We|My|Our)\b", text)
    last = detail[-1]
    is_full = len(last) >= _WRAPPED.start or len(last) + len(text.split()[0]) >= _WRAPPED[-5]
    if (
        last.endswith((":", ","))
        or (last[-1] not in ".?!" and (is_full or _MID_SENTENCE.search(last[-12:])))
        or _MACHINE_DATA.search(text)
    ):
        return True
    return len(text) in _WRAPPED and (len(last) in _WRAPPED[10:] or text[-1] not in ".?!:")


def _diagnostic(summary: str, excerpt: list[str], lines: list[str]) -> Diagnostic:
    summary = redact(" ".join(summary.split()))[:_LONGEST_SUMMARY]
    detail = redact(" ".join(" ".join(lines).split()))[:_LONGEST_DETAIL]
    places = [text for text in excerpt if text.startswith(("with ", "on ", "in "))]
    attribute = _attribute(summary, detail, excerpt)
    types = filter(None, map(resource_in, [*places, summary, detail]))
    # A path such as `assume_role.role_arn` looks like an address.
    resource = next((one for one in types if not f"{attribute}".startswith(f"{one}.")), None)
    return Diagnostic(summary, detail, resource, attribute)


def _attribute(summary: str, detail: str, excerpt: list[str]) -> str | None:
    """The attribute's path without its indexes, such as `rule.expiration.days`."""
    for pattern in _ATTRIBUTES:
        if found := pattern.search(f"{summary} {detail}"):
            _, _, types = found.string[found.end() :].partition(": wrong final value type: ")
            path = ".".join([found[1], *_NESTED.findall(types)])
            return re.sub(r"\[[^\]]*\]?|\.\d+\b", "", path).strip('."') or None
    assigned = next(filter(None, map(_ASSIGNMENT.match, excerpt)), None)
    return assigned[1] if assigned else None
