"""What was on record about past issues at a given moment, and nothing that came later."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from functools import cache, lru_cache

from bot.extract.secrets import redact
from bot.history.case import Case, ran_later_than
from bot.history.chains import chain_from, past_issue, resolved
from bot.history.changelog import Changelog
from bot.history.changelog_answers import ChangelogIndex
from bot.history.claims import Claims, read_claims
from bot.history.closing import closings_of
from bot.history.renames import Renames
from bot.insights.trackers import Tracker
from bot.match.evidence import PastIssue
from bot.values.facts import Facts
from bot.values.issues import Comment, Issue, IssueRef, State
from bot.values.matches import ChangelogAnswer
from bot.values.reports import Report


class Timeline:
    """The trackers of one replay. `note` each report, oldest first."""

    def __init__(self, trackers: Mapping[str, Tracker]) -> None:
        self._pasts = {name: _Past(tracker) for name, tracker in trackers.items()}

    def note(self, ref: IssueRef, facts: Facts) -> None:
        self._pasts[ref.repo.lower()].facts[ref.number] = facts

    def chains(self, refs: Collection[IssueRef], at: datetime) -> dict[IssueRef, list[PastIssue]]:
        """For a `Dossier`."""

        @cache
        def case_of(ref: IssueRef) -> Case | None:
            past = self._pasts.get(ref.repo.lower())
            return _ArchiveAt(past, at).case(ref.number) if past else None

        return {ref: list(map(self._past_issue, chain_from(ref, case_of))) for ref in refs}

    def changelog_answers(
        self, ref: IssueRef, report: Report, at: datetime
    ) -> tuple[ChangelogAnswer, ...]:
        past = self._pasts[ref.repo.lower()]
        return past.index(past.released_before(at)).answers(report)

    def _past_issue(self, case: Case) -> PastIssue:
        component = self._pasts[case.issue.ref.repo.lower()].component
        told = past_issue(case, component, resolved(case, case.original))
        return replace(told, title=redact(told.title))


def as_it_stood(issue: Issue, at: datetime) -> Issue:
    """Labels and milestones have no date. They are taken to be there once the issue is closed."""
    issue = replace(issue, milestone_closed=False)  # Only a dated release shows when that was.
    if issue.state in ("open", "unknown"):
        return issue
    # A file that lacks the time of the last change gives that of the opening for it.
    closed_by = issue.closed_at or (issue.updated_at > issue.created_at and issue.updated_at)
    if closed_by and closed_by < at:
        return issue
    state: State = "open" if issue.closed_at else "unknown"
    return replace(issue, state=state, closed_at=None, merged=False, labels=(), milestone=None)


class _Past:
    """One tracker, and what has been worked out about it."""

    def __init__(self, tracker: Tracker) -> None:
        self.tracker = tracker
        self.component = tracker.config.component_in(tracker.repository.name)
        self.facts: dict[int, Facts] = {}
        self.claims: dict[tuple[object, ...], Claims] = {}
        self.closing: dict[int, set[int]] = defaultdict(set)
        issues = (record.issue for record in tracker.records.values())
        for pull, numbers in closings_of(issues, Renames({})).items():
            for number in numbers:
                self.closing[number].add(pull)
        dated = (each for each in tracker.changelog.releases if each.released and each.day)
        self._releases = sorted(dated, key=lambda each: each.day or date.min)
        self.index = lru_cache(1)(lambda count: ChangelogIndex(self.first(count), self.component))

    def released_before(self, at: datetime) -> int:
        """How many. One of that very day may have come later."""
        return bisect_left(self._releases, at.date(), key=lambda each: each.day or date.min)

    def first(self, count: int) -> Changelog:
        return Changelog(tuple(self._releases[:count]))


@dataclass(frozen=True)
class _ArchiveAt:
    past: _Past
    at: datetime

    def case(self, number: int) -> Case | None:
        for issue in self._numbered([number]):
            if not issue.pull_request:
                return Case(issue, self, self.past.tracker.is_by_maintainer, self.at)
        return None

    @property
    def changelog(self) -> Changelog:
        return self.past.first(self.past.released_before(self.at))

    def comments(self, number: int) -> Sequence[Comment]:
        return [replace(each, body=redact(each.body)) for each in self._written(number)]

    def claims(self, issue: Issue) -> Claims:
        number, known = issue.ref.number, self.past.claims
        key = number, len(self._written(number)), issue.closed_at
        if key not in known:
            config = self.past.tracker.config
            known[key] = read_claims(self.comments(number), config, issue.closed_at)
        return known[key]

    def merged_pulls(self, numbers: Collection[int]) -> Sequence[Issue]:
        return [each for each in self._numbered(numbers) if each.merged]

    def was_reported_after(self, issue: Issue, versions: Sequence[str]) -> bool:
        facts = self.past.facts.get(issue.ref.number, Facts())
        return ran_later_than(facts, self.past.component, versions)

    def pulls_naming(self, issue: Issue) -> Collection[int]:
        fixes = {each.ref.number for each in self._closing(issue.ref.number) if each.merged}
        return fixes | {each.ref.number for fix in fixes for each in self._closing(fix)}

    def open_pulls(self, issue: Issue) -> Sequence[Issue]:
        return [each for each in self._closing(issue.ref.number) if each.state == "open"]

    def pulls_linked(self, issue: Issue) -> Collection[int]:
        return self.past.tracker.linked_pulls.get(issue.ref.number, ())

    def marked_original(self, issue: Issue) -> IssueRef | None:
        return self.past.tracker.records[issue.ref.number].original

    def _written(self, number: int) -> list[Comment]:
        """Without those edited since, whose words of then are lost."""
        return [
            each
            for each in self.past.tracker.records[number].comments
            if ((each.edited and each.updated_at) or each.created_at) < self.at
        ]

    def _closing(self, number: int) -> list[Issue]:
        return self._numbered(self.past.closing.get(number, ()))

    def _numbered(self, numbers: Collection[int]) -> list[Issue]:
        records = self.past.tracker.records
        issues = (records[number].issue for number in sorted(numbers) if number in records)
        return [as_it_stood(each, self.at) for each in issues if each.created_at <= self.at]
