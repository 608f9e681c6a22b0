from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from bot.errors import BudgetSpentError, RateLimitedError, TransientError
from bot.files.history import Record
from bot.github import GitHub
from bot.pipeline.sync.changelogs import stored_changelog
from bot.pipeline.sync.history_files import store_history
from bot.pipeline.sync.rounds import APP_RESERVE
from bot.values.issues import Comment
from bot.values.jobs import Job
from tests.crashes import PROVIDER, crash
from tests.pipeline.scale import at_scale  # noqa: F401
from tests.pipeline.syncing import CONFIG, Syncing

LONG_AGO = datetime(2020, 1, 1, tzinfo=UTC)
CORE = "acme/terraform"


@pytest.fixture
def repo(github):
    return github.create_repository(PROVIDER)


@pytest.fixture
def records(repo, inline_bot):
    return lambda of=repo: inline_bot.records(of)


def fill(repo, count, apart=timedelta(minutes=1)):
    """Old issues, each with one comment."""
    with repo.github.quietly():
        for n in range(count):
            at = LONG_AGO + n * apart
            repo.open_issue(f"Problem {n}", "It fails.", at=at).comment("Me too.", at=at)


def test_a_history_costs_a_request_for_each_hundred_and_no_write(github, repo, syncing, records):
    fill(repo, 250)
    repo.open_pull_request("A fix", at=LONG_AGO + timedelta(days=1))

    result = syncing.once(repo)

    assert (result.complete, result.issues, result.pull_requests) == (True, 250, 1)
    assert (result.comments, result.indexed, result.problems) == (250, 250, ())
    assert result.requests == 3 + 3 + 3
    assert len(records().readings.numbers()) == 250
    assert not [request for request in github.writes if "/repos/" in request.path]


@pytest.mark.parametrize("apart", [timedelta(minutes=1), timedelta()])
def test_afterwards_only_what_changed_is_fetched(repo, syncing, apart):
    fill(repo, 150, apart)
    repo.write_file("CHANGELOG.md", "## 1.0.0\n* Fix (#1)")
    syncing.once(repo)

    idle = syncing.once(repo)
    repo.issues[7].comments[0].edit("Me neither.")
    busy = syncing.once(repo)

    assert (idle.requests, idle.issues, idle.comments, idle.indexed) == (4, 0, 0, 0)
    assert (busy.requests, busy.issues, busy.comments, busy.indexed) == (4, 1, 1, 1)
    assert syncing.thread(repo.issues[7]) == ["Me neither."]


def test_a_change_that_shows_up_late_is_not_missed(github, repo, syncing, records):
    repo.open_issue("Seen at once")
    syncing.once(repo)
    repo.open_issue("Seen late", at=github.clock.now() - timedelta(seconds=30))
    syncing.once(repo)
    assert records().issues.count() == 2


def test_the_smallest_slices_get_through_items_that_share_a_time(github, repo, syncing, records):
    fill(repo, 320, apart=timedelta())
    fill(github.create_repository(CORE), 3)
    repo.write_file(CONFIG, f"also_search: [{CORE}]")

    results = syncing.in_slices(repo, max_requests=1, max_indexed=100)

    assert sum(result.issues for result in results) == 323
    assert max(result.indexed for result in results) == 100
    assert (records().comments.count(), len(records().readings.numbers())) == (320, 320)


@pytest.mark.parametrize(
    ("fault", "error"), [("fail", TransientError), ("rate_limit", RateLimitedError)]
)
def test_what_came_before_a_failure_is_indexed_and_not_fetched_again(
    github, repo, syncing, records, fault, error
):
    fill(repo, 250)
    getattr(github.faults, fault)("GET", "/issues$", after=2)
    with pytest.raises(error):
        syncing.once(repo)
    assert len(records().readings.numbers()) == 200

    github.clock.advance(minutes=2)
    result = syncing.once(repo)
    assert (result.complete, result.issues) == (True, 50)


def test_a_cursor_that_is_refused_gives_way_to_the_time(github, repo, syncing, records):
    fill(repo, 150)
    assert syncing.once(repo, max_requests=4).issues == 100
    github.faults.fail("GET", "/issues$", status=422)
    assert syncing.once(repo).issues == 51
    assert records().issues.count() == 150


def test_numbered_pages_are_not_relied_on(repo, syncing, records, monkeypatch):
    fill(repo, 250)
    listed = GitHub.comment_page

    def numbered(self, repo, *, since, cursor, size):
        assert cursor is None
        page = listed(self, repo, since=since, size=size)
        return replace(page, cursor=page.cursor and "/comments?page=2")

    monkeypatch.setattr(GitHub, "comment_page", numbered)
    assert syncing.once(repo).comments == 252
    assert records().comments.count() == 250


def test_a_comment_that_came_before_its_issue_is_not_lost(github, repo, syncing):
    assert not syncing.once(repo, max_requests=4).complete  # Issues are listed; comments are not.
    late = repo.open_issue("In between")
    late.comment("/workaround Wait.", author="maintainer")
    github.clock.advance(hours=1)

    assert syncing.once(repo).complete
    assert syncing.thread(late) == ["/workaround Wait."]


def test_deleted_comments_and_those_of_a_transferred_issue_are_noticed(github, repo, syncing):
    fill(repo, 2)
    elsewhere = github.create_repository(CORE)
    fill(elsewhere, 1)
    syncing.once(repo)
    repo.issues[1].comments[0].delete()
    arrived = elsewhere.issues[1].transfer(repo)

    syncing.once(repo)

    assert (syncing.thread(repo.issues[1]), syncing.thread(arrived)) == ([], ["Me too."])


def test_a_comment_that_github_counts_but_hides_is_asked_for_once(repo, syncing, monkeypatch):
    fill(repo, 1)
    repo.forget_comment(repo.issues[1].comments[0])
    monkeypatch.setattr(GitHub, "comments", lambda *_: asked.append(1) or ())
    asked = []
    syncing.once(repo)
    syncing.once(repo)
    assert len(asked) == 1


def test_it_carries_on_without_a_list_of_comments(github, repo, syncing):
    fill(repo, 20)
    github.faults.lack("/issues/comments$")
    result = syncing.once(repo)
    assert (result.complete, result.indexed, result.requests) == (True, 20, 5)
    assert result.problems == (f"{PROVIDER}: this GitHub does not list a repository's comments",)


@pytest.mark.parametrize("bounds", [{}, {"max_requests": 1, "max_indexed": 1}])
def test_a_full_sync_drops_what_is_gone(github, repo, syncing, records, bounds):
    fill(repo, 4)
    syncing.once(repo)
    repo.issues[1].delete()
    repo.issues[2].transfer(github.create_repository(CORE))
    syncing.once(repo)
    assert records().issues.numbers() == {1, 2, 3, 4}

    results = syncing.in_slices(repo, full=True, **bounds)

    assert sum(result.dropped for result in results) == 2
    assert records().issues.numbers() == records().readings.numbers() == {3, 4}


def test_the_end_of_the_quota_is_left_to_replies(github, repo, syncing, records):
    fill(repo, 250)
    github.limits.hourly["installation"] = APP_RESERVE + 5
    github.limits.enforce()
    with pytest.raises(BudgetSpentError, match="left for replies"):
        syncing.once(repo)
    with syncing.open(repo) as workspace:  # The installation is not paused.
        assert workspace.github.remaining == APP_RESERVE - 1
    assert 0 < records().issues.count() < 250


def test_changelogs_follow_the_default_branch(github, repo, syncing, records):
    repo.write_files({"CHANGELOG.md": "## 2.0.0\n* (#1)", "changelog-v1.md": "## 1.0.1\n* (#1)"})
    syncing.once(repo)
    assert stored_changelog(records()).fixed_in([1]) == ("1.0.1", "2.0.0")

    repo.write_files({"CHANGELOG.md": b"## 2.1.0\n* Caf\xe9 (#1)", "changelog-v1.md": None})
    syncing.once(repo)
    assert stored_changelog(records()).fixed_in([1]) == ("2.1.0",)


@pytest.fixture
def planned(github, repo, syncing):
    """A closed issue whose milestone was open when it was synced."""
    issue = repo.open_issue("A bug")
    issue.set_milestone("v1.4.0")
    issue.close()
    github.clock.advance(days=1)
    syncing.once(repo)
    return issue


def test_a_milestone_is_watched_until_it_is_closed(repo, planned, syncing, records):
    assert (syncing.once(repo).requests, records().issues.get(1).milestone_closed) == (5, False)

    repo.milestones = {f"v1.{n}.0": "closed" for n in range(150, 0, -1)}
    assert (syncing.once(repo).requests, records().issues.get(1).milestone_closed) == (6, True)
    assert syncing.once(repo).requests == 4


def test_milestones_that_could_tell_nothing_are_not_watched(repo, planned, syncing):
    repo.write_file("CHANGELOG.md", "## 1.4.0\n* Mend things")
    repo.open_issue("Still open").set_milestone("v1.5.0")
    unplanned = repo.open_issue("Done at last")
    unplanned.set_milestone("Backlog")
    unplanned.close()
    syncing.once(repo)
    assert syncing.once(repo).requests == 4


@pytest.mark.parametrize("status", [403, 404])
def test_it_carries_on_without_a_list_of_milestones(github, repo, planned, syncing, status):
    github.faults.fail("GET", "/milestones$", status=status)
    result = syncing.once(repo)
    assert (result.complete, result.requests, result.problems) == (True, 5, ())


def test_a_file_replaces_what_was_synced_only_with_something_later(planned, syncing, records):
    synced = records().issues.get(1)
    poorer = replace(synced, github_id=None, milestone=None)
    comment = Comment(-1, synced.ref, "Without its id.", synced.created_at)

    store_history(syncing.services.store, [Record(poorer, (comment,))])
    assert (records().issues.get(1), syncing.thread(planned)) == (synced, [])

    later = replace(poorer, state="open", updated_at=synced.updated_at + timedelta(hours=1))
    store_history(syncing.services.store, [Record(later)])
    assert records().issues.get(1).state == "open"


def test_a_broken_config_stops_nothing_and_loses_nothing(repo, syncing, records):
    fill(repo, 1)
    repo.write_files(
        {CONFIG: "history: {changelogs: [docs/NEWS.md, NO.md]}", "docs/NEWS.md": "# 1.1\n(#1)"}
    )
    [missing] = syncing.once(repo).problems
    assert "NO.md: no such changelog" in missing

    repo.write_file(CONFIG, "histroy: {}")
    repo.open_issue("New")
    result = syncing.once(repo)

    assert result.complete
    assert "histroy" in result.problems[0]
    assert records().issues.count() == 2
    assert stored_changelog(records()).fixed_in([1]) == ("1.1",)


def test_issues_are_imported_without_leave_to_read_files(github, repo, start_bot):
    fill(repo, 1)
    repo.set_private()
    result = Syncing(start_bot(github.actions_settings(repo, contents=None))).once(repo)
    assert (result.complete, result.indexed, len(result.problems)) == (True, 1, 3)
    assert "no changelog was read" in result.problems[1]
    assert "no release notes were read" in result.problems[2]


@pytest.fixture
def other(github, repo, syncing):
    """A repository that `repo` also searches, and that the bot is not installed on."""
    other = github.create_repository("upstream/terraform", installed=False)
    fill(other, 2)
    repo.write_file(CONFIG, f"also_search: [{other.name}]")
    syncing.once(repo)
    return other


def test_a_searched_repository_is_imported_and_not_served(other, records):
    assert (records(other).served, records(other).readings.numbers()) == (False, {1, 2})


@pytest.mark.parametrize("act", ["set_private", "delete"])
def test_a_searched_repository_that_hides_is_forgotten(repo, other, syncing, records, act):
    getattr(other, act)()
    result = syncing.once(repo)
    assert result.complete
    assert result.problems == (f"also_search: {other.name} is not a public repository",)
    assert records(other) is None


def test_it_is_forgotten_too_when_a_reply_notices_first(repo, other, inline_bot, records):
    other.open_issue("Plan dies", crash("Widget"))
    inline_bot.miss_webhooks()
    inline_bot.run(Job("survey"))
    other.set_private()
    inline_bot.miss_webhooks()
    repo.github.clock.advance(minutes=1)

    twin = repo.open_issue("Plan dies", crash("Widget"))
    inline_bot.run()

    assert (twin.labels, twin.bot_comments, records(other)) == ({"crash"}, [], None)


def test_it_is_forgotten_too_while_the_config_has_its_former_name(repo, other, syncing, records):
    other.rename("tool")
    syncing.once(repo)
    other.set_private()
    syncing.once(repo)
    assert records(other) is None


def test_a_served_repository_that_hides_keeps_its_data_to_itself(
    github, repo, inline_bot, syncing, records
):
    sibling = github.create_repository(CORE)
    fill(sibling, 2)
    inline_bot.run(Job("catch_up", CORE, sibling.id, sibling.installation.id))
    repo.write_file(CONFIG, f"also_search: [{CORE}]")
    sibling.set_private()

    syncing.once(repo)

    assert (records(sibling).repository.private, records(sibling).issues.count()) == (True, 2)


def test_naming_a_private_repository_does_not_delete_its_import(github, repo, syncing, records):
    secret = github.create_repository(CORE, private=True)
    fill(secret, 2)
    syncing.once(secret)
    repo.write_file(CONFIG, f"also_search: [{CORE}]")
    syncing.once(repo)
    assert records(secret).issues.count() == 2


def test_a_searched_repository_that_is_renamed_is_reported(repo, other, syncing, records):
    other.rename("tool")
    [problem] = syncing.once(repo).problems
    assert problem == "also_search: upstream/terraform is now upstream/tool: write its new name"
    assert records(other).issues.count() == 2


@pytest.mark.parametrize(
    ("size", "requests"), [(3_000, 150), pytest.param(30_000, 1000, marks=pytest.mark.slow)]
)
@pytest.mark.usefixtures("at_scale")
def test_a_large_history_that_is_interrupted_ends_in_few_requests(
    github, repo, syncing, records, size, requests
):
    with github.quietly():
        for n in range(size):
            at = LONG_AGO + timedelta(minutes=0 if n < size * 0.4 else n)  # One mass edit.
            opened = repo.open_pull_request if n % 2 else repo.open_issue
            item = opened(f"Problem {n}", "It fails.", at=at)
            for _ in range(2 if n % 3 else 1):
                text = "Me too." if n % 100 else "As a workaround, set `name` on every gateway."
                item.comment(text, author=f"user{n}", at=at)
    github.faults.drop("GET", "/issues/comments$", after=size // 300)

    with pytest.raises(TransientError):
        syncing.in_slices(repo, max_requests=20, max_indexed=400)
    assert records().comments.count() == size / 3
    syncing.in_slices(repo, max_requests=20, max_indexed=400)

    assert len(records().issues.numbers()) == size
    assert records().comments.count() == size * 5 / 3
    assert len(records().readings.numbers()) == size / 2
    assert len(github.requests) <= requests
