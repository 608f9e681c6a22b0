"""Sentences that say which release or pull request fixed an issue."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from bot.history.hedges import is_doubted, is_opinion, is_stated
from bot.history.prose import Sentence
from bot.history.references import REFERENCE, read_reference
from bot.values.facts import CORE, OPENTOFU
from bot.values.issues import IssueRef
from bot.values.versions import VERSION, last_attempts

_AND = r"(?:,\s|,?\sand\s|\s&\s)(?:backported\sto\s)?"
_VERSIONS = rf"v?{VERSION}(?:{_AND}v?{VERSION}){{0,5}}"
# Terraform v1.5.2    version 2.34.0 of the AWS provider    1.4.7 and 1.5.1
_RELEASE = rf"""(?P<name>(?:[a-z][\w/-]*\s){{0,5}}?) \(?(?P<versions>{_VERSIONS})
                (?:(?:\srelease)?\sof\s(?P<of>(?:[a-z_][\w/-]*\s?){{1,4}}))?"""
_FIXED_IN = re.compile(
    rf"""\b(?: (?:fixed|(?:re)?solved|addressed|released|shipped)
             | (?:fix(?:es)?|patch|pr)\b.{{0,60}}?
               \b(?:included|available|landed|out|release|ship|land|is|be) )
         (?:\s(?:by|in|via|with)\s{REFERENCE},?)?
         \s(?:in|with|as\sof|as\spart\sof|as|since)\s {_RELEASE}""",
    re.VERBOSE | re.ASCII,
)
# v1.15.1 is out, and contains the fix
_HAS_FIX = re.compile(
    rf"""(?:^(?!.*\breleased\sv?\d)|\breleased\s) {_RELEASE} .{{0,40}}?
         \b(?: (?:contains|includes|has|with)\s(?:a|the)\sfix\b
             | (?:fixes|resolves)\s(?:this|it|the\s(?:issue|bug|crash|panic|problem))\b )""",
    re.VERBOSE | re.ASCII,
)
_FUTURE = re.compile(r"\b(?:will|going to|upcoming|forthcoming|next|to be|due|planned)\b|'ll\b")
_NOT_OUT_YET = re.compile(
    r"""\b(?:fix(?:ed)?|merged|resolved|released|included|available|ship|out)\b .{0,80}?
        \b(?:in|with|for|of)\s(?:the|our|an?)\s(?:next|upcoming|forthcoming)\s(?:[\w.]+\s){0,2}?
        (?:release|version)\b
      | \b(?:fixed|merged|resolved)\s(?:in|on|into|to)\s(?:the\s)?(?:master|main)\b
      | \b(?:fix(?:ed)?|merged)\b .{0,60}? (?:(?:\bnot|n't)\s(?:yet\s)?(?:been\s)?|\bun)released""",
    re.VERBOSE,
)
_FIXED_BY = re.compile(
    rf"""\b(?:fixed|(?:re)?solved|addressed|closed|^close|^closing)\s(?:by|in|via|with|as\sof)\s
         (?:(?:the\s)?(?:pr|pull\srequest)\s)?(?P<reference>{REFERENCE})""",
    re.VERBOSE | re.IGNORECASE,
)
_NOT_FIXED = re.compile(
    r"(?:\bnot|n't)\s(?:(?:actually|fully|really|completely|been)\s){0,2}(?:fixed|resolved)\b"
    r"|\bfix\b.{0,30}\breverted\b"
)
# What was fixed is some other bug, or in some other program.
_ELSEWHERE = re.compile(
    rf"""\b(?: similar|related|another|different|other|upstream|sdk|library|dependency
             | previous(?:ly)?|originally|initially|first|docs?|documentation|typo|message )\b
       | ^{REFERENCE}""",
    re.VERBOSE,
)
# A wish, a condition or a request: we hope to get it…    once it is…    please check that it is…
_UNDONE = re.compile(
    r"""\b(?: to\s(?:have|get) | (?:needs?|has|have)\sto\sbe | (?:can|must)\s(?:only\s)?be
            | (?:please|you)\s(?:confirm|check|verify|test) )\b [^,]*$
      | ^(?:once|when|until|after)\b [^,]*$""",
    re.VERBOSE,
)
# What follows the number shows that the fix failed, or that the number is no release.
_UNDERCUT = re.compile(
    r"""\b(?: re-?introduced | regressed | reverted | incomplete | still\s(?:there|present)
            | (?:caused|introduced|broke)\s(?:this|it|the|an?) | on\sthe\s\w+\sside )\b
      | (?:did\snot|didn't)\s(?:work|help|fix)
      | ^\s(?:branch|seconds|minutes|hours|days|weeks|months)\b""",
    re.VERBOSE,
)
_CURE = re.compile(r"\b(?:fix|(?:re)?solved|addressed|patch\b|pr\b|merged)")
# Without a word of a cure, only "this" may be what was released: anything else may be the bug.
_THIS_IS = re.compile(
    r"""(?:^\W*|\band\s|(?:^|\W\s|\b(?:that|but|so|and|as|believe|think|like)\s)
                       (?:this|it)(?:\sfunctionality|'s|'ll)?\s)
        (?:(?:is|was|has|have|will|should|be|been|now|just|already)\s)*$""",
    re.VERBOSE,
)
_FAULT = r"(?:bug|issue|crash|panic|problem)"
_BLAMES_A_PROVIDER = re.compile(
    rf"{_FAULT} (?:in|with|of) (?:the|that|your) (?:\S+ )?provider|provider (?:{_FAULT}|fixed)"
)
_BLAMES_THE_TOOL = re.compile(
    r"\bupstream\b|\b(?:terraform|opentofu) (?:core|cli|itself)\b"
    rf"|\b(?:core|terraform) {_FAULT}"
    rf"|{_FAULT} (?:in|with) (?:core|terraform)\b(?![ -]\w* ?provider)"
)
_FILLER = frozenset(
    {"the", "this", "our", "a", "version", "versions", "release", "releases", "patch", "minor"}
    | {"major", "latest", "new", "upcoming", "forthcoming", "next", "tag", "both", "today"}
)
_AFTERTHOUGHT = re.compile(
    r"\b(?:and|which|on|in|later|so|but|that|today|tomorrow|this\s(?=week)).*"
)
_TOOLS = {CORE: {"terraform", "core", "cli", "tf"}, OPENTOFU: {"opentofu", "tofu", "core", "cli"}}


@dataclass(frozen=True, slots=True)
class Fix:
    versions: tuple[str, ...] = ()
    released: bool = True  # Else it was promised: in these versions, or just in the next one.


def fixes_named(
    sentences: Sequence[Sentence], repo: str, component: str | None, *, closing: bool
) -> Iterator[Fix]:
    """The releases of `repo` that one comment says have the fix, or will have."""
    blame, blamed = _BLAMES_A_PROVIDER if component in _TOOLS else _BLAMES_THE_TOOL, False
    for sentence in sentences:
        blamed = blamed or bool(blame.search(sentence.words))
        if fix := _fix_named(sentence, repo, component, closing, blamed):
            yield fix


def _fix_named(
    sentence: Sentence, repo: str, component: str | None, closing: bool, blamed: bool
) -> Fix | None:
    """Once another program is `blamed`, a release that has no name is that one's."""
    page = rf"https?://[^/\s]+/{re.escape(repo.lower())}/releases/tag/"
    sentence = replace(sentence, words=re.sub(page, "", sentence.words))
    words = sentence.words
    found = _FIXED_IN.search(words) or _HAS_FIX.search(words)
    if found:
        names = _names(found)
        ours = _is_ours(names, repo, component) if names else not blamed
        if not ours or not _is_asserted(found, sentence, closing):
            return None
        versions = last_attempts(re.findall(VERSION, found["versions"]))
        return Fix(versions, released=not _FUTURE.search(words[: found.end()]))
    found = _NOT_OUT_YET.search(words)
    if found and not blamed and _is_asserted(found, sentence, closing):
        return Fix(released=False)
    return None


def pull_named(sentence: Sentence, repo: str, *, closing: bool) -> IssueRef | None:
    """What "fixed by #12" refers to, which may turn out not to be a pull request."""
    found = _FIXED_BY.search(sentence.words)
    if found and _is_asserted(found, sentence, closing):
        return read_reference(found["reference"], repo)
    return None


def denies_fix(sentence: Sentence) -> bool:
    """Not "if it is not fixed, tell us", with which many an issue is closed."""
    return is_stated(_NOT_FIXED, sentence)


def _is_asserted(found: re.Match[str], sentence: Sentence, closing: bool) -> bool:
    # The phrase itself may span a hedge: "the fix might be in 1.2.0".
    lead = sentence.words[: found.start("versions") if found.re.groups > 1 else found.end()]
    lead = re.sub(r"(?:\bnot|n't) (?:yet )?(?:been )?released$|\bas part of ", "", lead)
    before, after = sentence.words[: found.start()], sentence.words[found.end() :]
    return not (
        sentence.is_question
        or is_doubted(lead, after)
        or _UNDONE.search(lead)
        or _UNDERCUT.search(after)
        or (found.re is _HAS_FIX and is_doubted(found[0], ""))
        or (is_opinion(lead) and not closing)
        or _ELSEWHERE.search(lead)
        or not (found.re is _FIXED_BY or _CURE.search(before + found[0]) or _THIS_IS.search(before))
    )


def _names(found: re.Match[str]) -> set[str]:
    """The words that say whose release it is."""
    named = f"{found['name']} {_AFTERTHOUGHT.sub('', found['of'] or '')}"
    return set(re.findall(r"[a-z0-9]+|_+", named)) - _FILLER


def _is_ours(words: set[str], repo: str, component: str | None) -> bool:
    """In a provider's tracker, "fixed in Terraform 1.5.2" names none of the provider's releases."""
    if component in _TOOLS:
        return words <= _TOOLS[component]
    if words == {"terraform"}:
        return False
    name = re.sub(r"[^a-z0-9]", "", f"{repo.partition('/')[2]}{component or ''}".lower())
    kinds = {"provider", "terraform", "cloud"} if component else {"module"}
    return all(word in kinds or (len(word) > 2 and word in name) for word in words)
