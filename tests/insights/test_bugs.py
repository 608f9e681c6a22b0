from datetime import UTC, datetime, timedelta

import pytest

from bot.insights.bugs import describe_bug
from bot.pipeline.bugs import find_bugs
from bot.pipeline.indexing import index_stale
from bot.pipeline.repeats import compare_reports
from bot.pipeline.resolutions.resolver import Resolver
from bot.pipeline.scope import load_scope
from bot.pipeline.services import Services
from bot.settings import Settings
from bot.values.issues import Comment, Issue, IssueRef, Repository
from tests.crashes import PROVIDER, crash


@pytest.fixture
def repo(github):
    return github.create_repository(PROVIDER)


def stored_bugs(services, records):
    scope = load_scope(services, records)
    compare_reports(services, scope)
    return find_bugs(services, scope)


def bugs_of(syncing, repo):
    syncing.in_slices(repo)
    with syncing.open(repo) as workspace:
        compare_reports(syncing.services, workspace.scope)
        return find_bugs(syncing.services, workspace.scope, workspace.github)


def described(syncing, repo):
    [bug] = bugs_of(syncing, repo)
    with syncing.open(repo) as workspace:
        resolver = Resolver(syncing.services, workspace.scope, workspace.github)
        return describe_bug(workspace.scope, resolver, bug)


def test_bugs_come_from_the_store_alone(any_database):
    at = datetime(2024, 1, 1, tzinfo=UTC)
    bodies = [crash("Gadget"), crash("Widget", "1.0.0"), "A wish", crash("Widget", "1.1.0")]
    states = ("open", "open", "closed", "closed")
    issues = [
        Issue(IssueRef(PROVIDER, n), f"Report {n}", body, at + timedelta(n), at, state=state)
        for n, body, state in zip((1, 2, 3, 4), bodies, states, strict=True)
    ]
    with Services.open(Settings()) as services:
        records = services.store.repositories.save(Repository(PROVIDER))
        records.issues.save(issues)
        records.comments.save([Comment(1, issues[3].ref, "Duplicate of #1", at, "stranger")])
        index_stale(services, records)
        widget, gadget = stored_bugs(services, records)
        records.issues.remove(2)
        assert [bug.numbers for bug in stored_bugs(services, records)] == [[1], [4]]
    assert (widget.title, widget.component, gadget.numbers) == ("Report 2", "demo", [1])
    assert widget.fault.culprit == "widget.expandWidget"
    assert [each[1:] for each in widget.reports] == [(2, True, "1.0.0"), (4, False, "1.1.0")]


@pytest.mark.parametrize(
    ("comments", "reason", "linked"),
    [
        ([("Duplicate of #1", "maintainer")], "not_planned", True),
        ([("Duplicate of #1", "stranger")], "not_planned", False),
        ([("Duplicate of #1", "maintainer")], None, False),
        ([("/duplicate #1", "maintainer")], "not_planned", True),
        ([("/duplicate #1", "maintainer")], None, False),
        ([("/duplicate #1", "maintainer"), ("/not-duplicate", "maintainer")], "completed", False),
        ([("/duplicate #1", "maintainer"), ("/not-duplicate", "stranger")], "completed", True),
        ([], "duplicate", True),
    ],
)
def test_a_link_counts_exactly_when_a_reply_would_follow_it(
    github, syncing, repo, comments, reason, linked
):
    first, copy = repo.open_issue("Slow", "It is slow"), repo.open_issue("Hangs", "It hangs")
    for body, author in comments:
        copy.comment(body, author=author)
    if reason:
        copy.close(reason, duplicate_of=first if reason == "duplicate" else None)
    assert [bug.numbers for bug in bugs_of(syncing, repo)] == [[1, 2]] * linked

    asked = len(github.requests)
    services, records = syncing.services, syncing.bot.records(repo)
    assert [bug.numbers for bug in stored_bugs(services, records)] == [[1, 2]] * linked
    resolver = Resolver(services, load_scope(services, records), None)
    assert bool(resolver.resolution(IssueRef(PROVIDER, 2)).original) == linked
    assert len(github.requests) == asked


def test_not_duplicate_parts_a_report_from_its_twins(syncing, repo):
    *_, last = (repo.open_issue("Crash", crash("Widget")) for _ in range(3))
    last.comment("/not-duplicate", author="maintainer")
    assert [bug.numbers for bug in bugs_of(syncing, repo)] == [[1, 2], [3]]


def test_every_report_has_the_version_of_the_bugs_component(github, syncing):
    repo = github.create_repository("acme/terraform")
    repo.open_issue("Crash", crash("Widget", "1.0.0"))
    output = "```\nTerraform v1.9.5\n+ provider registry.terraform.io/acme/demo v1.1.0\n```"
    repo.open_issue("It died", output).close("duplicate", duplicate_of=repo.issues[1])
    [bug] = bugs_of(syncing, repo)
    assert [report.version for report in bug.reports] == ["1.0.0", "1.1.0"]


def test_a_later_report_gives_the_fix_and_a_newer_version_is_a_regression(syncing, repo):
    versions = ("1.0.0", "1.1.0", "1.3.0")
    first, second, _ = (repo.open_issue("Crash", crash("Widget", each)) for each in versions)
    second.comment("Fixed in 1.2.0.", author="maintainer")
    second.close()
    assert described(syncing, repo).fixed_in == ()

    first.close("not_planned")
    about = described(syncing, repo)
    assert (about.fixed_in, about.regressions) == (("1.2.0",), (3,))
    assert not about.entry
    assert not about.has_workaround


def test_an_entry_that_matches_is_the_bugs(syncing, repo):
    repo.open_issue("Crash", crash("Widget", "1.3.0"))
    repo.write_file(
        ".github/known-issues/widget.yaml",
        "title: W\nissue: o/r#1\ncomponent: demo\nfixed_in: 1.2.0\nworkaround: Set a size.\n"
        "match: {frames: [widget.expandWidget, widget.resourceWidgetCreate]}",
    )
    about = described(syncing, repo)
    assert (about.entry.slug, about.regressions, about.has_workaround) == ("widget", (1,), True)
