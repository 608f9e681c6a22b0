"""The base of the classes that read and write one repository's rows, and no other's."""

from collections.abc import Collection
from typing import Any

import sqlalchemy as sa

from bot.errors import GoneError
from bot.store import tables
from bot.store.database import Database

_MOST_PARAMETERS = 10_000  # SQLite takes 32,766 in one statement, and PostgreSQL 65,535.


def in_batches(numbers: Collection[int]) -> list[list[int]]:
    listed = list(numbers)
    return [listed[at : at + _MOST_PARAMETERS] for at in range(0, len(listed), _MOST_PARAMETERS)]


class RepositoryRows:
    def __init__(self, database: Database, repository_id: int, repository_name: str) -> None:
        self._database = database
        self._id = repository_id
        self._name = repository_name

    def _ours(self, table: sa.Table) -> sa.ColumnElement[bool]:
        return table.c.repository_id == self._id

    def _row(self, **values: Any) -> dict[str, Any]:
        return {"repository_id": self._id, **values}

    def _count_up(self, connection: sa.Connection, counter: str) -> int:
        """Raise one of the repository's counters.

        This locks its row until the commit, so writers take turns and numbers commit in order.
        """
        column = tables.repositories.c[counter]
        update = sa.update(tables.repositories).where(tables.repositories.c.id == self._id)
        raised = connection.scalar(update.values({column: column + 1}).returning(column))
        if raised is None:
            raise GoneError(f"{self._name} was removed from the database")
        return int(raised)

    def _new_edition(self, connection: sa.Connection, numbers: set[int]) -> None:
        """Note that these issues' text changed, so that they are read again."""
        if numbers:
            issues = tables.issues
            chosen = sa.update(issues).where(self._ours(issues), issues.c.number.in_(numbers))
            connection.execute(chosen.values(edition=issues.c.edition + 1))
