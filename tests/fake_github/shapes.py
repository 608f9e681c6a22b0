"""The fake's things as GitHub's JSON, for answers and webhooks alike."""

from zlib import crc32

REACTIONS = ("+1", "-1", "laugh", "hooray", "confused", "heart", "rocket", "eyes")


def time(moment):
    return moment and moment.isoformat().replace("+00:00", "Z")


def user(login):
    if login is None:
        return None
    kind = "Bot" if login.endswith("[bot]") else "User"
    return {"login": login, "id": crc32(login.encode()), "type": kind, "site_admin": False}


def label(name):
    return {"id": crc32(name.encode()), "name": name, "color": "ededed", "description": None}


def brief_repository(repo):
    """All that installation events say of one."""
    name = repo.name.partition("/")[2]
    return {"id": repo.id, "name": name, "full_name": repo.name, "private": repo.private}


def repository(repo):
    return brief_repository(repo) | {
        "owner": user(repo.owner),
        "url": _api_url(repo),
        "html_url": repo.url,
        "visibility": "private" if repo.private else "public",
        "archived": repo.archived,
        "default_branch": repo.default_branch,
        "pushed_at": time(repo.pushed_at),
    }


def issue(issue):
    repo = issue.repo
    milestone = issue.milestone and {
        "title": issue.milestone,
        "state": repo.milestones[issue.milestone],
    }
    shape = _post(issue) | {
        "url": f"{_api_url(repo)}/issues/{issue.number}",
        "repository_url": _api_url(repo),
        "number": issue.number,
        "title": issue.title,
        "labels": [label(name) for name in sorted(issue.labels)],
        "state": issue.state,
        "state_reason": issue.state_reason,
        "locked": issue.locked,
        "active_lock_reason": issue.lock_reason,
        "milestone": milestone,
        "comments": len(issue.comments),
        "closed_at": time(issue.closed_at),
    }
    if issue.pull_request:
        shape["pull_request"] = {"html_url": issue.url, "merged_at": time(issue.merged_at)}
    return shape


def pull_request(pull):
    branches = {"head": {"ref": pull.branch}, "base": {"ref": pull.repo.default_branch}}
    only_issues = ("comments", "pull_request", "reactions", "repository_url", "state_reason")
    shared = {key: value for key, value in issue(pull).items() if key not in only_issues}
    return shared | branches | {"merged_at": time(pull.merged_at)}


def comment(comment):
    issues = f"{_api_url(comment.repo)}/issues"
    links = {
        "url": f"{issues}/comments/{comment.id}",
        "issue_url": f"{issues}/{comment.issue.number}",
    }
    return _post(comment) | links


def event(event):
    shape = {
        "id": event.id,
        "event": event.kind,
        "actor": user(event.actor),
        "created_at": time(event.at),
    }
    if event.label:
        shape["label"] = {"name": event.label, "color": "ededed"}
    return shape


def app(github):
    return {
        "id": github.app.id,
        "slug": github.app.slug,
        "name": github.app.slug,
        "html_url": f"{github.url}/apps/{github.app.slug}",
        "permissions": github.app.permissions,
        "events": github.app.events,
    }


def installation(installation):
    return {
        "id": installation.id,
        "account": user(installation.account),
        "repository_selection": "selected",
        "permissions": installation.permissions,
        "suspended_at": "2024-01-01T00:00:00Z" if installation.suspended else None,
    }


def push(repo, branch, before, existing, files):
    written = [path for path, content in files.items() if content is not None]
    commit = {
        "id": repo.git.branches[branch],
        "added": [path for path in written if path not in existing],
        "modified": [path for path in written if path in existing],
        "removed": [path for path in files if path not in written],
    }
    ends = {"ref": f"refs/heads/{branch}", "before": before, "after": commit["id"]}
    return ends | {"commits": [commit], "head_commit": commit}


def release(repo, tag, body, prerelease, author):
    return {
        "id": repo.github.next_id(),
        "tag_name": tag,
        "name": tag,
        "body": body,
        "draft": False,
        "prerelease": prerelease,
        "author": user(author),
        "html_url": f"{repo.url}/releases/tag/{tag}",
        "published_at": time(repo.github.clock.stamp()),
    }


def _post(post):
    reactions = dict.fromkeys(REACTIONS, 0)
    for _, content in post.reaction_ids:
        reactions[content] += 1
    return {
        "id": post.id,
        "html_url": post.url,
        "body": post.body,
        "user": user(post.author),
        "author_association": "NONE",  # As for a private member: it says nothing about rights.
        "created_at": time(post.created_at),
        "updated_at": time(post.updated_at),
        "reactions": {"total_count": len(post.reaction_ids), **reactions},
    }


def _api_url(repo):
    return f"{repo.github.url}/repos/{repo.name}"
