"""Which open issues the backlog lists, after a sync from the fake GitHub."""

import pytest

from bot.insights.backlog import build_backlog
from bot.values.matches import ChangelogAnswer
from tests.crashes import PROVIDER, crash
from tests.pipeline.syncing import Syncing


@pytest.fixture
def repo(github, inline_bot):
    return github.create_repository(PROVIDER)


@pytest.fixture
def listed(github, repo, inline_bot):
    """By issue: the finding, its releases and its command."""

    def listed():
        Syncing(inline_bot).once(repo)
        github.requests.clear()
        findings = build_backlog(inline_bot.services, inline_bot.records(repo)).findings
        assert not github.requests
        return {
            each.issue.ref.number: (each.kind, each.fixed_in, each.command) for each in findings
        }

    return listed


def report(repo, function="Gateway", version="1.2.3"):
    repo.github.clock.advance(seconds=5)
    return repo.open_issue(f"{function} crashes", crash(function, version))


def say(issue, text, author="maintainer"):
    issue.github.clock.advance(seconds=5)
    issue.comment(text, author=author)


def release(repo, *fixed):
    entries = "".join(f"* Stop a crash (#{each.number})\n" for each in fixed)
    repo.write_file("CHANGELOG.md", f"## 1.3.0 (May 2, 2024)\n\n{entries}")


def test_twins_of_a_fixed_bug_are_fixed_unless_they_are_on_its_release(repo, listed):
    earlier, original = report(repo), report(repo)
    original.close()
    release(repo, original)
    later, back, back_again = (report(repo, version=v) for v in ("1.2.9", "1.3.0", "1.4.0"))
    report(repo, "Router")
    found = listed()
    fixed = ("fixed", ("1.3.0",), f"/duplicate #{original.number}")
    assert (found.pop(earlier.number), found.pop(later.number)) == (fixed, fixed)
    assert found == {back_again.number: ("duplicate", (), f"/duplicate #{back.number}")}


def test_an_issue_that_is_kept_open_on_purpose_is_not_fixed(repo, listed):
    whole, half = report(repo), report(repo, "Router")
    say(whole, "This is fixed in 1.3.0.")
    say(half, "The create path is fixed in 1.3.0; leaving the issue open for updates.")
    assert list(listed()) == [whole.number]


def test_a_later_fix_is_found_past_other_open_twins(repo, listed):
    first, second, third = (report(repo) for _ in range(3))
    third.close()
    release(repo, third)
    assert listed() == dict.fromkeys(
        [first.number, second.number], ("fixed", ("1.3.0",), f"/duplicate #{third.number}")
    )


def test_the_oldest_open_twin_is_the_original(repo, listed):
    report(repo).close("not_planned")
    oldest, *others = (report(repo) for _ in range(4))
    others.pop().label("tftriage-ignore")
    repeated = ("duplicate", (), f"/duplicate #{oldest.number}")
    assert listed() == {each.number: repeated for each in others}


def test_what_maintainers_set_apart_is_left_alone(repo, listed):
    report(repo), say(report(repo), "/not-duplicate")
    report(repo, "Router")
    apart = report(repo, "Router")
    say(apart, "/not-duplicate")
    apart.close()
    release(repo, apart)
    report(repo, "Subnet"), say(report(repo, "Subnet"), "This is not a duplicate.")
    report(repo, "Bridge")
    heckled = report(repo, "Bridge")
    say(heckled, "/not-duplicate", author="stranger")
    assert list(listed()) == [heckled.number]


def test_an_issues_own_record_counts_until_someone_contradicts_it(repo, listed):
    named, still, told, answered, merged, reopened = (
        report(repo, each) for each in ("Gateway", "Router", "Subnet", "Bridge", "Tunnel", "Peer")
    )
    on_release = report(repo, "Vault", "1.3.0")
    say(still, "Still here with `provider registry.terraform.io/acme/demo v1.4.0`", "stranger")
    for issue in (told, answered):
        say(issue, "This was fixed in 1.2.8.")
    say(answered, "No luck here.", author="reporter")
    repo.open_pull_request("Guard", f"Fixes #{merged.number}").merge()
    failed = repo.open_pull_request("Try", f"Fixes #{reopened.number}", closes=[reopened])
    failed.merge()
    repo.github.clock.advance(seconds=60)
    reopened.reopen()
    release(repo, named, still, on_release, failed)
    assert listed() == {
        named.number: ("fixed", ("1.3.0",), "/fixed-in 1.3.0"),
        told.number: ("fixed", ("1.2.8",), "/fixed-in 1.2.8"),
        merged.number: ("fixed", (), None),
    }


def test_a_knowledge_entry_fixes_its_own_issue_and_its_matches(repo, listed):
    own = repo.open_issue("Something broke", "I have no log.")
    repo.write_file(
        ".github/known-issues/gateway.yaml",
        f"title: Gateways crash\nissue: {own.ref}\ncomponent: demo\nfixed_in: [1.3.0]\nmatch:\n"
        "  panic: nil pointer dereference\n"
        "  frames: [widget.expandGateway, widget.resourceGatewayCreate]\n",
    )
    twin = report(repo)
    assert list(listed().items()) == [
        (own.number, ("fixed", ("1.3.0",), "/fixed-in 1.3.0")),
        (twin.number, ("fixed", ("1.3.0",), f"/duplicate #{own.number}")),
    ]


def test_a_changelog_entry_is_a_lead_for_those_who_lack_its_release(repo, listed):
    repo.write_file(
        "CHANGELOG.md",
        "## 1.3.0 (May 2, 2024)\n\n* `demo_gateway` - support for the `idle_timeout` property\n",
    )
    wish = repo.open_issue(
        "Support for `idle_timeout` in `demo_gateway`",
        "Please add it. I run provider registry.terraform.io/acme/demo v1.2.3",
    )
    assert listed() == {wish.number: ("fixed", ("1.3.0",), "/fixed-in 1.3.0")}
    say(wish, "Not there in provider registry.terraform.io/acme/demo v1.3.0", author="stranger")
    assert listed() == {}


@pytest.mark.parametrize("on", ["the issue", "its twin"])
def test_no_lead_calls_fixed_what_a_pull_request_is_still_to_fix(repo, listed, monkeypatch, on):
    answer = ChangelogAnswer("1.3.0", "Stop a crash")
    monkeypatch.setattr("bot.insights.backlog.changelog_answers", lambda *_: (answer,))
    original = report(repo)
    issue = original if on == "the issue" else report(repo)
    assert listed()[issue.number][0] == "fixed"
    repo.open_pull_request("A fix", f"Fixes #{original.number}")
    assert "fixed" not in listed().get(issue.number, ())
