"""What a sentence says of itself, or of a version or reference in it: logistic regression.

`python -m benchmarks.comments train` writes the weights. Code, versions, references and people are
placeholders, so it knows wordings and no particular report.
"""

import csv
import math
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from itertools import pairwise
from typing import Literal

from Stemmer import Stemmer

from bot.history.prose import Sentence
from bot.history.references import REFERENCE
from bot.values.versions import VERSION

Label = Literal[
    "fixed",  # Of a version: it has the fix, or will have.
    "void",  # Of such a version: that fix failed, is only wished for, or is another bug's.
    "promised",  # Of such a version: it is not out yet.
    "duplicate",  # Of a reference: it is the original.
    "tracked",  # Of a reference: it covers this issue, which is also said of what overlaps.
    "pull",  # Of a reference: it fixed this issue.
    "unreleased",  # Of a sentence: the fix waits for a release.
    "workaround",  # Of a sentence: it gives one, or introduces one.
]
Span = tuple[int, int]
Features = Mapping[str, float]

WEIGHTS = files(__package__) / "weights.tsv"
BIAS = "(bias)"
# A wrong answer costs more than none. Chosen on real comments, but not on the unseen ones.
SURE: Mapping[Label, float] = {
    "fixed": 0.6,
    "void": 0.5,
    "promised": 0.5,
    "duplicate": 0.6,
    "tracked": 0.6,
    "pull": 0.6,
    "unreleased": 0.7,
    "workaround": 0.9,
}

_TOKEN = re.compile(
    rf"""(?P<REF>{REFERENCE}) | (?P<URL>https?://\S+) | (?P<USER>@[\w/-]+)
       | (?P<VERSION>v?{VERSION}|v?\d+(?:\.\d+)?\.x|v\d+\b) | (?P<NUMBER>\d[\w.]*)
       | (?P<CODE>\b[a-z0-9]*_\w*) | (?P<workaround>work(?:s|ed|ing)?[ -]?arounds?\b)
       | (?P<not>n't|\bcannot\b|\bnever\b) | [a-z]+?(?=n't) | '?[a-z]+ | [,:;]""",
    re.VERBOSE | re.IGNORECASE,
)
_UNINFORMATIVE = frozenset({"the", "a", "an", "USER", "just", "also", "simply", "actually"})
_NEGATIONS = frozenset({"not", "no", "none", "without"})
_CLAUSE_ENDS = frozenset({",", ":", ";", "but", "so", "and", "then"})
# Of the rest of a comment, only its topic is looked at.
_TOPIC = re.compile(r"\b(?:dup|fix|clos|merg|work-?around)")
_USUAL_LENGTH = 12  # Words. A longer sentence's are each given less weight.
_REACH = 16  # Words on each side of a version or reference.


def says(label: Label, found: Features, prior: float = 0) -> bool:
    """`prior` is what the rest of the comment adds, in log odds."""
    weights = _weights()[label]
    score = prior + sum(weights.get(name, 0) * value for name, value in found.items())
    return score >= math.log(SURE[label] / (1 - SURE[label]))


def is_known(word: str) -> bool:
    """Whether the training sentences use this word, which name no product."""
    return _stem(word) in _vocabulary()


def sentence_features(sentence: Sentence) -> Features:
    """Its words, their pairs, how each clause opens, and whether code goes with that."""
    words = _in_scope(tokens(sentence.words))
    share = (_USUAL_LENGTH / max(len(words), _USUAL_LENGTH)) ** 0.5
    found = dict.fromkeys([*words, *_pairs(["^", *words, "$"])], share)
    for place, word in enumerate(words):
        found |= {f"{word} .. {later}": share / 2 for later in words[place + 2 : place + 5]}
        if not place or words[place - 1] in _CLAUSE_ENDS:
            found[f"opens {word}"] = 1
        if word == "you":  # What the reader can or must do, however long the sentence.
            told = words[place + 1 : place + 5]
            found |= {f"told {each}": 1.5 for each in (*told, *_pairs(told))}
    if "CODE" in words:
        framing = [name for name in found if name.startswith(("opens ", "told "))]
        found |= {f"{name} + CODE": 0.5 for name in framing}
    return found | {BIAS: 1}


def mention_features(sentence: Sentence, span: Span, comment: Sequence[Sentence]) -> Features:
    """The words on each side of `span`, the nearest counting most. `*` stands for the span."""
    before = _in_scope(["^", *tokens(sentence.words[: span[0]])[-_REACH:]])
    after = _in_scope([*tokens(sentence.words[span[1] :])[:_REACH], "$"])
    found = {BIAS: 1.0, f"{before[-1]} * {after[0]}": 1}
    for size in (1, 2, 3):
        found[" ".join([*before[-size:], "*"])] = found[" ".join(["*", *after[:size]])] = 1
    for form, words, step in (("{} .. *", before[::-1], -1), ("* .. {}", after, 1)):
        nearness = 1.0
        for place, word in enumerate(words[:-1]):
            for phrase in (word, " ".join(words[place : place + 2][::step])):
                found.setdefault(form.format(phrase), nearness)
                found.setdefault(f"near {phrase}", nearness / 2)
            # What lies beyond another version is more likely said of that one.
            nearness *= 0.4 if word == "VERSION" else 0.93
    others = " ".join(each.words for each in comment if each is not sentence)
    return found | {f"elsewhere {topic[:4]}": 1 for topic in _TOPIC.findall(others)}


def tokens(words: str) -> list[str]:
    """Stems, clause marks, and placeholders in capitals."""
    found = (each.lastgroup or each[0] for each in _TOKEN.finditer(words))
    return [each if each.isupper() else _stem(each) for each in found if each not in _UNINFORMATIVE]


def _in_scope(words: Sequence[str]) -> list[str]:
    """`!` marks the few words that a negation governs."""
    marked, left = [], 0
    for word in words:
        left = 0 if word in _CLAUSE_ENDS else left
        marked.append(f"!{word}" if left > 0 and word != "$" else word)
        left = 3 if word in _NEGATIONS else left - 1
    return marked


def _pairs(words: Sequence[str]) -> Iterator[str]:
    return map(" ".join, pairwise(words))


@lru_cache(maxsize=20_000)
def _stem(word: str) -> str:
    """`-ed` and `-ing` are kept: "use" is advice, "used" a report."""
    stem = str(Stemmer("english").stemWord(word))  # One may not be shared between threads.
    ending = next((each for each in ("ed", "ing") if word.endswith(each)), "")
    return f"{stem}-{ending}" if ending and stem != word else stem


@cache
def _rows() -> list[dict[str, str]]:
    return list(csv.DictReader(WEIGHTS.read_text(encoding="utf-8").splitlines(), delimiter="\t"))


@cache
def _weights() -> dict[str, dict[str, float]]:
    return {
        label: {row["feature"]: float(row[label]) for row in _rows() if row[label]}
        for label in SURE
    }


@cache
def _vocabulary() -> frozenset[str]:
    return frozenset(row["feature"] for row in _rows()) | {_stem(each) for each in _UNINFORMATIVE}
