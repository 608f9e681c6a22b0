"""Version numbers, as programs print them and as people type them."""

import re

# 1.6.0-rc1, v0.12.x, .12, 0.12.0 beta2; but no address, constraint or part of a longer word.
_VERSION = r"""(?<![\d.]) (?:[vV]\.?(?=\d+\.\d)|[vV])?
    (?P<version> (?:\d{1,4}|(?<![^\s`vV])(?=\.1[0-5]\b)) \.\d{1,4} (?:\.\d{1,5})?+ (?!\.?\d)
                 (?i: (?: [-\ ]?(?:alpha|beta|rc|dev|pre)
                        | -(?:preview|snapshot|nightly|canary|next) )
                      (?:[.-]?\d{1,10})? (?![a-z\d]) )? )"""

_NEWEST_CORE_MINOR = {0: 15, 1: 30}  # 1.44.0 is a provider's, whatever field it is in.


def pattern(source: str, flags: int = 0) -> re.Pattern[str]:
    """Compile a verbose pattern, in which `VERSION` stands for the group `version`."""
    return re.compile(source.replace("VERSION", _VERSION), re.VERBOSE | re.MULTILINE | flags)


def version_in(found: re.Match[str]) -> str:
    version = found["version"].lower()
    version = f"0{version}" if version.startswith(".") else version
    return re.sub(r"(?<=\d)[- ]?(?=[a-z])", "-", version, count=1)


def could_be_core(version: str) -> bool:
    major, minor = map(int, re.findall(r"\d+", version)[:2])
    return minor <= _NEWEST_CORE_MINOR.get(major, -1)
