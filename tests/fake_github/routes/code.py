"""Contents, Git data and pull requests."""

from base64 import encodebytes
from posixpath import basename

from tests.fake_github import shapes
from tests.fake_github.exchange import ApiError, Routes, invalid, not_found, reply
from tests.fake_github.paging import by_number

MAX_INLINE_BYTES = 1024 * 1024
MAX_LISTED = 1000

routes = Routes()


@routes("GET /contents/?{*path}", "contents")
def get_contents(repo, request, path):
    git, branch = repo.git, request.query.get("ref", repo.default_branch)
    if sha := git.files(branch).get(path):
        data = git.blobs[sha]
        omitted = {"content": "", "encoding": "none"}
        content = _content(data) if len(data) <= MAX_INLINE_BYTES else omitted
        return _entry(path, sha, len(data)) | content
    if entries := git.folder(branch, path):
        return [_entry(*entry) for entry in entries[:MAX_LISTED]]
    raise not_found()


@routes("GET /git/blobs/{sha}", "contents")
def get_blob(repo, request, sha):
    data = _found(repo.git.blobs, sha)
    return {"sha": sha, "size": len(data), **_content(data)}


@routes("POST /git/trees", "contents")
def create_tree(repo, request):
    changes = {entry["path"]: entry["content"] for entry in request.json["tree"]}
    if not changes:
        raise ApiError(422, "Invalid tree info")
    return reply({"sha": repo.git.tree(request.json.get("base_tree"), changes)}, 201)


@routes("GET /git/commits/{sha}", "contents")
def get_commit(repo, request, sha):
    commit = _found(repo.git.commits, sha)
    return {"sha": sha, "message": commit.message, "tree": {"sha": commit.tree}}


@routes("POST /git/commits", "contents")
def create_commit(repo, request):
    asked = request.json
    return reply({"sha": repo.git.commit(asked["tree"], asked["parents"], asked["message"])}, 201)


@routes("GET /git/ref/heads/{*branch}", "contents")
def get_branch(repo, request, branch):
    sha = _found(repo.git.branches, branch)
    return {"ref": f"refs/heads/{branch}", "object": {"type": "commit", "sha": sha}}


@routes("GET /git/matching-refs/heads/{*prefix}", "contents")
def list_branches(repo, request, prefix):
    names = sorted(name for name in repo.git.branches if name.startswith(prefix))
    return [get_branch(repo, request, name) for name in names]


@routes("GET /releases", "contents")
def list_releases(repo, request):
    return by_number(request, repo.github.url, repo.releases[::-1], dict)


@routes("POST /git/refs", "contents")
def create_branch(repo, request):
    branch = request.json["ref"].removeprefix("refs/heads/")
    if branch in repo.git.branches:
        raise ApiError(422, "Reference already exists")
    repo.git.branches[branch] = request.json["sha"]
    return reply(get_branch(repo, request, branch), 201)


@routes("PATCH /git/refs/heads/{*branch}", "contents")
def move_branch(repo, request, branch):
    head, sha = _found(repo.git.branches, branch), request.json["sha"]
    if not request.json.get("force") and head not in repo.git.history(sha):
        raise ApiError(422, "Update is not a fast forward")
    repo.git.branches[branch] = sha
    return get_branch(repo, request, branch)


@routes("GET /pulls", "pull_requests")
def list_pull_requests(repo, request):
    state, head = request.query.get("state", "open"), request.query.get("head")
    pulls = [
        pull
        for pull in repo.pull_requests
        if state in ("all", pull.state) and head in (None, f"{repo.owner}:{pull.branch}")
    ]
    return by_number(request, repo.github.url, pulls, shapes.pull_request)


@routes("POST /pulls", "pull_requests")
def create_pull_request(repo, request):
    asked, git = request.json, repo.git
    branch = asked["head"]
    if any(pull.state == "open" and pull.branch == branch for pull in repo.pull_requests):
        raise invalid(f"A pull request already exists for {repo.owner}:{branch}.")
    if _found(git.branches, branch) in git.history(_found(git.branches, asked["base"])):
        raise invalid(f"No commits between {asked['base']} and {branch}")
    author = request.caller.login
    pull = repo.open_pull_request(asked["title"], asked.get("body"), author=author, branch=branch)
    return reply(shapes.pull_request(pull), 201)


@routes("PATCH /pulls/{number}", "pull_requests")
def update_pull_request(repo, request, number):
    pull = _found(repo.issues, number)
    pull.edit(**request.json, by=request.caller.login)
    return shapes.pull_request(pull)


def _found(things, key):
    if key not in things:
        raise not_found()
    return things[key]


def _entry(path, sha, size):
    kind = "dir" if size is None else "file"
    return {"type": kind, "name": basename(path), "path": path, "sha": sha, "size": size or 0}


def _content(data):
    return {"content": encodebytes(data).decode(), "encoding": "base64"}
