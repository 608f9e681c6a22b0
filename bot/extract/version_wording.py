"""What the words around a typed version say: that it ran, that it was fine, or nothing."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bot.extract.version_numbers import pattern, version_in

_ANY = pattern("VERSION")
_HAS_NUMBER = re.compile(r"\.\d")
EITHER_TOOL = re.compile(  # A form's label, which says nothing of the tool that ran.
    r"(?:terraform|tf) ?(?:/|\(?or|\(|&|and/or) ?(?:open)?tofu\)?(?! ?v?\d)"
    r"|(?:open)?tofu ?(?:/|\(?or|\(|&|and/or) ?(?:terraform|tf)\b\)?",
    re.IGNORECASE,
)
_DECOY_LINE = re.compile(
    r"required_version|\bversion\s*=|constraints|versions matching|latest version$|^is \d"
    r"|^Downloading |created by Terraform|upgrade to Terraform|\.go:|\(0x|runtime version|^Finding "
    r"|^found |terraform_version|out of date|@(?:cdktf|pulumi)/|^provider[.\[ ]\S+ v\d"
)
ANOTHER_VERSION = re.compile(  # In a label that asks for one that did not fail.
    r"\b(?:work(?:ed|ing|s)|good|previous\w*|old|before|minimum|required|fix\w*)\b", re.IGNORECASE
)
_CONSTRAINT = re.compile(r"""(?:[<>~!^@]=?|[^\w\s]=)\s*["']?$|\S[-/]$""")
_DID_NOT_RUN = re.compile(
    r"""\b(?: works?|worked|working|fine|ok|from|before|until|prior\ to|up\ to
            | good | succe\w+ | passe[sd] | previous(?:ly)? | unaffected | rolled\ back
            | no\ (?:such\ )?(?:problem|issue|crash|error)s? | (?:not|n't)\ (?:happen|occur|crash)
            | like | as\ (?:with|on|in)
            | (?:added|arrived|introduced|fixed|removed|deprecated|available)\ in | downgrad\w+
            | revert\w* | back\ to | not\ in | support(?:s|ed)? | requires? | needs? | than
            | (?:latest|newest)\ (?:version|release)\ is ) \b
        (?:\ (?:fine|well|on|in|with|to|for|the|using|under))*
        \W*(?:[\w-]+\W+)?(?:provider\W+)?(?:version\W+)?$""",
    re.VERBOSE | re.IGNORECASE,
)
_NEGATED = re.compile(r"(?:not|n't|stopped|no longer) work", re.IGNORECASE)
_WAS_FINE = re.compile(
    r"\W{0,2} \(?(?:still )?(?:works|worked|working|(?:is|was|runs|ran) (?:fine|ok|good|unaffected)"
    r"|(?:fine|ok|good)\)|(?:and|or) (?:later|above|newer))"
)

# Ways to name the version that fails, each rewritten to put it right after its owner's name.
_NUMBER = r"`?v?\d{1,4}\.\d[\w.-]{0,20}+`?"
_OWNER = r"((?:[\w/-]{1,40} ){0,3}?)"
_REWORDINGS = tuple(
    (re.compile(phrase, re.IGNORECASE), replacement)
    for phrase, replacement in (
        # HCP Terraform has no version of its own.
        (r"\b(?:HCP Terraform|Terraform Cloud|TFC)\b", "Terraform"),
        # from Terraform 1.9.8 to 1.10.0
        (rf"\bfrom {_OWNER}{_NUMBER} to (?:version )?(?={_NUMBER})", r"to \1"),
        # azurerm 3.83.0 -> 3.84.0
        (rf"(?:from )?(?<![\w.]){_NUMBER} ?(?:-+>|=>|→) ?(?={_NUMBER})", ""),
        # works on Terraform 1.9.8 but fails on 1.10.0
        (
            rf"\bwork\w* (?:fine )?(?:on|in|with) {_OWNER}{_NUMBER},? but "
            rf"(?:not|fails|breaks|crashes|panics) (?:on|in|with) (?={_NUMBER})",
            r"on \1",
        ),
        # using version 4.52.0 of the google provider
        (
            rf"\b(us(?:e|ing)|running|on|with|to) (?:version )?({_NUMBER}) of (?:the )?"
            r"((?:[\w-]{1,40} ){0,2}provider|terraform|opentofu)\b",
            r"\1 \3 \2",
        ),
    )
)

_HINTED_LABEL = re.compile(  # Provider version (e.g. 1.2.3), if you know it:
    r"""^(?P<label> [^:]{0,60}? \bversions?\b (?:\(s\))? )
        (?P<hint> (?: \([^()]{0,150}\) | \[[^\[\]]{0,150}\] | [^:?\d()\[\]] ){2,80}+ ) [:?]""",
    re.VERBOSE | re.IGNORECASE,
)
_NAMES_AN_OWNER = re.compile(r"\W*(?:of|for)\b")
_FAILS = re.compile(r"\b(?:br[oe]a?k|fail|crash|panic|error|bad|bug|affected|not\b|now\b)", re.I)


class Mention(NamedTuple):
    version: str
    before: str  # The text since the version before.
    after: str

    @property
    def ran(self) -> bool:
        """False for a version that was fine, is required, or is only compared with."""
        if _WAS_FINE.match(self.after):
            return False
        excuse = _DID_NOT_RUN.search(self.before[-60:])
        return not excuse or bool(_NEGATED.search(self.before))

    @property
    def fails(self) -> bool:
        return bool(_FAILS.search(self.before[-30:]) or _FAILS.search(self.after[:16]))


def mentions(text: str) -> Iterator[Mention]:
    """Each version in a line."""
    if not _HAS_NUMBER.search(text) or _DECOY_LINE.search(text):
        return
    text = _HINTED_LABEL.sub(_without_hint, EITHER_TOOL.sub("Terraform", text[:1000]))
    for phrase, replacement in _REWORDINGS:
        text = phrase.sub(replacement, text)
    start = 0
    for found in _ANY.finditer(text):
        before = text[max(start, found.start() - 100) : found.start()]
        start = found.end()
        if not _CONSTRAINT.search(before[-6:]):
            yield Mention(version_in(found), before, text[start : start + 40])
        if verdict := _WAS_FINE.match(text, start):  # It is not about the next version.
            start = verdict.end()


def _without_hint(found: re.Match[str]) -> str:
    telling = ANOTHER_VERSION.search(found["hint"]) or _NAMES_AN_OWNER.match(found["hint"])
    return found[0] if telling else f"{found['label']}:"
