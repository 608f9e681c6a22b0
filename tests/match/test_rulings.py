"""What `decide` asks the judge, and what it makes of a ruling."""

from dataclasses import replace

import pytest

from bot.match.decide import decide, shortlist
from bot.match.evidence import Dossier
from bot.values.facts import Facts
from bot.values.rulings import Ruling
from tests.match.test_decide import CUTOFFS, known, past, record, ref


def asked(*evidence, may_read=lambda _: True):
    return [each.number for each in shortlist(Dossier(Facts(), None, evidence), CUTOFFS, may_read)]


def ruled(*evidence, choice, probability=0.7, chains=(), read=3):
    refs = tuple(each.match.issue for each in evidence[:read])
    ruling = Ruling(refs, choice and ref(choice), probability, ("new words", "old words"))
    by_start = {chain[0].ref: chain for chain in chains}
    return decide(Dossier(Facts(core_version="1.5.0"), None, evidence, by_start, ruling), CUTOFFS)


def shown(matches):
    return [(each.issue.number, each.verdict) for each in matches if each.verdict]


def test_the_shortlist_is_the_best_three_unrefuted_issues_by_age():
    evidence = [known(9, 0.6, False), past(8, 0.95, contradiction="another function")]
    evidence += [past(5, 0.03), past(2, 0.01), past(3, 0.001), past(1, 0.0001)]
    assert asked(*evidence) == [2, 3, 5]
    assert asked(*evidence, may_read=lambda each: each != ref(2)) == [1, 3, 5]


def test_it_is_not_asked_where_it_could_change_nothing():
    assert asked(past(1, 0.019)) == asked(past(1, 0.9)) == asked(known(2, 0.88), past(1, 0.5)) == []
    assert asked(past(1, 0.02)) == asked(past(1, 0.89)) == asked(past(1, 0.99, False)) == [1]


def test_a_sure_choice_leads_with_its_quotes_and_the_rest_are_withheld():
    matches = ruled(past(1, 0.85), past(2, 0.6, False), past(3, 0.02, False), choice=3)
    assert shown(matches) == [(3, "duplicate")]
    assert [each.quote for each in matches[0].reasons] == ["new words", "old words"]
    assert (matches[0].basis, matches[0].probability, matches[0].withheld) == ("judge", 0.7, None)
    assert matches[1].withheld == "the judge read it, and did not choose it"


def test_a_choice_below_the_cutoff_keeps_its_offline_verdict():
    evidence = past(1, 0.6, False), past(2, 0.1, False)
    assert shown(ruled(*evidence, choice=1, probability=0.69)) == [(1, "related")]
    assert shown(ruled(*evidence, choice=2, probability=0.69)) == []


def test_what_it_rejected_makes_no_room_for_what_is_less_likely():
    assert shown(ruled(*(past(n, 0.8 - n / 20) for n in range(1, 5)), choice=None)) == []


def test_a_confirmed_duplicate_keeps_its_facts_and_its_copies():
    twins = past(1, 0.85, identical=True), past(2, 0.85, identical=True)
    first = ruled(*twins, choice=2)[0]
    assert (first.issue, first.basis, first.copies, len(first.reasons)) == (ref(2), "facts", 1, 3)


@pytest.mark.parametrize("basis", ["comment", "aside"])
def test_a_trace_in_a_comment_is_not_its_business(basis):
    each = past(1, 0.6, False)
    each = replace(each, match=replace(each.match, basis=basis))
    assert (asked(each), shown(ruled(each, choice=None))) == ([], [(1, "related")])


def test_it_overrules_neither_a_contradiction_nor_a_maintainer():
    assert shown(ruled(past(1, 0.5, contradiction="another function"), choice=1)) == []
    chains = [[record(1)], [record(2, apart=True)]]
    matches = ruled(past(2, 0.1, False), past(1, 0.1, False), choice=1, chains=chains)
    assert shown(matches) == []
    assert "/not-duplicate" in matches[1].withheld


@pytest.mark.parametrize(("fix", "advice"), [("1.6.0", "upgrade"), ("1.4.0", "regression")])
def test_version_advice_stays_ours(fix, advice):
    [match] = ruled(past(1, 0.1, False), choice=1, chains=[[record(1, fixed_in=(fix,))]])
    assert (match.verdict, match.advice) == ("duplicate", advice)
