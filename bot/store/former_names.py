"""What a repository was called before. Each name is a memo, and belongs to one repository."""

from datetime import UTC, datetime

import sqlalchemy as sa

from bot.history.renames import Renames
from bot.store.repository_rows import RepositoryRows
from bot.store.tables import memos as table

_MEMO = "former-name"
_IS_NAME = table.c.kind == _MEMO
_TIMELESS = datetime.fromtimestamp(0, UTC)


class FormerNames(RepositoryRows):
    """`Repositories.save` notes them, in lower case."""

    def all(self) -> list[str]:
        query = sa.select(table.c.key).where(self._ours(table), _IS_NAME).order_by(table.c.key)
        with self._database.begin() as connection:
            return list(connection.scalars(query))

    def renames(self) -> Renames:
        return Renames(dict.fromkeys(self.all(), self._name))

    def drop(self, name: str) -> None:
        with self._database.begin() as connection:
            release(connection, name)


def note(connection: sa.Connection, repository_id: int, name: str) -> None:
    release(connection, name)
    row = {"repository_id": repository_id, "kind": _MEMO, "key": name.lower()}
    connection.execute(sa.insert(table).values(**row, value=True, at=_TIMELESS))


def release(connection: sa.Connection, name: str) -> None:
    connection.execute(sa.delete(table).where(_IS_NAME, table.c.key == name.lower()))


def holder(name: str) -> sa.Select[int]:
    """The id of the repository that had this name."""
    return sa.select(table.c.repository_id).where(_IS_NAME, table.c.key == name.lower())
