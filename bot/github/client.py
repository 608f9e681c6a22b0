"""What one job can ask of GitHub. A method costs one request a page, unless it says otherwise."""

from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any, Literal, Self
from urllib.parse import quote

from bot.github import contents, graphql, issue_mutex, payloads, proposals, reactions, writes
from bot.github.api import PAGE_SIZE, Answer, Api
from bot.github.failures import NotFoundError
from bot.github.payloads import Page, RepoFile
from bot.github.releases import Releases
from bot.github.repository_api import RepositoryApi
from bot.values.actions import Action
from bot.values.edits import Edits
from bot.values.issues import Comment, Issue, IssueEvent, IssueRef, Repository

_TRIAGE_ROLES = frozenset({"triage", "write", "maintain", "admin"})


class GitHub:
    """A client for one thread. Get one from `Connector.connect`, and close it with `with`."""

    def __init__(self, api: Api, login: str, installation_id: int | None) -> None:
        self.login = login
        self.installation_id = installation_id
        self._api = api
        self._repositories: dict[str, RepositoryApi] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._api.close()

    @property
    def requests(self) -> int:
        """How many this client has made."""
        return self._api.requests

    @property
    def remaining(self) -> int | None:
        """What was left of the hourly quota at the last answer."""
        return self._api.remaining

    def token(self) -> str | None:
        """The present one, for git."""
        return self._api.token()

    def repository(self, name: str) -> Repository:
        """The repository under its present name."""
        return self._in(name).describe()

    def issue(self, ref: IssueRef) -> Issue:
        """Raises GoneError if it was deleted or transferred."""
        repo = self._in(ref.repo)
        return repo.get(f"/issues/{ref.number}").read(lambda data: payloads.issue(data, repo.name))

    def comments(self, ref: IssueRef, size: int = PAGE_SIZE) -> tuple[Comment, ...]:
        repo = self._in(ref.repo)
        path = f"/issues/{ref.number}/comments"
        return tuple(repo.items(path, lambda data: payloads.comment(data, repo.name), size))

    def events(self, ref: IssueRef) -> tuple[IssueEvent, ...]:
        return tuple(self._in(ref.repo).items(f"/issues/{ref.number}/events", payloads.event))

    def reacted(self, ref: IssueRef, comment_id: int | None = None) -> frozenset[str]:
        """The bot's own reactions to the issue, or to one of its comments."""
        path = reactions.path(ref.number, comment_id)
        return frozenset(reactions.left_by(self.login, self._in(ref.repo), path))

    def can_triage(self, repo: str, login: str) -> bool:
        try:
            answer = self._in(repo).get(f"/collaborators/{quote(login, safe='')}/permission")
        except NotFoundError:
            return False
        return answer.read(_allows_triage)

    def labels(self, repo: str) -> tuple[str, ...]:
        return tuple(self._in(repo).items("/labels", payloads.label))

    def closed_milestones(self, repo: str) -> tuple[str, ...]:
        """Their titles. GoneError on a server without that list."""
        return tuple(self._in(repo).items("/milestones", payloads.milestone, state="closed"))

    def folder(self, repo: str, path: str) -> tuple[RepoFile, ...]:
        """What is directly in a folder of the default branch. GitHub lists the first 1,000."""
        return contents.list_folder(self._in(repo), path)

    def file(self, repo: str, path: str) -> bytes | None:
        """A file of the default branch: two requests over 1 MB, RefusedError over 20 MB."""
        return contents.read_file(self._in(repo), path)

    def releases(self, repo: str) -> Releases:
        return Releases(self._in(repo))

    def issue_page(
        self,
        repo: str,
        *,
        since: datetime | None = None,
        state: Literal["all", "open", "closed"] = "all",
        newest_first: bool = False,
        cursor: str | None = None,
        size: int = PAGE_SIZE,
    ) -> Page[Issue]:
        """Issues and pull requests, by update time. A cursor holds the other arguments."""
        direction = "desc" if newest_first else "asc"
        answer = self._listing(
            repo, "/issues", since, cursor, size, state=state, direction=direction
        )
        return answer.page(lambda data: payloads.issue(data, self._in(repo).name))

    def comment_page(
        self,
        repo: str,
        *,
        since: datetime | None = None,
        cursor: str | None = None,
        size: int = PAGE_SIZE,
    ) -> Page[Comment]:
        """All of a repository's comments, by update time. GoneError on a server without that."""
        answer = self._listing(repo, "/issues/comments", since, cursor, size, direction="asc")
        return answer.page(lambda data: payloads.comment(data, self._in(repo).name))

    def edits(self, ref: IssueRef, since: datetime) -> Edits | None:
        """The issue's latest texts, and its renames `since`. None where GitHub does not tell."""
        return graphql.edits(self._api, ref, since)

    def duplicate_of(self, ref: IssueRef) -> IssueRef | None:
        return graphql.duplicate_of(self._api, ref)

    def closed_by(self, ref: IssueRef) -> tuple[int, ...]:
        """The merged pull requests, of the same repository, that closed the issue."""
        return graphql.closed_by(self._api, ref)

    def apply(self, ref: IssueRef, action: Action) -> int | None:
        """Returns a new comment's id.

        After a TransientError the write may have happened: read the issue before a retry.
        """
        return writes.apply(self._in(ref.repo), ref.number, action, self.login)

    def acquire_mutex(self, ref: IssueRef) -> bool:
        """False while another process holds it. True, too, where no reaction can be left."""
        return issue_mutex.acquire(self._in(ref.repo), ref.number)

    def propose(
        self, repo: str, branch: str, files: Mapping[str, str], title: str, body: str
    ) -> str:
        """Put `files` on `branch`, open or update its pull request, and return that one's URL."""
        return proposals.propose(self._in(repo), branch, files, title, body)

    def _in(self, repo: str) -> RepositoryApi:
        key = repo.lower()
        if key not in self._repositories:
            self._repositories[key] = RepositoryApi(self._api, repo)
        return self._repositories[key]

    def _listing(
        self,
        repo: str,
        path: str,
        since: datetime | None,
        cursor: str | None,
        size: int,
        **query: str,
    ) -> Answer:
        if cursor:
            return self._api.get(cursor)
        stamp = since.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%SZ") if since else None
        return self._in(repo).get(path, sort="updated", since=stamp, per_page=size, **query)


def _allows_triage(data: Any) -> bool:
    # Triage shows as `read` in `permission`, and a custom role only in the user's own flags.
    flags = (data.get("user") or {}).get("permissions") or {}
    return bool({data["permission"], data.get("role_name")} & _TRIAGE_ROLES or flags.get("triage"))
