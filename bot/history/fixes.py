"""Sentences that say which release or pull request fixed an issue."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.history.classifier import mention_features, says, sentence_features
from bot.history.hedges import is_asserted, is_guessed, is_opinion, is_stated
from bot.history.named_versions import TOOLS, Mention, releases_in
from bot.history.prose import Sentence
from bot.history.references import read_reference, reference_spans
from bot.values.issues import IssueRef
from bot.values.versions import last_attempts

# A workflow may also post a language model's guess, so only the usual wordings count.
_NOTICE = re.compile(
    r"(?:(?:\bbeen|\bwas|\bis|^)\W*(?:now )?(?:released|included|shipped) (?:in|as)(?: part of)?"
    r"|\bresolved in(?= version))(?: the)? \W*"
)
_NOT_FIXED = re.compile(
    r"(?:\bnot|n't)\s(?:(?:actually|fully|really|completely|been)\s){0,2}(?:fixed|resolved)\b"
    r"|\bfix\b.{0,30}\breverted\b"
    r"|\b(?:to revert|reverted|reverting|to roll back|rolled back) (?:that|this|it|the fix)\b"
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


@dataclass(frozen=True, slots=True)
class Fix:
    versions: tuple[str, ...] = ()
    released: bool = True  # Else it was promised: in these versions, or just in the next one.


def fixes_named(
    sentences: Sequence[Sentence], repo: str, component: str | None, *, closing: bool
) -> Iterator[Fix]:
    """The releases of `repo` that one comment says have the fix, or will have."""
    blame, blamed = _BLAMES_A_PROVIDER if component in TOOLS else _BLAMES_THE_TOOL, False
    for sentence in sentences:
        # Once another program is blamed, a release that has no name is that one's.
        blamed = blamed or bool(blame.search(sentence.words))
        named = list(releases_in(sentence.words))
        ours = [
            each for each in named if each.is_of(repo, component) and (each.names or not blamed)
        ]
        if fix := _fix_among(ours, sentence, sentences, closing):
            yield fix
        elif not blamed and len(ours) == len(named) and _awaits_release(sentence, closing):
            yield Fix(released=False)


def fixes_announced(
    sentences: Sequence[Sentence], repo: str, component: str | None
) -> Iterator[Fix]:
    """The releases in a bot's notice."""
    for sentence in sentences:
        starts = {found.end() for found in _NOTICE.finditer(sentence.words)}
        for each in releases_in(sentence.words):
            announced = each.span[0] in starts and each.is_of(repo, component)
            if announced and is_asserted(sentence, each.span, closing=False):
                yield Fix(last_attempts(each.versions))


def pull_named(
    sentence: Sentence, comment: Sequence[Sentence], repo: str, *, closing: bool
) -> IssueRef | None:
    """What "fixed by #12" refers to, which may turn out not to be a pull request."""
    for span in reference_spans(sentence.words):
        fixed = says("pull", mention_features(sentence, span, comment))
        if fixed and is_asserted(sentence, span, closing=closing):
            return read_reference(sentence.words[slice(*span)], repo)
    return None


def denies_fix(sentence: Sentence) -> bool:
    """Not "if it is not fixed, tell us", with which many an issue is closed."""
    return is_stated(_NOT_FIXED, sentence)


def _fix_among(
    named: Sequence[Mention], sentence: Sentence, comment: Sequence[Sentence], closing: bool
) -> Fix | None:
    out: list[str] = []
    promised: list[str] = []
    for each in named:
        found = mention_features(sentence, each.span, comment)
        fixed = says("fixed", found) and not says("void", found)
        if fixed and is_asserted(sentence, each.span, closing=closing):
            (promised if says("promised", found) else out).extend(each.versions)
    return Fix(last_attempts(out or promised), released=bool(out)) if out or promised else None


def _awaits_release(sentence: Sentence, closing: bool) -> bool:
    opening = sentence.words.partition(" release")[0]
    if sentence.is_question or is_guessed(opening) or (is_opinion(opening) and not closing):
        return False
    return says("unreleased", sentence_features(sentence))
