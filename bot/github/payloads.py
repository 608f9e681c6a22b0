"""GitHub's JSON, from an answer or a webhook, as values. A wrong shape raises BadInputError."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from typing import Any, Generic, TypeVar

from bot.errors import BadInputError
from bot.values.issues import (
    Comment,
    Issue,
    IssueEvent,
    IssueRef,
    Repository,
    State,
    repository_name,
)

T = TypeVar("T")

# What reading a missing key or a value of the wrong type can raise.
WRONG_SHAPE = (ArithmeticError, AttributeError, LookupError, TypeError, ValueError)

_REACTIONS = ("+1", "-1", "laugh", "confused", "heart", "hooray", "rocket", "eyes")
# JSON can carry these, but UTF-8 has no lone surrogates and PostgreSQL stores no NUL.
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


@dataclass(frozen=True, slots=True)
class Page(Generic[T]):
    items: tuple[T, ...]
    cursor: str | None  # The link to the next page, as GitHub wrote it.


@dataclass(frozen=True, slots=True)
class RepoFile:
    path: str
    sha: str  # Git's hash. A folder's changes with anything beneath it.
    size: int
    is_folder: bool


@dataclass(frozen=True, slots=True)
class App:
    slug: str
    permissions: Mapping[str, str]
    events: tuple[str, ...]
    webhook_url: str | None


@dataclass(frozen=True, slots=True)
class NewApp:
    """The credentials of an App that was just created. GitHub shows them only once."""

    id: int
    slug: str
    url: str
    private_key: str = field(repr=False)
    webhook_secret: str | None = field(repr=False)


def repository(data: Any) -> Repository:
    with _reading("repository"):
        return Repository(
            name=repository_name(data["full_name"]),
            github_id=int(data["id"]),
            private=bool(data["private"]),
            archived=bool(data.get("archived")),
            default_branch=_text(data.get("default_branch")) or "main",
        )


def issue(data: Any, repo: str) -> Issue:
    with _reading("issue"):
        milestone, pull_request = data.get("milestone") or {}, data.get("pull_request")
        return Issue(
            ref=IssueRef(repo, int(data["number"])),
            title=_text(data["title"]),
            body=_text(data.get("body")),
            created_at=_time(data["created_at"]),
            updated_at=_time(data["updated_at"]),
            author=login(data.get("user")),
            state=_state(data),
            closed_at=_time(data["closed_at"]) if data.get("closed_at") else None,
            labels=tuple(map(label, data.get("labels") or ())),
            milestone=_text(milestone.get("title")) or None,
            milestone_closed=milestone.get("state") == "closed",
            locked=bool(data.get("locked")),
            comment_count=int(data.get("comments") or 0),
            reactions=_reactions(data),
            github_id=int(data["id"]),
            pull_request=pull_request is not None,
            merged=bool(pull_request and pull_request.get("merged_at")),
        )


def comment(data: Any, repo: str) -> Comment:
    with _reading("comment"):
        created_at, updated_at = _time(data["created_at"]), _time(data["updated_at"])
        counts = data.get("reactions") or {}
        return Comment(
            id=int(data["id"]),
            issue=IssueRef(repo, int(data["issue_url"].rpartition("/")[2])),
            body=_text(data.get("body")),
            created_at=created_at,
            updated_at=updated_at,
            author=login(data.get("user")),
            by_bot=(data.get("user") or {}).get("type") == "Bot",
            # GitHub counts whole seconds. A server that counts finer may save a comment in steps.
            edited=updated_at - created_at >= timedelta(seconds=1),
            url=_text(data.get("html_url")),
            thumbs=(int(counts.get("+1") or 0), int(counts.get("-1") or 0)),
            reactions=_reactions(data),
        )


def event(data: Any) -> IssueEvent:
    with _reading("issue event"):
        return IssueEvent(
            kind=_text(data["event"]),
            actor=login(data.get("actor")),
            at=_time(data["created_at"]),
            label=label(data["label"]) if data.get("label") else None,
        )


def repo_file(data: Any) -> RepoFile:
    with _reading("file"):
        return RepoFile(
            _text(data["path"]), _text(data["sha"]), int(data["size"]), data["type"] == "dir"
        )


def label(data: Any) -> str:
    with _reading("label"):
        return _text(data if isinstance(data, str) else data["name"])


def milestone(data: Any) -> str:
    with _reading("milestone"):
        return _text(data["title"])


def login(user: Any) -> str | None:
    """None for a deleted account."""
    with _reading("user"):
        return _text(user["login"]) if user else None


@contextmanager
def _reading(what: str) -> Iterator[None]:
    try:
        yield
    except WRONG_SHAPE as error:
        cause = f"has no {error}" if isinstance(error, KeyError) else "is not shaped like GitHub's"
        raise BadInputError(f"the {what} {cause}") from error


def _text(value: str | None) -> str:
    return "" if value is None else _UNSTORABLE.sub("\ufffd", value)


def _time(text: str) -> datetime:
    return datetime.fromisoformat(text).astimezone(UTC)


def _state(data: Any) -> State:
    if data["state"] == "open":
        return "open"
    reason: State = data.get("state_reason")
    return reason if reason in ("not_planned", "duplicate") else "closed"


def _reactions(data: Any) -> frozenset[str]:
    counts = data.get("reactions") or {}
    return frozenset(kind for kind in _REACTIONS if counts.get(kind))
