"""Runs the readers over a report, and puts together what they find."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain

from bot.extract.diagnostics import read_diagnostics
from bot.extract.forms import fields_of
from bot.extract.kinds import read_kind
from bot.extract.lines import Line, read_lines
from bot.extract.panics import distinct, read_panics, says_crashed
from bot.extract.plan_diffs import read_changes
from bot.extract.prose import read_prose, read_text
from bot.extract.resources import affected_resources, read_resources
from bot.extract.secrets import redact
from bot.extract.versions import read_versions, upgraded
from bot.values.components import component_of
from bot.values.facts import CORE, OPENTOFU, Facts, Panic
from bot.values.reports import Report

_FIRST_LINE = re.compile(r"([^\r\n]*)(?:\r*\n|\r)?")
_LONGEST_TITLE = 256  # GitHub's limit.


def split_title(text: str) -> tuple[str, str]:
    """A file's first line, and the rest. A line too long for a title is a paste, and stays."""
    line = _FIRST_LINE.match(text)
    if line is None or len(line[1]) > _LONGEST_TITLE:
        return "", text
    return line[1], text[line.end() :]


def extract_facts(text: str, repo: str | None = None) -> Facts:
    """What `text` states. Its first line is the title; `repo` is where it was filed."""
    return _facts([read_lines(text) or [Line("")]], repo)


def read_report(
    title: str,
    body: str,
    *,
    repo: str | None = None,
    additions: Sequence[str] = (),
    others: Sequence[str] = (),
    settled: bool = False,
) -> Report:
    """Read an issue.

    `additions`, its linked logs and the reporter's later comments, count as the report's own.
    Of `others`, the rest of its thread, only the panics are kept. An issue that is `settled` was
    dealt with as its first crash, so an addition about another crash is taken as one of those.
    """
    title = " ".join(title.split())
    lines = [*(read_lines(title) or [Line("")])[:1], *read_lines(body)]
    texts = [lines, *map(_untitled, additions)]
    texts, strays = _by_first_crash(texts) if settled and additions else (texts, [])
    facts = _facts(texts, repo)
    own = {panic.signature for panic in facts.panics}
    beside = chain(map(_untitled, others), strays)
    theirs = (read_panics(text, _provider_built_in(repo)) for text in beside)
    return Report(
        title=redact(title),
        prose=read_prose(lines[1:]),
        text=read_text(lines[1:]),
        facts=facts,
        thread_panics=tuple(p for p in distinct(chain(*theirs)) if p.signature not in own),
    )


def _by_first_crash(texts: list[list[Line]]) -> tuple[list[list[Line]], list[list[Line]]]:
    """The texts that show the first crash or none, and those that show only others."""
    ours, strays, first = [], [], set[str]()
    for text in texts:
        culprits = {panic.culprit for panic in read_panics(text) if panic.culprit}
        first = first or culprits
        if culprits and culprits.isdisjoint(first):
            strays.append(text)
        else:
            ours.append(text)
    return ours, strays


def _facts(texts: list[list[Line]], repo: str | None) -> Facts:
    fields = fields_of(texts[0])
    lines = [line for text in texts for line in (*text, Line("```"))]
    panics_by_text = [read_panics(text, _provider_built_in(repo)) for text in texts]
    panics = distinct(chain(*panics_by_text))
    affected = affected_resources(fields)
    errors = read_diagnostics(lines)
    resources = read_resources(lines, [*affected, *(e.resource for e in errors if e.resource)])
    versions = read_versions(texts, fields, panics, resources, component_of(repo or ""))
    for text, component in _recurrences(texts, panics_by_text):
        versions = upgraded(versions, text, component)
    crashed = bool(panics) or says_crashed(lines, fields)
    return Facts(
        tool=versions.tool,
        core_version=versions.core,
        providers=versions.providers,
        panics=panics,
        errors=errors,
        resources=resources,
        affected_resources=affected,
        crashed=crashed,
        kind=read_kind(texts[0][0].text, fields, shows_fault=bool(crashed or errors)),
        changes=read_changes(lines),
    )


def _recurrences(
    texts: list[list[Line]], panics_by_text: list[list[Panic]]
) -> Iterator[tuple[list[Line], str]]:
    """Each addition that shows an earlier text's crash again, with the component that crashed."""
    seen: set[str] = set()
    for text, panics in zip(texts, panics_by_text, strict=True):
        again = (panic.component for panic in panics if panic.frames and panic.signature in seen)
        yield from [(text, component) for component in dict.fromkeys(again) if component]
        seen.update(panic.signature for panic in panics)


def _untitled(text: str) -> list[Line]:
    return [Line(""), *read_lines(text)]


def _provider_built_in(repo: str | None) -> str | None:
    component = component_of(repo or "")
    return None if component in (CORE, OPENTOFU) else component
