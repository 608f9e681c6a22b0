"""The first draft of an entry, from a report, for a person to finish."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import yaml

from bot.errors import BadInputError
from bot.faults.diagnostics import telling_fault
from bot.faults.normalisers import MOST_CHARACTERS, template
from bot.faults.phrases import Phrase, Rarity, generalise
from bot.faults.stock import telling_words
from bot.match.advice import advise
from bot.match.entries.frames import is_shared_by_all
from bot.printable import one_line
from bot.values.components import component_of, family, running_version
from bot.values.facts import CORE, OPENTOFU, Diagnostic, Facts, Panic, provider_of
from bot.values.issues import GITHUB, IssueRef
from bot.values.reports import Report
from bot.values.source import Source
from bot.values.urls import Urls

_MOST_FRAMES = 2  # The fault and its caller. Those further out differ from one command to the next.
_MOST_RESOURCES = 5
_MOST_KEYWORDS = 4
_FEWEST_WORDS = 2  # Keywords and resources, where they are all that there is.
_LONGEST_LINE = 300
_LONGEST_SLUG = 60

_HINTS = {
    "issue": '# issue: "owner/name#12"  # Required: the first report of the bug.',
    "fixed_in": '# fixed_in: ["1.2.3"]  # The release with the fix, or one for each release line.',
    "workaround": "# workaround: |\n#   What to do meanwhile, in Markdown.",
}


def draft_entry(
    report: Report,
    *,
    issue: IssueRef | None = None,
    fixed_in: Iterable[str] = (),
    workaround: str | None = None,
    sources: Iterable[str] = (),
    notes: Iterable[str] = (),
    source: Source | None = None,
    web_url: str = GITHUB,
) -> str:
    """An entry's YAML, under `notes` as comments. What is not known is left as a commented hint.

    Raises BadInputError when the report has nothing to recognise its bug by.
    """
    issue = issue or report.ref
    fault = telling_fault(report.facts)
    component = _component(report.facts, fault, issue)
    match, fixes = _match(report, fault, component), list(fixed_in)
    if source and source.component == component:
        sources = [*sources, *_links(source, Urls(web_url))]
        notes = [*notes, *_review(source, fixes)]
        fixes = fixes or list(source.fixed_in)
    fields = {
        "title": _line(report.title) or _line(_name_of(fault)),
        "issue": issue and str(issue),
        "component": component,
        "fixed_in": fixes,
        "introduced_in": None if "frames" in match else _release_line(report, component, fixes),
        "match": match,
        "workaround": workaround and _block(workaround),
        "sources": list(sources),
    }
    lines = [f"# {_line(note)}" for note in notes]
    lines += [
        _dump({key: value}) if value else _HINTS.get(key, "") for key, value in fields.items()
    ]
    return "\n".join(filter(None, lines)) + "\n"


def suggest_slug(report: Report) -> str:
    """A file name without its extension: the crashing function, or else the title's words."""
    fault = telling_fault(report.facts)
    function = _name_of(fault).partition(".")[2] if isinstance(fault, Panic) else ""
    name = re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", " ", function)
    name = name if " " in name else report.title or _name_of(fault)
    words = re.findall(r"[a-z0-9]+", name.lower())
    return f"{'-'.join(words)}-"[: _LONGEST_SLUG + 1].rpartition("-")[0] or "new-entry"


def _links(source: Source, urls: Urls) -> list[str]:
    if not source.repo:
        return []
    fix = [urls.commit(source.repo, source.fix.commit)] if source.fix else []
    return [urls.line(source.repo, source), *fix]


def _review(source: Source, recorded: list[str]) -> Iterator[str]:
    """A recorded fix is believed over a probable one."""
    yield f"The crash is at {source.path}:{source.line} in {source.tag}."
    if source.suspect:
        yield f"That line is new in that release: see commit {source.suspect.commit[:10]}."
    if source.fix and not recorded:
        yield f"REVIEW: commit {source.fix.commit[:10]} is only probably the fix."


def _name_of(fault: Panic | Diagnostic | None) -> str:
    if isinstance(fault, Panic):
        return next(iter(_frames(fault)), "")
    return fault.summary if fault else ""


def _component(facts: Facts, fault: Panic | Diagnostic | None, issue: IssueRef | None) -> str:
    component = fault.component if isinstance(fault, Panic) else None
    component = component or (component_of(issue.repo) if issue else None)
    failed = fault.resource if isinstance(fault, Diagnostic) else None
    if not component and (resource := failed or next(iter(facts.affected_resources), None)):
        component = provider_of(resource)
    if component and component != CORE:
        return component
    return OPENTOFU if facts.tool == "opentofu" else CORE


def _match(report: Report, fault: Panic | Diagnostic | None, component: str) -> dict[str, Any]:
    match: dict[str, Any] = {}
    if isinstance(fault, Panic):
        match = {"panic": _phrase(fault.message or ""), "frames": _frames(fault)}
    elif fault:
        match = {"error": _error_text(fault)}
    message = match.get("panic") or match.get("error") or ""
    if not match.get("frames"):
        # A bug of the tool itself shows on any resource.
        match["resources"] = [] if family(component) == CORE else _resources(report.facts, fault)
        # Without frames, even a fairly rare panic is several bugs' over the years.
        enough = Rarity.UNIQUE if isinstance(fault, Panic) else Rarity.TELLING
        if Phrase.of(message).rarity < enough:
            match["keywords"] = _keywords(report.title, [*match["resources"], message])
    match = {key: value for key, value in match.items() if value}
    words_alone = match.keys() <= {"resources", "keywords"}
    if words_alone and ("keywords" not in match or sum(map(len, match.values())) < _FEWEST_WORDS):
        raise BadInputError("the report has no panic, error or telling title to recognise a bug by")
    return match


def _release_line(report: Report, component: str, fixed_in: list[str]) -> str | None:
    """Words and messages recur over the years, so a draft claims nothing about older releases."""
    running = running_version(report.facts, component)
    if not running or advise(report.facts, component, fixed_in) not in ("unfixed", "upgrade"):
        return None
    first = "{}.{}.0".format(*running.line)
    return None if first in fixed_in else first


def _frames(panic: Panic) -> list[str]:
    """The program's own functions nearest the fault, or a library's if the trace has none."""
    own = [frame.function for frame in panic.frames if frame.own]
    names = own or [f.function for f in panic.frames if not is_shared_by_all(f.function)]
    return list(dict.fromkeys(names))[:_MOST_FRAMES]


def _error_text(error: Diagnostic) -> str:
    summary = _phrase(error.summary)
    first_paragraph = error.detail.strip().partition("\n")[0]
    if Phrase.of(summary).rarity == Rarity.UNIQUE or not first_paragraph:
        return summary
    return _phrase(f"{error.summary}: {first_paragraph}")


def _phrase(message: str) -> str:
    return _line(generalise(message[:MOST_CHARACTERS]))


def _resources(facts: Facts, fault: Panic | Diagnostic | None) -> list[str]:
    if isinstance(fault, Diagnostic) and fault.resource:
        return [fault.resource]
    only_one = facts.resources if len(facts.resources) == 1 else ()
    return list(facts.affected_resources[:_MOST_RESOURCES] or only_one)


def _keywords(title: str, listed: list[str]) -> list[str]:
    """The title's telling words, but for those that the entry lists already."""
    said = " ".join(map(template, listed)).split()
    words = template(title)
    named = [word for word in words.split() if "_" in word]
    telling = [word for word in dict.fromkeys([*named, *telling_words(words)]) if word not in said]
    # Names from the configuration language say most, and after them the longer words.
    return sorted(telling, key=lambda word: ("_" not in word, -len(word)))[:_MOST_KEYWORDS]


def _line(text: str) -> str:
    """One printable line, cut between words."""
    line = " ".join(one_line(text).split())
    if len(line) <= _LONGEST_LINE:
        return line
    return line[: _LONGEST_LINE + 1].rpartition(" ")[0] or line[:_LONGEST_LINE]


def _block(text: str) -> str:
    return "".join(f"{line.rstrip()}\n" for line in text.strip().splitlines())


class _Dumper(yaml.SafeDumper):
    def represent_scalar(self, tag: str, value: str, style: str | None = None) -> yaml.ScalarNode:
        return super().represent_scalar(tag, value, "|" if "\n" in value else style)

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, indentless=False)


def _dump(data: Mapping[str, Any]) -> str:
    text = yaml.dump(data, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=1000)
    return text.removesuffix("\n...\n").rstrip("\n")
