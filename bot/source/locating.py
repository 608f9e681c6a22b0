"""Finds a crash's line at the reporter's release, and its function at other commits."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from urllib.parse import unquote

from rapidfuzz import fuzz, process

from bot.source.clone import Clone, Release
from bot.source.golang import Function, find_function
from bot.source.mending import Place
from bot.values.facts import Frame, Panic
from bot.values.versions import Version

_MODULE = re.compile(r'^module\s+"?([^\s"]+)', re.MULTILINE)
_MOST_CANDIDATES = 8  # Files that a function may have moved to.
_BATCH = 48  # Commits whose versions of a file are read at once. Most fixes come within a few.


@dataclass(frozen=True)
class Copy:
    """The crashed function as one commit has it."""

    commit: str
    path: str
    blob: str
    function: Function


@dataclass(frozen=True)
class Site:
    release: Release
    module: str | None
    name: str  # `package.Function`.
    message: str  # The panic's.
    copy: Copy
    place: Place

    @property
    def line(self) -> int:
        return self.place.function.start + self.place.function.lines[self.place.at].offset


def locate(clone: Clone, panic: Panic, version: Version) -> Site | None:
    """None unless this release is the build that crashed, as far as the trace can tell."""
    own = [frame for frame in panic.frames if frame.own]
    release = next((r for r in clone.releases if r.version.earliest == version.earliest), None)
    if not (own and panic.package and release and len(version.numbers) == 3):
        return None
    frame, package = own[0], unquote(panic.package)
    files = clone.files(release.commit)
    paths = [path for path in files if _is_file_of(path, package, frame)]
    paths = sorted(paths, key=len, reverse=package != "main")[:_MOST_CANDIDATES]
    if not paths:
        return None
    clone.load([files.get("go.mod"), *(files[path] for path in paths)])
    declared = _MODULE.search(clone.text(files.get("go.mod")))
    module = declared[1] if declared else None
    if module and package != "main" and not f"{package}/".lower().startswith(f"{module}/".lower()):
        return None  # A fork, such as OpenTofu, has the same files and version numbers.
    for path in paths:
        text = clone.text(files[path])
        if (place := _place(text, frame)) and not _contradicts(text, panic, frame):
            copy = Copy(release.commit, path, files[path], place.function)
            return Site(release, module, frame.function, panic.message or "", copy, place)
    return None


def copies(clone: Clone, name: str, known: Copy, commits: Sequence[str]) -> Iterator[Copy]:
    """The function at each commit in turn, through moves of its file, until it is gone."""
    while commits:
        blobs = clone.blobs_at(commits[:_BATCH], known.path, known.commit, known.blob)
        clone.load(blobs.values())
        for commit in commits[:_BATCH]:
            blob, commits = blobs[commit], commits[1:]
            function = (
                known.function if blob == known.blob else find_function(clone.text(blob), name)
            )
            if blob and function:
                yield (known := Copy(commit, known.path, blob, function))
            elif moved := _moved(clone, name, known, commit):
                yield (known := moved)
                break
            else:
                return


def _moved(clone: Clone, name: str, known: Copy, commit: str) -> Copy | None:
    """Git's own detection of renames would fetch every file that was added or deleted."""
    old, new = clone.files(known.commit), clone.files(commit)
    folder, file = posixpath.split(known.path)
    changed = [
        path
        for path, blob in new.items()
        if path.endswith(".go") and not path.endswith("_test.go") and "vendor/" not in path
        if path not in old or (old[path] != blob and posixpath.dirname(path) == folder)
    ]
    alike = process.extract(known.path, changed, scorer=fuzz.ratio, limit=None)
    paths = sorted((path for path, _, _ in alike), key=lambda p: posixpath.basename(p) != file)
    clone.load(new[path] for path in paths[:_MOST_CANDIDATES])
    for path in paths[:_MOST_CANDIDATES]:
        function = find_function(clone.text(new[path]), name)
        # Other packages have functions of the same name.
        if function and fuzz.ratio(function.text, known.function.text) >= 60:
            return Copy(commit, path, new[path], function)
    return None


def _is_file_of(path: str, package: str, frame: Frame) -> bool:
    folder, _, file = path.rpartition("/")
    return file == frame.file and (
        not folder or package == "main" or package.endswith(f"/{folder}")
    )


def _place(text: str, frame: Frame) -> Place | None:
    if function := find_function(text, frame.function):
        for at, line in enumerate(function.lines):
            if function.start + line.offset == frame.line:
                return Place(function, at)
    return None


def _contradicts(text: str, panic: Panic, first: Frame) -> bool:
    """Whether a caller in the same file lies outside its function. The last may be cut short."""
    package = first.function.partition(".")[0]
    return any(
        (function := find_function(text, frame.function)) and not function.spans(frame.line)
        for frame in panic.frames[:-1]
        if frame.own and frame.line and frame.file == first.file
        if frame.function.startswith(f"{package}.")
    )
