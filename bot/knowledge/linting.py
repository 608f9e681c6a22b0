"""What can be wrong with entries that each follow the schema."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from bot.extract import read_report, split_title
from bot.faults.phrases import Phrase, Rarity
from bot.faults.stock import is_plain
from bot.match.advice import advise, predates
from bot.match.decide import match_entries
from bot.match.entries.frames import is_shared_by_all, marks_out_a_bug
from bot.match.entries.words import are_selective
from bot.values.components import family
from bot.values.entries import Entry
from bot.values.facts import CORE, OPENTOFU, Diagnostic, Facts, Frame, Panic, Tool
from bot.values.reports import Report
from bot.values.versions import read_version


def lint(entries: Mapping[str, Entry]) -> list[str]:
    """One line for each problem of `entries` (path -> entry), each starting with the path."""
    problems = [
        f"{path}: {problem}"
        for path, entry in entries.items()
        for check in (_too_generic, _impossible_versions, _missed_sample)
        for problem in check(entry)
    ]
    return problems + list(_overlaps(entries))


def _too_generic(entry: Entry) -> Iterator[str]:
    if any(map(marks_out_a_bug, entry.frames)):
        return
    rarities = [Phrase.of(text).rarity for text in (entry.panic, entry.error) if text]
    keywords = [keyword for keyword in entry.keywords if not is_plain(keyword)]
    if rarities or entry.frames:
        narrowed = bool(rarities and (entry.resources or keywords))
        if not narrowed and not any(rarity > Rarity.STOCK for rarity in rarities):
            yield (
                "match: too generic, since many unrelated bugs print this. Add frames of the "
                "program's own code, more of the message, resources or keywords"
            )
    elif not are_selective(entry):
        yield (
            "match.keywords: too generic, since many unrelated reports hold them. Add a rarer "
            "keyword, resources, a panic or an error"
        )


def _impossible_versions(entry: Entry) -> Iterator[str]:
    first = read_version(entry.introduced_in)
    for fix in map(read_version, entry.fixed_in):
        if first and fix and fix.earliest <= first.earliest:
            yield f"fixed_in: {fix.text} is not after introduced_in, {first.text}"


def _missed_sample(entry: Entry) -> Iterator[str]:
    if not entry.sample:
        return
    title, body = split_title(entry.sample)
    report = read_report(title, body)
    if not any(match.verdict for match in match_entries(report, [entry])):
        too_old = predates(report.facts, entry.component, entry.introduced_in)
        cause = ", whose version is before introduced_in" if too_old else ""
        yield f"sample: the entry does not match its own sample{cause}"


def _overlaps(entries: Mapping[str, Entry]) -> Iterator[str]:
    paths = {entry: path for path, entry in entries.items()}
    pairs = {
        tuple(sorted((path, paths[rival])))
        for path, entry in entries.items()
        for rival in _rivals(entry, entries.values())
    }
    for path, other_path in sorted(pairs):
        yield (
            f"{path}: matches the same reports as {other_path}. Merge them, or tell them apart "
            "by frames, resources, keywords or versions"
        )


def _rivals(entry: Entry, entries: Iterable[Entry]) -> list[Entry]:
    """The others that match a typical report of `entry` as a duplicate, or as well as it does."""
    others = [
        other
        for other in entries
        if other is not entry and other.component == entry.component
        if not _follows(entry, other) and not _follows(other, entry)
    ]
    report = _typical_report(entry)
    own = max((match.score for match in match_entries(report, [entry])), default=0)
    return [
        match.entry
        for match in match_entries(report, others)
        if match.entry and (match.verdict == "duplicate" or (match.verdict and match.score >= own))
    ]


def _follows(entry: Entry, earlier: Entry) -> bool:
    """Whether `entry`'s bug came only after `earlier`'s was fixed."""
    return advise(_first_release(entry), earlier.component, earlier.fixed_in) == "regression"


def _first_release(entry: Entry) -> Facts:
    if family(entry.component) != CORE:
        return Facts(providers={entry.component: entry.introduced_in or ""})
    tool: Tool = "opentofu" if entry.component == OPENTOFU else "terraform"
    return Facts(tool=tool, core_version=entry.introduced_in)


def _typical_report(entry: Entry) -> Report:
    """A report that states all that the entry lists and no more, on a release with the bug."""
    frames = tuple(Frame(name, own=not is_shared_by_all(name)) for name in entry.frames)
    panic = Panic(entry.panic, family(entry.component), None, frames, signature="")
    facts = replace(
        _first_release(entry),
        panics=(panic,) if entry.panic or frames else (),
        errors=(Diagnostic(entry.error),) if entry.error else (),
        resources=entry.resources,
    )
    return Report(" ".join(entry.keywords), "", facts)
