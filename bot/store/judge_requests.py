"""Every request to the judge: its cache, its caps and its cost. No report's text is kept here."""

from dataclasses import asdict, dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

import sqlalchemy as sa
from pydantic import TypeAdapter

from bot.store.database import Database
from bot.store.tables import judge_requests as table
from bot.values.rulings import Consultation


@dataclass(frozen=True)
class KeptAnswer:
    candidate: int | None = None  # From 0.
    probability: float = 0
    quotes: tuple[tuple[int, int], ...] = ()  # Where each starts and ends in the question.
    problem: str | None = None  # Why it is invalid.


@dataclass(frozen=True)
class Caps:
    per_day: int
    per_issue: int
    issue: tuple[int, int] | None  # Its repository's id, and its number.


class Spent(NamedTuple):
    requests: int
    prompt_tokens: int
    completion_tokens: int


_ANSWER = TypeAdapter(KeptAnswer)


class JudgeRequests:
    def __init__(self, database: Database) -> None:
        self._database = database

    def answer_to(self, digest: str) -> KeptAnswer | None:
        query = sa.select(table.c.answer).where(
            table.c.digest == digest, table.c.answer.is_not(None)
        )
        with self._database.begin() as connection:
            kept = connection.scalar(query.order_by(table.c.id).limit(1))
        return None if kept is None else _ANSWER.validate_python(kept)

    def begin(self, digest: str, now: datetime, caps: Caps | None) -> int | str:
        """Record a request before it is sent, and return its id; or say which cap forbids it."""
        repository_id, number = (caps and caps.issue) or (None, None)
        row = {"digest": digest, "at": now, "repository_id": repository_id, "number": number}
        insert = sa.insert(table).values(**row, capped=caps is not None, result="failed")
        with self._database.exclusive() as connection:
            if caps and (why := _cap_reached(connection, caps, now)):
                return why
            return int(connection.execute(insert.returning(table.c.id)).scalar_one())

    def finish(self, request: int, consultation: Consultation, answer: KeptAnswer | None) -> None:
        update = sa.update(table).values(
            result=consultation.result,
            answer=answer and asdict(answer),
            prompt_tokens=consultation.prompt_tokens,
            completion_tokens=consultation.completion_tokens,
        )
        with self._database.begin() as connection:
            connection.execute(update.where(table.c.id == request))

    def spent(self) -> dict[str, Spent]:
        """By result."""
        sums = sa.func.sum(table.c.prompt_tokens), sa.func.sum(table.c.completion_tokens)
        query = sa.select(table.c.result, sa.func.count(), *sums).group_by(table.c.result)
        with self._database.begin() as connection:
            return {row[0]: Spent(*map(int, row[1:])) for row in connection.execute(query)}


def _cap_reached(connection: sa.Connection, caps: Caps, now: datetime) -> str | None:
    count, today = sa.select(sa.func.count()).select_from(table), table.c.at > now - timedelta(1)
    if caps.issue:
        ours = (table.c.repository_id == caps.issue[0]) & (table.c.number == caps.issue[1])
        counted = table.c.answer.is_not(None) | today  # An outage costs no issue its turns.
        if connection.execute(count.where(ours, counted)).scalar_one() >= caps.per_issue:
            return f"this issue has had its {caps.per_issue} requests"
    if connection.execute(count.where(today, table.c.capped)).scalar_one() >= caps.per_day:
        return f"the {caps.per_day} requests of TFTRIAGE_JUDGE_PER_DAY are spent"
    return None
