"""Mirror a repository's comments: from GitHub's list of them all, or else issue by issue.

The steps pause before a request, as the mirror's do.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime, timedelta

from bot.errors import GoneError, RateLimitedError, TransientError
from bot.github import GitHub
from bot.pipeline.replies import note_replies
from bot.pipeline.resolutions.rights import Rights
from bot.pipeline.sync.listing import OVERLAP, PAGE_SIZES, Listing, StuckError
from bot.store import Records
from bot.store.memos import Memo
from bot.values.issues import Comment, Issue

RETRY_LIST_AFTER = timedelta(minutes=10)  # The list costs a hundredth as many requests.

_READ_MEMO = Memo("miscounted", datetime)  # By issue: its update time, when it was last read.
_STUCK_MEMO = Memo("comments-stuck", datetime)  # When the list last failed, while it does.
_FAILED_MEMO = Memo("threads-failed", set[int])  # In this round.


class Comments:
    def __init__(
        self,
        github: GitHub,
        records: Records,
        rights: Rights,
        counts: Counter[str],
        drop: Callable[[int], None],
    ) -> None:
        self._github, self._records, self._memos = github, records, records.memos
        self._rights, self._now = rights, rights.clock.now
        self._counts, self._drop = counts, drop
        self._listing: Listing[Comment] = Listing(
            "comments",
            records,
            rights.clock,
            github.comment_page,
            lambda comment: comment.updated_at or comment.created_at,
        )

    def start_over(self) -> None:
        self._listing.start_over()

    def listed(self) -> Iterator[None]:
        """Raises GoneError where GitHub has no list of a repository's comments."""
        try:
            yield from self._listing.walk(self._keep)
        except StuckError:
            self._github.repository(self._records.name)  # Raises, if this is an outage.
            self._memos.put(_STUCK_MEMO, value=self._now(), at=self._now())
        else:
            self._memos.drop(_STUCK_MEMO)

    def threads(self, report: Callable[[str], None]) -> Iterator[None]:
        """Read each thread that the list has not brought up to date.

        The list shows neither deleted comments, nor those that came with a transferred issue; and
        one that came before its issue could not be stored.
        """
        if not self._listing.has_begun:
            return
        stuck_at = self._memos.get(_STUCK_MEMO)
        if stuck_at and self._now() - stuck_at >= RETRY_LIST_AFTER:
            with suppress(GoneError):
                yield from self.listed()
        unlisted = self._unlisted()
        miscounted = self._records.issues.with_miscounted_comments()
        yield from self._read_each({i.ref.number: i for i in (*miscounted, *unlisted)}, unlisted)
        failed = self._memos.get(_FAILED_MEMO) or ()
        for number in sorted(failed):
            report(f"{self._records.name}#{number}: GitHub failed to list its comments")
        self._memos.drop(_FAILED_MEMO)
        if unlisted and not failed:
            self._listing.skip_to(min(max(i.updated_at for i in unlisted), self._now() - OVERLAP))
            self._memos.drop(_STUCK_MEMO)

    def _unlisted(self) -> list[Issue]:
        """The threads that changed after the place where the list is stuck, if it is."""
        if not self._memos.get(_STUCK_MEMO):
            return []
        since, issues = self._listing.since, self._records.issues.all()
        return [i for i in issues if i.comment_count and (not since or i.updated_at >= since)]

    def _read_each(self, issues: dict[int, Issue], unlisted: Sequence[Issue]) -> Iterator[None]:
        read, failed = self._memos.all(_READ_MEMO), self._memos.get(_FAILED_MEMO) or set()
        last_failed = False
        for number, issue in issues.items():
            if read.get(str(number)) == issue.updated_at or number in failed:
                continue
            yield
            try:
                comments = self._thread(issue)
            except GoneError:
                self._drop(number)
            except TransientError as error:
                if last_failed or isinstance(error, RateLimitedError):
                    raise  # One thread that cannot be read is passed over; an outage is not.
                self._github.repository(self._records.name)
                failed.add(number)
                self._memos.put(_FAILED_MEMO, value=failed, at=self._now())
            else:
                self._records.comments.replace(number, comments)
                self._note(comments)
                if unlisted or len(comments) != issue.comment_count:  # GitHub hides some.
                    self._memos.put(_READ_MEMO, number, value=issue.updated_at, at=self._now())
            last_failed = number in failed

    def _thread(self, issue: Issue) -> Sequence[Comment]:
        try:
            return self._github.comments(issue.ref)
        except RateLimitedError:
            raise
        except TransientError:
            return self._github.comments(issue.ref, PAGE_SIZES[-1])

    def _keep(self, comments: Sequence[Comment]) -> None:
        if comments:
            self._records.comments.save(comments)
            self._note(comments)

    def _note(self, comments: Sequence[Comment]) -> None:
        self._rights.note_claimants(comments)
        note_replies(self._records, self._github.login, comments, self._now())
        self._counts["comments"] += len(comments)
