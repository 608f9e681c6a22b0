from dataclasses import replace

import pytest

from bot.pages.looks import folded
from bot.pages.wording import percent
from bot.values.decisions import STOPPED, Reply
from tests.histories import hostile_decision

ANSWER = replace(hostile_decision(2), reply=Reply("Known.", "written", 7))
IDLE = replace(ANSWER, actions=(), notes=("up to date",), reply=Reply("Known.", "standing", 7))


def test_idle_looks_fold_into_the_answer_which_takes_their_place():
    other = hostile_decision(1)
    assert folded([IDLE, other, IDLE, ANSWER]) == [(ANSWER, [IDLE, IDLE]), (other, [])]


def test_a_dry_run_that_would_do_the_same_again_is_one_entry():
    dry = replace(ANSWER, dry_run=True)
    assert folded([dry, dry]) == [(dry, [dry])]


@pytest.mark.parametrize(
    "change",
    [
        {"actions": ("label crash",)},
        {"reply": None},
        {"reply": Reply("Edited by a person.", "standing", 7)},
        {"matches": ()},
        {"notes": (f"{STOPPED}403",)},
    ],
)
def test_a_look_with_news_is_an_entry_of_its_own(change):
    assert len(folded([replace(IDLE, **change), ANSWER])) == 2


def test_a_probability_is_never_shown_as_certain():
    assert [percent(each) for each in (0.001, 0.456, 0.9999)] == ["under 1%", "46%", "99%"]
