"""What the backlog says of an open issue."""

from dataclasses import dataclass
from typing import Any, Literal

from bot.values.issues import Issue
from bot.values.matches import Match, Reason

# What a finding rests on, surest first: the issue's own record, a match, or a lead to its fix.
Support = Literal["record", "match", "lead"]
SUREST_FIRST: tuple[Support, ...] = ("record", "match", "lead")


@dataclass(frozen=True, slots=True)
class Finding:
    issue: Issue
    kind: Literal["fixed", "duplicate"]
    support: Support
    reasons: tuple[Reason, ...]
    fixed_in: tuple[str, ...] = ()
    match: Match | None = None  # With its original.

    @property
    def command(self) -> str | None:
        """For a maintainer to paste. None when there is neither an original nor a release."""
        if not self.match:
            return f"/fixed-in {' '.join(self.fixed_in)}" if self.fixed_in else None
        return f"/duplicate {self.original}"

    @property
    def original(self) -> str | None:
        """As it is written in the issue's repository."""
        if not self.match:
            return None
        ref = self.match.issue
        return f"#{ref.number}" if ref.is_in(self.issue.ref.repo) else str(ref)

    def as_json(self) -> dict[str, Any]:
        return {
            "issue": str(self.issue.ref),
            "finding": self.kind,
            "original": str(self.match.issue) if self.match else None,
            "fixed_in": list(self.fixed_in),
            "reasons": [str(reason) for reason in self.reasons],
            "probability": round(self.match.probability, 3) if self.match else None,
            "command": self.command,
        }
