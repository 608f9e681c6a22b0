"""Which references in a changelog's entry are what it brings, and which it only speaks of."""

import re
from dataclasses import dataclass

from bot.history.references import REFERENCE, references_in

_LINK = re.compile(r"\[(?P<label>[^\[\]]{0,300})\]\((?P<address>https?://[^\s()]+)\)")
_LOOSE_NUMBER = re.compile(r"\b(?:GH ?-? ?#?|PR )(?=\d{1,9}\b)")  # GH-#12, GH- 12, PR 12
_NAMES = re.compile(r"(?i)(?<![a-z\d])\d+\W*$|\b(?:PR|pull|issue|change|fix|commit)\b")  # A label
_CODE = re.compile(r"`[^`\s]*`")
# #12    #12, #13 and #14
_RUN = re.compile(rf"{REFERENCE}(?:\s{{0,2}}(?:,?\sand|,|&)\s{REFERENCE})*", re.IGNORECASE)

_LONGEST_LEAD = 120
_KIND = r"(?:(?:the\s)?(?:PR|pull\srequest|issue)s?\s)?"
_UNDO = r"(?:revert(?:s|ed|ing)?|undo(?:es)?|undid|roll(?:s|ed)?\sback|back(?:s|ed)?\sout)"
# A reference that the sentence needs is some other change. A credit stands apart from the sentence.
_OTHER_CHANGE = rf"""
    (?: (?:introduced|caused|broken|added|tracked)\s(?:in|by) | regression\s(?:in|from)
      | {_UNDO} | related\sto | see\salso | follow[\s-]?up(?:\s(?:to|of))? ) :?\s[(\[]?"""
_CAUSE = re.compile(rf"\b{_OTHER_CHANGE}{_KIND}$", re.IGNORECASE | re.VERBOSE)
_ASIDE = re.compile(
    rf"""\b(?: (?:to|from|of|in|by|with|for|on|since|after|before|that|which|because|unlike)\s
             | {_OTHER_CHANGE} ) {_KIND}$""",
    re.IGNORECASE | re.VERBOSE,
)
_CREDIT = re.compile(
    rf"""(?: (?<!the\s)\b(?:bug)?fix(?:es)?\sfor | \b(?:fixed|resolved|reported)\s(?:in|by)
           | \bback-?port(?:ed)?\s(?:of|from) | (?:@|\bby\shttps?://)\S+\s+in )
         \s{_KIND}$""",
    re.IGNORECASE | re.VERBOSE,
)
# What is left of those when an entry has no other credit: "Stop a crash by #12", "From PR #12".
_SOLE_CREDIT = re.compile(
    rf"""(?: (?<!ed\s)(?<!broken\s)(?<!undone\s)\bby | ^\W*from
           | \b(?:described|implemented|done|proposed|requested)\s(?:in|by) ) \s{_KIND}$""",
    re.IGNORECASE | re.VERBOSE,
)
# Not "stop a value from reverting to its default".
_REVERTS = re.compile(
    rf"""(?:^|[:;.]\**\s|\s-\s|\b(?:this|we)\s)[\s*+-]{{0,6}}(?:(?:partially|temporarily)\s)?{_UNDO}\b
       | \b(?:was|were|been)\s(?:reverted|rolled\sback)\b(?!\sto\b)""",
    re.IGNORECASE | re.VERBOSE,
)
_REVERTED_TITLE = re.compile(r'\brevert:? "([^"]*)"', re.IGNORECASE)  # Revert "Fix (#12)" (#14)


@dataclass(frozen=True, slots=True)
class Mentions:
    credited: frozenset[int]
    reverting: frozenset[int]  # All that an entry names when it takes something back.

    @property
    def undone(self) -> frozenset[int]:
        return self.reverting - self.credited


def read_mentions(entry: str, repo: str) -> Mentions:
    """Links to repositories other than `repo` are left out."""
    text = _LINK.sub(lambda link: _unlinked(link, repo), _CODE.sub("``", entry))
    text = _LOOSE_NUMBER.sub(" #", text).replace("  ", " ")
    reverts = bool(_REVERTS.search(text))
    credited: set[int] = set()
    likely: set[int] = set()
    # "Add support for [private links](…/pull/12)": the words are the change, the link its credit.
    features = {
        link["address"] for link in _LINK.finditer(entry) if not _NAMES.search(link["label"])
    }
    read = 0
    for run in _RUN.finditer(text):
        lead, read = text[max(read, run.start() - _LONGEST_LEAD) : run.start()], run.end()
        if not _ASIDE.search(lead) or (_CREDIT.search(lead) and not reverts):
            credited |= _numbers(run[0], repo)
        elif _SOLE_CREDIT.search(lead) or (run[0] in features and not _CAUSE.search(lead)):
            likely |= _numbers(run[0], repo)
    if not credited and not reverts:
        credited = likely
    credited -= _numbers(" ".join(_REVERTED_TITLE.findall(text)), repo)
    return Mentions(frozenset(credited), _numbers(text, repo) if reverts else frozenset())


def _numbers(text: str, repo: str) -> frozenset[int]:
    return frozenset(ref.number for ref in references_in(text, repo) if ref.is_in(repo))


def _unlinked(link: re.Match[str], repo: str) -> str:
    """A label may name the issue and its link the pull request. `[#12](elsewhere)` is not ours."""
    named = {ref.number for ref in references_in(link["address"], repo)}
    ours = f"/{repo.partition('/')[2]}/".lower() in link["address"].lower()
    more = [ref for ref in references_in(link["label"], repo) if ours and ref.number not in named]
    return ", ".join([link["address"], *map(str, more)]) + " "
