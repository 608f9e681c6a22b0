from contextlib import suppress
from datetime import UTC, datetime, timedelta

import pytest

from bot.errors import TransientError
from tests.crashes import PROVIDER

LIST, THREAD = "/issues/comments$", r"/issues/\d+/comments$"


@pytest.fixture
def repo(github, inline_bot):
    """Four old issues, with 32 comments each."""
    repo, at = github.create_repository(PROVIDER), datetime(2020, 1, 1, tzinfo=UTC)
    with github.quietly():
        for _ in range(4):
            issue = repo.open_issue("It fails", at=at)
            for _ in range(32):
                issue.comment("Me too.", at=(at := at + timedelta(minutes=1)))
    return repo


def larger_than(most):
    return lambda request: int(request.query["per_page"]) > most


def asked(github, ending):
    return [int(each.query["per_page"]) for each in github.requests if each.path.endswith(ending)]


@pytest.mark.parametrize("path", [LIST, "/issues$"])
def test_a_page_that_times_out_is_asked_for_in_smaller_ones(github, repo, syncing, path):
    github.faults.fail("GET", path, status=502, times=None, where=larger_than(30))
    result = syncing.once(repo)
    assert (result.complete, result.issues, result.comments, result.problems) == (True, 4, 128, ())
    assert asked(github, path[:-1])[:2] == [100, 30]


def test_full_pages_return_after_a_while(github, repo, syncing):
    github.faults.fail("GET", LIST, status=504, times=2)
    syncing.once(repo)
    assert asked(github, "/comments") == [100, 30, *[10] * 10, 100]


@pytest.mark.parametrize(("status", "after"), [(502, 0), (502, 1), (500, 1)])
def test_a_list_that_is_stuck_gives_way_to_each_issue(github, repo, syncing, status, after):
    github.faults.fail("GET", LIST, status=status, times=None, after=after)
    with suppress(TransientError):  # One 500 shows nothing yet.
        syncing.in_slices(repo, max_requests=1)
    assert syncing.in_slices(repo, max_requests=1)[-1].complete
    assert syncing.bot.records(repo).comments.count() == 128

    repo.issues[2].comments[0].edit("Me neither.")
    github.requests.clear()
    assert syncing.once(repo).complete
    assert syncing.thread(repo.issues[2])[0] == "Me neither."
    assert not asked(github, "/1/comments")


def test_the_list_is_taken_up_again_once_it_works(github, repo, syncing):
    github.faults.fail("GET", LIST, status=502, times=3)
    assert not syncing.once(repo, max_requests=6).complete
    github.clock.advance(minutes=10)
    syncing.once(repo)
    assert syncing.bot.records(repo).comments.count() == 128
    assert not asked(github, "/1/comments")


def test_one_thread_that_cannot_be_read_is_named_and_tried_again(github, repo, syncing):
    github.faults.fail("GET", f"{LIST}|/2/comments$", status=502, times=None)
    github.faults.fail("GET", THREAD, status=502, times=None, where=larger_than(10))
    result = syncing.once(repo)
    assert (result.complete, result.comments) == (True, 96)
    assert result.problems == (f"{PROVIDER}#2: GitHub failed to list its comments",)
    github.faults.clear()
    assert syncing.once(repo).complete
    assert len(syncing.thread(repo.issues[2])) == 32


@pytest.mark.parametrize("path", ["", "/comments$"])
def test_an_outage_is_still_an_error(github, repo, syncing, path):
    def begin():
        github.faults.fail("GET", path, status=502, times=None)

    github.faults.meanwhile("GET", "/issues$", begin)
    with pytest.raises(TransientError, match="502"):
        syncing.once(repo)
