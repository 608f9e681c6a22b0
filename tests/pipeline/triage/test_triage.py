import gzip

import pytest

from bot.errors import BadInputError, BudgetSpentError, RateLimitedError, TransientError
from bot.values.jobs import Job
from tests.crashes import PROVIDER, crash, trace

TOKEN = "ghp_" + "x7Kq2Lm9Pz4Rt8Vw1Yb5Nc3Hd6Fg0Js2Ae4U"
ENTRY = f"""
title: Gateways without a name crash
issue: {PROVIDER}#900
component: demo
fixed_in: ["1.3.0"]
match:
  panic: nil pointer dereference
  frames: [widget.expandRouter]
workaround: Set `name`.
"""


@pytest.fixture
def report(repo, inline_bot):
    def report(body, title="It dies"):
        issue = repo.open_issue(title, body)
        inline_bot.run()
        return issue

    return report


def reply(issue):
    [comment] = issue.bot_comments
    return comment.body


def test_a_new_crash_is_labelled_and_the_silence_is_explained(repo, inline_bot):
    assert (repo.issues[1].labels, repo.issues[1].bot_comments) == ({"crash"}, [])
    [decision] = inline_bot.records(repo).decisions.latest(10)
    assert decision.actions == ("label crash",)
    assert "no comment: nothing matches" in decision.notes


def test_a_twin_is_pointed_at_the_first_report_and_not_at_a_copy(report):
    report(crash("Gateway"))
    third = report(crash("Gateway"))
    assert "/issues/1)" in reply(third)
    assert "/issues/2)" not in reply(third)
    assert third.labels == {"crash", "possible-duplicate"}


def test_the_same_title_and_message_in_another_function_is_another_bug(report):
    other = report(crash("Router"), title="Crash on apply")
    assert (other.labels, other.bot_comments) == ({"crash"}, [])


def test_a_reply_costs_at_most_eight_requests(github, report):
    before = len(github.requests)
    assert reply(report(crash("Gateway")))
    assert len(github.requests) - before <= 8


def test_another_look_writes_nothing(github, report, inline_bot):
    twin = report(crash("Gateway"))
    before = len(github.writes)
    inline_bot.run(Job("triage", PROVIDER, number=twin.number))
    assert len(github.writes) == before


def test_an_edit_withdraws_the_reply_and_another_brings_it_back(report, inline_bot):
    twin = report(crash("Gateway"))
    twin.edit(body=crash("Router"))
    inline_bot.run()
    assert (twin.labels, twin.bot_comments) == ({"crash"}, [])
    twin.edit(body=crash("Gateway"))
    inline_bot.run()
    assert "/issues/1)" in reply(twin)


@pytest.mark.parametrize("lost", ["database", "reactions"])
def test_a_deleted_reply_stays_deleted(github, repo, report, inline_bot, lost):
    if lost == "reactions":
        github.faults.lack("/reactions")
    twin = report(crash("Gateway"))
    if lost == "database":
        inline_bot.services.store.repositories.forget(inline_bot.records(repo))
        inline_bot.run(Job("survey"))
    twin.bot_comments[0].delete()
    twin.edit(title="It still dies")
    inline_bot.run()
    assert twin.bot_comments == []


@pytest.mark.parametrize("write", ["/comments$", "/labels$"])
def test_an_issue_that_is_deleted_during_a_look_fails_no_job(github, repo, inline_bot, write):
    twin = repo.open_issue("It dies", crash("Gateway"))
    github.faults.meanwhile("POST", write, twin.delete, before=True)
    inline_bot.run()
    assert twin.deleted
    assert inline_bot.records(repo).issues.get(twin.number) is None


def test_a_lost_answer_does_not_double_the_reply(github, repo, inline_bot):
    github.faults.lose_answer("POST", "/comments$")
    twin = repo.open_issue("It dies", crash("Gateway"))
    with pytest.raises(TransientError):
        inline_bot.run()
    inline_bot.run()
    assert len(twin.bot_comments) == 1
    assert twin.labels == {"crash", "possible-duplicate"}


def test_a_trace_that_the_reporter_adds_later_counts(report, inline_bot):
    issue = report("It just stops.")
    issue.comment(f"Found the log:\n{trace('Gateway')}")
    inline_bot.run()
    assert "/issues/1)" in reply(issue)


def test_a_bystanders_trace_makes_a_thread_findable_but_is_not_its_subject(report, inline_bot):
    wish = report("Please add routers.", title="Routers")
    wish.comment(trace("Router"), author="bystander")
    inline_bot.run()
    assert (wish.labels, wish.bot_comments) == (set(), [])
    assert f"/issues/{wish.number})" in reply(report(crash("Router")))


def test_a_linked_log_is_read_once(github, report, inline_bot):
    gist = github.create_gist({"crash.log": trace("Gateway")})
    issue = report(f"The log: {gist.url}")
    assert "/issues/1)" in reply(issue)
    del github.gists[gist.id]
    issue.comment("Any news?")
    inline_bot.run()
    assert "/issues/1)" in reply(issue)


def test_a_dead_link_neither_blocks_the_reply_nor_hides_a_live_one(github, report):
    dead = github.create_gist({"a.log": "gone"})
    del github.gists[dead.id]
    live = github.attach("crash.log.gz", gzip.compress(trace("Gateway").encode()))
    assert "/issues/1)" in reply(report(f"{dead.url} and {live}"))


def test_a_link_that_is_dead_for_good_is_not_tried_again(github, repo, report, inline_bot):
    dead = github.create_gist({"a.log": "gone"})
    del github.gists[dead.id]
    report(dead.url).comment("Any news?")
    inline_bot.run()
    assert sum("/gists/" in request.path for request in github.requests) == 1
    assert any("404" in note for note in inline_bot.records(repo).decisions.latest(1)[0].notes)


def test_a_log_that_an_outage_hid_is_read_by_the_next_catch_up(github, report, inline_bot):
    github.faults.fail("GET", "gist", status=502, times=None)
    issue = report(github.create_gist({"crash.log": trace("Gateway")}).url)
    assert issue.bot_comments == []
    github.faults.clear()
    inline_bot.run(Job("survey"))
    assert "/issues/1)" in reply(issue)


def test_an_outage_does_not_undo_the_log_that_was_read(github, report, inline_bot):
    gist = github.create_gist({"crash.log": trace("Gateway")})
    issue = report(f"{gist.url} {github.attach('plan.log', 'No changes.')}")
    github.faults.fail("GET", "/gists/", status=502, times=None)
    issue.comment("/triage", author="maintainer")
    inline_bot.run()
    assert "/issues/1)" in reply(issue)


def test_a_look_that_fails_keeps_no_secret_of_the_title(repo, inline_bot):
    repo.write_file(".github/tftriage.yml", "dry_runn: true")
    repo.open_issue(f"{TOKEN} is refused", "Why?")
    with pytest.raises(BadInputError):
        inline_bot.run()
    [decision] = inline_bot.records(repo).decisions.latest(1)
    assert "is refused" in decision.title
    assert TOKEN not in repr(decision)


def test_a_repository_can_turn_linked_logs_off(github, repo, report):
    repo.write_file(".github/tftriage.yml", "linked_logs: false")
    issue = report(github.create_gist({"crash.log": trace("Gateway")}).url)
    assert issue.bot_comments == []
    assert not any("/gists/" in request.path for request in github.requests)


def test_a_secret_in_a_linked_log_is_warned_of_and_kept_nowhere(github, repo, report, inline_bot):
    issue = report(github.attach("debug.log", f"GITHUB_TOKEN={TOKEN}\n"), title="Slow plans")
    assert "GitHub token" in reply(issue)
    kept = inline_bot.records(repo).linked_logs.texts(issue.number)
    assert TOKEN not in reply(issue) + repr(kept)


def test_a_merged_entry_takes_effect_beside_a_broken_one(repo, report, inline_bot):
    folder = ".github/known-issues"
    repo.write_files({f"{folder}/demo/router.yaml": ENTRY, f"{folder}/bad.yaml": "titel: x"})
    issue = report(crash("Router"))
    assert "upgrade to 1.3.0" in reply(issue)
    [decision] = inline_bot.records(repo).decisions.latest(1)
    assert any(f"{folder}/bad.yaml" in note for note in decision.notes)

    repo.delete_file(f"{folder}/demo/router.yaml")
    assert "1.3.0" not in reply(report(crash("Router")))


def test_a_broken_config_stops_the_bot_and_loses_no_issue(repo, inline_bot):
    repo.write_file(".github/tftriage.yml", "dry_runn: true")
    twin = repo.open_issue("It dies", crash("Gateway"))
    with pytest.raises(BadInputError, match=r"tftriage\.yml.*dry_runn.*dry_run"):
        inline_bot.run()
    assert (twin.labels, twin.bot_comments) == (set(), [])

    inline_bot.queued.clear()
    repo.write_file(".github/tftriage.yml", "dry_run: false")
    inline_bot.run(Job("survey"))
    assert "/issues/1)" in reply(twin)


def test_a_dry_run_records_what_it_would_do(repo, report, inline_bot):
    repo.write_file(".github/tftriage.yml", "dry_run: true")
    twin = report(crash("Gateway"))
    [decision] = inline_bot.records(repo).decisions.latest(1)
    assert (twin.labels, twin.bot_comments) == (set(), [])
    assert (decision.dry_run, decision.actions[0]) == (True, "post a comment")


def test_the_write_cap_stops_a_runaway_until_the_hour_is_over(github, repo, report, inline_bot):
    repo.write_file(".github/tftriage.yml", "writes_per_hour: 5")
    report(crash("Gateway"))
    late = repo.open_issue("It dies", crash("Gateway"))
    with pytest.raises(BudgetSpentError) as spent:
        inline_bot.run()
    assert late.bot_comments == []
    github.clock.advance(seconds=spent.value.seconds)
    inline_bot.run()
    assert reply(late)


def test_writes_that_an_outage_kept_back_cost_no_budget(github, repo, inline_bot):
    repo.write_file(".github/tftriage.yml", "writes_per_hour: 4")  # The first label, and a reply.
    github.faults.lose_answer("POST", "/comments$")
    twin = repo.open_issue("It dies", crash("Gateway"))
    with pytest.raises(TransientError):
        inline_bot.run()
    inline_bot.run()
    assert twin.labels == {"crash", "possible-duplicate"}


def test_a_rate_limit_silences_one_installation_and_no_other(github, repo, inline_bot):
    github.faults.rate_limit("GET", "/issues/2$", seconds=600)
    repo.open_issue("It dies", crash("Gateway"))
    with pytest.raises(RateLimitedError):
        inline_bot.run()
    asked = len(github.requests)
    with pytest.raises(RateLimitedError):
        inline_bot.run()
    assert len(github.requests) == asked

    inline_bot.queued.clear()
    elsewhere = github.create_repository("other/terraform-provider-demo")
    issue = elsewhere.open_issue("Crash", crash("Gateway"))
    inline_bot.run()
    assert issue.labels == {"crash"}


def test_a_token_and_a_repository_webhook_work_too(github, start_bot):
    bot = start_bot(github.token_settings())
    github.webhooks.send_to(None, as_app=False)
    repo = github.create_repository(PROVIDER, installed=False)
    repo.open_issue("Crash on apply", crash("Gateway"))
    twin = repo.open_issue("It dies", crash("Gateway"))
    bot.run()
    assert "/issues/1)" in reply(twin)


def test_a_crash_mentioned_after_the_fix_does_not_inherit_it(github, repo, report, inline_bot):
    first = repo.issues[1]
    first.comment("/fixed-in 1.2.4\n/workaround Name the gateway.", author="maintainer")
    first.close()
    github.clock.advance(days=1)
    first.comment(f"That is gone, but now:\n{trace('Router', '1.2.4')}", author=first.author)
    other = report(crash("Router", "1.2.4"))
    assert other.labels == {"crash"}
    assert "a comment there has the same panic" in reply(other)
    assert "Fixed in" not in reply(other)
    assert "Name the gateway" not in reply(other)


def test_a_trace_added_while_closed_counts_once_the_issue_is_reopened(github, report, inline_bot):
    vague = report("It stops.", "No log")
    vague.close()
    github.clock.advance(days=1)
    vague.comment(trace("Router"), author=vague.author)
    inline_bot.run()
    vague.reopen()
    assert "possible-duplicate" in report(crash("Router")).labels


def test_a_quoted_trace_and_its_log_are_not_the_reporters(github, report, inline_bot):
    wish = report("Please add tags.", "Support tags")
    gist = github.create_gist({"crash.log": trace("Gateway")})
    said = f"{gist.url}\n{trace('Gateway')}"
    wish.comment(said, author="stranger")
    quote = "".join(f"> {line}\n" for line in said.splitlines())
    wish.comment(f"{quote}\nThat is another issue.", author=wish.author)
    inline_bot.run()
    assert (wish.labels, wish.bot_comments) == (set(), [])


def test_who_upgraded_and_still_crashes_is_not_told_to_upgrade(repo, report, inline_bot):
    repo.issues[1].comment("/fixed-in 1.2.4", author="maintainer")
    twin = report(crash("Gateway"))
    assert "upgrade to 1.2.4" in reply(twin)
    twin.comment(f"Still:\n{trace('Gateway', '1.2.5')}", author=twin.author)
    inline_bot.run()
    assert "upgrade to" not in reply(twin)
    assert twin.labels == {"crash", "possible-regression"}


@pytest.mark.parametrize(("version", "replies"), [("1.2.0", 1), ("5.0.0", 0)])
def test_wording_alone_cites_no_bug_that_the_version_has_outlived(repo, report, version, replies):
    title = "Changing the flavour replaces the tunnel on every apply"
    body = (
        "### Provider version\n\n{}\n\nEach change of flavour destroys and recreates our tunnels."
    )
    first = repo.open_issue(title, body.format("1.1.0"), author="earlier")
    first.comment("/fixed-in 1.2.4", author="maintainer")
    assert len(report(body.format(version), title).bot_comments) == replies


def test_an_entry_keeps_its_release_but_a_taught_workaround_follows_its_own(repo, report):
    entry = ENTRY.replace("#900", "#1").replace("expandRouter", "expandGateway")
    repo.write_file(".github/known-issues/gateway.yaml", entry)
    repo.issues[1].comment("/fixed-in 1.5.0\n/workaround Set `name`.", author="maintainer")
    assert reply(report(crash("Gateway"))).count("Set `name`.") == 1
    repo.issues[1].comment("/workaround Set `zone` too.", author="maintainer")
    text = reply(report(crash("Gateway", "1.4.0")))
    assert "Fixed in version 1.3.0" in text
    assert text.index("Set `name`.") < text.index("Set `zone` too.")


@pytest.mark.parametrize(
    ("body", "inherits"),
    [("It stops.", True), ("Error: the tags of demo_widget were dropped", False)],
)
def test_a_trace_in_a_comment_leads_to_the_fix_unless_the_issue_is_another_faults(
    repo, report, body, inherits
):
    original, host = report("Fails.", "Original"), report(body, "Host")
    original.comment("/fixed-in 1.2.4", author="maintainer")
    host.comment(trace("Router"), author="stranger")
    host.comment(f"/duplicate #{original.number}", author="maintainer")
    text = reply(report(crash("Router")))
    assert f"/issues/{host.number})" in text
    assert ("upgrade to 1.2.4" in text) == inherits
