"""Turn what a history says of a bug into an entry that fits among those already there."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count, takewhile
from pathlib import PurePath

from bot.errors import BadInputError
from bot.knowledge.drafting import draft_entry, suggest_slug
from bot.knowledge.drafts import commented, is_unedited, issues_of, literal, seal
from bot.knowledge.linting import lint
from bot.knowledge.schema import parse_entry
from bot.match.decide import decide
from bot.match.entries.evidence import entry_evidence
from bot.match.evidence import Dossier
from bot.values.entries import Entry
from bot.values.issues import IssueRef
from bot.values.matches import Quote
from bot.values.reports import Report
from bot.values.source import Source

_MOST_MODELS = 5  # Reports to try drafting from.
_MOST_SOURCES = 10
_SAMPLE_LINES, _SAMPLE_WIDTH = 16, 300
_OUTPUT_STARTS = re.compile(r"panic: |fatal error: |^\W*goroutine \d+ \[|Error: ")
_OUTPUT_ENDS = re.compile(r"\s*(?:```|~~~|#{1,6} |</)")


@dataclass(frozen=True)
class Lesson:
    """What is known of one bug. Its quotes are Markdown that is safe to post."""

    issue: IssueRef
    title: str
    times_reported: int
    reports: Sequence[Report]  # Those with a specific panic or error, the clearest first.
    component: str | None  # Whose releases `fixed_in` are.
    fixed_in: tuple[str, ...]
    workaround: Quote | None  # A maintainer's.
    hearsay: Quote | None  # Anyone else's workaround.
    web_url: str
    looked_up: bool  # GitHub was asked whose word counts, so what is missing here is not known.
    source: Source | None = None


@dataclass(frozen=True)
class Draft:
    path: str
    text: str
    entry: Entry


class Folder:
    """Entries' files by their paths, with the drafts that are added to them."""

    def __init__(self, texts: Mapping[str, str], reserved: Collection[str]) -> None:
        """`reserved` are other entries' slugs: a file of the same name would replace one."""
        self.texts = dict(texts)
        self.problems: list[str] = []
        self._entries: dict[str, Entry] = {}
        self._paths: dict[IssueRef, list[str]] = {}
        self._slugs = {slug.lower() for slug in (*reserved, *(PurePath(p).stem for p in texts))}
        for path, text in sorted(texts.items()):
            for issue in issues_of(text):
                self._paths.setdefault(issue, []).append(path)
            try:
                self._entries[path] = parse_entry(text, path)
            except BadInputError as error:
                self.problems += str(error).splitlines()

    @property
    def entries(self) -> list[Entry]:
        return list(self._entries.values())

    def paths_about(self, issues: Sequence[IssueRef]) -> list[str]:
        return list(dict.fromkeys(path for each in issues for path in self._paths.get(each, ())))

    def are_unedited(self, paths: Collection[str]) -> bool:
        return all(is_unedited(self.texts[path]) for path in paths)

    def add(self, lesson: Lesson) -> Draft | None:
        """Put the best draft in a new file. None when no sound one says anything of use."""
        drafts = _drafts(lesson, f"{self._free_slug(lesson)}.yaml") if lesson.reports else ()
        repeated = lesson.times_reported > 1
        return self._keep_first(each for each in drafts if repeated or _answers(each.entry))

    def refresh(self, lesson: Lesson, path: str) -> Draft | None:
        """Replace a draft. A run without credentials does not undo what one with them found."""
        known = _answers(self._entries[path]) if path in self._entries else set()
        drafts = _drafts(lesson, path)
        return self._keep_first(
            each for each in drafts if lesson.looked_up or known <= _answers(each.entry)
        )

    def _keep_first(self, drafts: Iterable[Draft]) -> Draft | None:
        draft = next(filter(self._has_room_for, drafts), None)
        if draft:
            self.texts[draft.path], self._entries[draft.path] = draft.text, draft.entry
            self._slugs.add(draft.entry.slug.lower())
        return draft

    def _free_slug(self, lesson: Lesson) -> str:
        slug = f"{lesson.issue.number}-{suggest_slug(lesson.reports[0])}"
        names = (slug if attempt == 1 else f"{slug}-{attempt}" for attempt in count(1))
        return next(name for name in names if name not in self._slugs)

    def _has_room_for(self, draft: Draft) -> bool:
        """Whether no other entry matches the same reports. Their own faults are not the draft's."""
        ours = replace(draft.entry, sample=None)
        for path, entry in self._entries.items():
            if path != draft.path and entry.component == ours.component:
                theirs = {path: replace(entry, sample=None)}
                if (problems := lint({draft.path: ours, **theirs})) and problems != lint(theirs):
                    return False
        return True


def _drafts(lesson: Lesson, path: str) -> Iterator[Draft]:
    """Those that pass the linter, each modelled on one report. The widest match comes first."""
    tried = []
    for model in lesson.reports[:_MOST_MODELS]:
        try:
            entry = _write(lesson, path, model).entry
        except BadInputError:
            continue
        matched = [report for report in lesson.reports if _is_duplicate(report, entry)]
        # A pattern that fits only one of several traces or errors may hold a local name.
        general = len(matched) > 1 or len(lesson.reports) == 1
        if model in matched and (general or _answers(entry)) and not lint({path: entry}):
            tried.append((model, matched))
    for model, matched in sorted(tried, key=lambda each: -len(each[1])):
        sampled = (_write(lesson, path, model, matched, _sample(each)) for each in matched)
        sound = (draft for draft in sampled if not lint({path: draft.entry}))
        yield next(sound, None) or _write(lesson, path, model, matched)


def _answers(entry: Entry) -> set[str]:
    return {name for name in ("fixed_in", "workaround") if getattr(entry, name)}


def _is_duplicate(report: Report, entry: Entry) -> bool:
    """As if it were reported anew: an issue is never a duplicate of its own entry."""
    anew = Dossier(report.facts, None, entry_evidence(report, [entry]))
    return any(match.verdict == "duplicate" for match in decide(anew))


def _write(
    lesson: Lesson,
    path: str,
    model: Report,
    matched: Sequence[Report] = (),
    sample: Sequence[str] = (),
) -> Draft:
    model = replace(model, title=lesson.title)
    component = parse_entry(draft_entry(model, issue=lesson.issue), path).component
    times = "once" if lesson.times_reported == 1 else f"{lesson.times_reported} times"
    body = draft_entry(
        model,
        issue=lesson.issue,
        fixed_in=lesson.fixed_in if component == lesson.component else (),
        workaround=_credited(lesson.workaround) if lesson.workaround else None,
        sources=_sources(lesson, matched),
        notes=[f"Reported {times}. Check it against its sources before you merge it."],
        source=lesson.source,
        web_url=lesson.web_url,
    )
    if lesson.hearsay and not lesson.workaround:
        warning = "REVIEW: this workaround's author is not known to have triage rights."
        advice = "If it is sound, put it under `workaround` in your own words."
        quote = (f"> {line}" for line in lesson.hearsay.text.splitlines())
        body += commented([warning, advice, lesson.hearsay.url, *quote])
    text = seal(body + (literal("sample", sample) if sample else ""), lesson.issue)
    return Draft(path, text, parse_entry(text, path))


def _credited(workaround: Quote) -> str:
    return f"{workaround.text}\n\nFrom [a maintainer's comment]({workaround.url})."


def _sources(lesson: Lesson, matched: Sequence[Report]) -> list[str]:
    numbers = sorted(report.ref.number for report in matched if report.ref)
    issues = f"{lesson.web_url}/{lesson.issue.repo}/issues"
    pages = [f"{issues}/{number}" for number in (lesson.issue.number, *numbers[:_MOST_SOURCES])]
    return list(dict.fromkeys([*pages, *([lesson.workaround.url] if lesson.workaround else [])]))


def _sample(report: Report) -> list[str]:
    """The title, and the start of the panic or error. Empty if that is not in the report's body."""
    lines = report.text.splitlines()
    starts = [at for at, line in enumerate(lines) if _OUTPUT_STARTS.search(line)]
    if report.facts.panics:
        starts = [at for at in starts if "Error: " not in lines[at]]
    if not starts or not report.title:
        return []
    output = takewhile(lambda line: not _OUTPUT_ENDS.match(line), lines[starts[0] :])
    excerpt = "\n".join(line[:_SAMPLE_WIDTH] for line in list(output)[:_SAMPLE_LINES]).rstrip()
    return [report.title, "", "```", excerpt, "```"]
