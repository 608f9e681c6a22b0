"""Walk one of a repository's long lists by update time, from where the last walk stopped."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import partial
from typing import Generic, Protocol, TypeVar

from bot.errors import GoneError, RateLimitedError, RefusedError, TransientError
from bot.github import Page
from bot.github.failures import TimedOutError
from bot.pipeline.clock import Clock
from bot.store import Records
from bot.store.memos import Memo

T = TypeVar("T")

# A change may show in GitHub's lists a while after the time that it bears.
OVERLAP = timedelta(minutes=10)
# GitHub gives up on a page that takes it ten seconds to make. A smaller one may be quick enough.
PAGE_SIZES = (100, 30, 10)
SMALL_PAGES = 10  # After this many, a full one is tried again.


class StuckError(TransientError):
    """Not even the smallest page can be had."""


@dataclass(frozen=True)
class _Checkpoint:
    since: datetime | None = None
    cursor: str | None = None
    size: int = PAGE_SIZES[0]
    pages: int = 0  # Read at that size.
    failed: bool = False


_MEMO = Memo("checkpoint", _Checkpoint)


class Fetch(Protocol[T]):
    def __call__(
        self, repo: str, *, since: datetime | None, cursor: str | None, size: int
    ) -> Page[T]: ...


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

    @property
    def since(self) -> datetime | None:
        return self._place().since

    def skip_to(self, time: datetime) -> None:
        """What lies before `time` was had in another way. The list has yet to work again."""
        self._save(_Checkpoint(max(time, self.since or time), failed=True))

    def start_over(self) -> None:
        self.records.memos.drop(_MEMO, self.name)

    def walk(self, keep: Callable[[Sequence[T]], None]) -> Iterator[None]:
        """Pause before each request. The checkpoint moves only once `keep` has had the page."""
        while True:
            yield
            asked_at = self.clock.now()
            place, page = self._next_page()
            keep(page.items)
            since = place.since
            if not page.items:
                self._save(_Checkpoint(since))
                return
            times = [self.time_of(item) for item in page.items]
            newest = max(times)
            if not page.cursor:
                self._save(_Checkpoint(_next_start(since, newest, asked_at)))
                return
            # Numbered pages shift when something changes meanwhile, and end at about 10,000 items.
            # So they are followed only where the time gives no new place to start from.
            advanced = times == sorted(times) and (since is None or newest > since)
            cursor = None if advanced and "after=" not in page.cursor else page.cursor
            if advanced and place.size < PAGE_SIZES[0] and place.pages + 1 >= SMALL_PAGES:
                self._save(_Checkpoint(newest))
            else:
                since = newest if advanced else since
                self._save(_Checkpoint(since, cursor, place.size, place.pages + 1))

    def _next_page(self) -> tuple[_Checkpoint, Page[T]]:
        """Asks for less at once after a timeout, and after any other failure if that repeats."""
        while True:
            place = self._place()
            try:
                return place, self._page(place)
            except RateLimitedError:
                raise
            except TransientError as error:
                smaller = [size for size in PAGE_SIZES if size < place.size]
                if not (place.failed or isinstance(error, TimedOutError)):
                    self._save(replace(place, failed=True))
                    raise
                if not smaller:
                    raise StuckError(str(error)) from error
                self._save(_Checkpoint(place.since, size=smaller[0], failed=True))

    def _page(self, place: _Checkpoint) -> Page[T]:
        fetch = partial(self.fetch, self.records.name, since=place.since, size=place.size)
        try:
            return fetch(cursor=place.cursor)
        except (GoneError, RefusedError):
            if not place.cursor:
                raise
            return fetch(cursor=None)  # It may have expired.

    def _place(self) -> _Checkpoint:
        return self.records.memos.get(_MEMO, self.name) or _Checkpoint()

    def _save(self, place: _Checkpoint) -> None:
        self.records.memos.put(_MEMO, self.name, value=place, at=self.clock.now())


def _next_start(since: datetime | None, newest: datetime, asked_at: datetime) -> datetime:
    """The last page's items are read again, until they are too old for more to turn up."""
    start = min(newest + timedelta(seconds=1), max(newest, asked_at) - OVERLAP)
    return max(start, since or start)
