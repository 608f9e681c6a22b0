"""What the judge, a language model, made of a report and its shortlist."""

from dataclasses import dataclass
from typing import Literal

from bot.values.issues import IssueRef

# An `invalid` answer counts for nothing; `failed` got none; `skipped` was not sent.
Result = Literal["chose", "none", "invalid", "failed", "skipped"]


@dataclass(frozen=True, slots=True)
class Ruling:
    """An answer that passed every check."""

    read: tuple[IssueRef, ...]  # As they were shown: the oldest first.
    choice: IssueRef | None = None
    probability: float = 0
    quotes: tuple[str, ...] = ()  # Of the new report, then of the choice. Users' text: escape it.


@dataclass(frozen=True, slots=True)
class Consultation:
    """One question for the judge, and what came of it."""

    read: tuple[IssueRef, ...]
    result: Result
    ruling: Ruling | None = None
    problem: str | None = None  # Why there is no ruling, in our own words.
    cached: bool = False
    prompt_tokens: int = 0  # As the server counted them. A cached answer costs none.
    completion_tokens: int = 0

    def __str__(self) -> str:
        read, ruling = ", ".join(map(str, self.read)), self.ruling
        if ruling is None:
            said = f"gave no ruling on {read}, so the offline verdict stands: {self.problem}"
        elif ruling.choice:
            said = f"read {read}, and chose {ruling.choice} at {ruling.probability:.2f}"
        else:
            said = f"read {read}, and chose none"
        tokens = self.prompt_tokens + self.completion_tokens
        cost = " (cached)" if self.cached else f" ({tokens:,} tokens)" if tokens else ""
        return f"the judge {said}{cost}"
