"""What was written under a repository's former name still means that repository."""

import pytest

from bot.insights.learn import learn
from bot.pipeline.bugs import find_bugs
from bot.pipeline.resolutions.resolver import Resolver
from bot.pipeline.scope import load_scope
from bot.values.issues import IssueRef
from tests.crashes import PROVIDER, crash
from tests.pipeline.syncing import CONFIG

NEW = "neworg/terraform-provider-demo"
ENTRY = {
    ".github/known-issues/widget.yaml": f"""
title: Widget crash
issue: {PROVIDER}#1
component: demo
match:
  panic: nil pointer dereference
  frames: [widget.expandWidget, widget.resourceWidgetCreate]
"""
}


@pytest.fixture
def repo(github, syncing):
    repo = github.create_repository(PROVIDER)
    repo.open_issue("Plan dies", crash("Widget", "1.0.0")).close()
    syncing.once(repo)
    return repo


@pytest.fixture
def scope(syncing, inline_bot):
    def scope(repo):
        syncing.once(repo, full=True)
        return load_scope(syncing.services, inline_bot.records(repo))

    return scope


def entry_issue(scope):
    return next(entry.issue for entry in scope.entries if entry.slug == "widget")


def test_an_entry_and_a_changelog_follow_a_transfer(repo, inline_bot, syncing):
    first = repo.issues[1]
    repo.write_files({**ENTRY, "CHANGELOG.md": f"## 1.4.0\n* Stop a crash ([#1]({first.url}))"})
    repo.rename(NEW)
    syncing.once(repo)

    twin = repo.open_issue("Plan dies", crash("Widget"))
    first.reopen()
    inline_bot.run()
    assert not first.bot_comments
    first.close()
    twin.comment("Any news?")
    inline_bot.run()

    [reply] = twin.bot_comments
    assert (reply.body.count("/issues/1)"), "upgrade to 1.4.0" in reply.body) == (1, True)


def test_comments_and_pull_requests_follow_two_renames(repo, syncing, scope):
    first, copy = repo.issues[1], repo.open_issue("Another report")
    copy.comment(f"Duplicate of {first.url}", author="maintainer")
    copy.close()
    pull = repo.open_pull_request("Stop a crash", f"Fixes {PROVIDER.upper()}#1")
    pull.set_milestone("v1.4.0", closed=True)
    pull.merge()
    repo.rename("interim")
    syncing.once(repo)
    repo.rename(NEW)

    renamed = scope(repo)

    resolver = Resolver(syncing.services, renamed, None)
    assert resolver.resolution(copy.ref).original == IssueRef(NEW, 1)
    assert resolver.resolution(first.ref).fixed_in == ("1.4.0",)
    assert [bug.numbers for bug in find_bugs(syncing.services, renamed)] == [[1, 2]]


@pytest.mark.parametrize("private", [False, True])
def test_a_name_that_another_has_taken_is_that_ones(github, repo, scope, private):
    repo.write_files(ENTRY)
    repo.rename(NEW)
    assert entry_issue(scope(repo)) == IssueRef(NEW, 1)

    github.create_repository(PROVIDER, private=private, installed=False)
    assert entry_issue(scope(repo)) == IssueRef(PROVIDER, 1)


def test_the_new_name_of_a_private_repository_stays_its_own(github, repo, scope):
    neighbour = github.create_repository("acme/terraform")
    neighbour.write_files({**ENTRY, CONFIG: f"also_search: [{NEW}]"})
    repo.rename(NEW)
    assert entry_issue(scope(neighbour)) == IssueRef(NEW, 1)

    repo.set_private()
    scope(repo)
    assert entry_issue(scope(neighbour)) == IssueRef(PROVIDER, 1)


def test_a_draft_is_refreshed_under_the_new_name(repo, syncing, scope):
    def drafts(files):
        harvest = learn(syncing.services, scope(repo), None, files, limit=5, offered=set())
        return {change.path: change.text for change in harvest.changes}

    repo.open_issue("Plan dies", crash("Widget"))
    before = drafts({})
    repo.rename(NEW)

    [(path, text)] = drafts(before).items()
    assert (path in before, f"{NEW}#1" in text) == (True, True)
