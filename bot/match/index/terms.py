"""A report as terms to look up and compare, and as a passage to embed."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from enum import IntFlag, auto
from itertools import chain, islice
from typing import NamedTuple

from Stemmer import Stemmer

from bot.extract.kinds import TAG
from bot.faults.diagnostics import telling_errors
from bot.faults.functions import path_of, words_of
from bot.faults.normalisers import canonical_message, template
from bot.faults.stock import telling_words
from bot.values.components import main_resources
from bot.values.facts import Facts, Frame, Panic
from bot.values.reports import Report

# How often a word counts: from a coarse grid, like the weights in `search.py`.
_TITLE_WEIGHT = 6
_OPENING = 250  # Characters, counted twice: people state the problem first.

_PASSAGE = 1000  # Characters: more than the model reads.
_MOST_CHARACTERS = 4000
_MOST_FACTS = 3
_MOST_OF_A_KIND = 24
_MOST_PHRASES = 60
_PHRASE_WORDS = 3

_PASTED = re.compile(
    r"""[{};]$ | ^[}\])] | \w\ ?=\ ?\S | \w\(\S{0,200}\)[,;]       # tags = {
      | ^[\w.$'"-]+\ ?:\ ?\S+,$ | ^(?://|<|\$\ )                   # "name": "web",
      | ^\W{0,9}(?:\[[A-Z\ ]+\]|\d\d[:-]\d\d|\d{4}-\d\d)           # [DEBUG], 10:00:00
    """,
    re.VERBOSE,
)
_TOKEN = re.compile(r"\d+(?:\.\d+)+|\w+")
_PART = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+|[^\W\dA-Za-z_]+")
_NAME = re.compile(r"(?<![\w-])(?:[a-z][a-z\d]*(?:_[a-z\d]+)+|[A-Za-z][a-z]+(?:[A-Z][a-z\d]+)+)\b")
_CODE = re.compile(r"\b[A-Z][a-z]+(?:[A-Z][A-Za-z]+)+\b")  # BucketAlreadyExists, CreateFunction
_CAUSE_CHAIN = re.compile(r"^.*\S: \S.*(?:\n.*)?", re.MULTILINE)  # Go's `step: cause`, wrapped.
_STOP_WORDS = frozenset(
    "a an and are as at be but by for from has have i if in is it its my of on or so that the this "  # noqa: SIM905
    "to was we were when which will with you".split()
)


class Field(IntFlag):
    """Where in a report a term stands. It may stand in several."""

    TITLE = auto()  # Like the next, without the template, logs and the resources' names.
    OWN_WORDS = auto()
    NAME = auto()  # Of an attribute or a function, that the reporter or an error speaks of.
    TITLE_NAME = auto()
    ERROR = auto()  # A phrase of a diagnostic.
    QUOTE = auto()  # A phrase of the title, or of output that is not marked as an error.
    CODE = auto()  # An API's error code or operation.
    CLUE = auto()  # A fact by which candidates are looked up.


class Term(NamedTuple):
    times: int  # For BM25. A fact or a phrase counts no times.
    fields: int


def terms_of(report: Report) -> dict[str, Term]:
    stemmer = Stemmer("english", 0)  # Not safe to share between threads, and cheap to make.
    facts, title = report.facts, report.title[:_PASSAGE]
    sentences, pasted = _split(report.prose)
    said, titled = _stems(sentences, stemmer), _stems(title, stemmer)
    counts = Counter(set(_stems(f"{pasted} {_stated(facts)}", stemmer)))
    counts.update(chain(said, _stems(sentences[:_OPENING], stemmer), titled * _TITLE_WEIGHT))

    subject = {*_stems(" ".join(main_resources(facts)), stemmer), *_stems(_tag(title), stemmer)}
    subject.update(stemmer.stemWords(facts.resources))
    errors = telling_errors(facts)
    printed = [f"{error.summary} {error.detail}" for error in errors]
    attributes = [*(e.attribute or "" for e in errors), *(c.attribute for c in facts.changes)]
    unmarked = () if errors or facts.panics else _CAUSE_CHAIN.findall(report.prose)
    places: dict[Field, Iterable[str]] = {
        Field.TITLE: set(titled) - subject,
        Field.OWN_WORDS: {*titled, *said} - subject,
        Field.NAME: _names(" ".join((title, sentences, *attributes)), facts),
        Field.TITLE_NAME: _names(title, facts),
        Field.ERROR: _phrases(printed),
        Field.QUOTE: _phrases((title, *unmarked)),
        Field.CODE: islice(_tagged("code", _CODE.findall(" ".join(printed))), _MOST_OF_A_KIND),
        Field.CLUE: _clues(report),
    }
    fields: dict[str, int] = defaultdict(int, dict.fromkeys(counts, 0))
    for field, terms in places.items():
        for term in terms:
            fields[term] |= field.value
    return {term: Term(counts.get(term, 0), where) for term, where in fields.items()}


def passage(report: Report) -> str:
    """The model reads only the start, so code and logs come last."""
    sentences, pasted = _split(report.prose)
    return "\n".join(filter(None, (report.title, sentences, pasted)))[:_PASSAGE]


def frame_clue(frame: Frame) -> str:
    return f"frame:{' '.join(words_of(frame.function))}"


def message_clue(panic: Panic) -> str:
    return f"message:{canonical_message(panic.message or '')}"


def crash_clue(panic: Panic) -> str:
    """Reports that share it show the very same crash: the message, its place and its caller."""
    return f"same:{message_clue(panic)}:{':'.join(map(frame_clue, path_of(panic)[:2]))}"


def fingerprints(facts: Facts) -> Iterator[str]:
    """Reports that share one show the very same crash or error."""
    yield from (crash_clue(panic) for panic in facts.panics[:_MOST_OF_A_KIND] if path_of(panic))
    for error in telling_errors(facts):
        wording = template(f"{error.summary} {error.detail}")
        yield f"same:{error.resource}:{error.attribute}:{wording}"


def _clues(report: Report) -> Iterator[str]:
    facts = report.facts
    for panic in facts.panics[:_MOST_OF_A_KIND]:
        yield from map(frame_clue, path_of(panic))
        if panic.instruction:
            yield f"instruction:{panic.instruction}"
        if panic.message:
            yield message_clue(panic)
    for panic in report.thread_panics[:_MOST_OF_A_KIND]:
        yield from map(frame_clue, path_of(panic))
    yield from fingerprints(facts)
    yield from _tagged("resource", main_resources(facts)[:_MOST_OF_A_KIND])
    yield from _tagged("change", (change.attribute for change in facts.changes))


def _names(text: str, facts: Facts) -> Iterator[str]:
    """`enable_http2` and `enableHttp2` are one."""
    names = (name for name in _NAME.findall(text) if name not in facts.resources)
    spelt = dict.fromkeys("_".join(_PART.findall(name)).lower() for name in names)
    return islice(_tagged("name", spelt), _MOST_OF_A_KIND)


def _phrases(texts: Iterable[str]) -> Iterator[str]:
    """Runs of words, the same whatever the ids in them, and however their lines are wrapped."""
    words = (template(text).split() for text in texts)
    runs = (
        " ".join(each[at : at + _PHRASE_WORDS])
        for each in words
        for at in range(len(each) - _PHRASE_WORDS + 1)
    )
    return islice(_tagged("phrase", filter(telling_words, dict.fromkeys(runs))), _MOST_PHRASES)


def _tagged(kind: str, values: Iterable[str]) -> Iterator[str]:
    return (f"{kind}:{value}" for value in values)


def _tag(title: str) -> str:
    found = TAG.match(title)
    return found[0] if found else ""


def _split(prose: str) -> tuple[str, str]:
    """Sentences, and pasted code or logs, fenced or not."""
    sentences: list[str] = []
    pasted: list[str] = []
    for line in prose[:_MOST_CHARACTERS].splitlines():
        letters = sum(map(str.isalpha, line)) + line.count(" ")
        is_pasted = letters < 0.75 * len(line) or _PASTED.search(line)
        (pasted if is_pasted else sentences).append(line)
    return "\n".join(sentences), "\n".join(pasted)


def _stated(facts: Facts) -> str:
    """The facts as words, so that a report which only mentions them finds one that shows them."""
    words = list(facts.affected_resources[:_MOST_FACTS])
    for panic in facts.panics[:_MOST_FACTS]:
        words += [canonical_message(panic.message or ""), *(f.function for f in path_of(panic)[:2])]
    words += [f"{error.summary} {error.detail}"[:_PASSAGE] for error in telling_errors(facts)]
    return " ".join(words)


def _stems(text: str, stemmer: Stemmer) -> list[str]:
    """Identifiers count both whole and in parts."""
    words = []
    for token in _TOKEN.findall(text):
        parts = _PART.findall(token)
        if token.count(".") > 1:  # A release, and the line that it is on.
            words += [token, token.rpartition(".")[0]]
        elif token[0].isdigit():
            words.append(token)
        else:
            words += [token, *parts] if len(parts) > 1 else parts
    stems: list[str] = stemmer.stemWords([w for w in map(str.lower, words) if w not in _STOP_WORDS])
    return stems
