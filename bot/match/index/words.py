"""The text of a report as the two rankers take it: counted terms, and a passage to embed."""

import re
from collections import Counter

from rapidfuzz import fuzz, utils
from Stemmer import Stemmer

from bot.faults.diagnostics import telling_errors
from bot.faults.functions import path_of
from bot.faults.signatures import canonical_message
from bot.values.reports import Report

# How often a word counts: from a coarse grid, like the weights in `search.py`.
_TITLE_WEIGHT = 6
_OPENING = 250  # Characters, counted twice: people state the problem first.

_PASSAGE = 1000  # Characters: more than the model reads.
_MOST_CHARACTERS = 4000
_MOST_FACTS = 3

_PASTED = re.compile(
    r"""[{};]$ | ^[}\])] | \w\ ?=\ ?\S | \w\(\S{0,200}\)[,;]       # tags = {
      | ^[\w.$'"-]+\ ?:\ ?\S+,$ | ^(?://|<|\$\ )                   # "name": "web",
      | ^\W{0,9}(?:\[[A-Z\ ]+\]|\d\d[:-]\d\d|\d{4}-\d\d)           # [DEBUG], 10:00:00
    """,
    re.VERBOSE,
)
_TOKEN = re.compile(r"\d+(?:\.\d+)+|\w+")
_PART = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+|[^\W\dA-Za-z_]+")
_STOP_WORDS = frozenset(
    "a an and are as at be but by for from has have i if in is it its my of on or so that the this "  # noqa: SIM905
    "to was we were when which will with you".split()
)


def count_terms(report: Report) -> Counter[str]:
    """Stems, and identifiers both whole and in parts. What was pasted counts once."""
    stemmer = Stemmer("english", 0)  # Not safe to share between threads, and cheap to make.
    sentences, pasted = _split(report.prose)
    counts = Counter(set(_terms(f"{pasted} {_stated(report)}", stemmer)))
    counts.update(_terms(f"{sentences} {sentences[:_OPENING]}", stemmer))
    counts.update(_terms(report.title[:_PASSAGE], stemmer) * _TITLE_WEIGHT)
    return counts


def passage(report: Report) -> str:
    """The model reads only the start, so code and logs come last."""
    sentences, pasted = _split(report.prose)
    return "\n".join(filter(None, (report.title, sentences, pasted)))[:_PASSAGE]


def title_likeness(new: Report, past: Report) -> float:
    """From 0 to 1, in whatever order the words come."""
    titles = new.title[:_OPENING], past.title[:_OPENING]
    return fuzz.token_sort_ratio(*titles, processor=utils.default_process) / 100


def _split(prose: str) -> tuple[str, str]:
    """Sentences, and pasted code or logs, fenced or not."""
    sentences: list[str] = []
    pasted: list[str] = []
    for line in prose[:_MOST_CHARACTERS].splitlines():
        letters = sum(map(str.isalpha, line)) + line.count(" ")
        is_pasted = letters < 0.75 * len(line) or _PASTED.search(line)
        (pasted if is_pasted else sentences).append(line)
    return "\n".join(sentences), "\n".join(pasted)


def _stated(report: Report) -> str:
    """The facts as words, so that a report which only mentions them finds one that shows them."""
    facts = report.facts
    words = list(facts.affected_resources[:_MOST_FACTS])
    for panic in facts.panics[:_MOST_FACTS]:
        words += [canonical_message(panic.message or ""), *(f.function for f in path_of(panic)[:2])]
    words += [f"{error.summary} {error.detail}"[:_PASSAGE] for error in telling_errors(facts)]
    return " ".join(words)


def _terms(text: str, stemmer: Stemmer) -> list[str]:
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
