"""The releases that a sentence names, and whose they are."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from bot.history.classifier import Span, is_known
from bot.values.facts import CORE, OPENTOFU
from bot.values.versions import VERSION

TOOLS = {CORE: {"terraform", "core", "cli", "tf"}, OPENTOFU: {"opentofu", "tofu", "core", "cli"}}

# 1.5.2    v1.4.7 and 1.5.1    https://github.com/owner/name/releases/tag/v1.5.2
_VERSIONS = re.compile(
    rf"""https?://\S+/(?P<repo>[\w.-]+)/releases/(?:tag/)?(?P<tag>v?{VERSION}) | https?://\S+
       | (?<![\w./-])(?P<listed>(?:v\.?)?{VERSION}
                                 (?:(?:,\s|,?\sand\s|\s&\s|\s/\s)v?{VERSION}){{0,5}})""",
    re.VERBOSE | re.ASCII,
)
_WORD = re.compile(r"@?[a-z0-9_][\w/'-]*|[^\s()<>=~]")
_PROGRAMS = {"provider", "module", "sdk", "api", "go", "cloud"}.union(*TOOLS.values())
_FILLER = {"version", "versions", "release", "tag", "v"}
_LONGEST_NAME = 6  # Words.


@dataclass(frozen=True, slots=True)
class Mention:
    """As in "version 2.34.0 of the AWS provider"."""

    span: Span
    versions: list[str]
    names: frozenset[str]  # The words that say whose release it is.

    def is_of(self, repo: str, component: str | None) -> bool:
        """In a provider's tracker, "Terraform 1.5.2" is none of the provider's releases."""
        if component in TOOLS:
            return self.names <= TOOLS[component]
        if self.names == {"terraform"}:
            return False
        name = re.sub(r"[^a-z0-9]", "", f"{repo.partition('/')[2]}{component or ''}".lower())
        kinds = {"provider", "terraform", "tf", "cloud"} if component else {"module"}
        return all(word in kinds or (len(word) > 2 and word in name) for word in self.names)


def releases_in(words: str, is_ordinary: Callable[[str], bool] = is_known) -> Iterator[Mention]:
    """A word next to the number is taken for a product's name unless it `is_ordinary`."""
    for found in _VERSIONS.finditer(words):
        if not (numbers := found["tag"] or found["listed"]):
            continue
        before = _name(reversed(list(_WORD.finditer(words, 0, found.start()))), is_ordinary)
        owner = re.compile(r"\)?(?: release)? of(?: the| this| our)?\b").match(words, found.end())
        following = _WORD.finditer(words, owner.end() if owner else found.end())
        after = _name(following, is_ordinary if owner else lambda _: True)
        named = " ".join([found["repo"] or "", *(word[0] for word in before + after)])
        yield Mention(
            (before[-1].start() if before else found.start(), (after or [found])[-1].end()),
            re.findall(VERSION, numbers),
            frozenset(re.findall(r"[a-z0-9]+|_+", named.replace("'s", ""))) - _FILLER,
        )


def _name(
    words: Iterable[re.Match[str]], is_ordinary: Callable[[str], bool]
) -> list[re.Match[str]]:
    name = []
    for _, found in zip(range(_LONGEST_NAME), words, strict=False):
        word = found[0].removesuffix("'s")
        is_unusual = re.fullmatch(r"[a-z_][\w/-]*(?<!ed)(?<!ly)(?<!ing)", word)
        if not (word in _PROGRAMS or word in _FILLER or (is_unusual and not is_ordinary(word))):
            break
        name.append(found)
    return name
