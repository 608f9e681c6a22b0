"""A piece of work. It holds only names and ids: the issue's text is read when the job runs."""

from dataclasses import dataclass, field
from typing import Literal

Kind = Literal[
    "triage",  # Do all that is unhandled on one issue.
    "follow",  # The same, at leisure, because something that its reply cites has changed.
    "refresh",  # Record a repository's present name and visibility.
    "forget",  # Delete what is stored of a repository, or of a whole installation.
    "catch_up",  # Triage what no webhook announced, and sync the history.
    "sync",  # Go on with a sync that one job did not finish.
    "announce",  # Tell the issues that a release fixes.
    "clone",  # Make, refresh or remove the repository's clone.
    "sweep",  # Lock what is due.
    "survey",  # Find the repositories to serve, and have each catch up.
    "housekeep",  # Have each repository swept, and prune old records.
]

# These stand for no event: one of a kind does all that several would.
UPKEEP: tuple[Kind, ...] = ("catch_up", "sync", "clone", "sweep", "survey", "housekeep")


@dataclass(frozen=True, slots=True)
class Job:
    kind: Kind
    repo: str | None = None
    repo_id: int | None = None  # GitHub's.
    installation_id: int | None = None
    number: int | None = None
    version: str | None = None
    sender: str | None = None
    settles: bool = field(default=False, compare=False)  # An edit, which others often follow.

    def __str__(self) -> str:
        issue = f"#{self.number}" if self.number else ""
        return f"{self.kind} {self.repo or ''}{issue}".strip()
