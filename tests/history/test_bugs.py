from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.extract import read_report
from bot.faults.keys import Fault, component_at_fault, fault_of
from bot.history.bugs import Profile, Sighting, as_bug, group_reports, lookalikes
from bot.values.components import version_run
from bot.values.facts import Facts
from bot.values.issues import IssueRef
from tests.crashes import PROVIDER, crash

START = datetime(2024, 1, 1, tzinfo=UTC)


def profile(number, original=None, entry=None, alike=(), culprit=None, *, faulty=True):
    sighting = Sighting(START + timedelta(days=number), number, True, None)
    fault = Fault(True, True, "boom", culprit) if faulty else None
    return Profile(sighting, f"Report {number}", "demo", fault, original, alike, entry)


def grouped(profiles, links=None):
    originals = {n: IssueRef.parse(text, PROVIDER) for n, text in (links or {}).items()}
    return [as_bug(each, PROVIDER).numbers for each in group_reports(profiles, originals, PROVIDER)]


@pytest.mark.parametrize(
    ("body", "is_telling"),
    [
        (crash("Widget"), True),
        ("```\npanic: duplicate checkable objects report for widgets\n```", True),
        ("```\npanic: interface conversion: interface {} is nil, not string\n```", False),
        ("```\nError: Plugin did not respond\n```", False),
    ],
)
def test_a_symptom_or_a_stock_panic_without_its_trace_tells_nothing(body, is_telling):
    assert fault_of(read_report("Crash", body, repo=PROVIDER).facts).is_telling == is_telling


def test_opentofu_and_terraform_keep_their_own_versions():
    facts = Facts(tool="opentofu", core_version="1.8.0")
    assert component_at_fault(facts, "opentofu/opentofu") == "opentofu"
    assert (version_run(facts, "opentofu"), version_run(facts, "core")) == ("1.8.0", None)


def test_the_most_reported_comes_first_and_unlinked_faults_stay_alone():
    profiles = [profile(5, 3), profile(1), profile(2), profile(3), profile(4, faulty=False)]
    assert grouped(profiles) == [[3, 5], [1], [2]]


def test_maintainers_links_join_reports_without_a_fault():
    profiles = [profile(1, faulty=False), profile(2), profile(3, 2), profile(4)]
    assert grouped(profiles, {2: "#1", 4: "#3", 1: "#4"}) == [[1, 2, 3, 4]]


def test_a_maintainers_link_overrules_the_matchers():
    assert grouped([profile(1), profile(2), profile(3, 2)], {3: "#1"}) == [[1, 3], [2]]


def test_only_a_maintainer_joins_two_entries():
    profiles = [profile(1), profile(2, 1, "a"), profile(3, 1, "b"), profile(4, entry="a")]
    assert grouped(profiles) == [[1, 2, 4], [3]]
    assert grouped(profiles, {3: "#2"}) == [[1, 2, 3, 4]]


def test_related_reports_make_their_bugs_hint_at_each_other():
    profiles = [profile(1), profile(2, 1, alike=[1]), profile(3, alike=[2, 9]), profile(4)]
    bugs = [as_bug(each, PROVIDER) for each in group_reports(profiles, {}, PROVIDER)]
    assert lookalikes(bugs, bugs) == {1: [3], 3: [1], 4: []}


def test_copies_of_another_repositorys_issue_are_one_bug():
    profiles = [profile(number, faulty=False) for number in (1, 2, 3)]
    assert grouped(profiles, {1: "o/r#3", 2: "O/R#3"}) == [[1, 2]]


def test_a_link_to_what_is_no_issue_joins_nothing():
    assert grouped([profile(1, faulty=False), profile(2, faulty=False)], {1: "#9", 2: "#9"}) == []


def test_a_bug_is_named_by_its_first_report_and_shown_by_its_clearest():
    bug = as_bug([profile(1, faulty=False), profile(2), profile(3, culprit="p.F")], PROVIDER)
    assert (bug.ref.number, bug.title, bug.shown_in) == (1, "Report 1", 3)


@given(
    st.lists(
        st.tuples(st.none() | st.integers(1, 8), st.sampled_from(["a", "b", None])),
        min_size=8,
        max_size=8,
    ),
    st.dictionaries(st.integers(1, 8), st.integers(1, 8)),
)
def test_each_report_is_in_one_bug_with_its_original(found, links):
    profiles = [profile(number, *each) for number, each in enumerate(found, 1)]
    bugs = grouped(profiles, {copy: f"#{original}" for copy, original in links.items()})
    assert sorted(number for bug in bugs for number in bug) == list(range(1, 9))
    assert all(any({*link} <= {*bug} for bug in bugs) for link in links.items())
