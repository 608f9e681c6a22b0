"""Files and folders of a repository's default branch, or of another."""

from base64 import b64decode
from typing import Any
from urllib.parse import quote

from bot.errors import RefusedError
from bot.github import payloads
from bot.github.api import Answer
from bot.github.failures import NotFoundError
from bot.github.payloads import RepoFile
from bot.github.repository_api import RepositoryApi

MAX_FILE_BYTES = 20_000_000


def list_folder(repo: RepositoryApi, path: str) -> tuple[RepoFile, ...]:
    answer = _look_up(repo, path)
    return answer.read(_entries) if answer else ()


def read_file(repo: RepositoryApi, path: str, branch: str | None = None) -> bytes | None:
    answer = _look_up(repo, path, branch)
    file = answer.read(_file) if answer else None
    if not answer or not file:
        return None
    if file.size > MAX_FILE_BYTES:
        raise RefusedError(f"{repo.name}: {path} is over the limit of {MAX_FILE_BYTES:,} bytes")
    content = answer.read(_content)
    if file.size and not content:  # GitHub leaves out the content of a file over 1 MB.
        return repo.get(f"/git/blobs/{file.sha}").read(_content)
    return content


def _look_up(repo: RepositoryApi, path: str, branch: str | None = None) -> Answer | None:
    parts = [part for part in path.split("/") if part not in ("", ".")]
    if ".." in parts:  # A path comes from a config file, and must not reach another repository.
        return None
    try:
        return repo.get(quote("/".join(["/contents", *parts])), ref=branch)
    except NotFoundError:
        return None


def _entries(data: Any) -> tuple[RepoFile, ...]:
    if isinstance(data, list):
        return tuple(map(payloads.repo_file, data))
    if not data.get("type"):
        raise ValueError("neither a folder nor anything else that a path can name")
    return ()


def _file(data: Any) -> RepoFile | None:
    """None for a folder, a submodule, or a link that leads out of the repository."""
    return None if isinstance(data, list) or data["type"] != "file" else payloads.repo_file(data)


def _content(data: Any) -> bytes:
    return data["content"].encode() if data["encoding"] == "utf-8" else b64decode(data["content"])
