"""What a repository's history says of a crash: its line, its probable fix, and its suspect."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, slots=True)
class Change:
    commit: str
    pull_request: int | None = None
    # The first release of each release line that holds it, oldest first. Empty until one does.
    releases: tuple[str, ...] = ()

    def as_json(self) -> dict[str, Any]:
        return {
            "commit": self.commit,
            "pull_request": self.pull_request,
            "releases": list(self.releases),
        }


@dataclass(frozen=True, slots=True)
class Source:
    """The first frame of the program's own code, at the reporter's release."""

    repo: str | None  # Whose clone was read. None when the clone does not say.
    component: str  # Whose version numbers the releases are.
    tag: str
    commit: str  # The tag's.
    path: str
    line: int
    fix: Change | None = None  # Only probable. None never means "unfixed".
    suspect: Change | None = None  # What brought the line, if the reporter's own release did.

    @property
    def fixed_in(self) -> tuple[str, ...]:
        return self.fix.releases if self.fix else ()

    def as_json(self) -> dict[str, Any]:
        return {
            "tag": self.tag,
            "path": self.path,
            "line": self.line,
            "fix": self.fix and self.fix.as_json(),
            "suspect": self.suspect and self.suspect.as_json(),
        }
