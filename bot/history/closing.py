"""The issues that a pull request says it closes, by GitHub's closing keywords."""

import re
from collections.abc import Iterable

from bot.history.references import REFERENCE, read_reference
from bot.history.renames import Renames
from bot.values.issues import Issue

# A pull request template explains the keywords in these, with numbers for examples.
_NOT_PROSE = re.compile(
    r"<!--.*?(?:-->|\Z)|```.*?(?:```|\Z)|~~~.*?(?:~~~|\Z)|`[^`\n]*`|^[ ]{0,3}>[^\n]*",
    re.DOTALL | re.MULTILINE,
)
# Fixes #12    closes: owner/name#12    Resolves [#12](https://github.com/owner/name/issues/12)
_CLOSES = re.compile(
    rf"""(?P<denied> (?:\bnot|n['\u2019]t|\bnever|\bpartially|\bpartly|\bmay|\bmight)
                     \s(?:(?:fully|yet|completely)\s)? )?
         \b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?) [*:]{{0,3}}[ \t]{{1,3}}
         (?:\[[^\[\]\n]{{1,200}}\]\()? (?P<reference>{REFERENCE})""",
    re.IGNORECASE | re.VERBOSE,
)
# Backport of #12    This PR is auto-generated from #12 to be assessed for backporting
_BACKPORTS = re.compile(
    rf"""\b(?: back-?port(?:s|ing)?(?:\sof)? | cherry-?pick(?:\sof)?
           | generated\sfrom(?=.{{0,150}}backport) )
         :?\s(?P<reference>{REFERENCE})""",
    re.IGNORECASE | re.VERBOSE,
)


def closings_of(issues: Iterable[Issue], renames: Renames) -> dict[int, frozenset[int]]:
    """What each pull request among these closes, or would if it were merged."""
    return {each.ref.number: closed_by(each, renames) for each in issues if each.pull_request}


def closed_by(pull: Issue, renames: Renames) -> frozenset[int]:
    """The numbers that this pull request settles in its own repository.

    They are the issues that it closes, and the pull request that it takes to another release line.
    """
    here, text = pull.ref.repo, _NOT_PROSE.sub("\n", renames.text(pull.body))
    closes = [found for found in _CLOSES.finditer(text) if not found["denied"]]
    refs = (
        read_reference(each["reference"], here) for each in [*closes, *_BACKPORTS.finditer(text)]
    )
    return frozenset(ref.number for ref in refs if ref.is_in(here) and ref != pull.ref)
