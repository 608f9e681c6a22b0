"""Each action as a request. Taking away what is already gone is no error."""

from contextlib import suppress
from typing import assert_never
from urllib.parse import quote

from bot.github import reactions
from bot.github.failures import NotFoundError
from bot.github.repository_api import RepositoryApi
from bot.values import actions


def apply(repo: RepositoryApi, number: int, action: actions.Action, me: str) -> int | None:  # noqa: C901
    issue = f"/issues/{number}"
    match action:
        case actions.PostComment(body):
            # Only an id proves that it was GitHub who answered, and that the comment exists.
            posted = repo.send("POST", f"{issue}/comments", {"body": body})
            return posted.read(lambda data: int(data["id"]))
        case actions.EditComment(comment_id, body):
            repo.send("PATCH", f"/issues/comments/{comment_id}", {"body": body})
        case actions.DeleteComment(comment_id):
            with suppress(NotFoundError):
                repo.send("DELETE", f"/issues/comments/{comment_id}")
        case actions.AddLabels(names):
            repo.send("POST", f"{issue}/labels", {"labels": names})
        case actions.RemoveLabel(name):
            with suppress(NotFoundError):
                repo.send("DELETE", f"{issue}/labels/{_segment(name)}")
        case actions.React(content, comment_id):
            reactions.add(repo, reactions.path(number, comment_id), content)
        case actions.Unreact(content):
            reactions.remove(me, repo, reactions.path(number), content)
        case actions.CloseAsDuplicate(_, original_id):
            original = {"duplicate_issue_id": original_id} if original_id else {}
            repo.send("PATCH", issue, {"state": "closed", "state_reason": "duplicate", **original})
        case actions.Lock(reason):
            repo.send("PUT", f"{issue}/lock", {"lock_reason": reason} if reason else {})
        case actions.Unlock():
            repo.send("DELETE", f"{issue}/lock")
        case _:
            assert_never(action)
    return None


def _segment(label: str) -> str:
    # As a path, these would name the issue's whole set of labels, or the issue itself.
    if label in ("", ".", ".."):
        raise NotFoundError(f"no label can be named {label!r}")
    return quote(label, safe="")
