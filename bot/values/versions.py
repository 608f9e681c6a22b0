"""The one version type and its one order, and release numbers as people write them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

# In running text: 3.41.0, 0.12, 1.6.0-rc1; not 1.2.x or 10.0.0.1
VERSION = (
    r"[0-9]{1,4}\.[0-9]{1,4}(?:\.[0-9]{1,4})?(?:-?(?:alpha|beta|rc)(?:\.?[0-9]{1,8})?)?"
    r"(?![\w%]|[.-]\w)"
)
_NAME = re.compile(rf"(?:(?:release|version)[ /-])?v?({VERSION})", re.IGNORECASE | re.ASCII)
_VERSION = re.compile(
    r"""v? (?P<numbers> \d{1,9} (?:\.\d{1,9}){0,2} ) (?P<wildcard> \.[x*] )?    # v1.6.0, 0.12.x
        (?: (?: - | (?=alpha|beta|rc|dev) ) (?P<prerelease> [0-9a-z][0-9a-z.-]{0,60} ) )?   # -rc1
        (?: \+ [0-9a-z.-]+ )?                                                   # +ent
    """,
    re.VERBOSE | re.ASCII | re.IGNORECASE,
)
_Order = tuple[tuple[int, ...], bool, tuple[tuple[int, str], ...]]


@dataclass(frozen=True, slots=True)
class Version:
    """A semantic version, perhaps a vague one such as `0.12`.

    PEP 440 would refuse prereleases such as `-nightly3`, and read `1.0.0-1` as after 1.0.0.
    """

    text: str
    numbers: tuple[int, ...]
    prerelease: str = ""

    @property
    def earliest(self) -> _Order:
        """Its place in order, when the numbers left out are zeros."""
        words = re.findall(r"\d+|[a-z]+", self.prerelease.lower())
        # A `-dev` build may hold any commit, so it counts as before every named prerelease.
        stage = tuple((int(w), "") if w.isdigit() else (-1, w.replace("dev", "")) for w in words)
        return (*self.numbers, 0, 0)[:3], not self.prerelease, stage

    @property
    def latest(self) -> _Order:
        """The last place that it may have: `0.12` stands for every 0.12.x."""
        return self.earliest if self.prerelease else ((*self.numbers, 10**9, 10**9)[:3], True, ())

    @property
    def line(self) -> tuple[int, ...]:
        return self.earliest[0][:2]


@lru_cache(maxsize=4096)  # Each report is held against the releases of every entry.
@lru_cache(maxsize=4096)
def read_version(text: str | None) -> Version | None:
    """The version that `text` is, if it is one."""
    found = _VERSION.fullmatch((text or "").strip())
    if not found:
        return None
    numbers = tuple(map(int, found["numbers"].split(".")))
    return Version(found[0].lstrip("vV"), numbers, found["prerelease"] or "")


def order(text: str) -> _Order:
    """A key that sorts versions oldest first, after any text that is none."""
    version = read_version(text)
    return version.earliest if version else ((), False, ())


def newest(versions: Iterable[str | None]) -> str | None:
    return max(filter(None, versions), key=order, default=None)


def same_version(one: str, other: str) -> bool:
    return order(one) == order(other)


def is_later(one: str, other: str) -> bool:
    return order(one) > order(other)


def version_named(name: str) -> str | None:
    """The version that a tag or a milestone is called after. None for `Backlog` or `v2.x`."""
    found = _NAME.fullmatch(name.strip())
    return found[1].lower() if found else None


def last_attempts(versions: Iterable[str]) -> tuple[str, ...]:
    """Of the releases that name a bug, the one in each release line that settled it, oldest first.

    A fix in 1.4.7 and 1.5.0 was backported. But 3.12.0 holds all that 3.10.0 does, so a bug that
    both name took two attempts, as does one that 1.4.6 and 1.4.7 name.
    """
    read = sorted(filter(None, map(read_version, sorted(versions))), key=lambda each: each.earliest)
    lines = {each.line: each for each in read}
    newest_minor = {line[0]: line[1] for line in lines}
    return tuple(
        version.text
        for (major, minor), version in lines.items()
        if any(version.numbers[2:]) or minor == newest_minor[major]
    )
