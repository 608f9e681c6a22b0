import gzip
import logging
import re
from concurrent.futures import ThreadPoolExecutor, as_completed
from html import unescape
from io import BytesIO
from pathlib import Path
from threading import Event

import pytest
import sqlalchemy as sa
from click.testing import CliRunner
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from bot.cli import main
from bot.pages.markdown import render_markdown
from bot.values.urls import Urls
from bot.web import check
from bot.web.check import CHECKS_AT_ONCE, MAX_BYTES, THREADS_HELD
from tests.crashes import crash
from tests.histories import reported, store_history

SAMPLE = (Path(__file__).parents[2] / "examples" / "crash.md").read_text()
GIST = "https://gist.github.com/ann/aa5a315d61ae9438b18d"
PASTE = "\n\x1b[31m</textarea><b>&amp; é"


@pytest.fixture(autouse=True)
def enabled(monkeypatch):
    monkeypatch.setenv("TFTRIAGE_CHECK_PAGE", "true")
    monkeypatch.setattr(check, "SECONDS_A_CHECK", 3600)  # No try comes back during a slow test.


def send(client, text="", file=b""):
    boundary, body = encode_multipart({"text": text, "file": FileStorage(BytesIO(file), "a.log")})
    return client.post(
        "/check", data=body, content_type=f"multipart/form-data; boundary={boundary}"
    )


def kept(response):
    return unescape(re.search(r"<textarea[^>]*>\n(.*)</textarea>", response.text, re.S)[1])


def test_the_page_says_what_the_command_says(client):
    printed = CliRunner().invoke(main, ["check", "-"], input=SAMPLE).stdout
    comment, _, labels = printed.rpartition("\n\nLabels: ")
    page = send(client, SAMPLE.replace("\n", "\r\n"))
    assert page.headers["Cache-Control"] == "no-store"
    advice = comment.partition("\n\n")[2].rpartition("\n\n")[0]  # Without greeting and footer.
    assert "upgrade to 0.12.6" in advice
    assert render_markdown(advice, Urls()) in page.text
    assert "/not-duplicate" not in page.text
    assert all(f">{label}<" in page.text for label in labels.strip().split(", "))
    assert client.post("/check", data={"text": SAMPLE}).text == page.text


@pytest.mark.parametrize(
    "file",
    [SAMPLE.encode(), SAMPLE.encode("utf-16"), gzip.compress(SAMPLE.encode("utf-8-sig"))],
    ids=["utf-8", "utf-16", "gzip"],
)
def test_a_file_gives_the_same_answer_however_it_was_saved(client, file):
    assert send(client, file=file).text == send(client, SAMPLE).text


def test_a_paste_and_a_file_are_one_report(client):
    report, heading, log = SAMPLE.partition("### Crash Output")
    assert send(client, report, (heading + log).encode()).text == send(client, SAMPLE).text


def test_it_touches_neither_the_store_nor_a_link_nor_the_log(github, services, client, caplog):
    store_history(services, reported("Widget", 1, 2, title="A private title"))
    statements = []
    engine = services.store.database.engine
    sa.event.listen(engine, "before_cursor_execute", lambda *call: statements.append(call[2]))
    with caplog.at_level(logging.DEBUG, "bot"):
        page = send(client, f"Crash\n{crash('Widget')}\n{github.url}/acme/r/files/1/crash.log")
    assert "Nothing known matches" in page.text
    assert "widget.expandWidget" in page.text
    assert (statements, list(github.requests), caplog.text) == ([], [], "")


def test_a_secret_is_warned_of_and_not_shown(client):
    token = "ghp_" + "a1B2c3D4e5F6" * 3
    page = send(client, f"It fails\n\nError: the token {token} was refused").text
    assert "rotate" in page
    assert "Nothing known matches" in page
    assert "others may have a copy" not in page
    assert token not in page


@pytest.mark.parametrize(
    ("text", "heading", "unread"),
    [
        (GIST, "No log to check", True),
        ("It crashes, see https://logs.example/1", "No log to check", True),
        (f"Crash\n{crash('Widget')}\n{GIST}", "Nothing known matches", True),
        (f"Crash\n{crash('Widget')}\nhttps://docs.example", "Nothing known matches", False),
        ("It is slow", "No panic or error was found", False),
    ],
    ids=["gist", "other link", "trace and gist", "trace and manual", "prose"],
)
def test_an_answer_says_what_was_not_read(client, text, heading, unread):
    page = send(client, text).text
    assert f"<h2>{heading}</h2>" in page
    assert ("Links are not read" in page) == unread


def test_a_fault_of_ours_logs_none_of_the_text(client, monkeypatch, caplog):
    monkeypatch.setattr(check, "preview", lambda text, *_: int(text))
    response = send(client, "confidential")
    assert (response.status_code, kept(response)) == (500, "confidential")
    assert "ValueError" in caplog.text
    assert "confidential" not in caplog.text


@pytest.mark.parametrize(
    ("text", "file", "status", "says"),
    [
        (" \n", b"", 400, "nothing to check"),
        (PASTE, bytes(range(32)) * 9, 400, "not text"),
        (PASTE, gzip.compress(b"panic: boom")[:-9], 400, "damaged"),
        ("x" * (MAX_BYTES + 1), b"", 413, "more than 2 MB"),
        (PASTE, b"x" * (2 * MAX_BYTES), 413, "more than 2 MB"),
        (PASTE, gzip.compress(b"x" * (MAX_BYTES + 1)), 413, "more than 2 MB"),
        ("xx", gzip.compress(b"x" * (MAX_BYTES - 1)), 413, "more than 2 MB"),
    ],
    ids=["blank", "binary", "cut", "long paste", "large file", "large unpacked", "large together"],
)
def test_a_refusal_gives_its_reason_and_keeps_the_paste(client, text, file, status, says):
    response = send(client, text, file)
    assert (response.status_code, response.mimetype) == (status, "text/html")
    assert says in response.text
    assert kept(response) == text


def test_one_client_gets_only_so_many_checks(client):
    assert {send(client, "Hello").status_code for _ in range(CHECKS_AT_ONCE)} == {200}
    refused = send(client, "Hello")
    assert (refused.status_code, "Retry-After" in refused.headers) == (429, True)
    assert kept(refused) == "Hello"
    assert client.get("/check").status_code == 200


def test_checks_beyond_a_few_threads_are_turned_away_at_once(client, monkeypatch):
    finish, preview = Event(), check.preview
    monkeypatch.setattr(check, "preview", lambda *given: finish.wait(30) and preview(*given))
    with ThreadPoolExecutor(THREADS_HELD + 1) as pool:
        clients = [client.application.test_client() for _ in range(THREADS_HELD + 1)]
        answers = as_completed([pool.submit(send, each, "Hello") for each in clients])
        first = next(answers).result()
        finish.set()
        assert (first.status_code, "busy" in first.text, kept(first)) == (429, True, "Hello")
        assert [each.result().status_code for each in answers] == [200] * THREADS_HELD
