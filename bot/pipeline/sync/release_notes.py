"""Keep the notes of GitHub's releases, and the changelogs on the branches of older lines.

Both change only around a push, so they are asked for only then.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from hashlib import sha256

from bot.github import GitHub
from bot.history.changelog import parse_notes
from bot.pipeline.sync import changelogs
from bot.pipeline.sync.changelogs import ELSEWHERE, NOTES
from bot.store import Records
from bot.store.memos import Memo
from bot.values.versions import order, version_named

MOST_PAGES = 4
MOST_RELEASES = 200
MOST_BRANCHES = 30
BUILD_TIME = timedelta(hours=2)  # A release is published this long after its tag, at most.

_BRANCH_PREFIXES = ("v", "release")
_LINE = re.compile(r"(?:release[/-]v?|v)(\d{1,4}(?:\.\d{1,4})?)(?:\.x)?")  # v1.5, release/4.x
_ON_BRANCH = f"{ELSEWHERE}branch/"


@dataclass(frozen=True)
class _Look:
    pushed_at: str | None
    again_at: datetime | None  # For a release that was still being built.
    branches: dict[str, str]  # The commit of each.


_LOOK_MEMO = Memo("release-look", _Look)
_NOTES_MEMO = Memo("release-notes", dict[str, str])
_PUBLISHED_MEMO = Memo("published", dict[str, datetime])


def published(records: Records) -> dict[str, datetime]:
    """When each version was published, as far as is stored."""
    return records.memos.get(_PUBLISHED_MEMO) or {}


def refresh_releases(
    github: GitHub, records: Records, now: datetime, *, full: bool = False
) -> None:
    """After a push, read the newest releases and list the release branches."""
    releases, look = github.releases(records.name), records.memos.get(_LOOK_MEMO)
    pushed_at, path = releases.pushed_at(), _main_changelog(records)
    if not look or not pushed_at or look.pushed_at != pushed_at or full:
        refresh_notes(github, records, now, afresh=full)
        found = (each for prefix in _BRANCH_PREFIXES if path for each in releases.branches(prefix))
        look = _Look(pushed_at, now + BUILD_TIME, _lines(dict(found), records))
        records.memos.put(_LOOK_MEMO, value=look, at=now)
    elif look.again_at and look.again_at <= now:
        refresh_notes(github, records, now)
        records.memos.put(_LOOK_MEMO, value=replace(look, again_at=None), at=now)


def refresh_branches(github: GitHub, records: Records, now: datetime) -> Iterator[None]:
    """Read the changelog of each release branch that has moved, pausing before each."""
    look, path = records.memos.get(_LOOK_MEMO), _main_changelog(records)
    branches = look.branches if look and path else {}
    kept = changelogs.editions(records)
    for name in kept:
        if name.startswith(_ON_BRANCH) and name.removeprefix(_ON_BRANCH) not in branches:
            changelogs.drop(records, name)
    for branch, commit in branches.items():
        name, edition = _ON_BRANCH + branch, changelogs.edition_of(records, commit)
        if path and kept.get(name) != edition:
            yield
            data = github.releases(records.name).file(branch, path) or b""
            text = data.decode(errors="replace") if len(data) <= changelogs.MAX_BYTES else ""
            changelogs.keep(records, name, edition, changelogs.read_changelog(records, text), now)


def refresh_notes(github: GitHub, records: Records, now: datetime, *, afresh: bool = False) -> None:
    """One request, unless every release on its page is new."""
    known = {} if afresh else published(records)
    times, notes = dict(known), {} if afresh else records.memos.get(_NOTES_MEMO) or {}
    for number in range(1, MOST_PAGES + 1):
        page, has_more = github.releases(records.name).page(number)
        found = {version: each for each in page if (version := version_named(each.tag))}
        times |= {version: each.at for version, each in found.items()}
        notes |= {version: each.notes for version, each in found.items()}
        if not has_more or found.keys() & known.keys() or (page and not found):
            break
    newest = sorted(times, key=lambda each: (times[each], order(each)))[-MOST_RELEASES:]
    renames = records.former_names.renames()
    texts = [(each, times[each].date(), renames.text(notes.get(each, ""))) for each in newest]
    edition = changelogs.edition_of(records, sha256(ascii(texts).encode()).hexdigest())
    if changelogs.editions(records).get(NOTES) != edition:
        records.memos.put(_NOTES_MEMO, value={each: text for each, _, text in texts}, at=now)
        records.memos.put(_PUBLISHED_MEMO, value={each: times[each] for each in newest}, at=now)
        changelogs.keep(records, NOTES, edition, parse_notes(texts, records.name), now)


def _main_changelog(records: Records) -> str | None:
    """CHANGELOG.md, rather than CHANGELOG-v3.md."""
    paths = (name for name in changelogs.editions(records) if not name.startswith(ELSEWHERE))
    return min(paths, key=lambda path: (len(path), path), default=None)


def _lines(branches: dict[str, str], records: Records) -> dict[str, str]:
    """The newest of the branches that are named for a release line."""
    lines = {name: line[1] for name in branches if (line := _LINE.fullmatch(name))}
    lines.pop(records.repository.default_branch, None)
    newest = sorted(lines, key=lambda name: order(lines[name]), reverse=True)[:MOST_BRANCHES]
    return {name: branches[name] for name in newest}
