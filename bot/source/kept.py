"""A clone that the bot keeps: commits and trees, and only the blobs that queries have needed.

Its config names no remote. The address and the token are given to each fetch alone.
"""

import base64
import fcntl
import os
import shutil
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import timedelta
from pathlib import Path
from urllib.parse import urlsplit

from bot.source.clone import Clone
from bot.source.git import Git, SourceError

_HEAD = "refs/heads/default"
_FETCH = ("fetch", "--quiet", "--filter=blob:none", "--no-tags", "--no-write-fetch-head")
_FULL = 0.9  # Of the cap. The rest is room for blobs.


@dataclass(frozen=True)
class Remote:
    url: str
    token: Callable[[], str | None] = lambda: None

    def reach(self, git: Git) -> Git:
        config = {
            "remote.origin.url": self.url,
            "remote.origin.promisor": "true",
            "remote.origin.partialCloneFilter": "blob:none",
            "http.followRedirects": "false",  # The token would follow too.
            "gc.autoDetach": "false",
            "maintenance.auto": "false",
        }
        if token := self.token():
            login = base64.b64encode(f"x-access-token:{token}".encode()).decode()
            config["http.extraHeader"] = f"Authorization: Basic {login}"
        return replace(git, config=config, protocols=urlsplit(self.url).scheme)


@dataclass(frozen=True)
class KeptClone:
    home: Path  # Holds the clone, one that is being made, and how the last refresh went.
    most_bytes: int

    @property
    def problem(self) -> str | None:
        """Why the last refresh failed."""
        with suppress(OSError):
            return (self.home / "outcome").read_text(encoding="utf-8") or None
        return None

    @property
    def age(self) -> timedelta:
        """Since the last refresh, whatever came of it."""
        with suppress(OSError):
            return timedelta(seconds=time.time() - (self.home / "outcome").stat().st_mtime)
        return timedelta.max

    def open(self, repo: str, remote: Remote | None) -> Clone | None:
        """None until it is whole. Without `remote`, only blobs fetched before can be read."""

        def fetch(git: Git, blobs: Collection[str]) -> None:
            assert remote
            self._check_size()
            git = replace(remote.reach(git), watch=self._check_size)
            git = replace(git, config={**git.config, "fetch.negotiationAlgorithm": "noop"})
            git.run(*_FETCH, "--stdin", "origin", lines=blobs)

        folder = self.home / "git"
        return Clone(Git(folder), repo, fetch if remote else None) if folder.is_dir() else None

    def refresh(self, remote: Remote, seconds: float) -> None:
        """Make the clone, or bring its tags up to date. A failure is left in `problem`."""
        self.home.mkdir(mode=0o700, parents=True, exist_ok=True)
        with (self.home / "lock").open("w") as lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                return  # Another process is at it.
            try:
                self._refresh(remote, time.monotonic() + seconds)
                outcome = ""
            except SourceError as error:
                outcome = str(error)
            shutil.rmtree(self.home / "new", ignore_errors=True)
            if self._size() > self.most_bytes:
                shutil.rmtree(self.home / "git", ignore_errors=True)
            (self.home / "outcome").write_text(outcome, encoding="utf-8")

    def remove(self) -> None:
        shutil.rmtree(self.home, ignore_errors=True)

    def _refresh(self, remote: Remote, deadline: float) -> None:
        folder, new = self.home / "git", self.home / "new"
        shutil.rmtree(new, ignore_errors=True)
        # A fetch that was killed leaves locks, and blobs pile up: a new clone is rid of both.
        if any(folder.rglob("*.lock")) or self._size() > self.most_bytes * _FULL:
            shutil.rmtree(folder, ignore_errors=True)
        git = Git(folder if folder.is_dir() else new, deadline)
        if git.folder == new:
            git.run("init", "--quiet", "--bare", "--template=")
            git.run("symbolic-ref", "HEAD", _HEAD)
        online = replace(remote.reach(git), watch=self._check_size)
        online.run(*_FETCH, "--prune", "origin", f"+HEAD:{_HEAD}", "+refs/tags/*:refs/tags/*")
        self._check_size()
        git.run("commit-graph", "write", "--reachable")
        if git.folder == new:
            new.rename(folder)
        elif self._size() * 2 < self.most_bytes:  # Repacking holds two copies for a moment.
            online.run("gc", "--auto", "--quiet")

    def _check_size(self) -> None:
        if self._size() > self.most_bytes:
            megabytes = f"{self.most_bytes / 1e6:g} MB"
            raise SourceError(f"the clone outgrew {megabytes}: raise TFTRIAGE_SOURCE_MB")

    def _size(self) -> int:
        total = 0
        for folder, _, names in os.walk(self.home):
            for name in names:
                with suppress(OSError):  # Git is at work.
                    total += Path(folder, name).stat().st_size
        return total
