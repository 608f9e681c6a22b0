"""Gather the open issues that look fixed or repeated, from the store and a clone."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property

from bot.faults.keys import Fault, fault_of
from bot.faults.normalisers import template
from bot.history.backlog import OpenIssue, in_order
from bot.history.bugs import Sighting
from bot.history.case import Case
from bot.insights.judged import RuleOnAll
from bot.judge.prompt import Question
from bot.match.advice import advise
from bot.match.decide import decide, every_twin
from bot.match.evidence import Dossier
from bot.match.index.encoding import ENCODING_VERSION
from bot.pipeline.clones import kept_clone
from bot.pipeline.indexing import BATCH, stored_reports
from bot.pipeline.resolutions.resolver import Resolver
from bot.pipeline.scope import Scope, load_scope
from bot.pipeline.services import Services
from bot.pipeline.triage.changelog import changelog_answers
from bot.pipeline.triage.consulting import question_for
from bot.pipeline.triage.gather import Consult, gather
from bot.plan.labels import among
from bot.source import Clone, SourceError, read_source
from bot.store import Records
from bot.values.backlog import Finding
from bot.values.entries import Entry
from bot.values.facts import Facts
from bot.values.issues import IssueRef, Repository
from bot.values.matches import Match, Reason
from bot.values.reports import Encoding, Report
from bot.values.rulings import Ruling

MOST_SOURCE_FAILURES = 5  # Each can take a minute, as when the remote stalls.


@dataclass(frozen=True)
class Backlog:
    repository: Repository
    made_at: datetime
    open_issues: int
    findings: Sequence[Finding]  # Surest first.
    problems: Sequence[str]


def build_backlog(
    services: Services,
    records: Records,
    *,
    clone: Clone | None = None,
    rule: RuleOnAll | None = None,
    progress: Callable[[int, int], None] = lambda _done, _total: None,
) -> Backlog:
    """Raises BadInputError when the repository's config is broken."""
    scope = load_scope(services, replace(records, memos=records.memos.snapshot()))
    if scope.config.source and not records.repository.private:  # Else it would need a token.
        clone = clone or kept_clone(services, records)
    encodings = records.readings.of_open(ENCODING_VERSION)
    review, rulings = _Review(services, scope, clone), _Rulings()
    found: dict[int, Finding | None] = {}

    def look_at(numbers: Sequence[int]) -> None:
        for start in range(0, len(numbers), BATCH):
            reports = stored_reports(records, numbers[start : start + BATCH])
            for done, (number, report) in enumerate(reports.items(), start + 1):
                ref, consult = IssueRef(records.name, number), rulings.consult if rule else None
                found[number] = review.finding(ref, report, encodings[number], consult)
                progress(done, len(numbers))

    look_at(list(encodings))
    if rule:
        look_at(rulings.obtain(rule))
    findings = in_order(filter(None, found.values()))
    problems = list(scope.problems)
    for cause, count in Counter(review.unread_sources.values()).items():
        problems.append(f"The source was not read for {count:,} of the issues: {cause}")
    if records.issues.any_in_unknown_state():
        problems.append(
            "The history does not tell whether some issues are closed: they count as open."
        )
    now = services.clock.now()
    return Backlog(records.repository, now, len(encodings), findings, problems)


class _Rulings:
    """A first look at an issue only notes its question, so that the cost of all can be told."""

    def __init__(self) -> None:
        self._questions: dict[int, Question] = {}
        self._given: dict[int, Ruling | None] = {}

    def consult(self, scope: Scope, report: Report, dossier: Dossier) -> Ruling | None:
        number = report.ref.number if report.ref else 0
        if number not in self._given and (question := question_for(scope, report, dossier)):
            self._questions[number] = question
        return self._given.get(number)

    def obtain(self, rule: RuleOnAll) -> list[int]:
        """Returns the issues to look at again."""
        numbers = sorted(self._questions)
        self._given = dict(zip(numbers, rule([self._questions[n] for n in numbers]), strict=True))
        return [number for number in numbers if self._given[number]]


class _Review:
    def __init__(self, services: Services, scope: Scope, clone: Clone | None) -> None:
        self._services, self._scope, self._clone = services, scope, clone
        self.unread_sources: dict[IssueRef, str] = {}  # With what went wrong.
        self._resolver = Resolver(services, scope, None)
        self._entries = {entry.issue: entry for entry in scope.entries}

    def finding(
        self, ref: IssueRef, report: Report, encoding: Encoding, consult: Consult | None
    ) -> Finding | None:
        case = self._resolver.case(ref)
        if not case or among(self._scope.config.opt_out_label, case.issue.labels):
            return None
        issue = OpenIssue(case, report.facts, self._scope.component)
        if issue.is_contested:
            return None
        if finding := issue.by_record(self._entries.get(ref)):
            return finding
        duplicates = self._duplicates(report, encoding, consult)
        if back := next((each for each in duplicates if each.advice == "regression"), None):
            # A report from before the fix will be closed as fixed, and cannot stand for this one.
            duplicates = [each for each in duplicates if self._ran_the_fix(each.issue, back)]
        found = self._by_matches(issue, duplicates)
        if all(each.kind != "fixed" for each in found):
            found += self._by_matches(issue, self._later_duplicates(report, encoding))
        best = min(found, key=_preference, default=None)
        if best and best.fixed_in:
            return best
        awaited = any(each.match and each.match.resolution.rules_out_a_release for each in found)
        if awaited or case.open_pull:  # As in a reply, the record outweighs a lead.
            return best
        lead = self._by_changelog(issue, report) or self._by_source(issue)
        if lead and best:
            return replace(lead, match=best.match, reasons=lead.reasons + best.reasons)
        return lead or best

    def _ran_the_fix(self, ref: IssueRef, fixed: Match) -> bool:
        home = self._scope.home
        reports = stored_reports(home, [ref.number] if ref.is_in(home.name) else []).values()
        return any(
            advise(r.facts, fixed.component, fixed.fixed_in) == "regression" for r in reports
        )

    def _by_changelog(self, issue: OpenIssue, report: Report) -> Finding | None:
        answers = changelog_answers(self._scope, report)
        reasons = [Reason("a changelog entry may answer it:", each.entry) for each in answers]
        return issue.fixed("lead", [answers[0].version], reasons) if answers else None

    def _by_source(self, issue: OpenIssue) -> Finding | None:
        if not (self._clone and issue.facts.panics) or issue.facts.kind == "request":
            return None
        if len(self.unread_sources) >= MOST_SOURCE_FAILURES:
            self.unread_sources[issue.issue.ref] = "too many queries had failed"
            return None
        try:
            source = read_source(self._clone, issue.facts)
        except SourceError as error:
            self.unread_sources[issue.issue.ref] = str(error)
            return None
        if not (source and source.fix and source.fixed_in):
            return None
        probably = f"commit {source.fix.commit[:10]} probably fixes the crash at"
        reasons = [Reason(probably, f"{source.path}:{source.line}")]
        return issue.fixed("lead", source.fixed_in, reasons, source.component)

    def _by_matches(self, issue: OpenIssue, matches: Sequence[Match]) -> list[Finding]:
        cases = ((match, self._resolver.case(match.issue)) for match in matches)
        found = (issue.by_match(match, case.issue if case else None) for match, case in cases)
        return [each for each in found if each]

    def _duplicates(
        self, report: Report, encoding: Encoding, consult: Consult | None = None
    ) -> list[Match]:
        """What a reply would cite, and then its twins: one may be the open or the fixed report."""
        scope = replace(self._scope, entries=tuple(self._entries_for(report.facts)))
        dossier = gather(self._services, scope, report, encoding, self._resolver, consult)
        cutoffs = scope.config.cutoffs.values
        cited = [match for match in decide(dossier, cutoffs) if match.verdict == "duplicate"]
        return [*cited, *every_twin(dossier, cutoffs)]

    def _later_duplicates(self, report: Report, encoding: Encoding) -> list[Match]:
        """A second search is worth its time only where a later report is alike, and fixed."""
        fault, opened = fault_of(report.facts), report.created_at
        alike = self._closed_faults.get(_likeness(fault), ()) if fault else ()
        since = (each.number for each in alike if opened and each.created_at >= opened)
        closed = (self._resolver.case(IssueRef(self._scope.home.name, each)) for each in since)
        if not any(case and self._may_be_fixed(case) for case in closed):
            return []
        matches = self._duplicates(replace(report, created_at=None), encoding)
        cases = ((match, self._resolver.case(match.issue)) for match in matches if match.fixed_in)
        return [match for match, case in cases if case and not case.is_set_apart]

    def _may_be_fixed(self, case: Case) -> bool:
        return bool(case.fix or case.original or case.issue.ref in self._entries)

    @cached_property
    def _closed_faults(self) -> dict[Hashable, list[Sighting]]:
        faults = defaultdict(list)
        for profile in self._scope.home.profiles.with_faults():
            if profile.fault and not profile.sighting.is_open:
                faults[_likeness(profile.fault)].append(profile.sighting)
        return faults

    def _entries_for(self, facts: Facts) -> Iterator[Entry]:
        """Those that could be a duplicate, or add to one. The rest are slow to rule out."""
        searched = {each.name.lower() for each in self._scope.searched}
        for entry in self._scope.entries:
            fits = (facts.panics and (entry.panic or entry.frames)) or (
                facts.errors and entry.error
            )
            if fits or entry.issue.repo.lower() in searched:
                yield entry


def _likeness(fault: Fault) -> Hashable:
    """Looser than a verdict."""
    return fault.culprit or (fault.resource, template(fault.message or ""))


def _preference(finding: Finding) -> tuple[bool, bool]:
    """A fix, or else an open original; among equals, the matcher's first."""
    is_open = finding.match is not None and finding.match.resolution.state == "open"
    return finding.kind != "fixed", not is_open
