"""The plugin checks the traffic of every test. These show that it can fail, and fill its gaps."""

import os
import re

import pytest

from bot.github import Connector, graphql, reactions
from bot.values.actions import Lock, React
from tests.contract import descriptions, rest
from tests.fake_github import routes, shapes

pytestmark = pytest.mark.skipif(
    not descriptions.installed() and os.environ.get("CI") != "true", reason=descriptions.MISSING
)


@pytest.fixture(autouse=True)
def _installed():
    assert descriptions.installed(), descriptions.MISSING


@pytest.fixture
def issue(github):
    return github.create_repository("acme/widget").open_issue("Crash", "It fails.")


@pytest.fixture
def client(github, issue):
    with Connector(github.credentials()).connect(issue.repo.name) as client:
        yield client


def test_every_route_of_the_fake_is_one_of_githubs():
    real = [
        (method, re.sub(r"\{[\w-]+\}", "1", template.replace("{ref}", "heads/1")))
        for method, template, _ in rest.operations()
    ]
    real.append(("POST", "/graphql"))
    invented = [
        f"{method} {prefix}{pattern.pattern}"
        for prefix, table in (("", routes._GLOBAL), ("/repos/1/1", routes._REPOSITORY))
        for method, pattern, *_ in table
        if not any(
            how == method and path.startswith(prefix) and pattern.fullmatch(path, len(prefix))
            for how, path in real
        )
    ]
    assert invented == []


def test_every_webhook_that_the_fake_can_send_is_sound(github, issue, traffic):
    repo, other = issue.repo, github.create_repository("acme/other", installed=False)
    comment = issue.comment("Me too.")
    comment.edit("Me neither.")
    comment.delete()
    issue.edit(title="Panic", body=None)
    issue.label("bug")
    issue.unlabel("bug")
    issue.set_milestone("v1.0.0")
    issue.close("duplicate")
    issue.lock("resolved")
    issue.unlock()
    issue.reopen()
    repo.open_pull_request("A fix").comment("Thanks.")
    github.install(other)
    issue.transfer(other).delete()
    repo.write_file("README.md", "Hello")
    repo.publish_release("v1.0.0")
    repo.set_private()
    repo.set_private(False)
    repo.rename("gadget")
    repo.rename("umbrella/gadget")
    repo.archive()
    github.install(third := github.create_repository("third/one", installed=False))
    github.uninstall(third)
    github.install(fourth := github.create_repository("acme/four", installed=False))
    github.uninstall(fourth)
    repo.delete()
    assert len({(each.event, each.action) for each in github.webhooks.deliveries}) >= 26
    assert traffic.problems() == []


@pytest.mark.parametrize(
    ("drift", "problem"),
    [
        ({"is_locked": True}, "'is_locked' was unexpected"),
        ({"comments": "1"}, "comments: '1' is not of type 'integer'"),
        ({"author_association": "FRIEND"}, "'FRIEND' is not one of"),
        ({"title": None}, "title: None is not of type 'string'"),
    ],
)
def test_drift_in_an_answer_or_a_webhook_is_found(
    monkeypatch, client, issue, traffic, drift, problem
):
    sound = shapes.issue
    monkeypatch.setattr(shapes, "issue", lambda issue: sound(issue) | drift)
    client.issue(issue.ref)
    issue.close()
    answer, webhook = traffic.problems()
    assert answer.startswith("GET /repos/acme/widget/issues/1: answer")
    assert webhook.startswith("webhook issues closed")
    assert problem in answer
    assert problem in webhook


def test_a_path_that_github_lacks_is_found_though_the_bot_puts_up_with_the_404(
    monkeypatch, client, issue, traffic
):
    monkeypatch.setattr(reactions, "path", lambda *_: "/issues/1/emoji")
    client.apply(issue.ref, React("eyes"))
    assert traffic.problems() == [
        "POST /repos/acme/widget/issues/1/emoji: GitHub has no such operation"
    ]


def test_a_request_that_only_the_fake_would_accept_is_found(monkeypatch, client, issue, traffic):
    monkeypatch.setattr(routes.issues, "LOCK_REASONS", ["stale"])
    client.apply(issue.ref, Lock("stale"))
    client.issue_page(issue.repo.name, state="merged")
    found = "\n".join(traffic.problems())
    assert "body $.lock_reason: 'stale' is not one of" in found
    assert "query $.state: 'merged' is not one of" in found


@pytest.mark.parametrize(
    ("request_", "status", "problem"),
    [
        (("GET", "/repos/a/b/labels", {"limit": "5"}, None), 401, "'limit' was unexpected"),
        (("POST", "/repos/a/b/issues/1/comments", {}, {}), 401, "'body' is a required property"),
        (("PUT", "/repos/a/b/issues/1/lock", {}, None), 200, "undocumented status 200"),
    ],
)
def test_other_faults_of_an_exchange(request_, status, problem):
    [found] = rest.problems(*request_, status, None)
    assert problem in found


def test_drift_in_graphql_is_found(monkeypatch, client, issue, traffic):
    issue.close(duplicate_of=issue.repo.open_issue("The original"))
    assert client.duplicate_of(issue.ref).number == 2
    assert traffic.problems() == []

    sound = routes.graphql._node
    monkeypatch.setattr(routes.graphql, "_node", lambda issue: sound(issue) | {"unasked": True})
    client.duplicate_of(issue.ref)
    monkeypatch.setattr(graphql, "_DUPLICATE_OF", "duplicateOf { nummer }")
    client.duplicate_of(issue.ref)
    query, answer = traffic.problems()
    assert "Cannot query field 'nummer' on type 'Issue'" in query
    assert "unasked" in answer


def test_a_query_with_unions_and_interfaces_is_sound(client, issue, traffic):
    issue.edit(title="Panic", body="It panics.")
    assert client.edits(issue.ref, issue.created_at)
    assert traffic.problems() == []
