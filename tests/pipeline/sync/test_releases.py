import pytest

from bot.errors import BudgetSpentError, TransientError
from bot.pipeline.sync.releases import announce
from bot.values.jobs import Job
from tests.crashes import PROVIDER, crash
from tests.pipeline.syncing import CONFIG

ENABLED = "announce_releases: {enabled: true}\n"


@pytest.fixture
def repo(github, inline_bot):
    repo = github.create_repository(PROVIDER)
    repo.write_file(CONFIG, ENABLED)
    return repo


@pytest.fixture
def release(repo, syncing):
    def release(version="1.4.0", *, sync=True):
        if sync:
            syncing.once(repo)
        with syncing.open(repo) as workspace:
            return announce(workspace, version)

    return release


def closed(repo, milestone="v1.4.0", reason="completed"):
    issue = repo.open_issue("A bug")
    if milestone:
        issue.set_milestone(milestone)
    issue.close(reason)
    return issue


def told(repo):
    """An issue's number for each notice on it."""
    return [issue.number for issue in repo.issues.values() for _ in issue.bot_comments]


def test_each_way_of_naming_the_release_gets_one_notice(repo, release):
    listed, taught, promised, through_pull = (closed(repo, None) for _ in range(4))
    planned = closed(repo, "v1.4")
    taught.comment("/fixed-in 1.4.0", author="maintainer")
    promised.comment("This will be released in 1.4.0.", author="maintainer")
    pull = repo.open_pull_request("A fix", f"Fixes #{through_pull.number}")
    pull.merge()
    repo.write_file("CHANGELOG.md", f"## 1.4.0 (Unreleased)\n* #{listed.number}\n* #{pull.number}")

    assert (release(), release()) == (5, 0)
    assert told(repo) == [1, 2, 3, 4, 5]
    assert "The fix for this was released in 1.4.0." in planned.bot_comments[0].body


def test_issues_that_it_does_not_fix_or_that_want_quiet_are_left_alone(repo, syncing, release):
    closed(repo, "v1.4.1")
    closed(repo, reason="not_planned")
    closed(repo, None).comment("Fixed in 1.4.0", author="stranger")
    closed(repo).comment("This has been released in v1.4.0.", author="release-please[bot]")
    reopened, locked, opted_out, deleted, due = (closed(repo) for _ in range(5))
    syncing.once(repo)
    reopened.reopen()
    locked.lock()
    opted_out.label("tftriage-ignore")
    deleted.delete()

    assert release(sync=False) == 1
    assert told(repo) == [due.number]


@pytest.mark.parametrize(
    ("config", "version"),
    [("{}", "1.4.0"), (ENABLED, "nightly"), (f"{ENABLED}dry_run: true", "1.4.0")],
)
def test_nothing_is_written_unless_it_is_asked_for(repo, release, config, version):
    closed(repo)
    repo.write_file(CONFIG, config)
    release(version)
    assert told(repo) == []


def test_the_cap_holds_across_pauses_and_a_lost_database(github, repo, inline_bot, release):
    repo.write_file(CONFIG, "announce_releases: {enabled: true, max_issues: 3}\nwrites_per_hour: 4")
    for _ in range(5):
        closed(repo)
    with pytest.raises(BudgetSpentError):
        release()
    github.clock.advance(hours=2)
    assert release() == 1

    inline_bot.services.store.repositories.forget(inline_bot.records(repo))
    assert release() == 0
    assert told(repo) == [1, 2, 3]


def test_a_lost_answer_does_not_repeat_a_notice(github, repo, release):
    closed(repo)
    github.faults.lose_answer("POST", "/comments$")
    with pytest.raises(TransientError):
        release()
    assert (release(), told(repo)) == (0, [1])


def test_a_strangers_marker_stops_no_notice(repo, release):
    closed(repo).comment("<!-- tftriage:released 1.4.0 -->", author="stranger")
    assert release() == 1


def test_a_release_event_sets_it_off(repo, inline_bot):
    closed(repo)
    inline_bot.run()
    repo.publish_release("v1.4.0")
    inline_bot.run()
    assert told(repo) == [1]


def test_a_release_that_reverts_or_follows_up_a_fix_does_not_announce_it(repo, release):
    reverted, followed = closed(repo, milestone=None), closed(repo, milestone=None)
    pull = repo.open_pull_request("Stop a crash", f"Fixes #{reverted.number}")
    pull.merge()
    entries = (
        f"* Reverted the fix from #{pull.number} (#20)\n* Follow-up to #{followed.number} (#21)"
    )
    repo.write_file("CHANGELOG.md", f"## 1.4.0\n{entries}")
    assert (release(), told(repo)) == (0, [])


def catch_up(inline_bot, repo):
    inline_bot.miss_webhooks()
    inline_bot.run(Job("catch_up", repo.name, repo.id, repo.installation.id))


def test_a_catch_up_announces_what_no_event_did_once_and_nothing_old(github, repo, inline_bot):
    closed(repo, "v1.3.0")
    repo.publish_release("v1.3.0")
    new = closed(repo)
    github.clock.advance(days=2)
    catch_up(inline_bot, repo)
    assert told(repo) == []

    repo.publish_release("v1.4.0", tagged=True)
    catch_up(inline_bot, repo)
    assert told(repo) == [new.number]

    inline_bot.services.store.repositories.forget(inline_bot.records(repo))
    catch_up(inline_bot, repo)
    catch_up(inline_bot, repo)
    assert told(repo) == [new.number]


def test_open_twins_are_told_once_unless_they_run_the_release(repo, inline_bot, release):
    original, twin, upgraded, overruled, other = (
        repo.open_issue("Crash", crash(function, version), author=f"user{n}")
        for n, (function, version) in enumerate(
            [("read", "1.2.3")] * 2 + [("read", "1.4.0"), ("read", "1.2.3"), ("delete", "1.2.3")]
        )
    )
    inline_bot.run()
    overruled.comment("/not-duplicate", author="maintainer")
    inline_bot.run()
    original.set_milestone("v1.4.0")
    original.close()

    assert (release(), release()) == (2, 0)
    inline_bot.services.store.repositories.forget(inline_bot.records(repo))
    assert release() == 0
    [notice] = [each.body for each in twin.bot_comments if "tftriage:released" in each.body]
    assert "This looks the same as [#1]" in notice
    assert "released in 1.4.0" in notice
    rest = [each for issue in (upgraded, overruled, other) for each in issue.bot_comments]
    assert not any("tftriage:released" in each.body for each in rest)


@pytest.mark.parametrize("how", ["in a comment", "in the reply"])
def test_no_twin_is_told_that_a_maintainer_said_is_none(repo, inline_bot, release, how):
    original, twin = (repo.open_issue("Crash", crash("read"), author=f"user{n}") for n in (1, 2))
    inline_bot.run()
    [reply] = twin.bot_comments
    if how == "in a comment":
        twin.comment("This is not a duplicate of #1.", author="maintainer")
    else:
        reply.edit(f"{reply.body.splitlines()[0]}\nThis is another bug.", by="maintainer")
    original.set_milestone("v1.4.0")
    original.close()
    inline_bot.run()
    assert release() == 1
