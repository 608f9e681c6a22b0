import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.match.index.encoding import encode
from bot.match.index.memory import MemoryIndexes
from tests.match.builders import REPO, indexed, matches_in, panic, report, unrelated

WORDS = ["gateway", "bucket", "tags", "route"]


class Counts:
    def embed(self, texts):
        return [np.float32([text.count(word) for word in WORDS]) for text in texts]


def scores(index, title="gateway tags", embedder=None):
    new = report(10**6, title)
    found = matches_in(index, new, embedder)
    return {match.issue.number: round(match.score, 5) for match in found}


titles = st.lists(st.sampled_from(WORDS), min_size=1, max_size=3).map(" ".join)


@given(st.lists(st.tuples(st.integers(1, 8), st.none() | titles, st.booleans()), max_size=40))
def test_after_any_adds_removals_and_searches_it_answers_like_a_fresh_index(steps):
    index, kept = MemoryIndexes(), {}
    for number, title, search in steps:
        if title is None:
            index.of(REPO).remove(number)
            kept.pop(number, None)
        else:
            kept[number] = report(number, title)
            index.add(kept[number], encode([kept[number]], Counts())[0])
        if search:
            scores(index)
    fresh = indexed(list(kept.values()), Counts())
    assert scores(index, embedder=Counts()) == pytest.approx(
        scores(fresh, embedder=Counts()), abs=0.01
    )
    assert (len(index.of(REPO)), index.of(REPO).numbers()) == (len(kept), set(kept))


def test_thousands_of_reports_are_all_findable():
    past = unrelated(4200)
    index = indexed(past)
    for each in past[::419]:
        assert next(iter(scores(index, each.title))) == each.ref.number


def test_an_issue_that_is_edited_again_and_again_takes_no_more_room():
    index, edited = indexed(unrelated(5)), report(1, "gateway")
    for _ in range(200):
        index.add(edited, encode([edited], None)[0])
    assert len(index.of(REPO).created) <= 2 * len(index.of(REPO)) + 1


def test_a_file_cannot_be_indexed():
    file = replace(report(1), ref=None)
    with pytest.raises(ValueError, match="only an issue"):
        MemoryIndexes().add(file, encode([file], None)[0])


def test_an_encoding_is_the_same_in_another_process():
    given_as = "report(1, 'Gateway crash', panic('a.readIt'), prose='x = y {\\nIt broke')"
    program = (
        "from tests.match.builders import *\n"
        f"print(encode([{given_as}], None)[0].terms.hex(), end='')"
    )
    printed = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    here = report(1, "Gateway crash", panic("a.readIt"), prose="x = y {\nIt broke")
    assert printed.stdout == encode([here], None)[0].terms.hex()
