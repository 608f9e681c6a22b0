from dataclasses import replace

import pytest

from bot.faults.functions import same_function
from bot.match.issues.distance import Distance, distance
from tests.match.builders import NIL, matches, panic, report, verdicts

SDK = ("~schema.(*Resource).read", "~schema.(*GRPCProviderServer).ReadResource")
GATEWAY = ("widget.flattenGateway:41", "widget.resourceGatewayRead:97", *SDK)
MARKED = "value is marked, so must be unmarked first"
UNMARK = ("~cty.Value.assertUnmarked", "~cty.Value.AsString")


def verdict(ours, theirs, *, titles=("plan dies", "crash on refresh"), apart=0, **options):
    versions = options.pop("versions", ("1.2.3", "1.2.3"))
    new = report(2, titles[0], ours, day=apart + 1, version=versions[0], **options)
    return verdicts(new, report(1, titles[1], theirs, day=0, version=versions[1], **options)).get(1)


def test_the_same_trace_under_another_title_is_a_duplicate_and_says_where():
    [match] = matches(report(2, "plan dies", panic(*GATEWAY)), report(1, "oops", panic(*GATEWAY)))
    assert (match.verdict, match.title, match.component) == ("duplicate", "oops", "demo")
    assert [(r.text, r.quote) for r in match.reasons] == [
        ("same panic in", "widget.flattenGateway")
    ]


@pytest.mark.parametrize(
    "other",
    [
        panic("widget.flattenCertificate", "widget.resourceCertificateRead", *SDK),
        panic("widget.flattenGateways", "widget.resourceGatewayRead", *SDK),
        panic("widget.resourceGatewayRead", *SDK),
        panic(*GATEWAY, message="runtime error: index out of range [0] with length 0"),
        panic(*GATEWAY, component="other"),
    ],
)
def test_another_function_message_or_provider_gets_no_verdict_under_the_same_title(other):
    assert verdict(panic(*GATEWAY), other, titles=("crash on refresh",) * 2) is None


@pytest.mark.parametrize(
    "pasted",
    [
        panic(GATEWAY[0]),
        panic(*GATEWAY, message=None),
        panic(*GATEWAY, message=NIL[:30]),
        panic(*GATEWAY[:2], "~schema.(*Resource).Refresh", "~plugin.(*Server).Refresh"),
        panic("demo.flattenGateway", "demo.resourceGatewayRead"),
        panic("demo-beta.flattenGateway", component="demo-beta"),
    ],
)
def test_a_trace_is_recognised_cut_short_moved_or_on_another_sdk(pasted):
    assert verdict(panic(*GATEWAY), pasted) == "duplicate"
    assert verdict(pasted, panic(*GATEWAY)) == "duplicate"


@pytest.mark.parametrize(
    ("ours", "theirs", "component", "same"),
    [
        ("aws.resourceAwsVpcRead", "ec2.resourceVPCRead", "aws", True),
        ("aws.resourceAwsEcsServiceRead", "ecs.resourceServiceRead", "aws", True),
        ("aws.resourceAwsEcsServiceRead", "apprunner.resourceServiceRead", "aws", False),
        ("rds.resourceInstanceRead", "ec2.resourceInstanceRead", "aws", False),
        ("dns.resourceArmZoneRead", "dns.resourceZoneRead", "azurerm", True),
        ("terraform.(*Graph).walk", "tofu.(Graph).walk", "core", True),
        ("format.ObjectValueID", "jsonformat.ObjectValueID", "core", True),
        ("cmd.init.generateRules", "cmd.generateRules", "demo", True),
        ("statefile.Write", "planfile.Write", "core", False),
        ("widget.expandRule", "widget.expandRuleV2", "demo", False),
    ],
)
def test_renames_and_moves(ours, theirs, component, same):
    assert same_function(ours, theirs, component) is same
    assert same_function(theirs, ours, component) is same


def test_two_lines_of_one_release_are_two_bugs():
    elsewhere = panic("widget.flattenGateway:88", *GATEWAY[1:])
    assert verdict(panic(*GATEWAY), elsewhere, titles=("crash",) * 2) != "duplicate"
    assert verdict(panic(*GATEWAY), elsewhere, versions=("1.3.0", "1.2.3")) == "duplicate"


@pytest.mark.parametrize(("line", "same"), [(43, True), (400, False)])
def test_releases_apart_a_stock_panic_must_be_near_the_same_line(line, same):
    old = panic(f"widget.flattenGateway:{line}", *GATEWAY[1:])
    found = verdict(panic(*GATEWAY), old, versions=("3.0.0", "1.2.3"), apart=900)
    assert (found == "duplicate") is same


def test_a_failed_type_assertion_is_recognised_at_a_distant_line():
    message = "interface conversion: interface {} is nil, not []string"
    ours, theirs = (panic(f"widget.flattenGateway:{n}", message=message) for n in (400, 41))
    titles = ("Gateway refresh crashes", "Crash on gateway refresh")
    assert verdict(ours, theirs, titles=titles, versions=("3.0.0", "1.2.3")) == "duplicate"


def test_a_line_that_has_drifted_is_recognised_under_another_caller():
    ours = panic("widget.readDisks:901", "widget.resourceGatewayRead")
    theirs = panic("widget.readDisks:892", "widget.resourceBucketRead")
    assert verdict(ours, theirs, titles=("crash",) * 2, versions=("1.9.0", "1.2.3")) == "duplicate"


@pytest.mark.parametrize(("instruction", "found"), [("0xc47747", "duplicate"), ("0xc518b7", None)])
def test_a_signal_line_stands_in_for_a_missing_stack(instruction, found):
    ours = replace(panic(), instruction=instruction)
    assert verdict(ours, replace(panic(*GATEWAY), instruction="0xc47747"), apart=300) == found


def test_a_shared_helper_under_another_caller_is_no_duplicate():
    ours = panic("utils.expandStrings:10", "widget.resourceGatewayCreate")
    theirs = panic("utils.expandStrings:25", "widget.resourceBucketCreate")
    assert verdict(ours, theirs, versions=("1.9.0", "1.2.3")) is None


def test_a_crash_inside_a_library_spans_providers():
    inside = ("~convert.PathToAttributePath", "~convert.AppendDiag", "~plugin.validateConfigNulls")
    ours, theirs = (panic(*inside, message="value is null", component=c) for c in ("a", "b"))
    assert verdict(ours, theirs) == "duplicate"


@pytest.mark.parametrize("above", [UNMARK, ("~api.(*Client).NewRequest",)])
def test_a_library_that_refuses_two_callers_shows_two_bugs(above):
    ours, theirs = (panic(*above, f"widget.expand{n}", message=MARKED) for n in ("Tags", "Rules"))
    assert verdict(ours, theirs, versions=("1.9.0", "1.2.3"), titles=("crash",) * 2) is None


def test_a_cycle_is_the_same_from_whichever_frame_overflowed():
    cycle = ["widget.expandRule", "widget.expandGroup"]
    ours, theirs = (panic(*c * 3, message="stack overflow") for c in (cycle, cycle[::-1]))
    assert verdict(ours, theirs) == "duplicate"


def test_a_telling_message_alone_counts_within_its_release():
    shown = panic(*UNMARK, "widget.expandTags", message=MARKED)
    assert verdict(panic(message=MARKED), shown) == "duplicate"
    assert verdict(panic(message=MARKED), shown, versions=("4.0.0", "1.2.3"), apart=900) is None


def test_a_message_known_from_two_functions_names_neither():
    past = [
        report(n, "crash", panic(*UNMARK, f"widget.{name}", message=MARKED), version="1.2.3")
        for n, name in enumerate(["expandTags", "expandRules"], 1)
    ]
    new = report(3, "crash", panic(message=MARKED), version="1.2.3")
    assert "duplicate" not in verdicts(new, *past).values()


def test_messages_that_differ_in_one_word_are_two_bugs():
    ours, theirs = (panic(message=f"inconsistent {x} element types") for x in ("map", "set"))
    assert verdict(ours, theirs, titles=("crash",) * 2) is None


def test_a_stock_message_alone_needs_the_resource_too():
    assert verdict(panic(), panic(*GATEWAY), apart=30) is None
    titles = ("Reading a gateway crashes", "Crash while reading the gateway")
    new = report(2, titles[0], panic(), version="1.2.3", resources=("demo_gateway",))
    assert verdicts(new, report(1, titles[1], panic(*GATEWAY), version="1.2.3")) == {1: "duplicate"}


def test_a_function_named_in_a_title_finds_its_trace():
    new = report(2, "panic in resourceGatewayDelete")
    past = report(1, "Gateway delete panics", panic("widget.resourceGatewayDelete"))
    assert matches(new, past)[0].reasons[0].quote == "widget.resourceGatewayDelete"
    assert verdicts(new, past) == {1: "duplicate"}


def test_a_trace_in_someone_elses_comment_makes_a_thread_related_at_most():
    own = panic("widget.flattenCertificate")
    thread = report(1, "Certificates fail", own, thread=(panic(*GATEWAY),))
    assert verdicts(report(2, "plan dies", panic(*GATEWAY)), thread) == {1: "related"}
    assert verdicts(report(2, "plan dies", own), thread) == {1: "duplicate"}
    assert verdicts(report(2, "zzz", thread=(own,)), thread) == {}


def test_two_calls_that_fail_in_one_function_are_two_bugs():
    ours, theirs = (
        panic(f"~cty.Value.{call}", "widget.expandTags", message="value is null")
        for call in ("AsString", "LengthInt")
    )
    assert verdict(ours, theirs, titles=("crash",) * 2) != "duplicate"


def test_a_function_that_moved_is_recognised_at_any_line():
    ours, theirs = panic("widget.flattenGateway:41"), panic("demo.flattenGateway:900")
    titles = ("Gateway refresh crashes", "Crash on gateway refresh")
    assert verdict(ours, theirs, titles=titles, versions=("3.0.0", "1.2.3")) == "duplicate"


@pytest.mark.parametrize(("version", "same"), [("1.6.0", True), ("1.9.0", False)])
def test_opentofu_shares_release_lines_with_terraform_only_up_to_the_fork(version, same):
    shown = panic(*UNMARK, message=MARKED, component="core")
    past = report(1, "Sensitive crash", shown, day=0, tool="terraform", core_version=version)
    new = report(2, "Sensitive crash", shown, day=300, tool="opentofu", core_version=version)
    assert (distance(new, past, "core") is Distance.SAME_LINE) is same


def test_traces_without_lines_are_not_said_to_be_at_other_lines():
    lineless = panic("widget.flattenGateway", "widget.resourceGatewayRead")
    [match] = matches(
        report(2, "crash on refresh", lineless, day=900, version="3.0.0"),
        report(1, "crash on refresh", lineless, day=0, version="1.2.3"),
    )
    assert (match.verdict, match.reasons[-1].text) == ("duplicate", "but releases apart")


def test_a_function_that_fails_under_many_callers_is_learnt_to_be_a_helper():
    def under(number, name):
        return report(number, "crash", panic("util.Deref:12", f"widget.flatten{name}"))

    past = [under(1, "Zone"), under(2, "Router")]
    assert verdicts(under(3, "Lease"), past[0]) == {1: "duplicate"}
    assert verdicts(under(3, "Lease"), *past) == {}
    assert verdicts(under(3, "Router"), *past) == {2: "duplicate"}
