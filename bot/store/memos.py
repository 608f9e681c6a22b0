"""Small things remembered about a repository: checkpoints, and answers that cost a request."""

from collections.abc import Callable, Hashable
from datetime import datetime
from functools import cached_property
from typing import Any, Generic, TypeVar, cast

import sqlalchemy as sa
from pydantic import TypeAdapter

from bot.store.repository_rows import RepositoryRows
from bot.store.tables import memos as table

T = TypeVar("T")


class Memo(Generic[T]):
    """A kind of memo, which the module that owns it names once. Values are stored as JSON.

    What a release stored under `name` must still validate as `holds`.
    """

    def __init__(self, name: str, holds: type[T]) -> None:
        self.name = name
        self._holds = holds

    @cached_property
    def adapter(self) -> TypeAdapter[T]:
        return TypeAdapter(self._holds)


class Memos(RepositoryRows):
    """Values by kind and key."""

    def get(self, kind: Memo[T], key: object = "", *, since: datetime | None = None) -> T | None:
        """The value; None when there is none, or it was put before `since`."""
        query = sa.select(table.c.value).where(self._is(kind, key))
        with self._database.begin() as connection:
            value = connection.scalar(query.where(table.c.at >= since) if since else query)
        return None if value is None else kind.adapter.validate_python(value)

    def all(self, kind: Memo[T], *, containing: str = "") -> dict[str, T]:
        """By key; only those with `containing` in their JSON."""
        query = sa.select(table.c.key, table.c.value).where(self._of(kind))
        if containing:
            query = query.where(
                sa.cast(table.c.value, sa.Text).contains(containing, autoescape=True)
            )
        with self._database.begin() as connection:
            rows = connection.execute(query).all()
        return {key: kind.adapter.validate_python(value) for key, value in rows}

    def snapshot(self) -> "Memos":
        """For many `get`s in a row: it reads each kind once, and sees no later change."""
        return _Snapshot(self._database, self._id, self._name)

    def worked_out(self, key: Hashable, work: Callable[[], T]) -> T:
        """What `work` makes of the store. A snapshot does that only once for each `key`."""
        return work()

    def put(self, kind: Memo[T], key: object = "", *, value: T, at: datetime) -> None:
        stored = kind.adapter.dump_python(value, mode="json")
        with self._database.begin() as connection:
            row = self._row(kind=kind.name, key=str(key), value=stored, at=at)
            self._database.upsert(connection, table, [row])

    def drop(self, kind: Memo[T], key: object = "") -> None:
        with self._database.begin() as connection:
            connection.execute(sa.delete(table).where(self._is(kind, key)))

    def _of(self, kind: Memo[T]) -> sa.ColumnElement[bool]:
        return self._ours(table) & (table.c.kind == kind.name)

    def _is(self, kind: Memo[T], key: object) -> sa.ColumnElement[bool]:
        return self._of(kind) & (table.c.key == str(key))


class _Snapshot(Memos):
    @cached_property
    def _kinds(self) -> dict[str, dict[str, Any]]:
        return {}

    @cached_property
    def _results(self) -> dict[Hashable, Any]:
        return {}

    def worked_out(self, key: Hashable, work: Callable[[], T]) -> T:
        if key not in self._results:
            self._results[key] = work()
        return cast("T", self._results[key])

    def get(self, kind: Memo[T], key: object = "", *, since: datetime | None = None) -> T | None:
        if since:
            return super().get(kind, key, since=since)
        if kind.name not in self._kinds:
            self._kinds[kind.name] = self.all(kind)
        return self._kinds[kind.name].get(str(key))
