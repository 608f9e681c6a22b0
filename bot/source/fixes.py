"""Finds the commit that probably fixed a crash, and the releases that hold it."""

import re
from collections.abc import Iterator
from itertools import groupby, islice

from bot.source.checks import prevents
from bot.source.clone import Clone, Release
from bot.source.commits import Account, account_of
from bot.source.golang import find_function
from bot.source.locating import Copy, Site, copies
from bot.source.mending import Mend, Place, follow, mend_of
from bot.values.source import Change

# Commits change crashed lines all the time. Of those that say why in these words, nearly all fix.
_SPEAKS_OF_A_CRASH = re.compile(r"panic|crash|(?<![a-z])nil(?![a-z])", re.IGNORECASE)
_MOST_LINES = 3  # Release lines that get a fix at about the same time, besides the first.


def find_fix(clone: Clone, site: Site) -> Change | None:
    """The first later commit that changes the line or guards it, and speaks of a crash."""
    later = clone.releases[clone.releases.index(site.release) + 1 :]
    commits = [release.commit for release in later] + list(filter(None, [clone.head()]))
    previous, place = site.copy, site.place
    for at, copy in enumerate(copies(clone, site.name, site.copy, commits)):
        if mend_of(place, copy.function):
            for mend, account in _mends(clone, site, place, previous, copy):
                if _SPEAKS_OF_A_CRASH.search(account.words) or prevents(
                    mend.checks, site.place.tokens, site.message
                ):
                    releases = _releases(clone, site, mend, copy, later[at:])
                    return Change(account.commit, account.pull_request, releases)
        following = follow(place, copy.function, edited=True)
        if not following:
            return None
        previous, place = copy, following
    return None


def _mends(
    clone: Clone, site: Site, place: Place, previous: Copy, copy: Copy
) -> Iterator[tuple[Mend, Account]]:
    """Those that came between two releases, and were not taken back before the second."""
    since = {previous.commit, site.release.commit}
    edits = clone.edits(copy.commit, since, {previous.path, copy.path})
    clone.load(blob for edit in edits for blob in (edit.before, edit.after))
    for edit in edits:
        before, after = (find_function(clone.text(b), site.name) for b in (edit.before, edit.after))
        if not (before and after) or before.text == after.text:
            continue
        there = follow(place, before, edited=True)
        mend = there and mend_of(there, after)
        if mend and mend.is_in(copy.function) and not mend.is_in(site.copy.function):
            remarks = after.comments - before.comments
            yield mend, account_of(clone, edit.commit, copy.commit).saying(*remarks)


def _releases(
    clone: Clone, site: Site, mend: Mend, first: Copy, later: list[Release]
) -> tuple[str, ...]:
    """A backport is another commit, so releases are told by their content."""
    if not later:
        return ()
    found, previous = _backports_below(clone, site, mend), None
    lines = (list(line) for _, line in groupby(later, key=lambda each: each.version.line))
    for line in islice(lines, _MOST_LINES + 1):
        holding = _first_holding(clone, site, mend, previous or first, line)
        if not holding:
            continue
        release, copy = holding
        if not (previous and _inherits(clone, site, mend, previous, copy)):
            found.append(release)
            if not release.version.numbers[2]:
                break  # The main branch has it.
        previous = copy
    return tuple(release.version.text for release in found)


def _first_holding(
    clone: Clone, site: Site, mend: Mend, known: Copy, line: list[Release]
) -> tuple[Release, Copy] | None:
    """A prerelease counts only until its line has a release with the fix."""
    ranked = sorted(line, key=lambda each: bool(each.version.prerelease))
    theirs = copies(clone, site.name, known, [release.commit for release in ranked])
    pairs = zip(ranked, theirs, strict=False)
    return next(((release, copy) for release, copy in pairs if mend.is_in(copy.function)), None)


def _inherits(clone: Clone, site: Site, mend: Mend, older: Copy, newer: Copy) -> bool:
    """Whether the fix was there before the two parted ways."""
    fork = clone.fork_point(older.commit, newer.commit)
    shared = copies(clone, site.name, older, [fork] if fork else [])
    return any(mend.is_in(copy.function) for copy in shared)


def _backports_below(clone: Clone, site: Site, mend: Mend) -> list[Release]:
    """In release lines before the reporter's, which had the crashed line until then."""
    ours, found = site.release, []
    older = (each for each in clone.releases if each.version.line < ours.version.line)
    for _, group in groupby(older, key=lambda each: each.version.line):
        line = list(group)
        live = [each for each in line if each.time > ours.time and each.version.numbers[2]]
        holding = _first_holding(clone, site, mend, site.copy, live)
        if holding and (at := line.index(holding[0])):
            for copy in copies(clone, site.name, holding[1], [line[at - 1].commit]):
                if follow(site.place, copy.function) and not mend.is_in(copy.function):
                    found.append(holding[0])
    return found
