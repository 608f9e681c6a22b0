"""Keep what a repository's changelogs say, so that a reply never has to download one."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from fnmatch import fnmatch
from posixpath import dirname
from typing import NamedTuple

from bot.github import GitHub, RepoFile
from bot.history.changelog import Changelog, Release, parse_changelog
from bot.store import Records
from bot.store.memos import Memo

MAX_FILES = 20
MAX_BYTES = 10_000_000
_USUAL_NAME = "changelog*.md"
_PARSER_VERSION = 3  # Raise it when `parse_changelog` comes to read the same text differently.


class _Release(NamedTuple):
    version: str | None
    released: bool
    numbers: frozenset[int]
    reverting: frozenset[int] = frozenset()


@dataclass(frozen=True)
class _File:
    edition: list[str | int | None]
    releases: list[_Release]


_MEMO = Memo("changelogs", _File)


def stored_changelog(records: Records) -> Changelog:
    files = records.memos.all(_MEMO).values()
    return Changelog(tuple(Release(*release) for file in files for release in file.releases))


def refresh_changelogs(
    github: GitHub, records: Records, paths: Sequence[str] | None, now: datetime
) -> list[str]:
    """Read those of `paths` that changed; with none, every CHANGELOG*.md at the root.

    None, for a broken config, stands for the files of last time. Returns what is wrong with the
    files that could not be read.
    """
    stored = records.memos.all(_MEMO)
    paths = list(stored) if paths is None else paths
    listed = {file.path: file for file in _listed(github, records, paths)}
    files = {path: file for path, file in listed.items() if file.size <= MAX_BYTES}
    renames = records.former_names.renames()
    for path, file in files.items():
        edition: list[str | int | None] = [
            file.sha,
            records.name,
            *renames.present,
            _PARSER_VERSION,
        ]
        if not file.sha or path not in stored or stored[path].edition != edition:
            text = (github.file(records.name, path) or b"").decode(errors="replace")
            records.memos.put(_MEMO, path, value=_File(edition, _read(records, text)), at=now)
    for path in stored.keys() - files.keys():
        records.memos.drop(_MEMO, path)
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
    files = {name: _File([], _read(records, text)) for name, text in texts.items()}
    for name, file in files.items():
        records.memos.put(_MEMO, name, value=file, at=now)
    return [name for name, file in files.items() if not file.releases]


def _read(records: Records, text: str) -> list[_Release]:
    changelog = parse_changelog(records.former_names.renames().text(text), records.name)
    return [
        _Release(each.version, each.released, each.numbers, each.reverting)
        for each in changelog.releases
    ]


def _listed(github: GitHub, records: Records, paths: Sequence[str]) -> Iterator[RepoFile]:
    for folder in sorted({dirname(path) for path in paths} or {""}):
        files = [file for file in github.folder(records.name, folder) if not file.is_folder]
        if paths:
            yield from (file for file in files if file.path in paths)
        else:
            usual = [file for file in files if fnmatch(file.path.lower(), _USUAL_NAME)]
            yield from usual[:MAX_FILES]
