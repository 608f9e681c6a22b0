"""Weigh all that is on record about one past issue: its original, its fix and its workaround."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from typing import Protocol, TypeVar

from bot.history.changelog import Changelog
from bot.history.claims import Claim, Claims, last_word
from bot.history.dismissals import dismissal_of, has_no_fix_label, was_given_up
from bot.history.fixes import Fix
from bot.history.originals import weigh_links
from bot.match.advice import advise
from bot.values.components import running_version
from bot.values.facts import Facts
from bot.values.issues import Comment, Issue, IssueRef
from bot.values.matches import Dismissal, OpenPull, Quote
from bot.values.versions import last_attempts, version_named

T = TypeVar("T")

# "In the next release" says nothing of today once a release has probably come and gone.
PROMISE_HOLDS = timedelta(days=30)


class Archive(Protocol):
    """One repository's past. The last two methods may cost a request."""

    @property
    def changelog(self) -> Changelog: ...

    def comments(self, number: int) -> Sequence[Comment]: ...

    def claims(self, issue: Issue) -> Claims: ...

    def merged_pulls(self, numbers: Collection[int]) -> Sequence[Issue]: ...

    def was_reported_after(self, issue: Issue, versions: Sequence[str]) -> bool:
        """Whether the issue's own reporter ran a later release than these."""

    def pulls_naming(self, issue: Issue) -> Collection[int]:
        """The merged pull requests that say they close the issue, and their backports."""

    def open_pulls(self, issue: Issue) -> Sequence[Issue]:
        """Those that say they close the issue, oldest first."""

    def pulls_linked(self, issue: Issue) -> Collection[int]:
        """The pull requests that GitHub says closed the issue."""

    def marked_original(self, issue: Issue) -> IssueRef | None: ...


@dataclass(frozen=True, eq=False)
class Case:
    """Each answer is worked out when it is first asked for, from the cheapest evidence up."""

    issue: Issue
    archive: Archive
    is_by_maintainer: Callable[[Comment], bool]
    now: datetime

    @cached_property
    def original(self) -> IssueRef | None:
        """The issue that this one was marked a repeat of, which may be a repeat in turn."""
        original = self._link
        # Closing in favour of a pull request names the fix, not an original.
        if not original or original == self.issue.ref or self._merged(original):
            return None
        return original

    @property
    def is_set_apart(self) -> bool:
        """Whether a maintainer said `/not-duplicate`."""
        return self._link == self.issue.ref

    @cached_property
    def taught_fix(self) -> Fix | None:
        command = last_word(_commands(self._claims.fixes), self._counts)
        return command.value if command else None

    @cached_property
    def said_fix(self) -> Claim[Fix] | None:
        """The last word on a fix in its own thread, whatever its state."""
        return last_word(self._claims.fixes, self._counts)

    @cached_property
    def fix(self) -> Fix | None:
        if self.taught_fix or self.issue.state != "closed":
            return self.taught_fix
        pulls = self.archive.merged_pulls(self.archive.pulls_naming(self.issue))
        fix = self._fix_through(pulls)
        if not fix and not self.original and (more := self._further_pulls(pulls)):
            return self._fix_through(more)
        return fix

    @cached_property
    def is_disputed(self) -> bool:
        """Of an open issue: a maintainer said that it is no repeat or not fixed, or reopened it."""
        link = self._last(self._claims.originals)
        fix = self._last(self._claims.fixes)
        return bool((link and (link.commanded or not link.value)) or (fix and not fix.value))

    @cached_property
    def workaround(self) -> Quote | None:
        said = last_word(self._claims.workarounds, self._counts)
        if not said or not said.value or not said.comment.author:
            return None
        return Quote(said.value, said.comment.author, said.comment.url, said.commanded)

    @cached_property
    def open_pull(self) -> OpenPull | None:
        """A maintainer's latest, or else anyone's."""
        pulls = self.archive.open_pulls(self.issue)[::-1] if self.issue.state == "open" else ()
        for pull in pulls:
            if self.is_by_maintainer(Comment(0, pull.ref, "", pull.created_at, pull.author)):
                return OpenPull(pull.ref, by_maintainer=True)
        return OpenPull(pulls[0].ref, by_maintainer=False) if pulls else None

    @cached_property
    def dismissal(self) -> Dismissal | None:
        if self.issue.state == "open" or self.fix or self.original:
            return None
        if self.archive.pulls_naming(self.issue):
            return None
        thread = self.archive.comments(self.issue.ref.number)
        return dismissal_of(self.issue, thread, self.is_by_maintainer)

    @cached_property
    def _link(self) -> IssueRef | None:
        marked = self.archive.marked_original
        return weigh_links(self.issue, self._claims.originals, self._counts, marked)

    @cached_property
    def _claims(self) -> Claims:
        return self.archive.claims(self.issue)

    def _last(self, claims: Sequence[Claim[T]]) -> Claim[T] | None:
        return next((claim for claim in reversed(claims) if self._counts(claim.comment)), None)

    def _counts(self, comment: Comment) -> bool:
        # Of all that bots write, `read_claims` keeps only the repository's own release notices.
        return comment.by_bot or self.is_by_maintainer(comment)

    def _fix_through(self, pulls: Sequence[Issue]) -> Fix | None:
        changelog = self.archive.changelog
        numbers = [each.ref.number for each in (self.issue, *pulls)]
        if versions := changelog.fixed_in(numbers):
            return Fix(versions)
        said = self._fix_said(pulls)
        promised = said.value if said else None
        if promised and self._are_ruled_out(promised.versions, numbers):
            promised = None
        if promised and promised.released:
            return promised
        if promised and (versions := tuple(filter(changelog.has_released, promised.versions))):
            return Fix(versions)
        versions = self._released_milestones(pulls)
        if versions and not self._are_ruled_out(versions, numbers):
            return Fix(versions)
        recent = said and self.now - said.comment.created_at < PROMISE_HOLDS
        if changelog.awaits_release(numbers) or (promised and recent):
            return Fix(released=False)
        return None

    def _are_ruled_out(self, versions: Sequence[str], numbers: Collection[int]) -> bool:
        """Older than the report, they are another program's, a slip, or a fix that did not hold."""
        return bool(versions) and (
            self.archive.was_reported_after(self.issue, versions)
            or all(self.archive.changelog.reverted_after(each, numbers) for each in versions)
        )

    def _fix_said(self, pulls: Sequence[Issue]) -> Claim[Fix] | None:
        """A pull request's thread adds only release notices: its other talk is of the code."""
        on_pulls = [claim for pull in pulls for claim in self.archive.claims(pull).fixes]
        notices = [claim for claim in on_pulls if claim.value and claim.comment.by_bot]
        claims = sorted([*self._claims.fixes, *notices], key=lambda each: each.comment.created_at)
        return last_word(claims, self._counts)

    def _released_milestones(self, pulls: Sequence[Issue]) -> tuple[str, ...]:
        """Closing a milestone does not update its issues, so the changelog may know it first."""
        planned = [each for each in pulls if each.milestone] or [self.issue]
        versions = last_attempts(
            version
            for each in planned
            if (version := version_named(each.milestone or ""))
            and (each.milestone_closed or self.archive.changelog.has_released(version))
        )
        return () if versions and not pulls and self._was_closed_without_fix else versions

    @property
    def _was_closed_without_fix(self) -> bool:
        if self.original or has_no_fix_label(self.issue):
            return True
        return was_given_up(self.archive.comments(self.issue.ref.number), self.is_by_maintainer)

    def _further_pulls(self, known: Sequence[Issue]) -> Sequence[Issue]:
        """The fix that a maintainer named in a comment, or that someone linked by hand."""
        for claims in (self._claims.pulls, self._claims.originals):
            said = last_word(claims, self._counts)
            if said and said.value and (named := self._merged(said.value)):
                return named
        if known or not self.archive.changelog.releases:
            return ()
        return self.archive.merged_pulls(self.archive.pulls_linked(self.issue))

    def _merged(self, ref: IssueRef) -> Sequence[Issue]:
        return self.archive.merged_pulls([ref.number]) if ref.is_in(self.issue.ref.repo) else ()


def ran_later_than(facts: Facts, component: str | None, versions: Sequence[str]) -> bool:
    running = running_version(facts, component)
    # The fix's own number is often only what the reporter confirmed it on.
    later = running is not None and running.text not in versions
    return later and advise(facts, component, versions) == "regression"


def _commands(claims: Sequence[Claim[T]]) -> list[Claim[T]]:
    return [claim for claim in claims if claim.commanded]
