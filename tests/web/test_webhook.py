import hmac
import time
from dataclasses import replace

import pytest
import sqlalchemy as sa
from prometheus_client.parser import text_string_to_metric_families

from bot.errors import BadInputError
from bot.settings import Settings
from bot.web.app import create_app
from bot.web.health import STUCK_AFTER_SECONDS
from bot.web.webhook import MAX_PAYLOAD_BYTES, is_signed


@pytest.fixture
def delivery(github):
    github.create_repository("acme/widgets").open_issue("Crash & burn: 100% + more", "Boom")
    return github.webhooks.last("issues")


@pytest.fixture
def post(github, client):
    def post(delivery, **changed):
        body, headers = github.webhooks.encode(delivery)
        headers = {name: value for name, value in (headers | changed).items() if value is not None}
        return client.post("/webhook", data=body, headers=headers)

    return post


def test_githubs_own_test_vector():
    digest = "757107ea0eb2509fc211221cce984b8a37570b6d7586c22c46f4379c8b043e17"
    assert is_signed(b"Hello, World!", f"sha256={digest}", "It's a Secret to Everybody")


@pytest.mark.parametrize("form", [False, True])
def test_a_signed_event_is_stored_before_it_is_answered(github, post, delivery, queue, form):
    github.webhooks.send_to(None, form=form)
    answer = post(delivery)
    assert (answer.status_code, answer.json) == (202, {"status": "queued"})
    assert queue.counts()["waiting"] == 1


@pytest.mark.parametrize("guid", [{}, {"X-GitHub-Delivery": None}])
def test_a_redelivery_is_not_stored_twice(post, delivery, queue, guid):
    assert [post(delivery, **guid).json["status"] for _ in range(2)] == ["queued", "seen"]
    assert queue.counts()["waiting"] == 1


@pytest.mark.parametrize("signature", [None, "", "sha256=00", "sha1=00", "sha256=é"])
def test_a_bad_signature_is_refused(post, delivery, queue, signature):
    assert post(delivery, **{"X-Hub-Signature-256": signature}).status_code == 401
    assert queue.counts()["waiting"] == 0


def test_an_unknown_event_is_acknowledged(post, delivery):
    answer = post(delivery, **{"X-GitHub-Event": "sponsorship"})
    assert (answer.status_code, answer.json) == (202, {"status": "ignored"})


@pytest.mark.parametrize("kind", ["application/json", "application/x-www-form-urlencoded"])
@pytest.mark.parametrize(
    "body", [b"", b"{", b"[]", b"\xff", b"a=b", pytest.param(b"[" * 100_000, id="deep")]
)
def test_a_signed_body_that_is_no_event_is_malformed(github, client, body, kind):
    digest = hmac.new(github.webhooks.secret.encode(), body, "sha256").hexdigest()
    headers = {"X-GitHub-Event": "issues", "X-Hub-Signature-256": f"sha256={digest}"}
    answer = client.post("/webhook", data=body, headers=headers, content_type=kind)
    assert answer.status_code == 400


def test_an_oversized_body_is_refused_by_its_stated_length(client):
    too_long = {"CONTENT_LENGTH": str(MAX_PAYLOAD_BYTES + 1)}
    answer = client.post("/webhook", data=b"{}", environ_overrides=too_long)
    assert (answer.status_code, answer.json) == (413, {"error": "the payload is over 25 MB"})


def test_a_full_disk_answers_503_and_recovers(services, post, delivery):
    engine = services.store.database.engine

    def fill(connection, _record):
        connection.execute("PRAGMA max_page_count = 1")  # SQLite makes this the present size.

    sa.event.listen(engine, "connect", fill)
    engine.dispose()
    for attempt in range(1000):  # Until the pages that are already there are full.
        delivery.payload["issue"]["number"] += 1  # An issue's events share one job.
        answer = post(delivery, **{"X-GitHub-Delivery": f"guid-{attempt}"})
        if answer.status_code != 202:
            break
    assert answer.status_code == 503

    sa.event.remove(engine, "connect", fill)
    engine.dispose()
    assert post(delivery, **{"X-GitHub-Delivery": f"guid-{attempt}"}).json == {"status": "queued"}


def test_the_receiver_refuses_to_start_without_a_secret(services, queue, monkeypatch):
    monkeypatch.setenv("GITHUB_WEBHOOK_SECRET", " ")
    services = replace(services, settings=Settings())
    with pytest.raises(BadInputError, match="GITHUB_WEBHOOK_SECRET"):
        create_app(services, queue)


def test_health_notices_a_job_that_nobody_takes(client, post, delivery, monkeypatch):
    post(delivery)
    assert client.get("/healthz").status_code == 200
    later = time.time() + STUCK_AFTER_SECONDS + 5
    monkeypatch.setattr(time, "time", lambda: later)
    answer = client.get("/healthz")
    assert (answer.status_code, answer.json["status"]) == (503, "stuck")


def test_metrics_count_answers_and_jobs_and_name_no_repository(client, post, delivery):
    post(delivery)
    post(delivery, **{"X-Hub-Signature-256": "sha256=00"})
    text = client.get("/metrics").text
    samples = {
        (sample.name, *sample.labels.values()): sample.value
        for family in text_string_to_metric_families(text)
        for sample in family.samples
    }
    assert samples["tftriage_webhooks_total", "202"] == 1
    assert samples["tftriage_webhooks_total", "401"] == 1
    assert samples["tftriage_jobs", "waiting"] == 1
    assert samples["tftriage_database_up",] == 1
    assert "acme" not in text
