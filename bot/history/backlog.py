"""Whether one open issue looks fixed or repeated: by its own record, or by what it matches."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from bot.extract import extract_facts
from bot.history.case import Case
from bot.history.dismissals import keeps_open
from bot.match.advice import advise
from bot.values.backlog import SUREST_FIRST, Finding, Support
from bot.values.entries import Entry
from bot.values.facts import Facts
from bot.values.issues import Issue, IssueRef
from bot.values.matches import Match, Reason


@dataclass(frozen=True)
class OpenIssue:
    case: Case
    facts: Facts
    component: str | None  # Whose releases its repository makes.

    @property
    def issue(self) -> Issue:
        return self.case.issue

    @property
    def is_contested(self) -> bool:
        """Whether people have ruled on it already. Such an issue is never listed."""
        return self.case.is_set_apart or self.case.is_disputed or self._was_reopened

    def by_record(self, entry: Entry | None) -> Finding | None:
        """`entry` is the one written about this very issue."""
        changelog = self.case.archive.changelog
        merged = [Reason(f"the merged pull request #{p.ref.number} closes it") for p in self._pulls]
        numbers = [each.ref.number for each in (self.issue, *self._pulls)]
        if fix := self.case.taught_fix:
            return self.fixed("record", fix.versions, [Reason("a maintainer said /fixed-in")])
        if entry and entry.fixed_in:
            reasons = [Reason("it has the knowledge entry", entry.slug)]
            return self.fixed("record", entry.fixed_in, reasons, entry.component)
        if versions := changelog.fixed_in(numbers):
            named = Reason(f"the changelog names {'that' if merged else 'it'}")
            return self.fixed("record", versions, [*merged, named])
        if versions := self._said_last:
            return self.fixed("record", versions, [Reason("a maintainer's last comment says so")])
        reverted = any(each.reverting.intersection(numbers) for each in changelog.releases)
        if merged and not reverted:
            return Finding(self.issue, "fixed", "record", tuple(merged))
        return None

    def by_match(self, match: Match, original: Issue | None) -> Finding | None:
        """`match` is a duplicate, and `original` is its issue, where that is stored."""
        if match.fixed_in:
            if self._is_seen_on(match.component, match.fixed_in):
                return None
            # What was reported before its original was closed cannot be on the fixed release.
            closed = original and original.state == "closed" and original.closed_at
            if match.advice == "upgrade" or (closed and self.issue.created_at < closed):
                fixed = self.fixed("match", match.fixed_in, match.reasons, match.component)
                return fixed and replace(fixed, match=match)
        if original and _age(original) > _age(self.issue):
            return None
        if match.resolution.state == "not_planned" and not match.resolution.dismissal:
            return None  # It only went stale, so this issue is where the bug is still tracked.
        reasons = (*match.reasons, *map(Reason, _caveats(match)))
        return Finding(self.issue, "duplicate", "match", reasons, match.fixed_in, match)

    def fixed(
        self,
        support: Support,
        versions: Sequence[str],
        reasons: Iterable[Reason],
        component: str | None = None,
    ) -> Finding | None:
        """None when anyone has met it on a version with that fix."""
        component = component or self.component
        if self._is_seen_on(component, versions):
            return None
        if advise(self.facts, component, versions) == "upgrade":
            reasons = [*reasons, Reason("it was reported on an earlier version")]
        return Finding(self.issue, "fixed", support, tuple(reasons), tuple(versions))

    def _is_seen_on(self, component: str | None, versions: Sequence[str]) -> bool:
        said = (self.facts, *self._facts_in_comments)
        return any(advise(facts, component, versions) == "regression" for facts in said)

    @cached_property
    def _facts_in_comments(self) -> list[Facts]:
        """Without the comment that names the fix."""
        named = self.case.said_fix
        return [
            extract_facts(f"\n{each.body}", self.issue.ref.repo)
            for each in self.case.archive.comments(self.issue.ref.number)
            if not each.by_bot and not (named and each == named.comment)
        ]

    @cached_property
    def _pulls(self) -> Sequence[Issue]:
        return self.case.archive.merged_pulls(self.case.archive.pulls_naming(self.issue))

    @property
    def _was_reopened(self) -> bool:
        """GitHub closes it on the merge. If it has changed since, someone probably disagreed."""
        merges = (pull.closed_at or pull.updated_at for pull in self._pulls)
        return any(self.issue.updated_at > merged for merged in merges)

    @property
    def _said_last(self) -> tuple[str, ...]:
        """A release that a maintainer named, and that nobody has answered."""
        said = self.case.said_fix
        if not (said and said.value and said.value.released) or said.comment.by_bot:
            return ()
        thread = self.case.archive.comments(self.issue.ref.number)
        is_last = said.comment == [each for each in thread if not each.by_bot][-1]
        return said.value.versions if is_last and not keeps_open(said.comment) else ()


def in_order(findings: Iterable[Finding]) -> list[Finding]:
    """Surest first, with each repeat pointed at the oldest of its open twins."""
    by_issue = {each.issue.ref: each for each in findings}
    return sorted((_at_oldest(each, by_issue) for each in by_issue.values()), key=_doubt)


def _at_oldest(finding: Finding, others: Mapping[IssueRef, Finding]) -> Finding:
    """A repeat only points at an older issue, so this ends."""
    while finding.kind == "duplicate" and (match := finding.match):
        through = others.get(match.issue)
        older = through and through.kind == "duplicate" and through.match
        if not through or not older or older.resolution.state not in ("open", "unknown"):
            break
        if older.basis == "judge":  # Its reading of one report says nothing about another.
            break
        probability = min(match.probability, older.probability)
        via = Reason(f"as #{through.issue.ref.number}, which repeats {through.original}")
        match = replace(older, probability=probability)
        finding = replace(finding, match=match, reasons=(*finding.reasons, via))
    return finding


def _doubt(finding: Finding) -> tuple[float, ...]:
    match = finding.match
    strength = (-match.probability, -match.score) if match else (0, 0)
    return SUREST_FIRST.index(finding.support), *strength, finding.issue.ref.number


def _age(issue: Issue) -> tuple[object, ...]:
    return issue.created_at, issue.ref.number


def _caveats(match: Match) -> list[str]:
    resolution = match.resolution
    if match.fixed_in:
        return ["the report does not tell whether its version has the fix"]
    if resolution.unreleased:
        return ["its fix is not released yet"]
    if resolution.dismissal:
        is_no_bug = resolution.dismissal.ground == "no-bug"
        return [
            "the original was closed as not a bug" if is_no_bug else "the original was declined"
        ]
    if resolution.state in ("closed", "duplicate"):
        return ["the original is closed, and no release with a fix is recorded"]
    return []
