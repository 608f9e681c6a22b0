"""What a repository says about one commit: its message, its pull request, its changelog lines."""

import re
from dataclasses import dataclass, replace
from typing import Self

from bot.source.clone import Clone, Commit

_PULL_REQUEST = re.compile(
    r"Merge pull request #(\d{1,9})\b|.*\(#(\d{1,9})\)[ \t\r]*$", re.MULTILINE
)
_CHANGELOG = re.compile(r"change(?:log|s)[^/]*", re.IGNORECASE)
_MOST_SQUASHED = 3  # Commits. The message of a longer branch speaks of many things.


@dataclass(frozen=True)
class Account:
    commit: str
    pull_request: int | None
    words: str

    def saying(self, *more: str) -> Self:
        return replace(self, words="\n".join([self.words, *more]))


def account_of(clone: Clone, commit: str, release: str) -> Account:
    """`release` is the first commit of a release that has it."""
    messages = origin_of(clone, commit, release)
    number = pull_request_in(messages)
    told = [_about_the_whole(message) for message in messages]
    return Account(commit, number, "\n".join([*told, *_changelog_lines(clone, number, release)]))


def origin_of(clone: Clone, commit: str, release: str) -> list[str]:
    """The commit's message, and that of the pull request's merge that brought it."""
    own, *later = clone.descent(commit, release)
    merge = None if _PULL_REQUEST.match(own.message) else _merge(own, later)
    return [own.message, *([merge.message] if merge else [])]


def pull_request_in(messages: list[str]) -> int | None:
    found = _PULL_REQUEST.match(messages[-1])
    return int(found[1] or found[2]) if found else None


def _merge(own: Commit, later: list[Commit]) -> Commit | None:
    """The first whose branch had the commit, while the branch that it was merged into did not."""
    having = {own.id, *(each.id for each in later)}
    merges = (each for each in later if each.parents[0] not in having)
    return next((each for each in merges if _PULL_REQUEST.match(each.message)), None)


def _about_the_whole(message: str) -> str:
    return message.partition("\n")[0] if message.count("\n* ") > _MOST_SQUASHED else message


def _changelog_lines(clone: Clone, number: int | None, release: str) -> list[str]:
    """Some projects write the changelog only after they tag."""
    if not number:
        return []
    tops = [clone.files(each, top_only=True) for each in (release, clone.head()) if each]
    blobs = {blob for top in tops for path, blob in top.items() if _CHANGELOG.fullmatch(path)}
    clone.load(blobs)
    named = re.compile(rf"(?:#|GH-|/pull/|/issues/){number}\b")
    lines = (line for blob in blobs for line in clone.text(blob).splitlines())
    return [line for line in lines if str(number) in line and named.search(line)]
