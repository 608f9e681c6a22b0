"""The record of one look at an issue: what was read, what matched, and what was done or why not."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from bot.values.facts import Facts
from bot.values.issues import IssueRef
from bot.values.matches import Match
from bot.values.source import Source

STOPPED = "stopped: "  # Begins the note that says why a look did not finish.


@dataclass(frozen=True, slots=True)
class Reply:
    """The bot's comment, without its marker. A person may have edited one that is `standing`."""

    text: str
    state: Literal["written", "unsent", "standing"]
    comment_id: int | None = None


@dataclass(frozen=True, slots=True)
class Decision:
    issue: IssueRef
    title: str
    at: datetime
    facts: Facts = field(default_factory=Facts)
    matches: tuple[Match, ...] = ()
    actions: tuple[str, ...] = ()  # Those that were taken, or in a dry run would have been.
    notes: tuple[str, ...] = ()  # Why the bot kept quiet, and problems that it met.
    dry_run: bool = False
    reply: Reply | None = None
    undone: tuple[str, ...] = ()  # Planned actions, from the one at which the look stopped.
    to_retry: bool = False  # It stopped for an outage or a limit.
    searched: bool = False  # It got as far as matching.
    source: Source | None = None

    @property
    def failure(self) -> str | None:
        stops = (note.removeprefix(STOPPED) for note in self.notes if note.startswith(STOPPED))
        return next(stops, None)

    @property
    def remarks(self) -> tuple[str, ...]:
        """The notes besides the failure."""
        return tuple(note for note in self.notes if not note.startswith(STOPPED))
