"""The few facts that only GraphQL has. Where a server lacks it, or a field, they are unknown."""

from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any, TypeVar

from bot.errors import TransientError
from bot.github.api import Api
from bot.github.failures import NotFoundError, rate_limit
from bot.github.payloads import login
from bot.values.edits import Edit, Edits
from bot.values.issues import IssueRef

T = TypeVar("T")

_ISSUE = """query($owner: String!, $name: String!, $number: Int!) {
  repository(owner: $owner, name: $name) { nameWithOwner issue(number: $number) { %s } }
}"""
_DUPLICATE_OF = "duplicateOf { number repository { nameWithOwner } }"
_CLOSED_BY = """closedByPullRequestsReferences(first: 25, includeClosedPrs: true) {
  nodes { number merged repository { nameWithOwner } }
}"""
_EDITS = """lastEditedAt
userContentEdits(first: 30) { nodes { editedAt deletedAt diff editor { login } } }
timelineItems(first: 100, itemTypes: [RENAMED_TITLE_EVENT], since: "%s") {
  nodes { ... on RenamedTitleEvent { createdAt previousTitle actor { login } } }
}"""


def edits(api: Api, ref: IssueRef, since: datetime) -> Edits | None:
    def in_order(found: Any, time: str, by: str, text: str) -> tuple[Edit, ...]:
        edits = [
            Edit(
                datetime.fromisoformat(node[time]),
                login(node[by]),
                None if node.get("deletedAt") else node[text],
            )
            for node in filter(None, (found or {}).get("nodes") or ())
        ]
        return tuple(sorted(edits, key=lambda edit: edit.at))

    def parse(issue: Any, _: str) -> Edits:
        return Edits(
            datetime.fromisoformat(issue["lastEditedAt"]) if issue["lastEditedAt"] else None,
            # Despite its name, `diff` is the whole text.
            in_order(issue["userContentEdits"], "editedAt", "editor", "diff"),
            in_order(issue["timelineItems"], "createdAt", "actor", "previousTitle"),
        )

    return _ask_about(api, ref, _EDITS % f"{since.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}", parse)


def duplicate_of(api: Api, ref: IssueRef) -> IssueRef | None:
    def parse(issue: Any, _: str) -> IssueRef | None:
        return _reference(issue["duplicateOf"]) if issue["duplicateOf"] else None

    return _ask_about(api, ref, _DUPLICATE_OF, parse)


def closed_by(api: Api, ref: IssueRef) -> tuple[int, ...]:
    def parse(issue: Any, repo: str) -> tuple[int, ...]:
        nodes = (issue["closedByPullRequestsReferences"] or {}).get("nodes") or ()
        merged = [_reference(node) for node in nodes if node and node["merged"]]
        return tuple(pull.number for pull in merged if pull.is_in(repo))

    return _ask_about(api, ref, _CLOSED_BY, parse) or ()


def viewer(api: Api) -> str | None:
    """Whose token this is. Unlike `GET /user`, it answers an installation's token too."""
    return _ask(api, "query { viewer { login } }", {}, lambda data: str(data["viewer"]["login"]))


def _ask_about(api: Api, ref: IssueRef, fields: str, parse: Callable[[Any, str], T]) -> T | None:
    def parse_issue(data: Any) -> T | None:
        repository = data["repository"]
        if not repository or not repository["issue"]:
            return None
        return parse(repository["issue"], repository["nameWithOwner"])

    owner, name = ref.repo.split("/")
    variables = {"owner": owner, "name": name, "number": ref.number}
    return _ask(api, _ISSUE % fields, variables, parse_issue)


def _ask(api: Api, query: str, variables: object, parse: Callable[[Any], T]) -> T | None:
    try:
        answer = api.send("POST", api.graphql_url, {"query": query, "variables": variables})
    except NotFoundError:
        return None
    # GraphQL reports its failures in an answer of 200.
    kinds = answer.read(lambda reply: set(map(_kind, reply.get("errors") or ())))
    if kinds & {"RATE_LIMITED", "RATE_LIMIT"}:
        raise rate_limit(answer.request, answer.headers)
    if kinds & {None, "INTERNAL", "SERVICE_UNAVAILABLE"}:
        raise TransientError(f"GitHub could not carry out {answer.request}")
    return answer.read(
        lambda reply: None if kinds and not reply.get("data") else parse(reply["data"])
    )


def _kind(error: Any) -> str | None:
    """Such as NOT_FOUND or undefinedField. A fault of GitHub's own has none."""
    kind: str | None = error.get("type") or (error.get("extensions") or {}).get("code")
    return kind


def _reference(node: Any) -> IssueRef:
    return IssueRef(node["repository"]["nameWithOwner"], int(node["number"]))
