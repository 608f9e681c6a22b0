"""How the bot's replies fared, by the month in which their issues were opened."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import ClassVar, Literal

from bot.values.issues import IssueRef

Column = Literal["replies", "confirmed", "overruled", "unknown", "missed", "up", "down"]
HEADINGS: Mapping[Column, str] = {
    "replies": "Replies",
    "confirmed": "Confirmed",
    "overruled": "Overruled",
    "unknown": "Not yet known",
    "missed": "Missed",
    "up": "\N{THUMBS UP SIGN}",
    "down": "\N{THUMBS DOWN SIGN}",
}


@dataclass(frozen=True)
class Posted:
    """A reply, as it was before maintainers ruled on it."""

    at: datetime
    listed: tuple[IssueRef, ...] | None  # None when that was withdrawn or edited out unseen.
    thumbs: tuple[int, int] = (0, 0)  # Up, and down.
    read_at: datetime | None = None  # When those were counted.
    final: bool = False  # The issue was closed by then, so later edits may know the answer.


@dataclass(frozen=True)
class Ruling:
    """What maintainers made of an issue."""

    duplicate: bool = False
    set_apart: bool = False  # By /not-duplicate.
    original_known: bool = False
    original_listed: bool = False  # Or another report of it was.
    findable: bool = True  # Opened since the bot came, and after its original.


@dataclass(frozen=True)
class Month:
    start: date
    issues: Mapping[Column, Mapping[int, int]]  # What each issue adds to a column; newest first.

    def count(self, column: Column) -> int:
        return sum(self.issues[column].values())


@dataclass(frozen=True)
class Tally:
    repo: str
    since: datetime  # The first reply.
    months: Sequence[Month]  # Newest first.
    titles: Mapping[int, str]
    thumbs_read: datetime | None  # The oldest count; None while a reply has had none.
    unchecked: int  # Issues that were ruled on, where a reply may have been withdrawn unseen.
    headings: ClassVar = HEADINGS

    def count(self, column: Column) -> int:
        return sum(month.count(column) for month in self.months)


def columns_of(reply: Posted | None, ruling: Ruling) -> Iterator[tuple[Column, int]]:
    """Each reply is confirmed, overruled or unknown. An overruled one may be a miss as well."""
    hit = ruling.original_listed
    if reply:
        wrong = ruling.set_apart or (ruling.original_known and reply.listed != ())
        yield "replies", 1
        yield "confirmed" if hit else "overruled" if wrong else "unknown", 1
        yield "up", reply.thumbs[0]
        yield "down", reply.thumbs[1]
    unjudged = reply and reply.listed != () and not ruling.original_known
    if ruling.duplicate and ruling.findable and not hit and not unjudged:
        yield "missed", 1


def by_month(issues: Iterable[tuple[int, datetime, Posted | None, Ruling]]) -> list[Month]:
    """From each issue's number, when it was opened, its reply and the ruling."""
    months: dict[date, dict[Column, dict[int, int]]] = defaultdict(
        lambda: {column: {} for column in HEADINGS}
    )
    for number, opened, reply, ruling in sorted(issues, key=lambda each: -each[0]):
        for column, count in columns_of(reply, ruling):
            if count:
                months[opened.date().replace(day=1)][column][number] = count
    return [Month(start, months[start]) for start in sorted(months, reverse=True)]
