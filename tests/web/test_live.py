import re
from dataclasses import replace

import pytest

from bot.errors import BadInputError, TransientError
from bot.settings import Settings
from bot.store.repositories import Repositories
from bot.values.issues import Repository
from bot.web.app import create_app
from bot.web.live import DECISIONS_A_PAGE, GUESSES_AT_ONCE
from tests.crashes import PROVIDER, crash
from tests.histories import hostile_decision, reported, store_history
from tests.pages.reading import words

PASSWORD = "corréct: horse"
RIGHT, WRONG = ("anyone", PASSWORD), ("anyone", "corréct")
PATHS = ["/", f"/board/{PROVIDER}", f"/log/{PROVIDER}"]


@pytest.fixture(autouse=True)
def password(monkeypatch):
    monkeypatch.setenv("TFTRIAGE_PASSWORD", PASSWORD)


@pytest.fixture
def records(services):
    return store_history(services, reported("Widget", 0, 1))


def test_without_a_password_the_pages_do_not_exist(monkeypatch, services, queue, records):
    monkeypatch.setenv("TFTRIAGE_PASSWORD", " ")
    services = replace(services, settings=Settings())
    client = create_app(services, queue).test_client()
    for path in [*PATHS, "/check"]:
        response = client.get(path, auth=("", ""))
        assert (response.status_code, response.text) == (404, client.get("/nowhere").text)


@pytest.mark.parametrize("path", PATHS)
def test_only_the_password_opens_a_page(client, records, path):
    refusals = [
        client.get(path),
        client.get(path, auth=WRONG),
        client.get(path, headers={"Authorization": "Basic !"}),
        client.get(path, headers={"Authorization": 'Digest password="x"'}),
    ]
    for refusal in refusals:
        assert (refusal.status_code, refusal.mimetype) == (401, "text/html")
        assert refusal.www_authenticate.type == "basic"
        assert PROVIDER not in refusal.text
    page = client.get(path, auth=RIGHT)
    assert (page.status_code, page.headers["Cache-Control"]) == (200, "no-store")
    assert PROVIDER in page.text
    policy = page.headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'")
    assert "unsafe" not in policy


def test_a_stranger_cannot_tell_which_repositories_exist(client, records):
    assert client.get("/board/acme/other").text == client.get(PATHS[1]).text


def test_wrong_guesses_lock_out_their_address_alone(client):
    assert {client.get("/", auth=RIGHT).status_code for _ in range(2 * GUESSES_AT_ONCE)} == {200}
    assert {client.get("/", auth=WRONG).status_code for _ in range(GUESSES_AT_ONCE)} == {401}
    locked = client.get("/", auth=RIGHT, headers={"X-Forwarded-For": "192.0.2.9"})
    assert (locked.status_code, locked.mimetype) == (429, "text/html")
    assert 0 < int(locked.headers["Retry-After"]) <= 60
    assert client.get("/", auth=RIGHT, environ_base={"REMOTE_ADDR": "192.0.2.9"}).status_code == 200


def test_behind_a_proxy_only_its_own_word_names_the_client(monkeypatch, services, queue):
    monkeypatch.setenv("TFTRIAGE_PROXIES", "1")
    services = replace(services, settings=Settings())
    client = create_app(services, queue).test_client()

    def status(auth, forwarded):
        return client.get("/", auth=auth, headers={"X-Forwarded-For": forwarded}).status_code

    for claimed in range(GUESSES_AT_ONCE):
        status(WRONG, f"198.51.100.{claimed}, 192.0.2.1")
    assert (status(RIGHT, "192.0.2.2, 192.0.2.1"), status(RIGHT, "192.0.2.2")) == (429, 200)

    monkeypatch.setenv("TFTRIAGE_PROXIES", "yes")
    services = replace(services, settings=Settings())
    with pytest.raises(BadInputError, match="TFTRIAGE_PROXIES must be a whole number from 0"):
        create_app(services, queue)


def test_the_log_tells_what_the_bot_did_and_why_it_kept_quiet(github, inline_bot, client):
    repo = github.create_repository(PROVIDER)
    for title in ("First", "Second"):
        repo.open_issue(title, crash("Widget"))
        inline_bot.run()
    first, second = (words(client.get(f"{PATHS[2]}?issue={n}", auth=RIGHT).text) for n in (1, 2))
    assert "Matched Nothing. Done label crash no comment: nothing matches" in first
    assert "demo 1.2.3 Panic runtime error: invalid memory address" in second
    assert "Duplicate #1 First same panic in widget.expandWidget" in second
    assert "Done post a comment" in second


def test_a_dry_run_is_not_shown_as_done(client, records):
    records.decisions.add(replace(hostile_decision(1), dry_run=True))
    assert "Would have done (dry run)" in client.get(PATHS[2], auth=RIGHT).text


def test_a_broken_config_is_named_on_pages_that_still_show_their_content(client, records):
    records.decisions.add(hostile_decision(1))
    records.files.save(".github/tftriage.yml", "sha", b"dry_rnu: true")
    for path, content in zip(PATHS[1:], ("widget.expandWidget", "<article"), strict=True):
        page = client.get(path, auth=RIGHT)
        assert (page.status_code, "dry_rnu" in page.text, content in page.text) == (200, True, True)
    while "dry_rnu" not in (page := client.get(f"/backlog/{PROVIDER}", auth=RIGHT)).text:
        assert (page.status_code, 'http-equiv="refresh"' in page.text) == (200, True)
    assert page.status_code == 200


def test_a_match_shows_its_probability_and_why_it_is_withheld(client, records):
    decision = hostile_decision(1)
    shown, other = (replace(each, probability=0.87) for each in decision.matches)
    matches = (shown, replace(other, withheld="the traces differ"))
    records.decisions.add(replace(decision, matches=matches))
    page = client.get(PATHS[2], auth=RIGHT).text
    assert (page.count("probability 87%"), page.count("Not shown: the traces differ")) == (2, 1)


def test_the_log_is_paged_and_keeps_its_issue(client, records):
    for number in [2] * (DECISIONS_A_PAGE + 1) + [1]:
        records.decisions.add(hostile_decision(number))

    def page(query):
        text = client.get(PATHS[2] + query.replace("&amp;", "&"), auth=RIGHT).text
        return text.count("<article"), dict(re.findall(r'rel="(prev|next)" href="(.*?)"', text))

    for start, rest in (("", 2), ("?issue=%232", 1)):
        count, links = page(start)
        assert (count, list(links)) == (DECISIONS_A_PAGE, ["next"])
        count, links = page(links["next"])
        assert (count, list(links)) == (rest, ["prev"])
    assert page(f"?issue=https://github.com/{PROVIDER}/issues/1") == (1, {})


@pytest.mark.parametrize(
    ("path", "status", "says"),
    [
        (PATHS[2], 200, "No decisions yet"),
        (f"{PATHS[2]}?issue=9", 200, "No decision about #9"),
        (f"{PATHS[2]}?page=9", 200, "No more decisions"),
        (f"{PATHS[2]}?page=0", 400, "a number from 1 up"),
        (f"{PATHS[2]}?page={10**30}", 400, "a number from 1 up"),
        (f"{PATHS[2]}?issue={10**30}", 400, "is not an issue"),
        (f"{PATHS[2]}?issue=<b>", 400, "&lt;b&gt;"),
        (f"{PATHS[2]}?issue=o/r%231", 400, "o/r#1 is not an issue of"),
        ("/board/acme/other", 404, "No repository of that name"),
        ("/log/acme/%00", 404, "No repository of that name"),
    ],
)
def test_a_page_with_nothing_to_show_says_why(client, records, path, status, says):
    response = client.get(path, auth=RIGHT)
    assert (response.status_code, response.mimetype) == (status, "text/html")
    assert says in response.text
    assert ("Look up" in response.text) == (status != 404)


def test_the_list_starts_empty_and_marks_what_is_private(client, services):
    assert "No repositories yet" in client.get("/", auth=RIGHT).text
    services.store.repositories.save(Repository("acme/secret", private=True))
    assert "acme/secret Private 0 issues read" in words(client.get("/", auth=RIGHT).text)


def test_an_outage_is_a_page_that_does_not_name_the_database(client, monkeypatch):
    def fail(_):
        raise TransientError("the database at db.internal is unavailable")

    monkeypatch.setattr(Repositories, "all", fail)
    response = client.get("/", auth=RIGHT)
    assert (response.status_code, response.mimetype) == (503, "text/html")
    assert "db.internal" not in response.text


def test_programs_still_get_json(client):
    assert "X-Hub-Signature-256" in client.post("/webhook", data="{}").json["error"]
    wrong_method = client.get("/webhook")
    assert (wrong_method.status_code, wrong_method.mimetype) == (405, "application/json")
