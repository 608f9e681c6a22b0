"""A repository's published releases, and the branches that its older lines are kept on."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from bot.github import contents
from bot.github.failures import NotFoundError
from bot.github.repository_api import RepositoryApi

RELEASES_A_PAGE = 50  # A provider's release lists some 15 files, which makes full pages slow.
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


@dataclass(frozen=True, slots=True)
class Published:
    tag: str
    at: datetime
    notes: str


class Releases:
    """A server without one of these lists has nothing in it."""

    def __init__(self, repo: RepositoryApi) -> None:
        self._repo = repo

    def pushed_at(self) -> str | None:
        """It changes with any branch or tag. Free once the repository has been described."""
        if not self._repo.is_described:
            self._repo.describe()
        return self._repo.pushed_at

    def page(self, number: int) -> tuple[list[Published], bool]:
        """Newest first, without drafts and prereleases; and whether a page follows."""
        try:
            page = self._repo.get("/releases", per_page=RELEASES_A_PAGE, page=number).page(_release)
        except NotFoundError:
            return [], False
        return list(filter(None, page.items)), page.cursor is not None

    def branches(self, prefix: str) -> Iterator[tuple[str, str]]:
        """Those whose names begin so, each with its commit."""
        with suppress(NotFoundError):
            yield from self._repo.get(f"/git/matching-refs/heads/{prefix}").page(_branch).items

    def file(self, branch: str, path: str) -> bytes | None:
        return contents.read_file(self._repo, path, branch)


def _release(data: Any) -> Published | None:
    if data["draft"] or data["prerelease"] or not data["published_at"]:
        return None
    at = datetime.fromisoformat(data["published_at"])
    return Published(data["tag_name"], at, _UNSTORABLE.sub("", data.get("body") or ""))


def _branch(data: Any) -> tuple[str, str]:
    return data["ref"].removeprefix("refs/heads/"), data["object"]["sha"]
