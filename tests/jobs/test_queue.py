import time
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime

import pytest
import sqlalchemy as sa

from bot.jobs.queue import LONGEST_DELAY_SECONDS, SETTLE_SECONDS, Queue
from bot.jobs.tickets import Ticket
from bot.settings import Settings
from bot.store import Store
from bot.values.jobs import Job

CATCH_UP = Ticket(Job("catch_up", "acme/widgets", 1), "survey-1")


@pytest.fixture
def database(any_database):
    with closing(Store(Settings().database_url)) as store:
        yield store.database


@pytest.fixture
def queue(database):
    with closing(Queue(database)) as queue:
        yield queue


@pytest.fixture
def move_all_to(database):
    """Stands in for a worker."""

    def move_all_to(status):
        table = "workflow_status" if database.is_sqlite else "dbos.workflow_status"
        with database.begin() as connection:
            connection.execute(sa.text(f"UPDATE {table} SET status = :new"), {"new": status})

    return move_all_to


@pytest.mark.parametrize("delay", [0, 600])
def test_upkeep_that_waits_is_not_queued_again(queue, delay):
    queue.put(CATCH_UP, delay)
    queue.put(Ticket(CATCH_UP.job, "survey-2"))
    assert sum(queue.counts().values()) == 1
    queue.put(Ticket(Job("catch_up", "acme/gadgets", 11), "survey-2"))
    queue.put(Ticket(Job("sync", "acme/widgets", 1), "survey-2"))
    assert sum(queue.counts().values()) == 3


def test_upkeep_that_runs_can_queue_its_next_slice(queue, move_all_to):
    queue.put(CATCH_UP)
    move_all_to("PENDING")
    queue.put(CATCH_UP)
    assert queue.counts() == {"waiting": 1, "running": 1, "delayed": 0, "failed": 0}


def test_upkeep_that_keeps_failing_is_listed_once(queue, move_all_to):
    for _ in range(3):
        queue.put(CATCH_UP)
        move_all_to("ERROR")
    assert [each.ticket for each in queue.failures()] == [CATCH_UP]


def test_pruning_drops_finished_upkeep_and_remembers_a_delivery(queue, move_all_to):
    delivered = Ticket(Job("triage", "acme/widgets", 1, number=5), "guid")
    queue.deliver([delivered])
    queue.put(CATCH_UP)
    move_all_to("SUCCESS")
    queue.prune(datetime.now(UTC))
    assert len(queue._list()) == 1
    assert not queue.deliver([delivered])


def event(delivery, number=5, **details):
    return [Ticket(Job("triage", "acme/widgets", 1, number=number, **details), delivery)]


def seconds_to_go(queue):
    [waiting] = queue._list(status="DELAYED")
    return waiting.delay_until_epoch_ms / 1000 - time.time()


def test_an_issue_has_one_waiting_job_however_many_events_and_retries(queue):
    for each in range(20):
        assert queue.deliver(event(f"guid-{each}"))
        queue.put(replace(*event(f"guid-{each}"), waits=1), 600)
    assert not queue.deliver(event("guid-0"))
    assert sum(queue.counts().values()) == 1
    queue.deliver(event("guid-50", number=50))
    queue.deliver(event("guid-1", number=1))
    assert sum(queue.counts().values()) == 3


def test_a_job_that_has_begun_stands_in_for_no_later_event(queue, move_all_to):
    queue.deliver(event("first"))
    move_all_to("PENDING")
    queue.deliver(event("second"))
    assert queue.counts() == {"waiting": 1, "running": 1, "delayed": 0, "failed": 0}


@pytest.mark.parametrize("earlier", [{"sender": "tftriage[bot]"}, {"kind": "follow"}])
def test_nor_does_one_that_may_do_less(queue, earlier):
    [ticket] = event("first")
    queue.put(replace(ticket, job=replace(ticket.job, **earlier)))
    queue.deliver(event("second", sender="reporter"))
    assert queue.counts()["waiting"] == 2


def test_an_event_does_not_wait_out_a_long_pause(queue):
    queue.put(replace(*event("first"), waits=1), 3600)
    queue.deliver(event("a-command"))
    assert 0 < seconds_to_go(queue) <= LONGEST_DELAY_SECONDS


def test_edits_settle_but_not_for_ever(queue, monkeypatch):
    began = time.time()
    queue.deliver(event("first", settles=True))
    for seconds, to_go in ((3, SETTLE_SECONDS), (LONGEST_DELAY_SECONDS + 9, -9)):
        monkeypatch.setattr(time, "time", lambda seconds=seconds: began + seconds)
        queue.deliver(event(f"after-{seconds}", settles=True))
        assert seconds_to_go(queue) == pytest.approx(to_go, abs=2)


def test_an_issue_that_keeps_failing_is_listed_once_and_a_redelivery_reruns_it(queue, move_all_to):
    for each in range(3):
        queue.deliver(event(f"guid-{each}"))
        move_all_to("ERROR")
    assert [each.ticket.delivery for each in queue.failures()] == ["guid-2"]
    queue.deliver(event("guid-2"))
    assert queue.counts() == {"waiting": 1, "running": 0, "delayed": 0, "failed": 0}
