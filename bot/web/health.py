"""`/healthz` and `/metrics`. Neither needs a password, so neither names a repository."""

from collections.abc import Iterator

from flask import Blueprint, Response, jsonify
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from bot.errors import TransientError
from bot.jobs.heartbeat import DEAD_AFTER_SECONDS
from bot.jobs.queue import Queue
from bot.store import Store

STUCK_AFTER_SECONDS = 300


def health_routes(store: Store, queue: Queue, metrics: CollectorRegistry) -> Blueprint:
    routes = Blueprint("health", __name__)
    metrics.register(_QueueMetrics(store, queue))

    @routes.get("/healthz")
    def health() -> tuple[Response, int]:
        wait = queue.longest_wait()
        stuck = wait > STUCK_AFTER_SECONDS
        return jsonify(
            status="stuck" if stuck else "ok",
            workers=len(store.workers.seen_within(DEAD_AFTER_SECONDS)),
            oldest_job_seconds=round(wait),
        ), 503 if stuck else 200

    @routes.get("/metrics")
    def scrape() -> Response:
        return Response(generate_latest(metrics), content_type=CONTENT_TYPE_LATEST)

    return routes


class _QueueMetrics(Collector):
    """Read from the database at each scrape, so they cover the workers of every machine."""

    def __init__(self, store: Store, queue: Queue) -> None:
        self._store = store
        self._queue = queue

    def collect(self) -> Iterator[Metric]:
        try:
            gauges = [*self._gauges(), *self._judge_counters()]
        except TransientError:
            gauges = []
        yield GaugeMetricFamily("tftriage_database_up", "1 if the database answers", bool(gauges))
        yield from gauges

    def _gauges(self) -> Iterator[Metric]:
        jobs = GaugeMetricFamily("tftriage_jobs", "Jobs, by state", labels=["state"])
        for state, count in self._queue.counts().items():
            jobs.add_metric([state], count)
        yield jobs
        yield GaugeMetricFamily(
            "tftriage_oldest_job_seconds",
            "How long the oldest live job that is due has gone unfinished",
            self._queue.longest_wait(),
        )
        workers = self._store.workers.seen_within(DEAD_AFTER_SECONDS)
        yield GaugeMetricFamily("tftriage_workers", "Workers with a heartbeat", len(workers))

    def _judge_counters(self) -> Iterator[Metric]:
        spent = self._store.judge_requests.spent()
        requests = CounterMetricFamily(
            "tftriage_judge_requests", "Requests to the judge, by result", labels=["result"]
        )
        for result, each in spent.items():
            requests.add_metric([result], each.requests)
        tokens = CounterMetricFamily(
            "tftriage_judge_tokens", "Tokens, as the judge's server counts them", labels=["kind"]
        )
        tokens.add_metric(["prompt"], sum(each.prompt_tokens for each in spent.values()))
        tokens.add_metric(["completion"], sum(each.completion_tokens for each in spent.values()))
        yield from (requests, tokens)
