"""The fields of an exported issue, in the spellings of our JSON Lines, `gh` and the REST API."""

import re
from datetime import UTC, datetime
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    AliasChoices,
    AliasGenerator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    model_validator,
)
from pydantic.alias_generators import to_camel

from bot.errors import BadInputError
from bot.values.issues import REPOSITORY_NAME, Comment, Issue, IssueRef, State, repository_name

_ISSUE_URL = re.compile(rf"/({REPOSITORY_NAME})/(issues|pull)/\d+/?$", re.ASCII)
_COMMENT_URL = re.compile(r"#issuecomment-(\d{1,18})$")
_MAINTAINERS = ("OWNER", "MEMBER", "COLLABORATOR")
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")  # JSON can spell these; databases refuse them.


def _storable(value: Any) -> Any:
    return _UNSTORABLE.sub("\ufffd", value) if isinstance(value, str) else value


def _name(value: Any) -> Any:
    """People, labels, milestones and repositories come as a name, or as an object with one."""
    if isinstance(value, dict):
        keys = ("login", "nameWithOwner", "full_name", "name", "title")
        value = next((value[key] for key in keys if key in value), "")
    return _storable(value)


def _login(value: Any) -> Any:
    """`gh` leaves `[bot]` out. No person can be called `github-actions`, or have a slash."""
    name = _name(value)
    if isinstance(name, str) and (name == "github-actions" or name.startswith("app/")):
        return f"{name.removeprefix('app/')}[bot]"
    return name


def _in_utc(moment: datetime) -> datetime:
    try:
        return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    except OverflowError as error:
        raise ValueError("the date is out of range") from error


_Text = Annotated[str, BeforeValidator(_storable)]
_Name = Annotated[str, BeforeValidator(_name)]
_Login = Annotated[str, BeforeValidator(_login)]
_Moment = Annotated[datetime, AfterValidator(_in_utc)]


class _Exported(BaseModel):
    model_config = ConfigDict(
        alias_generator=AliasGenerator(lambda name: name, lambda n: AliasChoices(n, to_camel(n))),
        coerce_numbers_to_str=True,
    )

    created_at: _Moment
    body: _Text = ""
    author: _Login = Field("", validation_alias=AliasChoices("author", "user"))
    url: _Text = Field("", validation_alias=AliasChoices("html_url", "url"))

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, fields: Any) -> Any:
        if not isinstance(fields, dict):
            return fields
        return {key: value for key, value in fields.items() if value is not None}


class ExportedComment(_Exported):
    id: int | str = ""
    includes_created_edit: bool = False
    author_association: str = ""

    def as_comment(self, issue: IssueRef, place: int) -> Comment:
        return Comment(
            id=self._number(place),
            issue=issue,
            body=self.body,
            created_at=self.created_at,
            author=self.author or None,
            by_bot=self.author.endswith("[bot]"),
            edited=self.includes_created_edit,
            url=self.url,
        )

    def _number(self, place: int) -> int:
        """GitHub's id where the file has it; else a negative one, which no real comment has."""
        if isinstance(self.id, int) and 0 < self.id < 2**63:
            return self.id
        if linked := _COMMENT_URL.search(self.url):
            return int(linked[1])
        return -place - 1


class ExportedIssue(_Exported):
    number: int = Field(gt=0, lt=10**9)
    title: _Text
    repo: _Name = Field("", validation_alias=AliasChoices("repo", "repository"))
    updated_at: _Moment | None = None
    closed_at: _Moment | None = None
    state: str = ""
    state_reason: str = ""
    labels: tuple[_Name, ...] = ()
    milestone: _Name = ""
    locked: bool = False
    pull_request: Any = None
    comments: Annotated[
        tuple[ExportedComment, ...],
        BeforeValidator(lambda value: () if isinstance(value, int) else value),  # REST: a count.
    ] = ()
    group: str | None = None
    duplicate_of: str = ""

    def as_issue(self, default_repo: str | None) -> Issue:
        linked = _ISSUE_URL.search(self.url)
        repo = self.repo or (linked and linked[1]) or default_repo
        if not repo:
            raise BadInputError("no `repo` or `url` names the repository: give --repo OWNER/NAME")
        state = self._state()
        return Issue(
            ref=IssueRef(repository_name(repo), self.number),
            title=self.title,
            body=self.body,
            created_at=self.created_at,
            updated_at=self.updated_at or self.closed_at or self.created_at,
            author=self.author or None,
            state=state,
            closed_at=None if state == "open" else self.closed_at,
            labels=self.labels,
            milestone=self.milestone or None,
            locked=self.locked,
            comment_count=len(self.comments),
            pull_request=bool(self.pull_request or (linked and linked[2] == "pull")),
            merged=self.state.lower() == "merged",
        )

    def comments_on(self, issue: IssueRef) -> tuple[Comment, ...]:
        ordered = sorted(self.comments, key=lambda comment: comment.created_at)
        return tuple(comment.as_comment(issue, place) for place, comment in enumerate(ordered))

    def maintainers(self) -> dict[str, bool]:
        """Whether each commenter is one, where the file tells."""
        return {
            each.author: each.author_association.strip().upper() in _MAINTAINERS
            for each in self.comments
            if each.author and each.author_association
        }

    def original_of(self, issue: IssueRef) -> IssueRef | None:
        if named := self.duplicate_of:
            return IssueRef.parse(f"#{named}" if named.isdecimal() else named, issue.repo)
        return None

    def _state(self) -> State:
        state = self.state.strip().lower() or ("closed" if self.closed_at else None)
        if state is None:
            return "unknown"
        if state == "open":
            return "open"
        if state not in ("closed", "merged", "not_planned", "duplicate"):
            raise BadInputError(f"`state`: should be open or closed, not {self.state[:40]!r}")
        words = (state, self.state_reason.lower())
        if "duplicate" in words:
            return "duplicate"
        return "not_planned" if "not_planned" in words else "closed"
