from dataclasses import replace

import pytest

from bot.extract import read_report
from bot.match.decide import match_entries
from bot.values.entries import Entry
from bot.values.issues import IssueRef

NIL = "runtime error: invalid memory address or nil pointer dereference"
ACME = "github.com/acme/terraform-provider-acme"
CORE = "github.com/hashicorp/terraform/internal"
UPDATE = f"{ACME}/acme.resourceWidgetUpdate"
APPLY = "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema.(*Resource).Apply"
CTY = "github.com/zclconf/go-cty/cty"


def entry(number=1, component="acme", **fields):
    return Entry(f"bug-{number}", "A bug", IssueRef("acme/acme", number), component, **fields)


def crash(message, *functions):
    calls = "".join(f"{function}(0x1)\n\t/src/file.go:12 +0x1\n" for function in functions)
    return f"```\npanic: {message}\n\ngoroutine 1 [running]:\n{calls}```\n"


def on(version):
    return f"Terraform v1.5.7\n+ provider registry.terraform.io/acme/acme v{version}\n\n"


def failure(summary, resource=None):
    place = f'  on main.tf line 1, in resource "{resource}" "this":\n' if resource else ""
    return f"```\nError: {summary}\n\n{place}```\n"


def shown(body, *entries, title="It broke"):
    matches = match_entries(read_report(title, body), entries)
    return [(match.entry.slug, match.verdict) for match in matches if match.verdict]


def verdict(body, known, title="It broke"):
    return dict(shown(body, known, title=title)).get(known.slug)


WIDGET = entry(panic=NIL, frames=("acme.resourceWidgetUpdate",), fixed_in=("1.1.0",))


def test_the_same_trace_is_a_duplicate_with_reasons_and_advice():
    report = read_report("Crash", on("1.0.2") + crash(NIL, UPDATE, APPLY))
    (match,) = match_entries(report, [WIDGET])
    assert (match.verdict, match.advice, match.component) == ("duplicate", "upgrade", "acme")
    assert list(map(str, match.reasons)) == ["same panic in acme.resourceWidgetUpdate"]


@pytest.mark.parametrize(
    "body",
    [
        crash(NIL, f"{ACME}/acme.resourceWidgetCreate", APPLY),
        crash(NIL, f"{ACME}/acme.resourceWidgetUpdateV2", APPLY),
        crash(NIL, f"{ACME}/acme.flattenRules", UPDATE, APPLY),
        crash(NIL, "github.com/o/terraform-provider-other/other.resourceWidgetUpdate", APPLY),
        crash("assignment to entry in nil map", UPDATE, APPLY),
        f"panic: {NIL}",
    ],
    ids=["function", "suffix", "callee", "provider", "message", "no frames"],
)
def test_another_crash_is_no_match_at_all(body):
    assert match_entries(read_report("Crash", body), [WIDGET]) == []


@pytest.mark.parametrize(
    ("listed", "printed", "expected"),
    [
        ("acme.resourceWidgetUpdate", "acme.resourceWidgetUpdate.func1", "duplicate"),
        ("acme.resourceWidgetUpdate", "internal/service/toys.resourceWidgetUpdate", "duplicate"),
        ("codedeploy.resourceTagHash", "internal/deploy.resourceTagHash", "duplicate"),
        ("acme.(*widget).Read", "acme.(widget).Read", "duplicate"),
        ("(*widget).Read", "acme.(*widget).Read", "duplicate"),
        ("expandRules", "acme.expandRules", "duplicate"),
        (f"{ACME}/acme.expandRules.func2(0xc0001, 0x1)", "acme.expandRules", "duplicate"),
        ("acme.(*widget).Read", "acme.(*gadget).Read", None),
        ("rds.resourceInstanceCreate", "internal/service/ec2.resourceInstanceCreate", None),
    ],
)
def test_spellings_of_a_function(listed, printed, expected):
    known = entry(panic=NIL, frames=(listed,))
    assert verdict(crash(NIL, f"{ACME}/{printed}", APPLY), known) == expected


def test_a_library_frame_needs_the_listed_caller_too():
    known = entry(component="core", frames=("convert.unifyTypes", "terraform.checkInputs"))
    unify = f"{CTY}/convert.unifyTypes"
    assert verdict(crash("bad", unify, f"{CORE}/terraform.checkInputs"), known) == "duplicate"
    assert verdict(crash("bad", unify, f"{CORE}/terraform.evalOutput"), known) is None


def test_callers_may_be_cut_off_but_not_all_different():
    known = replace(WIDGET, frames=(*WIDGET.frames, "acme.updateAll", "acme.retryUpdate"))
    assert verdict(crash(NIL, UPDATE), known) == "duplicate"
    assert verdict(crash(NIL, UPDATE, f"{ACME}/acme.importOne", APPLY), known) == "related"


def test_every_panic_counts():
    first = crash("assignment to entry in nil map", f"{ACME}/acme.expandTags", APPLY)
    assert verdict(first + crash(NIL, UPDATE, APPLY), WIDGET) == "duplicate"


def test_older_than_the_bug_is_not_the_bug():
    known = replace(WIDGET, introduced_in="1.0.0")
    assert verdict(on("0.9.0") + crash(NIL, UPDATE, APPLY), known) is None


@pytest.mark.parametrize(
    ("version", "function", "expected"),
    [
        ("1.2.0", UPDATE, "duplicate"),
        ("1.7.1", UPDATE, "related"),
        ("2.3.4", f"{ACME}/services/toys.resourceWidgetUpdate", None),
    ],
)
def test_one_nil_pointer_is_a_regression_only_soon_after_the_fix(version, function, expected):
    assert verdict(on(version) + crash(NIL, function, APPLY), WIDGET) == expected


def test_a_message_alone_is_worth_its_rarity():
    rare = entry(panic="duplicate widget report for module.a.acme_widget.b")
    assert verdict("panic: duplicate widget report for acme_widget.c[2]", rare) == "duplicate"
    assert verdict(crash(NIL, UPDATE, APPLY), entry(panic=NIL)) is None


def test_a_shared_message_alone_is_no_regression_long_after_the_fix():
    known = entry(panic="no expansion has been registered", fixed_in=("1.1.0",))
    body = "panic: no expansion has been registered for module.a"
    assert verdict(on("1.1.1") + body, known) == "duplicate"
    assert verdict(on("3.0.0") + body, known) is None


def test_a_message_without_the_listed_frames_is_at_most_related():
    known = entry(
        component="core",
        panic="not a string",
        frames=("terraform.evaluateForEach",),
        introduced_in="0.12.6",
        fixed_in=("0.12.7",),
    )
    assert verdict("Terraform v0.12.6\n\npanic: not a string", known) == "related"
    assert verdict("Terraform v0.13.0\n\npanic: not a string", known) is None
    assert verdict("panic: not a string", known) is None


QUOTA = "creating Widget (w-12345): sprocket quota exhausted in this region"


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (failure(QUOTA.replace("w-12345", "w-99887"), "acme_widget"), "duplicate"),
        (failure("Invalid index") + failure(QUOTA, "acme_widget"), "duplicate"),
        (failure(QUOTA.replace("this", "the"), "acme_widget"), "duplicate"),
        (failure(QUOTA), "related"),
        (failure(QUOTA, "acme_gadget"), None),
        (failure("creating Widget (w-12345): name is taken", "acme_widget"), None),
    ],
)
def test_a_specific_error_on_the_entrys_resource(body, expected):
    assert verdict(body, entry(error=QUOTA, resources=("acme_widget",))) == expected


def test_an_error_of_another_provider_is_no_match():
    assert verdict(failure(QUOTA, "other_widget"), entry(error=QUOTA)) is None


def test_a_stock_error_needs_the_resources_and_keywords():
    error = "Provider produced inconsistent final plan"
    known = entry(error=error, resources=("acme_widget",), fixed_in=("1.1.0",))
    body = failure(error, "acme_widget")
    assert verdict(body, entry(error=error)) is None
    assert verdict(body, known) == "related"
    assert verdict(on("1.1.0") + body, known) is None
    assert verdict(body, replace(known, keywords=("tags_all",))) is None
    assert verdict(f"tags_all\n{body}", replace(known, keywords=("tags_all",))) == "duplicate"


KEYWORDS = entry(
    component="core", keywords=("for_each", "toset"), introduced_in="0.12.6", fixed_in=("0.12.8",)
)
CONFIGURATION = '```hcl\nresource "null_resource" "a" {\n  for_each = toset(var.b)\n}\n```\n'


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (f"Terraform v0.12.7\n\n{CONFIGURATION}", "related"),
        ("for_each with toset goes wrong", "related"),
        (CONFIGURATION, None),
        ("Terraform v0.12.8\n\nfor_each with toset goes wrong", None),
        ("Terraform v0.12.5\n\nfor_each with toset goes wrong", None),
        ("Terraform v0.12.7\n\nfor_each goes wrong", None),
        ("Terraform v0.12.7\n\nfor_each with my_tosets goes wrong", None),
        (f"for_each with toset\n{crash(NIL, UPDATE, APPLY)}", None),
    ],
)
def test_keywords_alone(body, expected):
    assert verdict(body, KEYWORDS) == expected


def test_the_keywords_of_a_crash_need_a_crash_with_no_other_trace():
    known = replace(KEYWORDS, panic="value is unknown", frames=("terraform.evaluateForEach",))
    body = f"Terraform v0.12.7\n\n{CONFIGURATION}"
    other = crash("value is null", f"{CORE}/terraform.evalOutput")
    assert verdict(body, known, title="Plan crashes") == "related"
    assert verdict(body, known, title="Plan is slow") is None
    assert verdict(body + other, known, title="Plan crashes") is None


def test_plain_keywords_count_only_in_the_title():
    known = entry(component="core", keywords=("plan", "error"))
    assert verdict("The plan gave an error.", known) is None
    assert verdict("", known, title="Error in plan") == "related"


def test_a_crash_with_no_trace_matches_by_its_resource_within_the_range():
    known = replace(WIDGET, resources=("acme_widget",))
    title = "Renaming an acme_widget crashes"
    assert verdict(on("1.0.2"), known, title) == "related"
    assert verdict(on("1.7.1"), known, title) is None


def test_a_function_quoted_in_the_title_is_related():
    assert verdict("", WIDGET, title="panic in acme.resourceWidgetUpdate") == "related"


def test_a_sure_entry_silences_guesses_at_the_same_fault():
    guesses = (
        entry(2, keywords=("acme_widget", "rename")),
        entry(3, panic=NIL, keywords=("rename",)),
    )
    body = "I rename an acme_widget.\n" + crash(NIL, UPDATE, APPLY)
    assert shown(body, *guesses) == [("bug-3", "related"), ("bug-2", "related")]
    assert shown(body, WIDGET, *guesses) == [("bug-1", "duplicate")]


def test_a_later_entry_for_the_same_issue_is_the_one_shown():
    ours = replace(WIDGET, slug="ours", panic=None)
    assert shown(crash(NIL, UPDATE, APPLY), WIDGET, ours) == [("ours", "duplicate")]


def test_each_tool_gets_its_own_entry_and_opentofu_inherits_terraforms():
    theirs = entry(1, "core", panic="value is null", frames=("terraform.evalOutput",))
    ours = entry(2, "opentofu", panic="value is null", frames=("tofu.evalOutput",))
    tofu = "OpenTofu v1.7.0\n\n" + crash(
        "value is null", "github.com/opentofu/opentofu/internal/tofu.evalOutput"
    )
    terraform = "Terraform v1.7.0\n\n" + crash("value is null", f"{CORE}/terraform.evalOutput")
    assert shown(tofu, theirs, ours) == [("bug-2", "duplicate")]
    assert shown(tofu, theirs) == [("bug-1", "duplicate")]
    assert shown(terraform, theirs, ours) == [("bug-1", "duplicate")]
    assert shown(terraform, ours) == [("bug-2", "related")]


def test_an_error_on_another_providers_resource_is_not_this_providers_bug():
    known = entry(error="sprocket quota exhausted")
    assert verdict(on("1.0.0") + failure(known.error, "acme_widget"), known) == "duplicate"
    assert verdict(on("1.0.0") + failure(known.error, "kubernetes_pod"), known) is None


def test_an_older_go_prints_less_of_the_same_message():
    known = replace(WIDGET, panic="index out of range [0] with length 0")
    assert verdict(crash("runtime error: index out of range", UPDATE), known) == "duplicate"
