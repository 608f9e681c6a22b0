"""What can be asked of a clone. Ids and paths that are passed in must be ones that it gave out."""

import io
import re
import time
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Self

from bot.source.git import Git, SourceError
from bot.values.issues import REPOSITORY_NAME
from bot.values.versions import Version, read_version

_RAW = re.compile(r":\d+ \d+ (\w+) (\w+) \w+\0([^\0]+)\0|(\w{40,64})\0")
_ORIGIN = re.compile(rf"(?:\w+://[^/]+/|[\w.-]+@[\w.-]+:)({REPOSITORY_NAME}?)(?:\.git)?/?")

Fetch = Callable[[Git, Collection[str]], None]


@dataclass(frozen=True)
class Release:
    tag: str
    commit: str
    version: Version
    time: int


@dataclass(frozen=True)
class Edit:
    """One commit's change to one file. A blob is None where there is no file."""

    commit: str
    path: str
    before: str | None
    after: str | None


@dataclass(frozen=True)
class Commit:
    id: str
    parents: tuple[str, ...]
    message: str


class Clone:
    """For one thread and one job: it lists the releases once."""

    def __init__(self, git: Git, repo: str | None = None, fetch: Fetch | None = None) -> None:
        """`fetch` brings the blobs that the clone lacks."""
        self.repo = repo
        self._git, self._fetch = git, fetch
        self._texts: dict[str, str] = {}

    @classmethod
    def open(cls, folder: Path) -> Self:
        """A user's clone, bare or not. Raises SourceError, with the cause, if it is unfit."""
        folder = folder.expanduser().absolute()
        if not folder.is_dir():
            raise SourceError(f"{folder} is not a folder")
        git = Git(folder / ".git" if (folder / ".git").exists() else folder)
        shallow = git.run("rev-parse", "--is-shallow-repository", also_fine=128).strip()
        if not shallow:
            raise SourceError(f"{folder} is not the top folder of a git clone")
        if shallow == b"true":
            raise SourceError(f"{folder} is a shallow clone: run `git fetch --unshallow --tags`")
        origin = git.run("config", "remote.origin.url", also_fine=1).decode(errors="replace")
        named = _ORIGIN.fullmatch(origin.strip())
        clone = cls(git, named[1].removesuffix(".git") if named else None)
        if not clone.releases:
            raise SourceError(f"{folder} has no tags of releases: run `git fetch --tags`")
        return clone

    def begin(self, seconds: float) -> None:
        """Start a query, which fails after `seconds`."""
        self._git = replace(self._git, deadline=time.monotonic() + seconds)
        self._texts.clear()

    @cached_property
    def releases(self) -> list[Release]:
        """In the order of their versions. Of `1.2.3` and `v1.2.3`, Go builds the latter."""
        fields = "%(refname:strip=2) %(*objectname) %(objectname)"
        dates = "%(*committerdate:unix)%(committerdate:unix)"  # Empty unless a commit is tagged.
        found = {}
        for row in self._git.text(
            "for-each-ref", f"--format={fields}\t{dates}", "refs/tags"
        ).splitlines():
            names, _, date = row.partition("\t")
            tag, commit, *_ = names.split()
            version = read_version(tag)
            if date and version and len(version.numbers) == 3 and "dev" not in version.prerelease:
                found[version.earliest] = Release(tag, commit, version, int(date))
        return [found[key] for key in sorted(found)]

    def head(self) -> str | None:
        found = self._git.run("rev-parse", "--quiet", "--verify", "HEAD", also_fine=1)
        return found.decode().strip() or None

    def files(self, commit: str, *, top_only: bool = False) -> dict[str, str]:
        """Each path's blob."""
        rows = self._git.text("ls-tree", "-z", *([] if top_only else ["-r"]), commit)
        return {path: blob for blob, path in re.findall(r"100\d+ blob (\w+)\t([^\0]+)\0", rows)}

    def blobs_at(
        self, commits: Sequence[str], path: str, base: str, blob: str
    ) -> dict[str, str | None]:
        """The blob of `path` at each commit, given that it is `blob` at `base`."""
        edits = self._diff([f"{commit} {base}" for commit in commits], [path])
        differing = {edit.commit: edit.after for edit in edits if edit.path == path}
        return {commit: differing.get(commit, blob) for commit in commits}

    def edits(self, tip: str, since: Iterable[str], paths: Collection[str]) -> list[Edit]:
        """Those to `paths` that `tip` has and `since` lack, oldest first. Merges make none."""
        span = [tip, *(f"^{each}" for each in since)]
        listed = self._git.text(
            "rev-list", "--no-merges", "--topo-order", "--reverse", *span, "--", *paths
        )
        return self._diff(listed.split(), paths)

    def edits_of(self, commit: str) -> list[Edit]:
        return self._diff([commit], ())

    def descent(self, commit: str, tip: str) -> list[Commit]:
        """The commit, and those that lead from it to `tip`, oldest first."""
        shape = "--format=%x00%H %P%n%B%x00"
        text = self._git.text("rev-list", shape, "--max-count=1", commit) + self._git.text(
            "rev-list", shape, "--ancestry-path", "--topo-order", "--reverse", tip, f"^{commit}"
        )
        records = (record.partition("\n") for record in text.split("\0")[1::2])
        return [Commit(ids.split()[0], tuple(ids.split()[1:]), said) for ids, _, said in records]

    def fork_point(self, one: str, other: str) -> str | None:
        return self._git.run("merge-base", one, other, also_fine=1).decode().strip() or None

    def load(self, blobs: Iterable[str | None]) -> None:
        """Read these at once, and fetch in one batch those that are missing."""
        missing = self._read({blob for blob in blobs if blob} - self._texts.keys())
        if missing and self._fetch:
            self._fetch(self._git, missing)
            missing = self._read(missing)
        if missing:
            raise SourceError(f"{self._git.folder} is a partial clone, and lacks files' contents")

    def text(self, blob: str | None) -> str:
        if blob and blob not in self._texts:
            self.load([blob])
        return self._texts[blob] if blob else ""

    def _read(self, blobs: set[str]) -> set[str]:
        """Returns those that are missing. Over one of them, git stops in a partial clone."""
        if blobs:
            output = io.BytesIO(self._git.run("cat-file", "--batch", lines=blobs, also_fine=128))
            while header := output.readline().decode().split():
                if header[-1].isdecimal():
                    content = output.read(int(header[-1]) + 1)[:-1]
                    self._texts[header[0]] = content.decode(errors="replace")
        return blobs - self._texts.keys()

    def _diff(self, lines: Sequence[str], paths: Collection[str]) -> list[Edit]:
        options = ("--stdin", "-r", "-z", "--root", "--no-renames", "--no-abbrev")
        output = self._git.text("diff-tree", *options, "--", *paths, lines=lines) if lines else ""
        edits, commit = [], ""
        for before, after, path, header in _RAW.findall(output):
            if header:
                commit = header
            else:
                blobs = [blob if blob.strip("0") else None for blob in (before, after)]
                edits.append(Edit(commit, path, *blobs))
        return edits
