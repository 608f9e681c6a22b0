import subprocess
import sys
from datetime import timedelta

import pytest

from bot.match.decide import decide, every_twin
from bot.match.evidence import Dossier, Evidence, PastIssue
from bot.values.entries import Entry
from bot.values.facts import Facts
from bot.values.issues import IssueRef
from bot.values.matches import Cutoffs, Match, Reason, Resolution
from tests.match.builders import START

CUTOFFS = Cutoffs(duplicate=0.8, related=0.5)


def ref(number):
    return IssueRef("a/b", number)


def past(number, probability, structural=True, **more):
    basis = "facts" if structural else "wording"
    match = Match(
        ref(number),
        "Past",
        probability,
        None,
        (Reason("past"),),
        component="core",
        basis=basis,
        probability=probability,
    )
    return Evidence(match, structural, opened=START + timedelta(number), **more)


def known(number, probability, structural=True):
    entry = Entry(f"entry-{number}", "Known", ref(number), "core")
    match = Match(
        entry.issue,
        entry.title,
        probability,
        None,
        (Reason("known"),),
        entry,
        probability=probability,
    )
    return Evidence(match, structural)


def record(number, *, apart=False, **resolution):
    return PastIssue(
        ref(number), "Past", "core", Resolution("closed", **resolution), set_apart=apart
    )


def decided(*evidence, chains=(), cutoffs=CUTOFFS):
    by_start = {chain[0].ref: chain for chain in chains}
    return decide(Dossier(Facts(core_version="1.5.0"), None, evidence, by_start), cutoffs)


def verdicts(*evidence, **more):
    return {m.issue.number: m.verdict or m.withheld for m in decided(*evidence, **more)}


@pytest.mark.parametrize(
    ("evidence", "outcome"),
    [
        (past(1, 0.8), "duplicate"),
        (past(1, 0.79), "related"),
        (past(1, 0.99, structural=False), "related"),
        (past(1, 0.49), "its probability is below 0.5"),
        (past(1, 0.99, contradiction="another trace"), "another trace"),
        (past(1, 0.99, same_author=True), "duplicate"),
        (
            past(1, 0.99, False, same_author=True),
            "one person's issues read alike, and they know of their own",
        ),
    ],
)
def test_a_match_has_a_verdict_or_the_reason_why_not(evidence, outcome):
    assert verdicts(evidence) == {1: outcome}


def test_a_repository_sets_its_own_cutoffs():
    assert verdicts(past(1, 0.85), cutoffs=Cutoffs(0.9, 0.5)) == {1: "related"}
    assert verdicts(past(1, 0.85), cutoffs=Cutoffs(0.8, 0.9)) == {1: "its probability is below 0.9"}


def test_wording_alone_cites_no_bug_that_the_reporters_version_has_the_fix_for():
    chains = [[record(1, fixed_in=("1.4.0",))]]
    assert "has its fix" in verdicts(past(1, 0.9, False), chains=chains)[1]
    assert decided(past(1, 0.9), chains=chains)[0].advice == "regression"


def test_duplicates_come_first_and_entries_lead_among_equal_verdicts():
    found = decided(
        known(2, 0.85), known(1, 0.6, False), past(4, 0.95, False), past(3, 0.9), past(5, 0.1)
    )
    assert [match.issue.number for match in found] == [2, 3, 1, 4, 5]


def test_an_entry_absorbs_its_own_issue_with_the_stronger_evidence():
    [match] = decided(known(1, 0.6, False), past(1, 0.9, more_identical=3))
    assert (match.entry.slug, match.title, match.copies) == ("entry-1", "Known", 3)
    assert (match.verdict, match.probability, match.reasons) == (
        "duplicate",
        0.9,
        (Reason("past"),),
    )


def test_the_oldest_of_one_bugs_reports_stands_for_the_rest():
    evidence = past(3, 0.99, identical=True), past(1, 0.9, identical=True)
    assert verdicts(*evidence) == {1: "duplicate", 3: "it repeats a/b#1"}
    assert [m.issue.number for m in every_twin(Dossier(Facts(), None, evidence))] == [1, 3]


@pytest.mark.parametrize("wrong", [past(1, 0.9), past(1, 0.7, False), known(1, 0.9)])
def test_after_not_duplicate_a_report_like_that_one_is_not_sent_the_same_way(wrong):
    found = verdicts(wrong, past(2, 0.9), chains=[[record(2, apart=True)]])
    assert found[2] == "duplicate"
    assert "/not-duplicate on a/b#2" in found[1]


def test_after_a_link_to_another_issue_a_report_like_that_one_follows_the_link():
    found = verdicts(past(1, 0.9), past(5, 0.9), chains=[[record(1)], [record(5), record(3)]])
    assert found == {
        3: "duplicate",
        1: "maintainers closed a/b#5, which is as like this, for a/b#3",
    }


def test_a_correction_on_a_less_alike_report_or_of_another_crash_withholds_nothing():
    chains = [[record(2, apart=True)]]
    assert verdicts(past(1, 0.99), past(2, 0.55), chains=chains)[1] == "duplicate"
    assert (
        verdicts(past(1, 0.9, fault="a"), past(2, 0.9, fault="b"), chains=chains)[1] == "duplicate"
    )


def test_at_most_ten():
    assert len(decided(known(99, 0.1), *(past(n, 0.3) for n in range(1, 11)))) == 10


def test_deciding_loads_no_numpy():
    program = "import sys, bot.match.decide; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "False\n"


def test_an_entry_matches_the_very_issue_that_it_is_about():
    [match] = decide(Dossier(Facts(), ref(1), [known(1, 0.9)]))
    assert match.verdict == "duplicate"
