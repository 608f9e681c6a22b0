"""How fast the bot may write. GitHub allows 80 content-creating requests a minute, 500 an hour."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import groupby

from bot.config import Config
from bot.errors import BudgetSpentError, TransientError
from bot.pipeline.services import Services
from bot.plan.labels import among
from bot.plan.markers import is_me
from bot.plan.reply import edits_in_a_row, replies_in
from bot.store import Records
from bot.store.memos import Memo
from bot.store.writes import Allowance
from bot.values.actions import Action
from bot.values.issues import Thread

MINUTE, HOUR = timedelta(minutes=1), timedelta(hours=1)
MINUTES_SHARE = 80 / 500  # Of the hour's writes, as in GitHub's own limits.
BACKGROUND_SHARE = 0.5  # Sweeps stop here, and leave the rest to live replies.
BACKGROUND_PAUSE_SECONDS = 1.0  # GitHub asks for this between writes made in bulk.

WRITES_PER_ISSUE = 12  # In an hour. A reply with its reaction and its label takes three.
LEADS_PER_ISSUE = 4  # How often in an hour an issue's events have the replies that cite it edited.

_WRITTEN_MEMO = Memo("issue-writes", list[datetime])
_LED_MEMO = Memo("leads", list[tuple[datetime, str]])


class IssueBudgetSpentError(BudgetSpentError):
    """Only this issue has to wait."""


def check_issue_budget(records: Records, thread: Thread, config: Config, now: datetime) -> None:
    """An Action's run remembers nothing, so what the thread shows of the bot's writes counts."""
    guesses = [label for label in (config.labels.duplicate, config.labels.regression) if label]
    relabelled = [e.at for e in thread.events if among(e.label, guesses) and is_me(thread, e.actor)]
    edited = [
        r.updated_at or now for r in replies_in(thread) for _ in range(edits_in_a_row(r, now))
    ]
    noted = records.memos.get(_WRITTEN_MEMO, thread.issue.ref.number) or []
    for times in (noted, sorted(relabelled * 3), edited):
        if len(times) >= WRITES_PER_ISSUE and times[-WRITES_PER_ISSUE] > now - HOUR:
            seconds = (times[-WRITES_PER_ISSUE] + HOUR - now).total_seconds()
            reason = f"{thread.issue.ref} has had its {WRITES_PER_ISSUE} writes of this hour"
            raise IssueBudgetSpentError(f"{reason}, and waits for {seconds:.0f} s", seconds)


def note_issue_writes(records: Records, number: int, count: int, now: datetime) -> None:
    if count:
        times = [*(records.memos.get(_WRITTEN_MEMO, number) or []), *[now] * count]
        records.memos.put(_WRITTEN_MEMO, number, value=times[-WRITES_PER_ISSUE:], at=now)


def may_lead_again(records: Records, number: int, news: str, now: datetime) -> bool:
    """Whoever opened an original can close and reopen it without end.

    `news` is a digest of its state. Events that bring none, as while the replies still wait, are
    capped apart, and leave the turns for what is to come.
    """
    led = [each for each in records.memos.get(_LED_MEMO, number) or [] if each[0] > now - HOUR]
    turns = [len(list(same)) for _, same in groupby([*(each[1] for each in led), news])]
    if max(len(turns), turns[-1]) > LEADS_PER_ISSUE:
        return False
    records.memos.put(_LED_MEMO, number, value=[*led, (now, news)], at=now)
    return True


@dataclass(frozen=True)
class Pacer:
    """Background writes are spaced out, and get only a share of the budget."""

    services: Services
    account: int
    records: Records
    repository_cap: int
    background: bool

    def send(self, actions: Sequence[Action], write: Callable[[Action], None]) -> None:
        """Raises BudgetSpentError, before any write, when the budget has no room for them all."""
        self._reserve(len(actions))
        unsent = len(actions)
        try:
            for action in actions:
                self.services.before_write()
                unsent -= 1
                write(action)
                if self.background:
                    self.services.clock.sleep(BACKGROUND_PAUSE_SECONDS)
        except TransientError:
            if unsent:  # The retry reserves them anew: an outage must not spend the budget twice.
                self.services.store.writes.give_back(self.account, self.records.id, unsent)
            raise

    def _reserve(self, count: int) -> None:
        share = BACKGROUND_SHARE if self.background else 1
        hourly = self.services.settings.writes_per_hour
        allowances = (
            Allowance(int(share * hourly * MINUTES_SHARE), MINUTE),
            Allowance(int(share * hourly), HOUR),
            Allowance(int(share * self.repository_cap), HOUR, per_repository=True),
        )
        writes, now = self.services.store.writes, self.services.clock.now()
        if wait := writes.reserve(self.account, self.records.id, count, allowances, now):
            seconds = wait.total_seconds()
            reason = f"the write budget for {self.records.name} is spent"
            raise BudgetSpentError(f"{reason} for the next {seconds:.0f} s", seconds)
