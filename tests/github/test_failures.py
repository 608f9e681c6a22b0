from datetime import UTC, datetime

import pytest

from bot.errors import GoneError, RateLimitedError, RefusedError, TransientError
from bot.github import Connector, api
from bot.settings import Credentials
from bot.values.actions import PostComment
from tests.fake_github.exchange import Response, reply


@pytest.mark.parametrize(
    ("status", "error"),
    [
        *[(status, TransientError) for status in (408, 500, 502, 503)],
        *[(status, GoneError) for status in (404, 410, 451)],
        *[(status, RefusedError) for status in (400, 403, 422)],
    ],
)
def test_each_status_has_its_error_and_no_retry(github, client, issue, status, error):
    github.faults.fail(status=status, message="Oh\x1b[2J\nno")
    with pytest.raises(error, match=rf"{status} to GET /repos/acme/widget/issues/1: Oh \[2J no"):
        client.issue(issue.ref)
    assert len(github.requests) == 1


@pytest.mark.parametrize("status", [403, 429])
@pytest.mark.parametrize(
    ("limit", "seconds"),
    [({"seconds": 7}, 7), ({"seconds": None}, 60), ({"seconds": 1800, "primary": True}, 1800)],
)
def test_a_pause_is_as_long_as_github_says(github, client, issue, status, limit, seconds):
    github.clock.simulate(datetime(2020, 1, 1, tzinfo=UTC))  # Our clock is far from GitHub's.
    github.faults.rate_limit(status=status, **limit)
    with pytest.raises(RateLimitedError) as raised:
        client.issue(issue.ref)
    assert raised.value.seconds == seconds


@pytest.mark.parametrize("body", [b"", b"<html>", b"null", b"{}", b'[{"id": 1}]', b'[{"id"'])
@pytest.mark.parametrize("read", ["issue", "comments", "duplicate_of"])
def test_a_garbled_answer_is_never_nothing_found(github, client, issue, body, read):
    github.faults.garble(body=body)
    with pytest.raises(TransientError, match="garbled"):
        getattr(client, read)(issue.ref)


@pytest.mark.parametrize("body", [b"", b"null", b"{}", b'"text"'])
def test_a_garbled_listing_is_not_an_absent_file(github, client, repo, body):
    github.faults.garble(body=body, times=2)
    for read in (client.folder, client.file):
        with pytest.raises(TransientError, match="garbled"):
            read(repo.name, ".github")


@pytest.mark.parametrize(
    "response",
    [
        None,
        Response(202),
        Response(200, b"{}", {"X-RateLimit-Reset": "soon"}),
        Response(200, [b"{"], {"Content-Length": "100"}),
    ],
)
def test_the_client_works_again_after_a_broken_answer(github, client, issue, response):
    github.faults.answer("GET", "", response)
    with pytest.raises(TransientError):
        client.issue(issue.ref)
    assert client.issue(issue.ref).title == "Crash"


def test_an_answer_that_never_comes_times_out(monkeypatch, github, client, connector, issue):
    monkeypatch.setattr(api, "TIMEOUT_SECONDS", 0.05)
    github.faults.hang()
    with connector.connect(issue.ref.repo) as hasty, pytest.raises(TransientError, match="Timeout"):
        hasty.issue(issue.ref)


def test_a_server_that_is_down_is_named(dead_url):
    with pytest.raises(TransientError, match=r"no answer from 127\.0\.0\.1.*GITHUB_API_URL"):
        Connector(Credentials(dead_url, token="secret")).connect("acme/widget")


def test_a_redirect_to_another_host_is_not_followed(github, client, repo):
    elsewhere = github.url.replace("127.0.0.1", "localhost")
    github.faults.answer("GET", "", Response(301, headers={"Location": f"{elsewhere}/repos/a/b"}))
    with pytest.raises(RefusedError, match="another host"):
        client.repository(repo.name)
    assert len(github.requests) == 1


@pytest.mark.parametrize(
    ("error", "raised"),
    [(b'{"type": "RATE_LIMITED"}', RateLimitedError), (b'{"message": "Oops"}', TransientError)],
)
def test_graphql_can_fail_with_200(github, client, issue, error, raised):
    github.faults.garble(body=b'{"data": null, "errors": [%s]}' % error)
    with pytest.raises(raised):
        client.duplicate_of(issue.ref)


@pytest.mark.parametrize(
    ("error", "raised"),
    [
        ({"code": "custom", "message": "was submitted too quickly"}, RateLimitedError),
        ("Comment was submitted too quickly", RateLimitedError),
        ({"code": "abuse"}, RateLimitedError),
        ({"code": "abuse", "message": "Try again later"}, RateLimitedError),
        ({"code": "custom", "message": "The label abuse is too long"}, RefusedError),
    ],
)
def test_a_422_can_be_a_rate_limit(github, client, issue, error, raised):
    last_of_the_quota = {"X-RateLimit-Remaining": 0}  # Which alone makes no 422 a limit.
    answer = reply({"message": "Validation Failed", "errors": [error]}, 422, last_of_the_quota)
    github.faults.answer("POST", "/comments$", answer)
    with pytest.raises(raised):
        client.apply(issue.ref, PostComment("Hello"))
