"""The decision log of one repository."""

from dataclasses import replace
from datetime import datetime
from typing import Any

import sqlalchemy as sa
from pydantic import TypeAdapter

from bot.extract.secrets import redact
from bot.store.repository_rows import RepositoryRows
from bot.store.tables import decisions as table
from bot.values.decisions import Decision

_DECISION = TypeAdapter(Decision)


class Decisions(RepositoryRows):
    def add(self, decision: Decision) -> Decision:
        """Record a decision about a stored issue, and return it as stored: without secrets.

        Of the tries in a row that an outage let do nothing, only the last is kept.
        """
        reply, number = decision.reply, decision.issue.number
        safe = replace(
            decision,
            title=redact(decision.title),
            actions=tuple(map(redact, decision.actions)),
            notes=tuple(map(redact, decision.notes)),
            reply=reply and replace(reply, text=redact(reply.text)),
        )
        text = _DECISION.dump_json(safe, exclude_defaults=True).decode()
        row = self._row(number=number, at=decision.at, decision=text)
        with self._database.begin() as connection:
            if decision.to_retry:
                last = connection.execute(self._newest_first(number).limit(1)).first()
                if last and _is_fruitless(_DECISION.validate_json(last.decision)):
                    connection.execute(sa.delete(table).where(table.c.id == last.id))
            connection.execute(sa.insert(table), row)
        return safe

    def latest(self, limit: int, *, offset: int = 0, number: int | None = None) -> list[Decision]:
        """Newest first; about one issue when `number` is given."""
        with self._database.begin() as connection:
            rows = connection.execute(self._newest_first(number).limit(limit).offset(offset))
            return [_DECISION.validate_json(row.decision) for row in rows]

    def last_settled(self, number: int) -> Decision | None:
        """The latest look at an issue that is not to be tried again."""
        with self._database.begin() as connection:
            rows = connection.execute(self._newest_first(number)).all()
        looks = (_DECISION.validate_json(row.decision) for row in rows)
        return next((look for look in looks if not look.to_retry), None)

    def prune(self, before: datetime) -> None:
        with self._database.begin() as connection:
            connection.execute(sa.delete(table).where(self._ours(table), table.c.at < before))

    def _newest_first(self, number: int | None) -> sa.Select[Any, Any]:
        query = sa.select(table.c.id, table.c.decision).where(self._ours(table))
        if number is not None:
            query = query.where(table.c.number == number)
        return query.order_by(table.c.id.desc())


def _is_fruitless(decision: Decision) -> bool:
    return decision.to_retry and not decision.actions
