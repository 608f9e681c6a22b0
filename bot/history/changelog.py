"""Which issues and pull requests each release in a changelog names."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

from bot.history.mentions import read_mentions
from bot.values.versions import VERSION, is_later, last_attempts, same_version

_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_FENCE = re.compile(r"\s*(`{3,}(?!.*`)|~{3,})")
_HEADING = re.compile(r" {0,3}(#{1,6})\s+(.*)")
_UNDERLINE = re.compile(r"(=|-)\1{2,}\s*")
_BULLET = re.compile(r"\s*[*+-]\s")
# BUG FIXES:    **Known issues**
_SECTION = re.compile(r"[A-Z][A-Z /&-]{2,40}:?|\*\*[\w :/&-]{2,40}\*\*:?|[A-Z][\w ]{2,30}:")
# standard-version and release-please may give these the same level as their release.
_USUAL_SECTION = re.compile(
    r"""\b(?: fix(?:es|ed)|bugs?|features?|enhancements|improvements|added|changed|changes|removed
            | deprecat\w+|security|notes|reverts|documentation|known|contributors )\b""",
    re.IGNORECASE | re.VERBOSE,
)
_NO_FIXES = re.compile(r"known (?:issue|bug|problem|limitation)|contributor", re.IGNORECASE)

# 3.41.0 (January 26, 2023)    [v1.2.0](https://…) - 2024-01-05    Release 1.13.0 (Unreleased)
_RELEASE = re.compile(
    rf"[\W_]*(?:(?:version|release)\s+)?\[?v?({VERSION})", re.IGNORECASE | re.ASCII
)
_UNRELEASED = re.compile(
    r"\b(?:unreleased|not (?:yet )?released|upcoming|next release|tb[ad]|in development)\b",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Release:
    version: str | None  # None under a bare "Unreleased".
    released: bool
    numbers: frozenset[int] = frozenset()  # Issues and pull requests: links look alike.
    # What its reverts name. One that is in `numbers` too is the revert's own, or what it undid.
    reverting: frozenset[int] = frozenset()


@dataclass(frozen=True, slots=True)
class Changelog:
    """The releases of one repository, from any number of files."""

    releases: tuple[Release, ...] = ()

    def fixed_in(self, numbers: Collection[int]) -> tuple[str, ...]:
        """The releases that brought any of these for good, one for each release line."""
        versions = (each.version for each in self._bringing(numbers) if each.released)
        return last_attempts(
            each for each in versions if each and not self.reverted_after(each, numbers)
        )

    def reverted_after(self, version: str, numbers: Collection[int]) -> bool:
        """Whether a release since `version` took any of these back."""
        return any(
            each.released and self._undoes(each, number) and _follows(each, version)
            for each in self.releases
            for number in each.reverting.intersection(numbers)
        )

    def awaits_release(self, numbers: Collection[int]) -> bool:
        return any(not each.released for each in self._bringing(numbers))

    def has_released(self, version: str) -> bool:
        return any(each.released for each in self._called(version))

    def numbers_in(self, version: str) -> frozenset[int]:
        return frozenset().union(*(each.numbers for each in self._called(version)))

    def after_release_of(self, version: str) -> "Changelog":
        """As it will read once someone has replaced this version's "Unreleased" with a date."""
        called = self._called(version)
        shipped = (replace(each, released=True) for each in called or [Release(version, True)])
        return Changelog((*shipped, *(each for each in self.releases if each not in called)))

    def _bringing(self, numbers: Collection[int]) -> list[Release]:
        return [
            each
            for each in self.releases
            if any(not self._undoes(each, number) for number in each.numbers.intersection(numbers))
        ]

    def _undoes(self, release: Release, number: int) -> bool:
        """In "Revert a rename (#12)", #12 is the rename if an earlier release brought it."""
        if number not in release.reverting:
            return False
        return number not in release.numbers or any(
            each.version and _follows(release, each.version)
            for each in self.releases
            if number in each.numbers and number not in each.reverting
        )

    def _called(self, version: str) -> list[Release]:
        return [
            each for each in self.releases if each.version and same_version(each.version, version)
        ]


def parse_changelog(text: str, repo: str) -> Changelog:
    """Read the changelog of `repo`. Links to other repositories are left out."""
    releases = []
    for title, lines in _releases(text):
        version = _RELEASE.match(title)
        mentions = [read_mentions(entry, repo) for entry in _entries(lines)]
        credited = frozenset[int]().union(*(each.credited for each in mentions))
        releases.append(
            Release(
                version[1].lower() if version else None,
                released=not _UNRELEASED.search(title),
                numbers=credited.difference(*(each.undone for each in mentions)),
                reverting=frozenset().union(*(each.reverting for each in mentions)),
            )
        )
    return Changelog(tuple(releases))


def _follows(release: Release, version: str) -> bool:
    return release.version is None or is_later(release.version, version)


def _releases(text: str) -> list[tuple[str, list[str]]]:
    """Each release's heading, with its lines outside sections that list no fixes."""
    releases: list[tuple[str, list[str]]] = []
    depth = 0  # Of the heading of the release being read; 0 outside any.
    skipping = False
    for level, line in _outline(text):
        inside = 0 < depth < level
        if level and (_RELEASE.match(line) or (_UNRELEASED.search(line) and not inside)):
            releases.append((line, []))
            depth, skipping = level, False
        elif level and not inside and not (level == depth and _USUAL_SECTION.search(line)):
            depth = 0
        elif level or _SECTION.fullmatch(line.rstrip()):
            skipping = bool(_NO_FIXES.search(line))
        elif depth and not skipping:
            releases[-1][1].append(line)
    return releases


def _outline(text: str) -> Iterator[tuple[int, str]]:
    """The lines outside code and comments, each with its level as a heading, or 0."""
    lines = _COMMENT.sub("", text.removeprefix("\ufeff")).splitlines()
    fence = None
    for line, below in zip(lines, [*lines[1:], ""], strict=False):
        marks = _FENCE.match(line)
        heading = _HEADING.match(line)
        if heading and _RELEASE.match(heading[2]):
            fence = None  # A fence that nobody closed must not swallow the older releases.
        if fence:
            fence = None if marks and marks[1].startswith(fence) else fence
        elif marks:
            fence = marks[1]
        elif heading:
            yield len(heading[1]), heading[2]
        elif line[:1].isalnum() and _UNDERLINE.fullmatch(below):
            yield 1 if below.startswith("=") else 2, line
        else:
            yield 0, line


def _entries(lines: list[str]) -> list[str]:
    """Each entry on one line, however it was wrapped."""
    entries: list[list[str]] = [[]]
    for line in lines:
        if _BULLET.match(line) or not line.strip():
            entries.append([])
        if not re.match(r"\[[^\]]+\]:\s", line):  # Link definitions gather under the last release.
            entries[-1].append(line.strip())
    return [" ".join(entry) for entry in entries]
