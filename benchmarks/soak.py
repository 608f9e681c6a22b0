"""Mixed events through the real processes, while GitHub misbehaves and workers are killed.

python -m benchmarks.soak                      on SQLite
.ci/postgres python -m benchmarks.soak --postgres

It exits 1 if an event was lost, a write was doubled, or memory or the queue did not stay bounded.
"""

import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any

import click

from bot.jobs.queue import Queue
from bot.settings import Settings
from bot.store import Store
from tests.databases import empty_postgres
from tests.fake_github import FakeGitHub
from tests.fake_github.exchange import ApiError
from tests.processes import Deployment
from tests.traffic import Traffic

EVENTS_A_REPOSITORY = 250
WRITES_PER_HOUR = 100_000  # A spent budget would hold a job for an hour.
BACKLOG = 100  # Events wait while this many jobs are due, so that any machine keeps up.
OUTAGE_EVENTS = 60
MOST_JOBS_AN_ISSUE = 3  # Waiting: for people's events, for the bot's own, and to follow its bug.
MOST_GROWTH_MB = 64  # Of a process that is never killed, after the first quarter.
PATIENCE_SECONDS = 600

# The odds of each fault in 1,000 requests.
READ_FAULTS = {"error": 8, "hang-up": 3, "rate limit": 2, None: 987}
WRITE_FAULTS = {"error": 20, "hang-up": 10, "rate limit": 10, "lost answer": 80, None: 880}


class Faults:
    """Stands before the fake, and sees a doubled comment before the bot can mend it."""

    def __init__(self, github: Any, seed: int) -> None:
        self.github, self.random = github, random.Random(seed)
        self.outage = False
        self.drawn: Counter[str] = Counter()
        self.doubled: list[str] = []
        github.faults.apply = self.apply

    def apply(self, request: Any, serve: Callable[[], Any]) -> Any:
        odds = WRITE_FAULTS if request.is_write else READ_FAULTS
        [fault] = ["error"] if self.outage else self.random.choices(list(odds), list(odds.values()))
        self.drawn.update([fault] if fault else [])
        if fault == "error":
            return ApiError(500, "Server Error").response
        if fault == "hang-up":
            return None
        if fault == "rate limit":
            message = "You have exceeded a secondary rate limit."
            return ApiError(403, message, {"Retry-After": 1}).response
        response = serve()
        if request.method == "POST" and request.path.endswith("/comments"):
            self._look_for_doubles(request.path)
        return ApiError(502, "Bad Gateway").response if fault else response

    def _look_for_doubles(self, path: str) -> None:
        _, _, owner, name, _, number, _ = path.split("/")
        issue = self.github.repositories[f"{owner}/{name}"].issues[int(number)]
        kinds = Counter(each.body.split()[1] for each in issue.bot_comments)
        self.doubled += [f"{issue.ref} has two of {kind}" for kind, n in kinds.items() if n > 1]


class Soak:
    def __init__(self, github: Any, bot: Any, queue: Queue, events: int, seed: int) -> None:
        self.github, self.bot, self.queue, self.events = github, bot, queue, events
        self.traffic = Traffic(github, max(4, events // EVENTS_A_REPOSITORY), seed)
        with github.quietly():
            for repo in github.repositories.values():
                repo.write_file(".github/tftriage.yml", f"writes_per_hour: {WRITES_PER_HOUR}")
        self.faults = Faults(github, seed)
        self.kills = self.most_jobs = self.most_for_an_issue = 0
        self.memory: dict[str, list[float]] = {"web": [], "worker": []}
        self._lasting = {command: bot.start(command) for command in self.memory}
        self._doomed = bot.start("worker")

    def run(self) -> None:
        kills, sampled = max(3, self.events // 1000), 0
        while (sent := self.traffic.sent) < self.events:
            self.faults.outage = 0 <= sent - self.events * 0.4 < OUTAGE_EVENTS
            self.traffic.step()
            if sent > (self.kills + 1) * self.events / (kills + 1):
                self.bot.kill(self._doomed)
                self.kills += 1
                self._doomed = self.bot.start("worker")
            if sent >= sampled + 25:
                sampled = sent
                self._wait(lambda jobs: jobs["waiting"] < BACKLOG)
                self._sample_memory()
        self.faults.outage = False
        # Counting is several reads, so a job that is queueing its next try could be missed.
        for _ in range(2):
            self._wait(lambda jobs: not (jobs["waiting"] or jobs["running"] or jobs["delayed"]))
            time.sleep(1)
        self._sample_memory()

    def report(self) -> list[str]:
        """Print the figures, and return what went wrong."""
        lost, failed = self.traffic.unmet(), self.queue.failures()
        problems = [*lost, *self.faults.doubled, *(f"{f.ticket.job}: {f.reason}" for f in failed)]
        print(f"events: {self.traffic.sent}, from {dict(self.traffic.kinds)}")
        print(f"requests: {len(self.github.requests)}, of which writes: {len(self.github.writes)}")
        print(f"faults: {dict(self.faults.drawn)}; workers killed: {self.kills}")
        print(f"outcomes checked: {self.traffic.checked}; lost: {len(lost)}")
        print(f"comments doubled: {len(self.faults.doubled)}; jobs failed: {len(failed)}")
        print(
            f"most jobs at once: {self.most_jobs}; waiting on one issue: {self.most_for_an_issue}"
        )
        if self.most_for_an_issue > MOST_JOBS_AN_ISSUE:
            problems.append("an issue's jobs piled up")
        for name, sizes in self.memory.items():
            warm = sizes[len(sizes) // 4]
            print(f"{name}: {warm:.0f} MB after a quarter, {max(sizes):.0f} MB at most")
            if max(sizes) - warm > MOST_GROWTH_MB:
                problems.append(f"the {name}'s memory grew")
        return problems

    def _wait(self, until: Callable[[dict[str, int]], bool]) -> None:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while True:
            jobs = self.queue.counts()
            self.most_jobs = max(self.most_jobs, sum(jobs.values()))
            issues = Counter((j.repo, j.number) for j in self.queue.waiting() if j.number)
            self.most_for_an_issue = max([self.most_for_an_issue, *issues.values()])
            if until(jobs):
                return
            if time.monotonic() > deadline:
                waiting = ", ".join(map(str, self.queue.waiting()))
                raise click.ClickException(f"the queue stands at {jobs}: {waiting}")
            time.sleep(1)

    def _sample_memory(self) -> None:
        for name, process in self._lasting.items():  # Each leads a session of its own.
            sizes = subprocess.check_output(["ps", "-o", "rss=", "-s", str(process.pid)])
            self.memory[name].append(sum(map(int, sizes.split())) / 1000)


@click.command(help=__doc__)
@click.option("--events", default=10_000)
@click.option("--postgres", is_flag=True, help="On the server that TEST_POSTGRES_URL names.")
@click.option("--seed", default=1)
@click.option("--log", type=Path, help="A file in which to keep the processes' log.")
def main(events: int, postgres: bool, seed: int, log: Path | None) -> None:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        url = stack.enter_context(empty_postgres()) if postgres else f"sqlite:///{folder}/soak.db"
        github = stack.enter_context(FakeGitHub())
        settings = {"TFTRIAGE_WRITES_PER_HOUR": str(WRITES_PER_HOUR), "TFTRIAGE_SEMANTIC": "false"}
        bot = stack.enter_context(Deployment(github, folder, DATABASE_URL=url, **settings))
        if log:
            stack.callback(lambda: log.write_text(bot.log))
        store = stack.enter_context(closing(Store(Settings(bot.environment).database_url)))
        queue = stack.enter_context(closing(Queue(store.database)))
        began = time.monotonic()
        soak = Soak(github, bot, queue, events, seed)
        soak.run()
        problems = soak.report()
        print(f"{'PostgreSQL' if postgres else 'SQLite'}, {time.monotonic() - began:.0f} s")
    sys.exit("\n".join(problems[:50]) or None)


if __name__ == "__main__":
    main()
