import pytest

from bot.pipeline.sync.changelogs import stored_changelog
from tests.crashes import PROVIDER
from tests.pipeline.syncing import CONFIG


@pytest.fixture
def repo(github, inline_bot):
    return github.create_repository(PROVIDER)


@pytest.fixture
def fixed_in(repo, inline_bot):
    return lambda number: stored_changelog(inline_bot.records(repo)).fixed_in([number])


def branch(repo, name, changelog):
    repo.git.branches.setdefault(name, repo.git.branches["main"])
    repo.write_file("CHANGELOG.md", changelog, branch=name)


def test_notes_name_fixes_and_publish_what_the_file_calls_unreleased(repo, syncing, fixed_in):
    repo.write_file("CHANGELOG.md", "## 1.4.0 (Unreleased)\n* Fix (#7)")
    repo.publish_release("v1.4.0", "## What's Changed\n* Stop a crash\0 by @someone in #12")
    repo.publish_release("v1.5.0", "* Fix (#13)", prerelease=True)
    repo.publish_release("sdk/v2.0.0", "* Fix (#13)")
    syncing.once(repo)
    assert [fixed_in(n) for n in (7, 12, 13)] == [("1.4.0",), ("1.4.0",), ()]


def test_release_branches_are_read_in_the_smallest_slices_and_followed(repo, syncing, fixed_in):
    repo.write_file("CHANGELOG.md", "## 1.6.0 (Unreleased)")
    branch(repo, "v1.5", "## 1.5.0\n* Fix (#7)")
    branch(repo, "release/1.4", "## 1.4.7\n* Fix (#7)")
    branch(repo, "v1.5-experiment", "## 1.5.9\n* Fix (#7)")
    syncing.in_slices(repo, max_requests=1)
    assert fixed_in(7) == ("1.4.7", "1.5.0")

    del repo.git.branches["release/1.4"]
    branch(repo, "v1.5", "## 1.5.1\n* Fix (#8)\n## 1.5.0\n* Fix (#7)")
    syncing.once(repo)
    assert (fixed_in(7), fixed_in(8)) == (("1.5.0",), ("1.5.1",))


def test_only_a_push_costs_requests(github, repo, syncing, fixed_in):
    repo.write_file("CHANGELOG.md", "## 1.6.0 (Unreleased)")
    branch(repo, "v1.5", "## 1.5.0")
    for minor in range(60):
        repo.publish_release(f"v0.{minor}.0", f"* Fix (#{minor + 1})")
    syncing.once(repo)
    assert fixed_in(1) == ("0.0.0",)
    quiet = syncing.once(repo).requests

    repo.write_file("README.md", "Hello")
    assert syncing.once(repo).requests == quiet + 3
    repo.publish_release("v1.6.0", "* Fix (#99)", tagged=True)  # Its build took a while.
    github.clock.advance(hours=3)
    assert syncing.once(repo).requests == quiet + 1
    assert fixed_in(99) == ("1.6.0",)
    assert syncing.once(repo).requests == quiet


def test_a_live_reply_quotes_the_notes_until_a_maintainer_withdraws_it(repo, syncing, inline_bot):
    name = PROVIDER.rpartition("-")[2]
    repo.write_file(CONFIG, "{}")
    repo.publish_release("v1.4.0", f"* resource/{name}_disk: Add `storage_tier` argument (#7)")
    syncing.once(repo)
    body = f"Terraform v1.9.0\n+ provider registry.terraform.io/acme/{name} v1.3.0"
    issue = repo.open_issue(f"Support storage_tier in {name}_disk", body)
    inline_bot.run()
    [reply] = issue.bot_comments
    assert "Add `storage_tier` argument\n\nYou are on 1.3.0, so try 1.4.0 or later." in reply.body

    issue.comment("/not-duplicate", author="maintainer")
    inline_bot.run()
    assert not any("storage_tier" in each.body for each in issue.bot_comments)
