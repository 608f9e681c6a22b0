"""Which jobs a GitHub event calls for. An event is only a hint: the job reads the truth."""

from dataclasses import replace
from typing import Annotated

from pydantic import BaseModel, Field, ValidationError

from bot.errors import BadInputError
from bot.values.actions import MARKER_PREFIX
from bot.values.issues import repository_name
from bot.values.jobs import Job, Kind

# `labeled` is left out: it changes nothing that the bot would do, and comes in bursts.
_ISSUE_ACTIONS = {
    "opened",
    "edited",
    "closed",
    "reopened",
    "deleted",
    "transferred",
    "unlabeled",
    "unlocked",
}
_EVENTS = {
    "issues",
    "issue_comment",
    "release",
    "repository",
    "installation",
    "installation_repositories",
}

_Id = Annotated[int, Field(ge=1, lt=2**63)]


class _Repository(BaseModel):
    id: _Id | None = None
    full_name: str


class _Issue(BaseModel):
    number: Annotated[int, Field(ge=1, lt=2**31)]
    pull_request: object = None


class _Comment(BaseModel):
    body: str | None = None


class _Sender(BaseModel):
    login: str | None = None
    type: str | None = None


class _Installation(BaseModel):
    id: _Id


class _Release(BaseModel):
    tag_name: str
    prerelease: bool = False


class _Payload(BaseModel):
    action: str | None = None
    repository: _Repository | None = None
    installation: _Installation | None = None
    sender: _Sender | None = None
    issue: _Issue | None = None
    comment: _Comment | None = None
    release: _Release | None = None
    repositories: list[_Repository] | None = None
    repositories_added: list[_Repository] = []
    repositories_removed: list[_Repository] = []

    def job(
        self,
        kind: Kind,
        repository: _Repository | None,
        *,
        number: int | None = None,
        version: str | None = None,
    ) -> Job:
        if repository is None:
            raise BadInputError("the payload names no repository")
        return Job(
            kind,
            repository_name(repository.full_name),
            repository.id,
            self.installation.id if self.installation else None,
            number,
            version,
            self.sender.login if self.sender else None,
        )


def jobs_for(event: str, payload: object) -> list[Job]:
    """No jobs for an event that is unknown or of no interest; BadInputError for a malformed one."""
    if not isinstance(payload, dict):
        raise BadInputError("the payload is not a JSON object")
    if event not in _EVENTS:
        return []
    try:
        return _jobs(event, _Payload.model_validate(payload))
    except ValidationError as error:
        problem = error.errors()[0]
        key = ".".join(map(str, problem["loc"]))
        raise BadInputError(f"the payload's {key} is wrong: {problem['msg']}") from None


def _jobs(event: str, payload: _Payload) -> list[Job]:
    match event, payload.action:
        case "issues", action if action in _ISSUE_ACTIONS:
            return _triage(payload)
        case "issue_comment", "created" | "edited" | "deleted" if not _is_bot_talk(payload):
            return _triage(payload)
        case "release", "published" if payload.release and not payload.release.prerelease:
            version = payload.release.tag_name.removeprefix("v")
            return [payload.job("announce", payload.repository, version=version)]
        case "repository", "deleted":
            return [payload.job("forget", payload.repository)]
        case "repository", _:
            return [payload.job("refresh", payload.repository)]
        case "installation", "created" | "unsuspend":
            return [payload.job("catch_up", each) for each in payload.repositories or []]
        case "installation", "deleted" if payload.installation:
            return [Job("forget", installation_id=payload.installation.id)]
        case "installation_repositories", _:
            added = [payload.job("catch_up", each) for each in payload.repositories_added]
            return added + [payload.job("forget", each) for each in payload.repositories_removed]
    return []


def _triage(payload: _Payload) -> list[Job]:
    if payload.issue is None:
        raise BadInputError("the payload names no issue")
    if payload.issue.pull_request is not None:
        return []
    job = payload.job("triage", payload.repository, number=payload.issue.number)
    return [replace(job, settles=payload.action == "edited")]


def _is_bot_talk(payload: _Payload) -> bool:
    """A bot's comment; or ours, which with a person's token only the marker gives away."""
    body = (payload.comment and payload.comment.body) or ""
    by_bot = payload.sender is not None and payload.sender.type == "Bot"
    return by_bot or body.startswith(MARKER_PREFIX)
