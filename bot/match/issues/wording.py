"""Signals from what two reporters wrote. Alone, they never make a duplicate."""

from collections.abc import Sequence
from math import log, log1p

import numpy as np

from bot.match.index.search import Candidate
from bot.match.index.terms import Field
from bot.match.issues.pair import Pair, Side, Signal, Signals
from bot.values.matches import Reason

_SIMILAR_TITLE = 0.6  # It only chooses a reason's words.
_RUNNERS_UP = 5
_STRANGERS_WORDS = 0.08  # A typical runner-up's BM25, for those that a small index lacks.
_FAR_BEHIND = -0.5  # Reports of one crash may share no words: further behind says no more.
_LITTLE = 0.03  # Keeps a ratio of two tiny scores near 1.


def compare_wording(pair: Pair) -> Signals:
    title, words = pair.overlap(Field.TITLE), pair.overlap(Field.OWN_WORDS)
    similar = Reason("similar title" if title.cosine >= _SIMILAR_TITLE else "similar wording")
    yield Signal("title words", title.cosine)
    yield Signal("own words shared", log1p(words.shared), similar, wording=True)
    ours, theirs = (
        pair.overlap(Field.TITLE, Field.OWN_WORDS),
        pair.overlap(Field.OWN_WORDS, Field.TITLE),
    )
    covered = ours.shared / (ours.ours + 1), theirs.shared / (theirs.theirs + 1)
    yield Signal("one title in the other's words", max(covered))
    # `Python 3.12` is not `Python 3.13`, however alike the rest is.
    lacking = _rarest_lacking(pair.new, pair.past), _rarest_lacking(pair.past, pair.new)
    yield Signal("new title word lacking", lacking[0])
    yield Signal("past title word lacking", lacking[1])
    names, titled = pair.overlap(Field.NAME), pair.overlap(Field.TITLE_NAME)
    if names.shared:
        yield Signal("names", names.cosine, Reason("both name", pair.spelt(names)), wording=True)
    yield Signal("title names differ", min(titled.conflict, 1))


def _rarest_lacking(one: Side, other: Side) -> float:
    words = one.terms(Field.TITLE).items()
    return max((rarity for word, rarity in words if word not in other.hashes), default=0)


def compare_with_others(candidate: Candidate, everyone: Sequence[Candidate]) -> Signals:
    """Where many reports are somewhat alike, likeness means less."""
    # Further reports of the very same fault are no rivals.
    rest = [e for e in everyone if e is not candidate and not (e.identical and candidate.identical)]
    rivals = sorted((each.words for each in rest), reverse=True)
    usual = sum([*rivals, *[_STRANGERS_WORDS] * _RUNNERS_UP][:_RUNNERS_UP]) / _RUNNERS_UP
    lead = log((candidate.words + _LITTLE) / (usual + _LITTLE))
    yield Signal("words above the rest", max(lead, _FAR_BEHIND))
    yield Signal("fresh likeness", candidate.likeness * candidate.freshness)


def meanings(vector: bytes | None, others: Sequence[bytes | None]) -> list[float | None]:
    """Each one's cosine with `vector`, less what they all share: the resource, and the template."""
    known = [each for each in others if each]
    if not vector or not known:
        return [None] * len(others)
    vectors = np.frombuffer(b"".join((vector, *known)), np.int8).reshape(1 + len(known), -1)
    units = vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1)
    centred = units - units.sum(axis=0) / (len(units) + 8)
    centred /= np.linalg.norm(centred, axis=1, keepdims=True).clip(1e-9)
    cosines = iter((centred[1:] @ centred[0]).tolist())
    return [next(cosines) if each else None for each in others]
