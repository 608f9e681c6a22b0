"""The decision log of one repository."""

from dataclasses import replace
from datetime import datetime

import sqlalchemy as sa
from pydantic import TypeAdapter

from bot.extract.secrets import redact
from bot.store.repository_rows import RepositoryRows
from bot.store.tables import decisions as table
from bot.values.decisions import Decision

_DECISION = TypeAdapter(Decision)


class Decisions(RepositoryRows):
    def add(self, decision: Decision) -> None:
        """Record a decision about a stored issue. Secrets are redacted on the way in."""
        safe = replace(
            decision,
            title=redact(decision.title),
            actions=tuple(map(redact, decision.actions)),
            notes=tuple(map(redact, decision.notes)),
        )
        text = _DECISION.dump_json(safe, exclude_defaults=True).decode()
        row = self._row(number=decision.issue.number, at=decision.at, decision=text)
        with self._database.begin() as connection:
            connection.execute(sa.insert(table), row)

    def latest(self, limit: int, *, offset: int = 0, number: int | None = None) -> list[Decision]:
        """Newest first; about one issue when `number` is given."""
        query = sa.select(table.c.decision).where(self._ours(table)).order_by(table.c.id.desc())
        if number is not None:
            query = query.where(table.c.number == number)
        with self._database.begin() as connection:
            texts = connection.scalars(query.limit(limit).offset(offset))
            return [_DECISION.validate_json(text) for text in texts]

    def prune(self, before: datetime) -> None:
        with self._database.begin() as connection:
            connection.execute(sa.delete(table).where(self._ours(table), table.c.at < before))
