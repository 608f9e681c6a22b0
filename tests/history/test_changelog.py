from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.history.changelog import Release, parse_changelog, parse_notes

REPO = "acme/terraform-provider-cloud"
WEB = f"https://github.com/{REPO}"

STYLES = [
    "* `cloud_disk` - stop a crash ([#{n}](" + WEB + "/issues/{n}))",
    "* resource/cloud_disk: Stop a crash ([#{n}](" + WEB + "/pull/{n}))",
    "* `resource/cloud_disk`: Stop a crash [[GH-{n}](" + WEB + "/issues/{n})]",
    "`resource/cloud_disk: An unclosed span and no bullet [[GH-{n}](" + WEB + "/issues/{n})]",
    "* Stop a crash [GH-{n}]",
    "- A sentence that is so long\n  that it wraps.\n  (#{n})",
    "- An entry.\n\n    With a second paragraph. ([#{n}](" + WEB + "/pull/{n}))",
    "* Stop a crash by @someone in " + WEB + "/pull/{n}",
    "* Old ([#{n}](https://github.com/terraform-providers/terraform-provider-cloud/issues/{n}))",
    "* Stop a crash by [@someone](https://github.com/someone) in [#{n}](" + WEB + "/pull/{n})",
    "* Add support for `size` [#{n}](" + WEB + "/pull/{n})",
    "* Say what a disk is attached to (#{n})",
    "* Fixes issue #{n} where disks crash",
    "* Fix for #{n}",
    "* Allow a size of `100` [GH-#{n}]",
    "* Allow a size of `100` [GH- {n}]",
    "* Add support for [private links](" + WEB + "/pull/{n})",
    "* Stop a crash on import by [#{n}](" + WEB + "/pull/{n}) by [someone](https://github.com/s)",
    "* Keep the order of rules\n  * From PR [#{n}](" + WEB + "/pull/{n}). Thanks!",
    "* Stop the crash reported in #{n}",
    "* Backport of #{n}",
    "* A broken link ([#{n}](" + WEB + "/{n}))",
]
HEADINGS = [
    "## {v} (January 26, 2023)",
    "## {v}  (Mar, 6 2024)",
    "# v{v}",
    "## [{v}] - 2024-01-05",
    "### [{v}](" + WEB + "/compare/v0.0.1...v{v}) (2024-01-05)",
    "Version {v}\n-------------",
]


def numbers(entries):
    [release] = parse_changelog(f"## 1.0.0 (May 1, 2024)\n\n{entries}", REPO).releases
    return release.numbers


@pytest.mark.parametrize("style", STYLES)
def test_every_style_of_entry_gives_its_number(style):
    assert numbers(f"BUG FIXES:\n\n{style.format(n=12)}") == {12}


def test_a_label_may_name_the_issue_and_its_link_the_pull_request():
    assert numbers(f"* Stop a crash ([#7]({WEB}/pull/12))") == {7, 12}


@pytest.mark.parametrize(
    "entry",
    [
        "* Update the SDK ([#7](https://github.com/acme/sdk/issues/7))",
        "* From upstream ([#7](https://github.com/upstream/terraform-provider-cloud/issues/7))",
        "* Follow acme/sdk#7",
        "* Accept the colour `#7`",
        "* Fix a crash introduced in\n  #7",
        f"* Revert [#7]({WEB}/pull/7)",
        "* Reverted the fix from #7, which broke imports",
        "* Revert fix for #7",
        "* Fix a crash caused by #7",
        f"* Fix a crash introduced in [the new names]({WEB}/pull/7)",
        f"* Add sizes to [private links]({WEB}/pull/7) (#12)",
        "* Roll back PRs #7, #8 and #9",
        "* Follow-up to #7 (#12)",
        f"* Follow up on [#7]({WEB}/pull/8) [#12]({WEB}/pull/12)",
        "* Extend the fix for #7 to snapshots (#12)",
        "* Stop a crash that #7 brought (#12)",
        '* Stop a crash (#7)\n* Revert "Stop a crash (#7)" (#12)',
        "<!-- * Not yet (#7) -->",
        "```hcl\n# 2 disks\nsize = 1 #7\n```",
        "KNOWN ISSUES:\n\n* Disks crash (#7)",
        "### Known issues\n\n* Disks crash (#7)",
        "## Community Contributors\n\n* Someone, in #7",
        f"[#7]: {WEB}/issues/7",
    ],
)
def test_what_is_no_fix_of_ours_is_left_out(entry):
    assert numbers(f"* A fix (#12)\n\n{entry}") == {12}


def test_fixes_resume_after_known_issues():
    assert numbers("KNOWN ISSUES:\n* Crash (#7)\n\nBUG FIXES:\n* Fix (#12)") == {12}


def test_an_unclosed_fence_ends_with_its_release():
    changelog = parse_changelog("## 1.1.0\n```\nx\n## 1.0.0\n* Fix (#12)", REPO)
    assert changelog.fixed_in([12]) == ("1.0.0",)


@pytest.mark.parametrize(
    ("heading", "version"),
    [("## 1.13.0 (Unreleased)", "1.13.0"), ("## [Unreleased]", None), ("# 2.0 (TBD)", "2.0")],
)
def test_unreleased_is_known_as_such(heading, version):
    changelog = parse_changelog(f"{heading}\n* Fix (#12)", REPO)
    assert changelog.releases == (Release(version, False, frozenset({12})),)
    assert changelog.fixed_in([12]) == ()
    assert changelog.awaits_release([12])


def test_a_release_event_overtakes_the_file():
    changelog = parse_changelog("## 1.13.0 (Unreleased)\n* Fix (#12)", REPO)
    assert changelog.after_release_of("1.13.0").fixed_in([12]) == ("1.13.0",)


@pytest.mark.parametrize(
    ("naming", "fixed_in"),
    [
        (["1.5.0", "1.4.7"], ("1.4.7", "1.5.0")),
        (["5.0.0", "4.81.0"], ("4.81.0", "5.0.0")),
        (["3.12.0", "3.9.0"], ("3.12.0",)),
        (["1.4.10", "1.4.9"], ("1.4.10",)),
        (["1.6.0", "1.6.0-rc1"], ("1.6.0",)),
    ],
)
def test_backports_are_kept_and_first_attempts_are_not(naming, fixed_in):
    text = "\n".join(f"## {version}\n* Fix it in {version} (#12)" for version in naming)
    assert parse_changelog(text, REPO).fixed_in([12]) == fixed_in


@pytest.mark.parametrize(
    ("naming", "fixed_in"),
    [
        (["1.4.0", "1.3.0"], ("1.3.0",)),
        (["1.3.0", "1.3.1", "1.9.0"], ("1.3.0",)),
        (["1.4.10", "1.4.9"], ("1.4.9",)),
        (["1.5.0", "1.4.7"], ("1.4.7", "1.5.0")),
        (["1.6.0", "1.6.0-rc1"], ("1.6.0",)),
    ],
)
def test_an_entry_that_is_copied_counts_where_it_first_shipped(naming, fixed_in):
    text = "\n".join(f"## {version}\n* Fix (#12)" for version in naming)
    assert parse_changelog(text, REPO).fixed_in([12]) == fixed_in


def test_a_reverted_entry_may_return_in_the_same_words():
    text = "## 1.5.0\n* Fix (#7)\n## 1.4.0\n* Revert #7 (#9)\n## 1.3.0\n* Fix (#7)"
    assert parse_changelog(text, REPO).fixed_in([7]) == ("1.5.0",)


@pytest.mark.parametrize("version", ["3.0.0-pre2", "3.0.0-preview.1", "3.0.0-alpha-2", "3.0.0-dev"])
def test_a_prerelease_heads_its_own_entries(version):
    text = f"## 3.0.0\n* New (#7)\n## {version} (Feb 27, 2025)\n* Fix (#12)"
    assert parse_changelog(text, REPO).fixed_in([12]) == (version,)


@pytest.mark.parametrize(
    "written",
    ["(March 6, 2024)", "(Mar, 6 2024)", "- 2024-03-06", "(6th March 2024)", "(Mar 6,2024)"],
)
def test_a_release_has_its_day(written):
    [release] = parse_changelog(f"## 1.2.10 {written}", REPO).releases
    assert release.day == date(2024, 3, 6)


def test_entries_are_kept_as_written_with_what_they_stand_under():
    text = "## 1.0.0 (May 41, 2024)\nFIXES:\n- `cloud_disk`:\n  - keep\n    `size`\n- Other"
    [release] = parse_changelog(text, REPO).releases
    assert release.day is None
    assert release.entries == (
        ("`cloud_disk`:", "FIXES:", ""),
        ("keep `size`", "FIXES:", "`cloud_disk`:"),
        ("Other", "FIXES:", ""),
    )


def test_the_notes_of_a_release_are_its_own_whatever_their_headings():
    notes = (
        f"## 1.3.0\n## What's Changed\n* Fix by @someone in {WEB}/pull/12\n"
        f"## New Contributors\n* @someone began in {WEB}/pull/7\n## 1.2.0\n* Older (#8)"
    )
    changelog = parse_notes([("1.3.0", date(2024, 3, 6), notes)], REPO)
    assert changelog.releases == (Release("1.3.0", True, frozenset({12})),)


versions = st.tuples(*[st.integers(0, 120)] * 3).map(lambda parts: ".".join(map(str, parts)))
entries = st.lists(st.tuples(st.sampled_from(STYLES), st.integers(1, 99_999)), max_size=5)


@given(
    st.dictionaries(versions, entries, max_size=5),
    st.sampled_from(HEADINGS),
    st.sampled_from(["\n", "\r\n"]),
    st.sampled_from(["", "\ufeff", "# Changelog\n\nAll changes since #1.\n\n"]),
)
def test_a_written_changelog_reads_back(releases, heading, newline, opening):
    blocks = []
    for version, listed in releases.items():
        blocks += [heading.format(v=version), "BUG FIXES:"]
        # A word of its own, since an entry that is copied counts only once.
        blocks += [f"{style.format(n=number)} {version}" for style, number in listed]
    text = (opening + "\n\n".join(blocks)).replace("\n", newline)

    assert parse_changelog(text, REPO).releases == tuple(
        Release(version, True, frozenset(number for _, number in listed))
        for version, listed in releases.items()
    )


@given(st.lists(st.sampled_from(["## ", "1.2", ".3", "-rc", "#7", "[", "](", ")", "`", "\n", "٣"])))
def test_any_text_gives_versions_that_can_be_ordered(pieces):
    changelog = parse_changelog("".join(pieces), REPO)
    assert all(changelog.has_released(version) for version in changelog.fixed_in([7]))


def test_a_patch_release_may_share_its_level_with_its_sections():
    text = "### [1.0.4](url) (2024-01-05)\n### Bug Fixes\n* x, closes #7\n### Old releases\n* #8"
    assert parse_changelog(text, REPO).releases == (Release("1.0.4", True, frozenset({7})),)


def test_a_release_that_reverts_a_fix_does_not_bring_it():
    text = '## 1.1.0\n### Reverts\n* Revert "stop a crash (#7)" (#9), closes #7 #8'
    assert parse_changelog(text, REPO).numbers_in("1.1.0") == {8, 9}


@pytest.mark.parametrize(
    "entry",
    [
        "Reverted the fix from #7, which broke imports (#20)",
        "Revert the change to disk names (#7)",
        "`cloud_disk` - roll back the new names (#7)",
        "**disk:** undo the new names (#7)",
        "The new names (#7) were reverted (#20)",
    ],
)
def test_a_fix_that_was_reverted_is_in_no_release_until_it_returns(entry):
    older = "## 1.3.0\n* Stop a crash (#7)"
    reverted = f"## 1.4.0\n* {entry}\n{older}"
    pending = parse_changelog(f"## 1.4.0 (Unreleased)\n* {entry}\n{older}", REPO)

    assert (pending.fixed_in([7]), pending.awaits_release([7])) == (("1.3.0",), False)
    assert pending.after_release_of("1.4.0").fixed_in([7]) == ()
    assert parse_changelog(reverted, REPO).fixed_in([7]) == ()
    assert parse_changelog(f"## 1.5.0\n* Again (#7)\n{reverted}", REPO).fixed_in([7]) == ("1.5.0",)


def test_a_revert_may_be_the_fix_and_be_backported():
    text = "## 1.5.0\n* Revert a new default (#20)\n## 1.4.7\n* Revert a new default (#20)"
    assert parse_changelog(text, REPO).fixed_in([20]) == ("1.4.7", "1.5.0")


def test_a_bug_about_reverting_is_no_revert():
    text = "## 1.4.0\n* Stop `size` reverting to 0 (#7)\n## 1.3.0\n* Keep `size` (#7)"
    assert parse_changelog(text, REPO).fixed_in([7]) == ("1.4.0",)
