"""Several workers on PostgreSQL."""

from collections import Counter

import psycopg
import pytest
import sqlalchemy as sa

from bot.jobs.queue import LIVE
from bot.jobs.worker import QUEUES
from tests.crashes import crash
from tests.processes import Deployment


@pytest.fixture
def deployment(github, tmp_path, postgres):
    with Deployment(
        github, tmp_path, DATABASE_URL=postgres, TFTRIAGE_WRITES_PER_HOUR="100000"
    ) as deployment:
        yield deployment
    print(deployment.log[-8000:])  # pytest shows it when the test has failed.


@pytest.mark.parametrize("rounds", [1, pytest.param(10, marks=pytest.mark.slow)])
def test_issues_get_one_comment_each_though_a_worker_dies_mid_job(github, deployment, rounds):
    repos = [github.create_repository(f"owner{n}/terraform-provider-demo") for n in range(20)]
    deployment.start("web")
    doomed, *_ = (deployment.start("worker") for _ in range(3))
    firsts = [repo.open_issue("Crash on apply", crash("Gateway")) for repo in repos]
    github.wait_for(lambda: all(issue.labels for issue in firsts), 120)

    # With more jobs held than two workers have slots, each worker has one in hand.
    held = 2 * QUEUES[LIVE][0] + 1
    posting = github.faults.hang("POST", "/comments$", written=True, times=held)
    twins = [repo.open_issue("It dies", crash("Gateway")) for repo in repos]
    github.wait_for(lambda: posting.hits == held, 120)
    deployment.kill(doomed)
    posting.release()
    twins += [repo.open_issue("It dies", crash("Gateway")) for repo in repos * (rounds - 1)]

    github.wait_for(lambda: all(issue.labels for issue in twins), 600)
    posts = Counter(each.path for each in github.writes if each.path.endswith("/comments"))
    assert Counter(len(issue.bot_comments) for issue in twins) == {1: 20 * rounds}
    assert Counter(posts.values()) == {1: 20 * rounds}
    assert "taking over the jobs of" in deployment.log


def test_a_lost_database_answers_503_and_everything_recovers(github, deployment, postgres):
    repo = github.create_repository("acme/terraform-provider-demo")
    deployment.start("serve")
    repo.open_issue("Crash on apply", crash("Gateway"))
    posting = github.faults.hang("POST", "/comments$")
    in_hand = repo.open_issue("It dies", crash("Gateway"))
    assert posting.reached.wait(60)

    url = sa.make_url(postgres)
    server = url.set(database="postgres").render_as_string(hide_password=False)
    with psycopg.connect(server, autocommit=True) as admin:
        admin.execute(f"ALTER DATABASE {url.database} ALLOW_CONNECTIONS false")
        admin.execute(
            "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = %s",
            [url.database],
        )
        posting.release()
        refused = repo.open_issue("It dies", crash("Gateway"))
        delivery = github.webhooks.last("issues", "opened")
        assert (delivery.status, deployment.get("/healthz")[0]) == (503, 503)
        assert "tftriage_database_up 0" in deployment.get("/metrics")[1]
        admin.execute(f"ALTER DATABASE {url.database} ALLOW_CONNECTIONS true")

    assert github.webhooks.deliver(delivery) == 202
    github.wait_for(lambda: in_hand.labels and refused.labels, 90)
    assert [len(in_hand.bot_comments), len(refused.bot_comments)] == [1, 1]
