"""Small things remembered about a repository: checkpoints, and answers that cost a request."""

from datetime import datetime
from functools import cached_property
from typing import Any

import sqlalchemy as sa

from bot.store.repository_rows import RepositoryRows
from bot.store.tables import memos as table


class Memos(RepositoryRows):
    """JSON values by kind and key. The module that owns a kind names it once, as a constant."""

    def get(self, kind: str, key: object = "", *, since: datetime | None = None) -> Any:
        """The value; None when there is none, or it was put before `since`."""
        query = sa.select(table.c.value).where(self._is(kind, key))
        with self._database.begin() as connection:
            return connection.scalar(query.where(table.c.at >= since) if since else query)

    def all(self, kind: str) -> dict[str, Any]:
        query = sa.select(table.c.key, table.c.value).where(self._ours(table), table.c.kind == kind)
        with self._database.begin() as connection:
            return {row.key: row.value for row in connection.execute(query)}

    def snapshot(self) -> "Memos":
        """For many `get`s in a row: it reads each kind once, and sees no later change."""
        return _Snapshot(self._database, self._id, self._name)

    def put(self, kind: str, key: object = "", *, value: Any, at: datetime) -> None:
        with self._database.begin() as connection:
            row = self._row(kind=kind, key=str(key), value=value, at=at)
            self._database.upsert(connection, table, [row])

    def drop(self, kind: str, key: object = "") -> None:
        with self._database.begin() as connection:
            connection.execute(sa.delete(table).where(self._is(kind, key)))

    def _is(self, kind: str, key: object) -> sa.ColumnElement[bool]:
        return self._ours(table) & (table.c.kind == kind) & (table.c.key == str(key))


class _Snapshot(Memos):
    @cached_property
    def _kinds(self) -> dict[str, dict[str, Any]]:
        return {}

    def get(self, kind: str, key: object = "", *, since: datetime | None = None) -> Any:
        if since:
            return super().get(kind, key, since=since)
        if kind not in self._kinds:
            self._kinds[kind] = self.all(kind)
        return self._kinds[kind].get(str(key))
