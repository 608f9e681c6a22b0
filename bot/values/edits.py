"""How a report has changed since a maintainer gave their word on it."""

from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True, slots=True)
class Edit:
    at: datetime
    by: str | None
    text: str | None  # None when it was deleted from the history.


@dataclass(frozen=True, slots=True)
class Edits:
    """What GitHub records of an issue's changes, oldest first."""

    last_at: datetime | None  # Of its body.
    bodies: tuple[Edit, ...]  # The latest ones, each with the text that it left.
    renames: tuple[Edit, ...]  # Each with the title that it replaced.


@dataclass(frozen=True, slots=True)
class EarlierReport:
    """An issue as it stood from `since`. Once `pinned`, it is indexed in place of the present."""

    since: datetime
    title: str
    body: str
    pinned: bool = False
    comments: tuple[int, ...] = ()  # The ids of those that count.
    logs: tuple[int, ...] = ()  # The positions of the linked logs that count.
