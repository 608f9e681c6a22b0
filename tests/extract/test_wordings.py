"""The same fact, as different programs and people put it."""

import pytest

from bot.extract import extract_facts

CORE, DEMO = "hashicorp/terraform", "acme/terraform-provider-demo"
PACKAGE = "github.com/acme/terraform-provider-demo/internal/widget"
RECOVERED = (
    "goroutine 9 [running]:\nruntime/debug.Stack()\n\truntime/debug/stack.go:26 +0x5e\n"
    f"{PACKAGE}.guard.func1()\n\t{PACKAGE}/guard.go:11 +0x6a\n"
    "panic({0x1c38cf20?, 0x21f84470?})\n\truntime/panic.go:791 +0x132\n"
    f"{PACKAGE}.readZone(0x0)\n\t{PACKAGE}/zone.go:50 +0x1d"
)


def read(body, repo=DEMO, title="Title"):
    return extract_facts(f"{title}\n\n{body}", repo)


@pytest.mark.parametrize("stack", ["", RECOVERED], ids=["alone", "with a stack"])
@pytest.mark.parametrize(
    "report",
    [
        'E0806 16:07:48.96 1 runtime.go:79] Observed a panic: "{0}" ({0})',
        'Observed a panic: &errors.errorString{{s:"{0}"}} ({0})',
        '"Observed a panic" panic="{0}" controller="zone"',
        'ERROR Observed a panic {{"panic": "{0}", "controller": "zone"}}',
        "Observed a panic in reconciler: {0}",
        "message: 'async update failed: recovered from panic: {0}'",
        '{{"level":"error","error":"create failed: recovered from panic: {0}","n":1}}',
        "Warning  CannotObserve  5s  managed/zone  Recovered from a panic: {0}",
        "2024/01/02 03:04:05 http: panic serving 127.0.0.1:5678: {0}",
        "2024/01/02 03:04:05 [ERROR] panic recovered: {0}",
        "│ Error: the provider panicked during Create: {0}",
        "rpc error: code = Internal desc = panic: {0}",
        "message: 'panic: {0}'",
    ],
)
def test_a_panic_that_a_wrapper_reports(report, stack):
    (panic,) = read(f"```\n{report.format('zone has no name')}\n{stack}\n```").panics
    assert panic.message == "zone has no name"
    assert panic.culprit == ("widget.readZone" if stack else None)


@pytest.mark.parametrize("label", ["Error", "Panic", "Reason", "Panic value"])
def test_the_message_above_a_recovered_stack(label):
    text = (
        f"Error: Provider Crash in Create\nIt crashed.\n{label}: no zone\nStack trace:\n{RECOVERED}"
    )
    (panic,) = read(text.replace("\n", "\n│ ")).panics
    assert (panic.message, panic.culprit) == ("no zone", "widget.readZone")


def test_a_person_who_observed_a_panic_quotes_none():
    assert not read("Today we observed a panic: the provider just died.").panics


@pytest.mark.parametrize(
    ("rule", "row"),
    [
        ("--", "  | {}"),
        ("| --- |", "| {} |"),
        ("-- | --", "12 | {}"),
        ("|:---|:---|", "| 12 | {} |"),
        ("<table>", "<tr><td>{}</td></tr>"),
    ],
)
def test_a_log_pasted_as_a_table(rule, row):
    stack = RECOVERED.replace(f"{PACKAGE}.guard.func1", "github.com/a/terraform/log.PanicHandler")
    rows = "\n".join(row.format(line) for line in ["", "no parent module", *stack.split("\n")])
    (panic,) = read(f"!!!!!!!! TERRAFORM CRASH !!!!!!!!\n{rule}\n{rows}").panics
    assert (panic.message, panic.culprit) == ("no parent module", "widget.readZone")
    assert panic.frames[0].line == 50


@pytest.mark.parametrize(
    ("printed", "function"),
    [
        ("(*ZoneV0).UpgradeFunc.ZoneV0.UpgradeFunc.func1", "(*ZoneV0).UpgradeFunc"),
        ("(*Zone).Read.Zone.Read.func1.2", "(*Zone).Read"),
        ("(*Zone).Read.(*Zone).retry.func3", "(*Zone).Read"),
        ("(*Zone[...]).Read.each[...].func3", "(*Zone).Read"),
        ("New.(*wrapped).Create.intercept[...].func8", "New"),
        ("Zone.Read.Zone.decode.func1", "Zone.Read"),
        ("Zone.Read.func1", "Zone.Read"),
    ],
)
def test_an_inlined_closure_is_named_after_the_function_around_it(printed, function):
    text = f"panic: x\n\ngoroutine 7 [running]:\n{PACKAGE}.{printed}(0x0)\n\t{PACKAGE}/a.go:10 +0x1"
    assert read(text).panics[0].culprit == f"widget.{function}"


@pytest.mark.parametrize("tail", ["_x5", "", ".exe"])
@pytest.mark.parametrize("release", ["rc04", "beta.1", "alpha-2", "RC1", "pre", "preview3"])
def test_a_binarys_prerelease(release, tail):
    facts = read(f"Stack trace from the terraform-provider-demo_v3.0.2-{release}{tail} plugin:")
    assert facts.providers == {"demo": f"3.0.2-{release.lower()}"}


@pytest.mark.parametrize(
    "body",
    [
        "We moved tf version from 1.1.9 to 1.8.2 this week.",
        "Our Terraform version was bumped from 1.1.9 to 1.8.2.",
        "Terraform went from v1.1.9 to v1.8.2.",
        "Our HCP Terraform workspace runs 1.8.2.",
        "It was fine with Terraform 1.7.5, and is broken with 1.8.2.",
        "Terraform 1.7.5 works, 1.8.2 crashes.",
        "- Terraform/OpenTofu version: 1.8.2",
        "- OpenTofu / Terraform Version: v1.8.2",
        "**Terraform (or OpenTofu) version:** 1.8.2",
        "Terraform or OpenTofu version (e.g. 1.5.0): 1.8.2",
        "Which Terraform version do you use? 1.8.2",
        "### OpenTofu/Terraform version\n\n1.8.2",
        *(
            f"### Terraform Version\n\n{answer}"
            for answer in (
                "HCP Terraform, workspace on 1.8.2",
                "Terraform Cloud (1.8.2)",
                "Terraform Enterprise v202401-1, workspace version 1.8.2",
                "Spacelift, the stack is pinned to 1.8.2",
                "Atlantis running 1.8.2",
                "Fine with terraform version `v1.7.5`, broken with `v1.8.2`.",
                "1.7.5 (works), 1.8.2 (broken)",
                "Last good: 1.7.5\nFirst bad: 1.8.2",
                "No problem on 1.7.5; it fails on 1.8.2",
            )
        ),
    ],
)
def test_the_core_version_in_other_words(body):
    facts = read(body)
    assert (facts.tool, facts.core_version, facts.providers) == ("terraform", "1.8.2", {})


@pytest.mark.parametrize("answer", ["OpenTofu 1.8.2", "tofu v1.8.2", "1.8.2 (OpenTofu)"])
def test_the_answer_to_a_label_for_either_tool_may_name_one(answer):
    facts = read(f"- Terraform/OpenTofu version: {answer}")
    assert (facts.tool, facts.core_version) == ("opentofu", "1.8.2")


@pytest.mark.parametrize(
    "body",
    [
        "- Demo server version: 8.4.1\n- Provider version (the newest one, if you can): 6.1.0",
        "**Provider version** [e.g. 5.0.0]: 6.1.0",
        "Provider version, if known: v6.1.0",
        "Provider version (ideally the latest):\n6.1.0",
        "Provider version that last worked: 6.0.0\nProvider version: 6.1.0",
        "### Last working provider version\n6.0.0\n### Provider version\n6.1.0",
        "Roles fail to refresh on terraform 6.1.0",
        "### Terraform Version\nTerraform v2.3.1\nacme/demo v6.1.0",
        "It began after upgrading from 6.0.0 to 6.1.0.",
    ],
)
def test_a_providers_version_in_other_words(body):
    facts = read(body)
    assert (facts.core_version, facts.providers) == (None, {"demo": "6.1.0"})


@pytest.mark.parametrize(
    ("body", "version"),
    [
        ("Since we moved to 1.8.2, each plan takes twice as long.", "1.8.2"),
        ("After upgrading from 1.7.5 to v1.8.2 it hangs.", "1.8.2"),
        ("We're on `1.8.2` and it hangs.", "1.8.2"),
        ("This started with 1.8.2.", "1.8.2"),
        ("On 1.8.2 it hangs.", "1.8.2"),
        ("It worked in 1.7.5.", None),
        ("Memory use jumped to 1.5 GB.", None),
        ("For the module we moved to 1.8.2.", None),
        ("We upgraded to 1.8.2 of our wrapper.", None),
        ("We upgraded Vault to 1.8.2.", None),
    ],
)
def test_a_bare_version_in_cores_own_tracker(body, version):
    assert read(body, CORE).core_version == version
    assert read(body, "acme/modules").core_version is None


@pytest.mark.parametrize(
    "error",
    [
        "Failed to marshal plan to json: error marshaling prior state: unsupported attribute",
        "Error refreshing state: state data does not have the expected content.",
        "modifying Cache Group (main) authentication: InvalidParameterValue: not supported",
        "api error InvalidArgument: the checksum is wrong",
        "PUT https://api.example.com/rules/1: 422 Invalid request.",
        'demo_release.app: create: failed to create: namespace "app" not found',
    ],
)
def test_an_error_pasted_without_its_prefix(error):
    assert [one.summary for one in read(f"```\n{error}\n```").errors] == [error]
    assert [one.summary for one in read(f"```\n{error}\n```\nError: Other").errors] == ["Other"]


@pytest.mark.parametrize(
    "body",
    [
        "Unable to import: I tried it twice.",
        "creating Buckets (any kind): slow",
        '```\nlevel = "error"\n```',
        '│ Warning: Deprecated\n│\n│   with demo_zone.a,\n│   on main.tf line 1, in resource "a":',
        '[WARN] Provider "demo" produced an unexpected new value: .name: was null',
    ],
)
def test_what_only_resembles_an_error(body):
    assert not read(body).errors


PROVIDER = r'provider "provider[\"registry.terraform.io/acme/demo\"]"'


@pytest.mark.parametrize(
    "body",
    [
        "Error: Provider produced inconsistent final plan\n\nWhen expanding the plan for\n"
        f"module.a.demo_zone.b[0] to\ninclude new values learned so far during apply, {PROVIDER}\n"
        "produced an invalid new value for\n.rule[0].tags: new element has appeared.",
        "Provider produced inconsistent result after apply\nWhen applying changes to demo_zone.b, "
        f'{PROVIDER} produced an unexpected new value: .rule[0].tags["a.b c"]: was null.',
        f"demo_zone.b,\n{PROVIDER} produced\nan unexpected new value: .rule[1].tags: was null.",
        "Error: Provider produced invalid plan\n\nProvider planned an invalid value for "
        'module.a["x"].demo_zone.b.rule[0].tags: planned value for a non-computed attribute.',
        "Error: Provider returned invalid result object after apply\n\nThe provider still "
        "indicated an unknown value for demo_zone.b[0].rule[0].tags. All values must be known.",
        "Error: Provider produced inconsistent result after apply\n\ndemo_zone.b produced an "
        'unexpected new value: .rule: wrong final value type: attribute "tags" is required.',
        "Value Conversion Error\n\n  with demo_zone.b,\n\nPath: rule[0].tags",
        "[ERROR] provider.terraform-provider-demo: Response contains error diagnostic: "
        'diagnostic_detail="Attribute rule[0].tags map must not be empty" '
        'diagnostic_summary="Invalid Attribute Value" tf_resource_type=demo_zone',
    ],
)
def test_the_resource_and_the_attribute_of_an_error(body):
    (error,) = read(f"```\n{body}\n```").errors
    assert (error.resource, error.attribute) == ("demo_zone", "rule.tags")


def test_an_attributes_path_is_no_address():
    (error,) = read('Error: Invalid\n\nThe argument "assume_role.role_arn" is not expected.').errors
    assert (error.resource, error.attribute) == (None, "assume_role.role_arn")


def test_what_was_printed_beats_a_remark_in_the_same_field():
    answer = "+ provider registry.terraform.io/acme/demo v5.1.0\nIt is the same on 6.3.0."
    assert read(f"### Provider Version\n{answer}").providers == {"demo": "5.1.0"}
