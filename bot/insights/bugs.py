"""What is known about one of a repository's bugs."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.history.bugs import Answer, Bug
from bot.match.advice import advise
from bot.match.decide import match_entries
from bot.pipeline.indexing import stored_reports
from bot.pipeline.resolutions.resolver import Resolver
from bot.pipeline.scope import Scope
from bot.store import Records
from bot.values.entries import Entry
from bot.values.facts import Facts
from bot.values.issues import IssueRef
from bot.values.matches import Resolution
from bot.values.versions import newest, order

# Threads are slow to read. An answer is mostly on an early report, and a second fix on a late one.
_EARLIEST_READ, _LATEST_READ = 5, 3
_MOST_READ = {
    Answer.COMMAND: 50,
    Answer.MENTION: 12,
}  # Of the others that may hold one.


@dataclass(frozen=True)
class Description:
    entry: Entry | None
    resolution: Resolution  # Its `fixed_in` are this repository's releases.
    fixed_in: tuple[str, ...]  # Releases of the bug's component, from the entry or the resolution.
    regressions: tuple[int, ...]  # The reports whose version should have the fix.

    @property
    def has_workaround(self) -> bool:
        return bool((self.entry and self.entry.workaround) or self.resolution.workaround)


def describe_bug(scope: Scope, resolver: Resolver, bug: Bug) -> Description:
    """This reads several threads: call it only for the bugs that are shown."""
    slugs, resolution = bug.entries, resolve_bug(resolver, bug)
    # The repository's own come last.
    entry = next((each for each in reversed(scope.entries) if each.slug in slugs), None)
    fixed_in = resolution.fixed_in if bug.component == scope.component else ()
    if entry and entry.fixed_in and entry.component == bug.component:
        fixed_in = entry.fixed_in
    regressions = (
        report.number
        for report in bug.reports
        if advise(_running(bug.component, report.version), bug.component, fixed_in) == "regression"
    )
    return Description(entry, resolution, fixed_in, tuple(regressions))


def covering_entry(records: Records, entries: Sequence[Entry], bug: Bug) -> Entry | None:
    """The entry that names one of the bug's reports, or that its clearest report duplicates."""
    numbers = set(bug.numbers)
    for entry in reversed(entries):  # The repository's own come last.
        if entry.issue.number in numbers and entry.issue.is_in(records.name):
            return entry
    reports = stored_reports(records, [bug.shown_in]).values()
    matches = (match for report in reports for match in match_entries(report, entries))
    return next((match.entry for match in matches if match.verdict == "duplicate"), None)


def resolve_bug(resolver: Resolver, bug: Bug) -> Resolution:
    """What became of the first report, with what the others add. The newest fix is the real one."""
    refs = [IssueRef(bug.repo, number) for number in threads_read(bug)]
    known = [resolver.resolution(ref) for ref in refs]
    # A first report that was closed in favour of a later one has handed the bug on.
    main = next((each for each in known if not each.original), known[0])
    # While it is open, closing another report settled only that one. A command is about the bug.
    cases = zip(known, map(resolver.case, refs), strict=True)
    taught = [each for each, case in cases if case and case.taught_fix]
    fixes = [main, *taught] if main.state == "open" else known
    fixed_in = max((each.fixed_in for each in fixes), key=lambda each: order(newest(each) or ""))
    return replace(
        main,
        fixed_in=fixed_in,
        unreleased=not fixed_in and any(each.unreleased for each in fixes),
        workaround=next((each.workaround for each in known if each.workaround), None),
    )


def threads_read(bug: Bug) -> list[int]:
    """The reports that `resolve_bug` looks at, oldest first."""
    numbers = bug.numbers
    read = {*numbers[:_EARLIEST_READ], *numbers[-_LATEST_READ:]}
    for answer, most in _MOST_READ.items():
        holding = [each.sighting.number for each in bug.profiles if each.answer == answer]
        read.update(holding[-most:])
    return [number for number in numbers if number in read]


def _running(component: str | None, version: str | None) -> Facts:
    return Facts(core_version=version, providers={component or "": version or ""})
