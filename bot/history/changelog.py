"""What each release in a changelog brings: its entries, and the issues that those name."""

import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date
from typing import NamedTuple

from bot.history.mentions import read_mentions
from bot.values.versions import VERSION, is_later, last_attempts, order, read_version, same_version

_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_FENCE = re.compile(r"\s*(`{3,}(?!.*`)|~{3,})")
_HEADING = re.compile(r" {0,3}(#{1,6})\s+(.*)")
_UNDERLINE = re.compile(r"(=|-)\1{2,}\s*")
_BULLET = re.compile(r"\s*[*+-]\s")
_LINK_DEFINITION = re.compile(r"\[[^\]]+\]:\s")
_LONGEST_PARENT = 200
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
    rf"""[\W_]* (?:<a\s[^<>]*>\s*</a>\s*)? (?:(?:version|release):?\s+)? \[?v?
         ( \d{{1,4}}\.\d{{1,4}}\.\d{{1,4}}-(?:pre(?:view|release)?|dev|nightly|next|alpha|beta|rc)
           (?:[.-]?\d{{1,8}}){{0,3}}(?![\w-]|\.\w) | {VERSION} )""",
    re.IGNORECASE | re.ASCII | re.VERBOSE,
)
_UNRELEASED = re.compile(
    r"\b(?:unreleased|not (?:yet )?released|upcoming|next release|tb[ad]|in development)\b",
    re.IGNORECASE,
)
_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()  # noqa: SIM905
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})[a-z]*[.,]?"
_DAY, _YEAR = r"(?P<day>\d\d?)(?:st|nd|rd|th)?", r"(?P<year>20\d\d)\b"
_DATES = [
    re.compile(pattern, re.IGNORECASE | re.ASCII)
    for pattern in (
        rf"\b{_YEAR}[-/](?P<month>\d\d?)[-/]{_DAY}",
        rf"\b{_MONTH}\s+{_DAY}[,\s]+{_YEAR}",
        rf"\s\(?{_DAY}\s+{_MONTH}\s+{_YEAR}",
    )
]


class ChangelogEntry(NamedTuple):
    text: str  # As written, on one line and without its bullet.
    section: str = ""  # Such as "BUG FIXES:".
    parent: str = ""  # The entry that it is indented under.


@dataclass(frozen=True, slots=True)
class Release:
    version: str | None  # None under a bare "Unreleased".
    released: bool
    numbers: frozenset[int] = frozenset()  # Issues and pull requests: links look alike.
    # What its reverts name. One that is in `numbers` too is the revert's own, or what it undid.
    reverting: frozenset[int] = frozenset()
    day: date | None = field(default=None, compare=False)
    entries: tuple[ChangelogEntry, ...] = field(default=(), compare=False)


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
    return _without_repeats([_release(*each) for each in _releases(text)], repo)


def parse_notes(notes: Iterable[tuple[str, date, str]], repo: str) -> Changelog:
    """Read GitHub's releases, each given as its version, its day and its notes."""
    releases = []
    for version, day, text in notes:
        lines: list[tuple[int, str]] = []
        for level, line in _outline(text):
            other = level and _RELEASE.match(line)
            if other and is_later(version, other[1]) and lines:  # The whole changelog was pasted.
                break
            if line.strip() or lines:
                lines.append((level, line))
        releases.append(Release(version, True, day=day, entries=_entries(lines)))
    return _without_repeats(releases, repo)


def _release(title: str, lines: list[tuple[int, str]]) -> Release:
    version = _RELEASE.match(title)
    released = not _UNRELEASED.search(title)
    return Release(
        version[1].lower() if version else None, released, day=_day(title), entries=_entries(lines)
    )


def _day(title: str) -> date | None:
    for found in filter(None, (pattern.search(title) for pattern in _DATES)):
        month = found["month"].lower()
        with suppress(ValueError):
            number = int(month) if month.isdigit() else _MONTHS.index(month) + 1
            return date(int(found["year"]), number, int(found["day"]))
    return None


def _without_repeats(releases: list[Release], repo: str) -> Changelog:
    """Read the entries' numbers. An entry copied from an earlier release brings nothing anew."""
    listed: dict[str, tuple[Release, frozenset[int]]] = {}
    read = {}
    for at, release in sorted(enumerate(releases), key=lambda each: _age(each[1])):
        entries, credited, reverting, undone = [], set[int](), set[int](), set[int]()
        for entry in release.entries:
            earlier, numbers = listed.get(entry.text, (None, frozenset()))
            if earlier and numbers and _holds(release, earlier):
                continue
            mentions = read_mentions(entry.text, repo)
            listed[entry.text] = release, mentions.credited
            entries.append(entry)
            credited |= mentions.credited
            reverting |= mentions.reverting
            undone |= mentions.undone
        if reverting:  # What was taken back may return in the same words.
            listed = {text: each for text, each in listed.items() if reverting.isdisjoint(each[1])}
        numbers = frozenset(credited - undone)
        read[at] = replace(
            release, numbers=numbers, reverting=frozenset(reverting), entries=tuple(entries)
        )
    return Changelog(tuple(read[at] for at in sorted(read)))


def _age(release: Release) -> tuple[object, ...]:
    return release.version is None, order(release.version or "")


def _holds(later: Release, earlier: Release) -> bool:
    """Whether one was built on the other. 1.4.7 may be a backport from 1.5.0, and 4.9 from 5.0."""
    new, old = read_version(later.version), read_version(earlier.version)
    if not old or old.prerelease or not earlier.released or later is earlier:
        return False
    is_first_of_line = not any(old.numbers[2:])
    return not new or new.line == old.line or (new.line[0] == old.line[0] and is_first_of_line)


def _follows(release: Release, version: str) -> bool:
    return release.version is None or is_later(release.version, version)


def _releases(text: str) -> list[tuple[str, list[tuple[int, str]]]]:
    """Each release's heading, with its part of the outline."""
    releases: list[tuple[str, list[tuple[int, str]]]] = []
    depth = 0  # Of the heading of the release being read; 0 outside any.
    for level, line in _outline(text):
        inside = 0 < depth < level
        if level and (_RELEASE.match(line) or (_UNRELEASED.search(line) and not inside)):
            releases.append((line, []))
            depth = level
        elif level and not inside and not (level == depth and _USUAL_SECTION.search(line)):
            depth = 0
        elif depth:
            releases[-1][1].append((level, line))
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


def _entries(lines: list[tuple[int, str]]) -> tuple[ChangelogEntry, ...]:
    """Each entry on one line, however it was wrapped, outside sections that list no fixes."""
    found: list[tuple[list[str], str, list[str]]] = []  # Its lines, its section, its parent's.
    section, outer, margin, is_open = "", list[str](), 0, False
    for level, line in lines:
        bullet = _BULLET.match(line)
        if level or _SECTION.fullmatch(line.rstrip()):
            section, outer, is_open = line.strip(), [], False
        elif not line.strip() or _LINK_DEFINITION.match(line) or _NO_FIXES.search(section):
            is_open = False
        elif is_open and not bullet:
            found[-1][0].append(line.strip())
        else:
            indent = len(line) - len(line.lstrip())
            own = [line[bullet.end() if bullet else 0 :].strip()]
            if not outer or indent <= margin:
                outer, margin = own, indent
            found.append((own, section, [] if outer is own else outer))
            is_open = True
    return tuple(
        ChangelogEntry(" ".join(own), section, " ".join(parent)[:_LONGEST_PARENT])
        for own, section, parent in found
    )
