"""Repositories, issues and their threads, as GitHub holds them. Times are aware, in UTC."""

import re
from dataclasses import dataclass
from datetime import datetime
from typing import Literal, Self

from bot.errors import BadInputError

GITHUB = "https://github.com"

REPOSITORY_NAME = r"[A-Za-z0-9][\w-]{0,99}/(?!\.\.?(?![\w.-]))[\w.-]{1,100}"
_REFERENCE = re.compile(
    rf"""(?: (?P<repo>{REPOSITORY_NAME})? \#                             # owner/name#12, #12
           | https?://[^/\s]+/(?P<linked>{REPOSITORY_NAME})/(?:issues|pull)/ )
         (?P<number>[1-9]\d{{0,8}}) (?(linked)(?:[/?\#]\S*)?)""",
    re.VERBOSE | re.ASCII,
)


def repository_name(text: str) -> str:
    """`text`, if it is an OWNER/NAME."""
    if not re.fullmatch(REPOSITORY_NAME, text, re.ASCII):
        raise BadInputError(f"{text!r} is not a repository: write OWNER/NAME")
    return text


@dataclass(frozen=True, slots=True, eq=False)
class IssueRef:
    """`owner/name#12`. Like GitHub, it ignores the name's case when it compares."""

    repo: str
    number: int

    @classmethod
    def parse(cls, text: str, here: str | None = None) -> Self:
        """Read `owner/name#12`, an issue's URL, or `#12` in the repository `here`."""
        found = _REFERENCE.fullmatch(text.strip())
        repo = found and (found["repo"] or found["linked"] or here)
        if not found or not repo:
            raise BadInputError(f"{text!r} is not an issue: write owner/name#12 or its URL")
        return cls(repo, int(found["number"]))

    def is_in(self, repo: str) -> bool:
        return self.repo.lower() == repo.lower()

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, IssueRef) and self.number == other.number and self.is_in(other.repo)
        )

    def __hash__(self) -> int:
        return hash((self.repo.lower(), self.number))

    def __str__(self) -> str:
        return f"{self.repo}#{self.number}"


@dataclass(frozen=True, slots=True)
class Repository:
    name: str  # OWNER/NAME, as it is called now.
    github_id: int | None = None  # None when it is known only from an imported file.
    private: bool = False
    archived: bool = False
    default_branch: str = "main"


# GitHub's `state` and `state_reason` in one word: `not_planned` and `duplicate` are closed too.
# Only an imported file can leave it unknown.
State = Literal["open", "closed", "not_planned", "duplicate", "unknown"]


@dataclass(frozen=True, slots=True)
class Issue:
    """An issue or a pull request."""

    ref: IssueRef
    title: str
    body: str
    created_at: datetime
    updated_at: datetime
    author: str | None = None
    state: State = "open"
    closed_at: datetime | None = None
    labels: tuple[str, ...] = ()
    milestone: str | None = None
    milestone_closed: bool = False
    locked: bool = False
    comment_count: int = 0
    reactions: frozenset[str] = frozenset()  # The kinds that anyone has left, such as "eyes".
    github_id: int | None = None
    pull_request: bool = False
    merged: bool = False

    @property
    def text(self) -> str:
        return f"{self.title}\n\n{self.body}"

    def is_by_reporter(self, comment: "Comment") -> bool:
        return comment.author is not None and comment.author == self.author


@dataclass(frozen=True, slots=True)
class Comment:
    id: int
    issue: IssueRef
    body: str
    created_at: datetime
    author: str | None = None
    by_bot: bool = False
    edited: bool = False
    url: str = ""
    reactions: frozenset[str] = frozenset()
    updated_at: datetime | None = None
    thumbs: tuple[int, int] = (0, 0)  # How many are up, and down.


@dataclass(frozen=True, slots=True)
class IssueEvent:
    """A line of an issue's history, such as `labeled`, `unlabeled`, `locked` or `reopened`."""

    kind: str
    actor: str | None
    at: datetime
    label: str | None = None


@dataclass(frozen=True, slots=True)
class Thread:
    """An issue with its comments and events, oldest first, as just read from GitHub."""

    issue: Issue
    me: str  # The bot's own login.
    comments: tuple[Comment, ...] = ()
    events: tuple[IssueEvent, ...] = ()
    replied_before: bool = False  # The bot's reply was posted once, even if it is gone now.
    provisional: bool = False  # It is judged by an index that is not complete.
    unruled: bool = False  # The judge's ruling was wanted, and did not come.

    @property
    def reporter_texts(self) -> list[str]:
        """The title and body, then each of the reporter's comments."""
        later = [each.body for each in self.comments if self.issue.is_by_reporter(each)]
        return [self.issue.text, *later]
