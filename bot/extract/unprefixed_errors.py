"""Finds an error that has no `Error:` in front: a paste that missed it, or a provider's log."""

import re
from collections.abc import Iterator

from bot.extract.lines import Line, is_fence

_FAILED = (
    r"(?:Failed\ to|Unable\ to|Could\ not|Couldn't|Error\ [a-z]+ing)\ [a-z\"A-Z][^:]{0,200}:\ \S"
)
_ANYWHERE = re.compile(
    rf"{_FAILED} | Provider\ (?:produced|returned)\ in\w+(?:\ \w+){{1,4}}$", re.X
)
_IN_OUTPUT = re.compile(
    rf"""(?i:{_FAILED})
       | [a-z]+ing\ [A-Z][^:]{{0,200}}\):\ \S                    # creating S3 Bucket (logs): …
       | [a-z]+ing\ [A-Z][^:]{{0,200}}:\ (?:[A-Z][a-z]+){{2,}}:\ # reading Queue: AccessDenied: …
       | (?:api|operation|rpc)\ error[\ :] | googleapi:\ Error\ \d
       | (?:GET|PUT|POST|PATCH|DELETE)\ https?://\S+:\ [45]\d\d\ # go-github, go-gitlab
       | [a-z\d]+_\w+\.[\w\[\]".-]+:\ .*\b(?:failed|error)\b     # helm_release.a: create: failed
    """,
    re.VERBOSE,
)
_SPOKEN = re.compile(r"\b(?:I|[Ww]e|[Mm]y|[Oo]ur) ")
_LOGGED_FIELD = re.compile(r'\b(diagnostic_\w+|tf_resource_type)=(?:"((?:\\.|[^"\\])*+)"?|(\S*))')
# Terraform's own checks of a provider: each of these details has one summary.
_SUMMARY_OF = {
    "produced an unexpected new value: ": "Provider produced inconsistent result after apply",
    "produced an invalid new value for .": "Provider produced inconsistent final plan",
}


def unprefixed_summaries(lines: list[Line]) -> Iterator[int]:
    """The positions of lines that read as a program's error, not as a person's sentence."""
    fenced = False
    for at, line in enumerate(lines):
        fenced ^= is_fence(line)
        if not at or line.logged:
            continue
        in_output = (fenced or line.bars) and _IN_OUTPUT.match(line.text)
        if in_output or (_ANYWHERE.match(line.text) and not _SPOKEN.search(line.text)):
            yield at


def logged_errors(lines: list[Line]) -> Iterator[tuple[str, str, str | None]]:
    """The summary, detail and resource type of each error that a provider logged as it replied."""
    for line in lines:
        if "Response contains error diagnostic" in line.text:
            found = _LOGGED_FIELD.findall(line.text)
            fields = {name: _unescaped(quoted) or bare for name, quoted, bare in found}
            if summary := fields.get("diagnostic_summary"):
                yield summary, fields.get("diagnostic_detail", ""), fields.get("tf_resource_type")


def headless_errors(lines: list[Line]) -> Iterator[tuple[str, str]]:
    """The summary and detail of an inconsistency of which only the detail was pasted."""
    texts = ["" if line.logged else line.text for line in lines]
    for at in (at for at, text in enumerate(texts) if "produced" in text):
        above = texts[at - 1 : at] if at > 1 and texts[at - 1].endswith((",", "provider")) else []
        below = [text for text in texts[at + 1 : at + 3] if not text[:1].isupper()]
        detail = " ".join([*above, texts[at], *below]).partition("```")[0].partition(" ##")[0]
        yield from ((summary, detail) for words, summary in _SUMMARY_OF.items() if words in detail)


def _unescaped(text: str) -> str:
    return re.sub(r"\\(.)", lambda found: " " if found[1] in "nt" else found[1], text)
