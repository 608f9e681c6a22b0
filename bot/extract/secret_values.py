"""Tells a value that may be a credential from a placeholder, a name or an id."""

import re
from typing import NamedTuple

_STANDS_IN = re.compile(
    r"""example | redact | sensitive | placeholder | removed | hidden | masked | your[_-] | [_-]here
      | ^(?:var|local|data|module|each|self|os|env|[a-z]+_\w+)\. | ^[<{\[(] | ^[$%](?:\(|[A-Z_]+\b)
      | \$\{ | \.\.\. | … | \*\* | xxxx | (\w)\1{7} | ^(?:\w+\.)*[a-z\d]+\((?:var|local|$)
      | ^(?:pass(?:wo?r?d)?|pwd|secret|token|string)$""",
    re.VERBOSE | re.IGNORECASE,
)
_MADE_UP = re.compile(
    r"""changeme | dummy | p[a@][s$]{2}w[o0]?rd | secret | 123456 | abcdef | ^[$%]
      | (?:\b|_)(?:pass|pwd|token|test|foo|bar|user|admin|key)(?:\b|_|\d)
      | (?-i:^(?:[A-Z][a-z]{3,}){2,}\d*$)""",
    re.VERBOSE | re.IGNORECASE,
)
_LONG_PLACEHOLDER = re.compile(r"EXAMPLE|(?i:redacted|x{8})")
_LONG = 100  # Random text of this length holds a short word by chance.
_ID = re.compile(
    r"""arn: | ocid1\. | \w+:// | sha\d+: | [A-Z]:\\ | \.{0,2}/[a-z][A-Za-z-]{2,}/ | [a-z-]{3,}s/
      | A[KS]IA[A-Z\d]{16}$ | [a-z]{1,12}-[\da-f]{17}$ | \d{4}-\d\d-\d\d | 0x[\da-f]{6,12}\b
      | .{0,300}\.(?:tfstate|json|pem|key|ya?ml|txt|zip|com|net|io)$""",
    re.VERBOSE,
)
_RUN = re.compile(r"[A-Za-z\d]+")
_SYLLABLE = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+")
_HEX = re.compile(r"\d*+[a-f][\da-f]*")
_LONG_RUN = 20
_SAMPLE = 200


class Secret(NamedTuple):
    start: int
    end: int
    kind: str | None  # In plain words. None when it is hidden only to be safe.
    rank: int = 1000  # Where two overlap, the lower names both.


def stands_in(value: str) -> bool:
    """Whether it is a mask, a reference or a blank to fill in."""
    return bool((_LONG_PLACEHOLDER if len(value) > _LONG else _STANDS_IN).search(value))


def is_made_up(value: str) -> bool:
    """Whether it reads as if it were invented for the report. Real passwords can, too."""
    return len(value) <= _LONG and bool(_MADE_UP.search(value))


def is_id(value: str) -> bool:
    return bool(_ID.match(value))


def is_random(value: str) -> bool:
    """Words change between capitals, small letters and digits at one letter in eight at most.

    Random text, in hex or base64, does so at two in five.
    """
    runs = _RUN.findall(value[:_SAMPLE])
    changes = len(_SYLLABLE.findall(value[:_SAMPLE])) - len(runs)
    return changes >= max(3, sum(map(len, runs)) / 6) or any(map(_is_no_word, runs))


def _is_no_word(run: str) -> bool:
    """By chance, some random text changes as seldom as words do."""
    capitals = sum(map(str.isupper, run)) / len(run)
    return len(run) >= _LONG_RUN and (1 / 3 < capitals < 0.9 or bool(_HEX.fullmatch(run)))
