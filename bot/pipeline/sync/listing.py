"""Walk one of a repository's long lists by update time, from where the last walk stopped."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Generic, Protocol, TypeVar

from bot.errors import GoneError, RefusedError
from bot.github import Page
from bot.pipeline.clock import Clock
from bot.store import Records
from bot.store.memos import Memo

T = TypeVar("T")

# A change may show in GitHub's lists a while after the time that it bears.
OVERLAP = timedelta(minutes=10)


@dataclass(frozen=True)
class _Checkpoint:
    since: datetime | None = None
    cursor: str | None = None


_MEMO = Memo("checkpoint", _Checkpoint)


class Fetch(Protocol[T]):
    def __call__(self, repo: str, *, since: datetime | None, cursor: str | None) -> Page[T]: ...


@dataclass(frozen=True)
class Listing(Generic[T]):
    name: str
    records: Records
    clock: Clock
    fetch: Fetch[T]
    time_of: Callable[[T], datetime]

    @property
    def has_begun(self) -> bool:
        return self.records.memos.get(_MEMO, self.name) is not None

    def start_over(self) -> None:
        self.records.memos.drop(_MEMO, self.name)

    def walk(self, keep: Callable[[Sequence[T]], None]) -> Iterator[None]:
        """Pause before each request. The checkpoint moves only once `keep` has had the page."""
        saved = self.records.memos.get(_MEMO, self.name) or _Checkpoint()
        since, cursor = saved.since, saved.cursor
        while True:
            yield
            asked_at = self.clock.now()
            page = self._page(since, cursor)
            keep(page.items)
            if not page.items:
                self._save(since, None)
                return
            times = [self.time_of(item) for item in page.items]
            newest = max(times)
            if not page.cursor:
                self._save(_next_start(since, newest, asked_at), None)
                return
            # Numbered pages shift when something changes meanwhile, and end at about 10,000 items.
            # So they are followed only where the time gives no new place to start from.
            advanced = times == sorted(times) and (since is None or newest > since)
            cursor = None if advanced and "after=" not in page.cursor else page.cursor
            since = newest if advanced else since
            self._save(since, cursor)

    def _page(self, since: datetime | None, cursor: str | None) -> Page[T]:
        try:
            return self.fetch(self.records.name, since=since, cursor=cursor)
        except (GoneError, RefusedError):
            if not cursor:
                raise
            return self.fetch(self.records.name, since=since, cursor=None)  # It may have expired.

    def _save(self, since: datetime | None, cursor: str | None) -> None:
        value = _Checkpoint(since, cursor)
        self.records.memos.put(_MEMO, self.name, value=value, at=self.clock.now())


def _next_start(since: datetime | None, newest: datetime, asked_at: datetime) -> datetime:
    """The last page's items are read again, until they are too old for more to turn up."""
    start = min(newest + timedelta(seconds=1), max(newest, asked_at) - OVERLAP)
    return max(start, since or start)
