"""Keep what a repository's changelogs say, so that a reply never has to download one."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from fnmatch import fnmatch
from posixpath import dirname
from typing import NamedTuple

from bot.decoding import as_text
from bot.github import GitHub, RepoFile
from bot.history.changelog import Changelog, ChangelogEntry, Release, parse_changelog
from bot.store import Records
from bot.store.memos import Memo
from bot.values.versions import order

MAX_FILES = 20
MAX_BYTES = 10_000_000
_USUAL_NAME = "changelog*.md"
_PARSER_VERSION = 4  # Raise it when `parse_changelog` comes to read the same text differently.

# A changelog is kept under its path, or under a name that begins so if it is from elsewhere.
ELSEWHERE = "/"
NOTES = f"{ELSEWHERE}releases"

Edition = list[str | int | None]


class _Release(NamedTuple):
    version: str | None
    released: bool
    numbers: frozenset[int]
    reverting: frozenset[int] = frozenset()


@dataclass(frozen=True)
class _File:
    edition: Edition
    releases: list[_Release]


class _Entries(NamedTuple):
    version: str | None
    released: bool
    day: date | None
    entries: tuple[ChangelogEntry, ...]


_MEMO = Memo("changelogs", _File)
_ENTRIES_MEMO = Memo("changelog-entries", list[_Entries])  # Apart, as it is far larger.


def stored_changelog(records: Records) -> Changelog:
    """The numbers that each release names, without its entries."""
    files = records.memos.all(_MEMO).items()
    return _joined({name: [Release(*each) for each in file.releases] for name, file in files})


def stored_entries(records: Records) -> Changelog:
    """Each release's day and entries, without its numbers."""
    return _joined(
        {
            name: [
                Release(each.version, each.released, day=each.day, entries=each.entries)
                for each in file
            ]
            for name, file in records.memos.all(_ENTRIES_MEMO).items()
        }
    )


def _joined(files: dict[str, list[Release]]) -> Changelog:
    """What GitHub has published is released. Its notes' entries stand in for a file's."""
    published = {order(each.version or ""): each for each in files.pop(NOTES, ())}
    releases = []
    for release in (each for name in sorted(files) for each in files[name]):
        key = order(release.version or "")
        if notes := published.get(key):
            published[key] = replace(notes, entries=()) if release.entries else notes
        releases.append(replace(release, released=True, day=notes.day) if notes else release)
    return Changelog((*releases, *published.values()))


def editions(records: Records) -> dict[str, Edition]:
    """Of each changelog that is kept."""
    return {name: file.edition for name, file in records.memos.all(_MEMO).items()}


def edition_of(records: Records, sha: str) -> Edition:
    """All that decides how a text reads."""
    return [sha, records.name, *records.former_names.renames().present, _PARSER_VERSION]


def read_changelog(records: Records, text: str) -> Changelog:
    return parse_changelog(records.former_names.renames().text(text), records.name)


def keep(
    records: Records, name: str, edition: Edition, changelog: Changelog, now: datetime
) -> None:
    releases = changelog.releases
    entries = [_Entries(each.version, each.released, each.day, each.entries) for each in releases]
    numbers = [
        _Release(each.version, each.released, each.numbers, each.reverting) for each in releases
    ]
    records.memos.put(_ENTRIES_MEMO, name, value=entries, at=now)
    records.memos.put(_MEMO, name, value=_File(edition, numbers), at=now)


def drop(records: Records, name: str) -> None:
    records.memos.drop(_ENTRIES_MEMO, name)
    records.memos.drop(_MEMO, name)


def refresh_changelogs(
    github: GitHub, records: Records, paths: Sequence[str] | None, now: datetime
) -> list[str]:
    """Read those of `paths` that changed; with none, every CHANGELOG*.md at the root.

    None, for a broken config, stands for the files of last time. Returns what is wrong with the
    files that could not be read.
    """
    stored = {name: each for name, each in editions(records).items() if name[:1] != ELSEWHERE}
    paths = list(stored) if paths is None else paths
    listed = {file.path: file for file in _listed(github, records, paths)}
    files = {path: file for path, file in listed.items() if file.size <= MAX_BYTES}
    for path, file in files.items():
        edition = edition_of(records, file.sha)
        if not file.sha or stored.get(path) != edition:
            text = as_text(github.file(records.name, path) or b"") or ""
            keep(records, path, edition, read_changelog(records, text), now)
    for path in stored.keys() - files.keys():
        drop(records, path)
    return [
        *(
            f"{path}: no such changelog on the default branch"
            for path in paths
            if path not in listed
        ),
        *(f"{path}: over the limit of {MAX_BYTES:,} bytes" for path in listed if path not in files),
    ]


def import_changelogs(records: Records, texts: Mapping[str, str], now: datetime) -> list[str]:
    """Keep these files until a sync reads the repository's own. Returns those without a release."""
    files = {name: read_changelog(records, text) for name, text in texts.items()}
    for name, file in files.items():
        keep(records, name.lstrip(ELSEWHERE), [], file, now)
    return [name for name, file in files.items() if not file.releases]


def _listed(github: GitHub, records: Records, paths: Sequence[str]) -> Iterator[RepoFile]:
    for folder in sorted({dirname(path) for path in paths} or {""}):
        files = [file for file in github.folder(records.name, folder) if not file.is_folder]
        if paths:
            yield from (file for file in files if file.path in paths)
        else:
            usual = [file for file in files if fnmatch(file.path.lower(), _USUAL_NAME)]
            yield from usual[:MAX_FILES]
