import gzip
import io
import itertools
import time
import zipfile

import pytest

from bot.github import linked_logs
from bot.github.linked_logs import LinkedLogs, fetch_linked_logs
from tests.fake_github import FakeGitHub
from tests.fake_github.exchange import Response

LOG = "panic: boom │ é\n"


def fetch(github, *links):
    return fetch_linked_logs([f"Log: {link}" for link in links], github.url)


def zipped(text):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("crash.log", text)
    return packed.getvalue()


def test_a_gist_costs_one_request(github):
    gist = github.create_gist({"crash.log": LOG, "main.tf": "terraform {}"})
    assert fetch(github, gist.url, f"{gist.url}#file-main-tf") == LinkedLogs((LOG, "terraform {}"))
    assert len(github.requests) == 1


def test_what_the_api_cuts_short_or_mangles_is_downloaded_whole(github):
    long = "noise\n" * 200_000 + LOG
    gist = github.create_gist({"a.log": long, "b.log": LOG.encode("utf-16"), "c.zip": zipped(LOG)})
    assert fetch(github, gist.url) == LinkedLogs((long, LOG, LOG))


def test_a_raw_link_gives_only_its_file(github):
    gist = github.create_gist({"main.tf": "terraform {}", "my crash.log": LOG})
    assert fetch(github, gist.raw_url("my crash.log")) == LinkedLogs((LOG,))


@pytest.mark.parametrize("status", [401, 403, 429, 500, 502, 200, None])
def test_when_the_api_fails_all_of_a_gists_files_come_from_its_archive(github, status):
    github.faults.answer("GET", "^/gists/", status and Response(status))
    gist = github.create_gist({"a.tf": "terraform {}", "crash.gz": gzip.compress(LOG.encode())})
    assert fetch(github, gist.url) == LinkedLogs((f"terraform {{}}\n{LOG}",))


def test_without_the_archive_either_the_first_file_is_read_for_now(github):
    github.faults.fail("GET", "^/gists/", status=401)
    github.faults.lack("/archive/")
    url = github.create_gist({"crash.log": LOG, "main.tf": "terraform {}"}).url
    problem = f"{url}: GitHub answered 401, so only its first file was tried"
    assert fetch(github, url) == LinkedLogs((LOG,), (problem,), final=False)


def test_a_gists_revision_is_kept_without_the_api(github):
    github.faults.fail("GET", "^/gists/")
    fetch(github, f"{github.create_gist({'crash.log': LOG}).url}/{'a' * 40}")
    assert github.requests[-1].path.endswith(f"/zip/{'a' * 40}")


@pytest.mark.parametrize(
    ("name", "data"),
    [("a.txt", LOG), ("a.gz", gzip.compress(LOG.encode())), ("a.zip", zipped(LOG))],
)
def test_an_attachment_is_followed_to_storage_and_unpacked(github, name, data):
    assert fetch(github, github.attach(name, data)) == LinkedLogs((LOG,))


def test_no_credential_is_sent(monkeypatch, tmp_path, github):
    (tmp_path / "netrc").write_text("machine 127.0.0.1 login ana password made-up")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    monkeypatch.setenv("GITHUB_TOKEN", github.token_settings()["GITHUB_TOKEN"])
    fetch(github, github.attach("a.log", LOG), github.create_gist({"a.log": LOG}).url)
    assert ["authorization" in request.headers for request in github.requests] == [False] * 3


def test_another_server_is_never_contacted(github):
    with FakeGitHub() as other:
        outside = other.attach("a.log", LOG)
        github.faults.answer("GET", "/storage/", Response(302, headers={"Location": outside}))
        listing = b'{"files": {"a": {"truncated": true, "raw_url": "%s"}}}' % outside.encode()
        github.faults.garble("GET", "/gists/", body=listing)
        logs = fetch(github, outside, github.attach("a.log", LOG), github.create_gist({}).url)
    assert other.requests == []
    assert logs.texts == ()
    assert ["leads away from GitHub" in problem for problem in logs.problems] == [True, True]


@pytest.mark.parametrize(
    ("response", "problem"),
    [
        (None, "the download failed"),
        (Response(404), "GitHub answered 404"),
        (Response(302, headers={"Location": "/storage/1"}), "redirects more than 5 times"),
        (Response(302, headers={"Location": "http://["}), "the download failed"),
        (Response(200, b"<p>Sign in", {"Content-Type": "text/html"}), "signing in"),
        (Response(200, [b"half"], {"Content-Length": "8"}), "the download failed"),
        (Response(200, b"\x1f\x8b\x08 cut"), "damaged"),
        (Response(200, bytes(range(256))), "not text"),
        (Response(200, itertools.repeat(b"x" * 65_536)), "larger than"),
        (Response(200, gzip.compress(b"x" * 25_000_001, 1)), "larger than"),
    ],
)
def test_a_bad_link_is_a_problem_and_the_next_is_still_read(github, response, problem):
    github.faults.answer("GET", "/storage/", response, times=None)
    bad = github.attach("a.log", LOG)
    logs = fetch(github, bad, github.create_gist({"b.log": LOG}).url)
    assert logs.texts == (LOG,)
    (reported,) = logs.problems
    assert reported.startswith(f"{bad}: ")
    assert problem in reported


@pytest.mark.parametrize("body", [b"<html>", b"[]", b'{"files": {"a": null}}'])
def test_a_garbled_gist_is_a_problem(github, body):
    github.faults.garble(body=body)
    github.faults.lack("/archive/")
    url = github.create_gist({"a.log": LOG}).url
    garbled = f"{url}: GitHub's answer is garbled, so only its first file was tried"
    assert fetch(github, url) == LinkedLogs((LOG,), (garbled,), final=False)


def test_the_cap_on_bytes_is_for_all_links_together(monkeypatch, github):
    monkeypatch.setattr(linked_logs, "MAX_BYTES", 1000)
    logs = fetch(github, *(github.attach("a.zip", zipped("x" * size)) for size in (600, 600, 300)))
    assert (list(map(len, logs.texts)), len(logs.problems)) == ([600, 300], 1)


def test_links_and_gist_files_are_capped(github):
    gist = github.create_gist({f"{n}.log": LOG for n in range(12)})
    logs = fetch(github, gist.url, *(github.attach("a.log", LOG) for _ in range(9)))
    assert (len(logs.texts), len(logs.problems)) == (10 + 4, 2)


def drip():
    while True:
        yield b"x"
        time.sleep(0.02)


@pytest.mark.parametrize("stall", ["drip", "silence"])
def test_a_link_that_never_ends_leaves_what_was_read_before(monkeypatch, github, stall):
    monkeypatch.setattr(linked_logs, "MAX_SECONDS", 4)  # The gist must be read by then.
    if stall == "drip":
        github.faults.answer("GET", "/storage/", Response(200, drip()))
    else:
        github.faults.hang("GET", "/storage/")
    logs = fetch(github, github.create_gist({"a.log": LOG}).url, github.attach("b.log", LOG))
    assert logs.texts == (LOG,)
    assert logs.problems
