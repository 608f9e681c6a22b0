from dataclasses import replace

import pytest

from bot.values.facts import Change, Diagnostic
from tests.match.builders import matches, report, verdicts

INCONSISTENT = Diagnostic(
    "Provider produced inconsistent result after apply",
    'When applying changes to demo_gateway.a, provider "x" produced an unexpected new value: '
    ".rule[0].logging: block count changed from 0 to 1. This is a bug in the provider, which "
    "should be reported in the provider's own issue tracker.",
    "demo_gateway",
    "rule.logging",
)


def refused(code="TierNotAllowed", name="gw-0a1b2c", resource="demo_gateway"):
    summary = f'creating Gateway ({name}): api error Code="{code}": the request was turned down'
    return Diagnostic(summary, resource=resource)


def verdict(ours, theirs, title="Creating a gateway fails", apart=1):
    return verdicts(report(2, title, ours, day=apart), report(1, title, theirs, day=0)).get(1)


def test_the_same_error_on_the_same_resource_is_a_duplicate_whatever_its_ids():
    [match] = matches(report(2, "Help", refused(name="gw-9f9")), report(1, "No luck", refused()))
    assert match.verdict == "duplicate"
    assert [reason.text for reason in match.reasons] == ["same error", "same resource"]
    assert match.reasons[1].quote == "demo_gateway"


def test_another_error_code_is_no_duplicate():
    assert verdict(refused(), refused("QuotaExceeded")) != "duplicate"


def test_a_generic_error_is_a_duplicate_on_the_same_attribute():
    assert verdict(INCONSISTENT, INCONSISTENT) == "duplicate"


@pytest.mark.parametrize("change", [{"attribute": "rule.filter"}, {"attribute": "rule"}])
def test_a_generic_error_elsewhere_gets_no_verdict_under_the_same_title(change):
    assert verdict(INCONSISTENT, replace(INCONSISTENT, **change)) is None


def test_a_generic_summary_without_its_detail_is_no_duplicate():
    bare = Diagnostic(INCONSISTENT.summary, resource="demo_gateway")
    assert verdict(bare, INCONSISTENT) == "related"


def test_an_error_that_is_placed_nowhere_is_no_duplicate_years_later():
    assert verdict(refused(resource=None), refused(resource=None)) == "duplicate"
    assert verdict(refused(resource=None), refused(resource=None), apart=900) != "duplicate"


def test_an_error_that_many_resources_have_had_says_little():
    ours = report(99, "Help", refused(resource=None))
    past = [report(n, f"Trouble {n}", refused(resource=f"demo_r{n}")) for n in range(1, 60)]
    assert verdicts(ours, past[0]) != {}
    assert "duplicate" not in verdicts(ours, *past).values()


def test_symptoms_are_no_evidence():
    symptom = Diagnostic("Plugin did not respond", "The plugin failed to respond.", None)
    assert verdicts(report(2, "Help", symptom), report(1, "No luck", symptom)) == {}


def test_a_shared_turn_of_phrase_is_only_text():
    said = "The nightly build failed during the second packaging step"
    found = verdicts(report(2, "Red build", prose=said), report(1, "Red build", prose=said))
    assert found == {1: "related"}


def test_two_causes_inside_the_same_long_wrapping_are_no_duplicates():
    wrapping = "creating Gateway: operation error in the network service, " * 4
    causes = ("the tier is not offered here", "names may have only letters")
    assert (
        verdict(*(Diagnostic(wrapping + c, resource="demo_gateway") for c in causes)) != "duplicate"
    )


@pytest.mark.parametrize(
    ("resource", "said", "same"),
    [
        ("demo_gateway", "the gateway still has a dependent object", True),
        ("demo_gateway", "routes must be detached before this call", False),
        ("demo_bucket", "the gateway still has a dependent object", False),
    ],
)
def test_an_apis_answer_is_recognised_whatever_a_release_puts_before_it(resource, said, same):
    old = Diagnostic("DependencyViolation: the gateway still has a dependent object")
    new = Diagnostic(f"deleting Gateway: operation error, api error DependencyViolation: {said}")
    found = verdict(replace(new, resource=resource), replace(old, resource="demo_gateway"))
    assert (found == "duplicate") is same


@pytest.mark.parametrize(
    ("cause", "same"),
    [
        ("error checking signature: openpgp: key expired", True),
        ("open the plugin cache: text file busy", False),
        ("", False),
    ],
)
def test_a_failed_step_is_as_telling_as_its_cause(cause, same):
    step = "Failed to install provider"
    past = Diagnostic(step, "error checking signature: openpgp: key expired")
    assert (verdict(Diagnostic(step, cause), past) == "duplicate") is same
    assert verdicts(report(2, step), report(1, step, past)) == {1: "related"}


def test_a_title_that_is_part_of_an_error_quotes_it():
    error = Diagnostic("reading Gateway", "The legacy tier has been withdrawn from sale.")
    [match] = matches(report(2, "legacy tier has been withdrawn"), report(1, "Oops", error))
    assert match.reasons[0].text == "both quote"


def test_a_generic_error_on_another_resource_is_no_duplicate():
    assert (
        verdict(INCONSISTENT, replace(INCONSISTENT, resource="demo_bucket", attribute=None))
        != "duplicate"
    )


def test_an_error_pasted_without_its_label_finds_the_labelled_one():
    said = "installing: checksum list has unexpected hash for the provider archive"
    new = report(2, "Hash mismatch on install", prose=f"{said[:29]}\n{said[30:]}")
    past = report(1, "Install: wrong hash", Diagnostic(said), prose=f"Error: {said}")
    assert verdicts(new, past) == {1: "duplicate"}
    assert matches(new, past)[0].reasons[0].text == "both quote"


@pytest.mark.parametrize(("attribute", "found"), [("family", "duplicate"), ("subnet_id", None)])
def test_the_attribute_that_forces_a_replacement_tells_plans_apart(attribute, found):
    def plan(number, title, name):
        changes = (Change("demo_cache", name, replaces=True),)
        return report(number, title, changes=changes, resources=("demo_cache",), version="5.2.0")

    new, past = plan(2, "It wants to destroy Redis", attribute), plan(1, "Replaced again", "family")
    assert verdicts(new, past).get(1) == found
