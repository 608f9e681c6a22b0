"""GraphQL, for `viewer` and a few fields of an issue. Queries are recognised, not parsed."""

import re
from datetime import datetime

from tests.fake_github.exchange import Routes

routes = Routes()


@routes("POST /graphql", "token")
def answer_query(github, request):
    query, variables, caller = request.json["query"], request.json["variables"], request.caller
    if "viewer" in query:
        return {"data": {"viewer": {"login": caller.login}}}
    repo = github.repositories.get(f"{variables['owner']}/{variables['name']}".lower())
    if not repo or not caller.can_see(repo):
        return _unresolved({"repository": None})
    issue = repo.issues.get(variables["number"])
    if not issue or issue.pull_request or issue.deleted or issue.moved_to:
        return _unresolved({"repository": {"nameWithOwner": repo.name, "issue": None}})

    fields = {}
    if "duplicateOf" in query:
        original = issue.duplicate_of
        visible = original and caller.can_see(original.repo)
        fields["duplicateOf"] = _node(original) if visible else None
    if "closedByPullRequestsReferences" in query:
        closed_too = "includeClosedPrs: true" in query
        pulls = [pull for pull in issue.closed_by if closed_too or pull.state == "open"]
        nodes = [_node(pull) | {"merged": pull.merged_at is not None} for pull in pulls]
        fields["closedByPullRequestsReferences"] = {"nodes": nodes}
    if "userContentEdits" in query:
        fields |= _edits(issue, query)
    return {"data": {"repository": {"nameWithOwner": repo.name, "issue": fields}}}


def _edits(issue, query):
    most = int(re.search(r"userContentEdits\(first: (\d+)", query)[1])
    since = datetime.fromisoformat(re.search(r'since: "(.*?)"', query)[1])
    bodies = [
        {
            "editedAt": each.at.isoformat(),
            "deletedAt": each.at.isoformat() if each.deleted else None,
            "diff": None if each.deleted else each.text,
            "editor": {"login": each.by},
        }
        for each in reversed(issue.bodies)
    ]
    renames = [
        {"createdAt": each.at.isoformat(), "previousTitle": each.text, "actor": {"login": each.by}}
        for each in issue.renames
        if each.at >= since
    ]
    return {
        "lastEditedAt": bodies[0]["editedAt"] if bodies else None,
        "userContentEdits": {"nodes": bodies[:most]},
        "timelineItems": {"nodes": renames},
    }


def _node(issue):
    return {"number": issue.number, "repository": {"nameWithOwner": issue.repo.name}}


def _unresolved(data):
    return {"data": data, "errors": [{"type": "NOT_FOUND", "message": "Could not resolve it."}]}
