from dataclasses import replace
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.config import Config
from bot.extract import read_report
from bot.history.changelog import parse_changelog
from bot.history.changelog_answers import ChangelogIndex
from bot.plan.comment import write_comment
from bot.plan.findings import Findings
from bot.values.matches import ChangelogAnswer

REPO = "acme/terraform-provider-cloud"
DIFF = "`cloud_disk` - fix a persistent diff in `kms_key_id` (#12)"
DRIFTS = "Every plan shows a change to `kms_key_id`"
ASKS = "[Enhancement]: Set the storage tier"


def report(title, version="1.1.0", body="", resource="cloud_disk"):
    ran = f"Terraform v1.9.0\n+ provider registry.terraform.io/acme/cloud v{version}"
    text = f"{ran * bool(version)}\n\n### Affected Resource(s)\n\n{resource}\n\n### More\n\n{body}"
    return read_report(title, text, repo=REPO)


def answers(entry, asked, heading="1.2.0 (May 1, 2024)"):
    index = ChangelogIndex(parse_changelog(f"## {heading}\n\n* {entry}", REPO), "cloud")
    return [each.version for each in index.answers(asked)]


@pytest.mark.parametrize(
    ("entry", "title"),
    [
        (DIFF, DRIFTS),
        ("resource/cloud_disk: Fix perpetual diff with `kms_key_id`", DRIFTS),
        ("disks: fixed a permadiff on `encryption.0.kms_key_id` in `cloud_disk`", DRIFTS),
        ("`r/disk`: Stop drift of `kms_key_id`.", DRIFTS),
        ("`cloud_disk`:\n  * fix a diff in `kms_key_id`", DRIFTS),
        ("resource/cloud_disk: Add `storage_tier` argument", ASKS),
        ("feat: add storage_tier to cloud_disk by @someone in #12", ASKS),
        ("`cloud_disk` - `mode` now supports `ColdCopy`", "Support for ColdCopy"),
        ("`cloud_disk` - add support for engine version `18`", "Support for engine 18"),
        ("**New Data Source:** `cloud_disk`", "[Feature]: A data source for cloud_disk"),
    ],
)
def test_a_later_release_fixes_or_adds_what_is_reported(entry, title):
    assert answers(entry, report(title, body="It is about encryption.")) == ["1.2.0"]


@pytest.mark.parametrize(
    ("entry", "title"),
    [
        (DIFF, "Every plan shows a change to `tags`"),
        (DIFF, "`kms_key_id` is rejected"),
        ("`cloud_disk` - add `internal_ip_range`", "`external_ip_range` ends in an internal error"),
        (DIFF.replace("cloud_disk", "cloud_disk_snapshot"), DRIFTS),
        (f"Data Source: {DIFF}", DRIFTS),
        ("`cloud_disk` - fix a crash", "Crash in cloud_disk"),
        ("`cloud_disk` - add support for `kms_key_id`", f"[Bug]: {DRIFTS}"),
        ("`cloud_disk` - deprecate `storage_tier`", ASKS),
        ("docs: add storage_tier to cloud_disk", ASKS),
        ("`cloud_disk` - add support for `Cold` to `storage_tier`", ASKS),
        ("**New Resource:** `cloud_disk`", ASKS),
        ("resource/cloud_disk: Support `cold` and `warm` as valid `storage_tier` values", ASKS),
        ("`cloud_disk` - export `resource_storage_tier`", "Add storage_tier"),
    ],
)
def test_the_resource_or_the_attribute_alone_is_not_enough(entry, title):
    assert answers(entry, report(title)) == []


def test_an_attribute_that_is_only_configured_is_not_what_is_reported():
    body = '```\nresource "cloud_disk" "d" {\n  kms_key_id = "k"\n}\n```'
    assert answers(DIFF, report("Every plan shows a diff", body=body)) == []


@pytest.mark.parametrize(
    ("version", "heading"),
    [
        ("1.2.0", "1.2.0"),
        ("1.10.0", "1.2.0"),
        ("1.2", "1.2.5"),
        ("1.1.0", "1.2.0 (Unreleased)"),
        ("1.1.0", "1.2.0-rc1"),
        ("1.1.3", f"1.2.0\n* {DIFF}\n## 1.1.2"),
        ("", "1.2.0 (May 1, 2024)"),
    ],
)
def test_no_release_is_named_that_the_reporter_may_have_or_cannot_get(version, heading):
    assert answers(DIFF, report(DRIFTS, version), heading) == []


@pytest.mark.parametrize(("month", "found"), [(4, ["1.2.0"]), (5, []), (6, [])])
def test_without_a_version_only_a_release_after_the_report_counts(month, found):
    asked = replace(report(DRIFTS, ""), created_at=datetime(2024, month, 1, tzinfo=UTC))
    assert answers(DIFF, asked) == found
    assert answers(DIFF, asked, "1.2.0") == []


def test_an_entry_is_inert_in_the_reply_and_can_be_turned_off():
    entry = "Fix `size` for @team, closes #3 <img src=x> [see](https://example.com/a) ([#12](u))"
    facts = report(DRIFTS).facts
    findings = Findings(facts, repo=REPO, changelog=(ChangelogAnswer("1.2.0", entry),))
    comment = write_comment(findings, Config())

    assert "\n> Fix `size` for `@team`, closes `#3 <img src=x>` see\n" in comment
    assert "You are on 1.1.0, so try 1.2.0 or later." in comment
    assert write_comment(findings, Config.model_validate({"reply": {"changelog": False}})) is None


PIECES = ["`", "cloud_disk", ".", "_", " - ", "add ", "fix ", "size", "[", "](", "\n  * ", "7", "é"]


@settings(max_examples=50, derandomize=True)
@given(*[st.lists(st.sampled_from(PIECES)).map("".join)] * 2)
def test_no_text_makes_a_release_that_is_running_an_answer(entry, title):
    assert answers(f"`cloud_disk` {entry}", report(title, "1.2.0")) == []
