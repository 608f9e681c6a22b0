import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.match.advice import advise, predates, upgrade_target
from bot.values.facts import Facts
from bot.values.versions import read_version

BACKPORTED = ["1.4.7", "1.5.2", "2.1.0"]


def aws(version):
    return Facts(providers={"aws": version} if version else {})


@pytest.mark.parametrize(
    ("version", "fixed_in", "advice", "target"),
    [
        ("1.0.0", [], "unfixed", None),
        (None, [], "unfixed", None),
        (None, BACKPORTED, "unknown", "2.1.0"),
        ("latest", ["1.0.0"], "unknown", "1.0.0"),
        ("0.12", ["0.12.6"], "unknown", "0.12.6"),
        ("0.12", ["0.12.0"], "regression", None),
        ("0.11", ["0.12.6"], "upgrade", "0.12.6"),
        ("0.13", ["0.12.6"], "regression", None),
        ("5", ["5.3.0"], "unknown", "5.3.0"),
        ("4.x", ["5.3.0"], "upgrade", "5.3.0"),
        ("1.4.6", BACKPORTED, "upgrade", "1.4.7"),
        ("1.4.7", BACKPORTED, "regression", None),
        ("1.5.1", BACKPORTED, "upgrade", "1.5.2"),
        ("1.3.9", BACKPORTED, "upgrade", "1.5.2"),
        ("1.6.0", BACKPORTED, "regression", None),
        ("2.0.5", BACKPORTED, "upgrade", "2.1.0"),
        ("0.9.0", BACKPORTED, "upgrade", "2.1.0"),
        ("3.0.0", BACKPORTED, "regression", None),
        ("1.9.0", ["1.10"], "upgrade", "1.10"),
        ("1.10.0", ["1.10"], "regression", None),
        ("1.6.0-rc1", ["1.6.0"], "upgrade", "1.6.0"),
        ("1.6.0-dev", ["1.6.0-alpha1"], "upgrade", "1.6.0-alpha1"),
        ("1.6.0-beta2", ["1.6.0-beta10"], "upgrade", "1.6.0-beta10"),
        ("1.6.0-rc1", ["1.6.0-beta2"], "regression", None),
        ("1.6.0+ent", ["v1.6.0"], "regression", None),
    ],
)
def test_advice_and_the_release_to_move_to(version, fixed_in, advice, target):
    assert advise(aws(version), "aws", fixed_in) == advice
    assert upgrade_target(aws(version), "aws", fixed_in) == target


@pytest.mark.parametrize(
    ("tool", "version", "component", "fixed_in", "advice", "target"),
    [
        ("opentofu", "1.6.0", "core", ["1.6.1"], "unknown", None),
        ("opentofu", "1.9.0", "core", ["1.6.1"], "unknown", None),
        ("opentofu", "1.6.0", "core", ["1.3.2"], "regression", None),  # It inherited that fix.
        ("opentofu", "1.6.2", "opentofu", ["1.7.0"], "upgrade", "1.7.0"),
        ("terraform", "1.6.2", "opentofu", ["1.7.0"], "unknown", None),
        ("terraform", "1.5.0", "opentofu", ["1.7.0"], "unknown", None),
    ],
)
def test_the_tools_share_only_the_releases_before_the_fork(
    tool, version, component, fixed_in, advice, target
):
    facts = Facts(tool=tool, core_version=version)
    assert advise(facts, component, fixed_in) == advice
    assert upgrade_target(facts, component, fixed_in) == target


def test_only_the_components_own_version_counts():
    facts = Facts(tool="terraform", core_version="9.0.0", providers={"google-beta": "3.88.0"})
    assert advise(facts, "aws", ["3.89.0"]) == "unknown"
    assert advise(facts, None, ["3.89.0"]) == "unknown"
    assert advise(facts, "google", ["3.89.0"]) == "upgrade"


@pytest.mark.parametrize(
    ("version", "introduced_in", "expected"),
    [
        ("0.11.14", "0.12.0", True),
        ("0.11", "0.12.0", True),
        ("0.12", "0.12.6", False),
        ("0.12.6", "0.12.6", False),
        ("0.12.0-rc1", "0.12.0", False),
        ("0.12.0-beta1", "0.12.0-rc1", True),
        (None, "0.12.0", False),
        ("0.1.0", None, False),
    ],
)
def test_predates(version, introduced_in, expected):
    assert predates(aws(version), "aws", introduced_in) is expected


def test_opentofu_never_predates_a_later_terraform_release():
    assert not predates(Facts(tool="opentofu", core_version="1.6.0"), "core", "1.8.0")


releases = st.tuples(*[st.integers(0, 3)] * 3)


def spelled(release):
    return ".".join(map(str, release))


@given(releases, releases)
def test_with_one_fix_advice_follows_the_order_of_versions(running, fix):
    expected = "upgrade" if running < fix else "regression"
    assert advise(aws(spelled(running)), "aws", [spelled(fix)]) == expected


@given(releases, st.lists(releases, min_size=1))
def test_the_target_is_newer_and_has_the_fix(running, fixes):
    fixed_in = [spelled(fix) for fix in fixes]
    target = upgrade_target(aws(spelled(running)), "aws", fixed_in)
    assert (target is not None) == (advise(aws(spelled(running)), "aws", fixed_in) == "upgrade")
    if target:
        assert read_version(target).numbers > running
        assert advise(aws(target), "aws", fixed_in) == "regression"


@given(releases, st.lists(releases, min_size=1))
def test_advice_on_a_vague_version_holds_for_each_of_its_patches(running, fixes):
    fixed_in = [spelled(fix) for fix in fixes]
    vague = advise(aws(spelled(running[:2])), "aws", fixed_in)
    assert vague in ("unknown", advise(aws(spelled(running)), "aws", fixed_in))


@given(st.text(), st.lists(st.text(), min_size=1))
def test_any_text_gets_advice(version, fixed_in):
    assert advise(aws(version), "aws", fixed_in) in ("unknown", "upgrade", "regression")
