"""Bring the store's copy of one repository's issues and comments up to date with GitHub.

Each step is a generator that pauses before a request, where its caller may abandon it. What it
had done is kept, so the same step carries on from there.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress

from bot.errors import GoneError, RefusedError
from bot.github import GitHub
from bot.history.closing import closings_of
from bot.pipeline.resolutions.rights import Rights
from bot.pipeline.sync.changelogs import stored_changelog
from bot.pipeline.sync.comments import Comments
from bot.pipeline.sync.listing import Listing
from bot.store import Records
from bot.store.memos import Memo
from bot.values.issues import Issue, IssueRef
from bot.values.versions import version_named

_UNSEEN_MEMO = Memo("unseen", set[int])


class Mirror:
    """What is fetched and dropped is added to `counts`."""

    def __init__(
        self, github: GitHub, records: Records, rights: Rights, counts: Counter[str]
    ) -> None:
        clock = rights.clock
        self._github = github
        self._records = records
        self._clock = clock
        self._counts = counts
        self._issues: Listing[Issue] = Listing(
            "issues", records, clock, github.issue_page, lambda issue: issue.updated_at
        )
        self.comments = Comments(github, records, rights, counts, self._drop)

    def start_over(self) -> None:
        """List everything again, and note which stored issues have yet to be seen in that list."""
        self._issues.start_over()
        self.comments.start_over()
        self._save_unseen(self._records.issues.numbers())

    def former_names(self) -> Iterator[None]:
        """GitHub redirects a former name only until another repository takes it."""
        if names := self._records.former_names.all():
            yield
        for name in names:
            if self._is_taken(name):
                self._records.former_names.drop(name)

    def issues(self) -> Iterator[None]:
        yield from self._issues.walk(self._keep_issues)

    def missing(self) -> Iterator[None]:
        """Ask for each issue that the new list lacked: a list that shifts can skip one."""
        for number in sorted(self._unseen()):
            yield
            try:
                self._keep_issues([self._github.issue(IssueRef(self._records.name, number))])
            except GoneError:
                self._drop(number)

    def milestones(self) -> Iterator[None]:
        """Closing a milestone updates none of its issues, so their list never shows it."""
        changelog = stored_changelog(self._records)
        awaited = {
            title
            for title in self._records.issues.awaited_milestones()
            if (version := version_named(title)) and not changelog.has_released(version)
        }
        if awaited:
            yield
            with suppress(GoneError, RefusedError):
                closed = self._github.closed_milestones(self._records.name)
                self._records.issues.close_milestones(awaited.intersection(closed))

    def _is_taken(self, name: str) -> bool:
        try:
            return self._github.repository(name).github_id != self._records.repository.github_id
        except GoneError:  # By one that is private.
            return True
        except RefusedError:
            return False

    def _keep_issues(self, issues: Sequence[Issue]) -> None:
        self._records.issues.save(issues)
        renames = self._records.former_names.renames()
        self._records.issues.save_closings(closings_of(issues, renames))
        self._cross_off({each.ref.number for each in issues})
        self._counts.update("pull_requests" if each.pull_request else "issues" for each in issues)

    def _drop(self, number: int) -> None:
        self._records.issues.remove(number)
        self._cross_off({number})
        self._counts["dropped"] += 1

    def _cross_off(self, numbers: set[int]) -> None:
        if unseen := self._unseen():
            self._save_unseen(unseen - numbers)

    def _unseen(self) -> set[int]:
        return self._records.memos.get(_UNSEEN_MEMO) or set()

    def _save_unseen(self, numbers: set[int]) -> None:
        self._records.memos.put(_UNSEEN_MEMO, value=numbers, at=self._clock.now())
