from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.extract import read_report
from bot.faults.keys import Fault, component_at_fault, fault_of
from bot.history.bugs import Profile, Sighting, as_bug, group_reports
from bot.values.components import version_run
from bot.values.facts import Diagnostic, Facts
from bot.values.issues import IssueRef
from tests.crashes import PROVIDER, crash

START = datetime(2024, 1, 1, tzinfo=UTC)
INCONSISTENT = "Provider produced inconsistent result after apply"
RARE = "flattening `rotation_policy`: the expiry offset is absent from the vault response"


def key(body):
    return fault_of(read_report("Crash", body, repo=PROVIDER).facts).key


def error_key(*fields):
    return fault_of(Facts(errors=(Diagnostic(*fields),))).key


def profile(number, key=None, message="boom", culprit=None, *, faulty=True):
    sighting = Sighting(START + timedelta(days=number), number, True, None)
    fault = Fault(True, key, message, culprit) if faulty else None
    return Profile(sighting, f"Report {number}", "demo", fault)


def grouped(profiles, links=None):
    originals = {n: IssueRef.parse(text, PROVIDER) for n, text in (links or {}).items()}
    return [as_bug(each, PROVIDER).numbers for each in group_reports(profiles, originals, PROVIDER)]


def test_a_crash_has_one_key_in_every_release_and_another_crash_has_another():
    assert key(crash("Widget", "1.0.0")) == key(crash("Widget", "2.0.0")) != key(crash("Gadget"))


@pytest.mark.parametrize(
    "message",
    [
        "runtime error: invalid memory address or nil pointer dereference",
        "interface conversion: interface {} is nil, not string",
        "value is marked, so must be unmarked first",
    ],
)
def test_a_stock_message_without_frames_has_no_key(message):
    assert key(f"```\npanic: {message}\n```") is None


def test_a_rare_message_needs_no_frames():
    assert key("```\npanic: duplicate checkable objects report for widgets\n```")


@pytest.mark.parametrize(
    "fields",
    [
        ("Plugin did not respond", "The plugin encountered an error", "demo_widget"),
        ("Unsupported argument", 'An argument named "zone_id" is not expected', "demo_widget"),
        ("Backend configuration changed", "A change has been detected, which may need migrating"),
        ("creating Widget Gateway attachment: AccessDenied: no identity policy allows it",),
        (INCONSISTENT, "", "demo_widget"),
        ("timeout",),
    ],
)
def test_symptoms_mistakes_and_stock_errors_have_no_key(fields):
    assert error_key(*fields) is None


def test_an_error_is_keyed_by_its_template_resource_and_attribute():
    assert error_key(f'vault "a" {RARE}') == error_key(f'vault "b" {RARE}') is not None
    places = [("demo_widget", "size"), ("demo_widget", "name"), ("demo_gadget", "size")]
    assert len({error_key(INCONSISTENT, "", *place) for place in places} - {None}) == 3


def test_opentofu_and_terraform_keep_their_own_versions():
    facts = Facts(tool="opentofu", core_version="1.8.0")
    assert component_at_fault(facts, "opentofu/opentofu") == "opentofu"
    assert (version_run(facts, "opentofu"), version_run(facts, "core")) == ("1.8.0", None)


def test_the_most_reported_comes_first_and_keyless_faults_stay_alone():
    profiles = [profile(5, "a"), profile(1), profile(2), profile(3, "a"), profile(4, faulty=False)]
    assert grouped(profiles) == [[3, 5], [1], [2]]


def test_links_join_keys_and_reports_without_a_fault():
    profiles = [profile(1, faulty=False), profile(2, "a"), profile(3, "a"), profile(4, "b")]
    assert grouped(profiles, {3: "#1", 4: "#3", 1: "#4"}) == [[1, 2, 3, 4]]


def test_copies_of_another_repositorys_issue_are_one_bug():
    profiles = [profile(number, faulty=False) for number in (1, 2, 3)]
    assert grouped(profiles, {1: "o/r#3", 2: "O/R#3"}) == [[1, 2]]


def test_a_link_to_what_is_no_issue_joins_nothing():
    assert grouped([profile(1, faulty=False), profile(2, faulty=False)], {1: "#9", 2: "#9"}) == []


def test_a_trace_without_its_message_joins_its_culprits_only_crash():
    profiles = [profile(1, "cut", None, "p.F"), profile(2, "a", "boom", "p.F")]
    assert grouped(profiles) == [[1, 2]]
    assert grouped([*profiles, profile(3, "b", "bang", "p.F")]) == [[1], [2], [3]]


def test_a_bug_is_named_by_its_first_report_and_shown_by_its_clearest():
    bug = as_bug([profile(1, faulty=False), profile(2), profile(3, "a", culprit="p.F")], PROVIDER)
    assert (bug.ref.number, bug.title, bug.shown_in) == (1, "Report 1", 3)


@given(
    st.lists(st.sampled_from(["a", "b", None]), min_size=8, max_size=8),
    st.dictionaries(st.integers(1, 8), st.integers(1, 8)),
)
def test_each_report_is_in_one_bug_with_its_original(keys, links):
    profiles = [profile(number, key) for number, key in enumerate(keys, 1)]
    bugs = grouped(profiles, {copy: f"#{original}" for copy, original in links.items()})
    assert sorted(number for bug in bugs for number in bug) == list(range(1, 9))
    assert all(any({*link} <= {*bug} for bug in bugs) for link in links.items())
