"""Copies of the files that a repository keeps for the bot, by path, with git's hash of each."""

from collections.abc import Collection
from copy import copy
from typing import Self

import sqlalchemy as sa

from bot.store.repository_rows import RepositoryRows
from bot.store.tables import files as table


class Files(RepositoryRows):
    _hidden: Collection[str] = ()

    def without(self, paths: Collection[str]) -> Self:
        """A view whose `contents` lacks these files."""
        view = copy(self)
        view._hidden = paths
        return view

    def hashes(self) -> dict[str, str]:
        """Of files and folders alike."""
        query = sa.select(table.c.path, table.c.sha).where(self._ours(table))
        with self._database.begin() as connection:
            return {row.path: row.sha for row in connection.execute(query)}

    def contents(self) -> dict[str, bytes]:
        query = sa.select(table).where(self._ours(table), table.c.content.is_not(None))
        with self._database.begin() as connection:
            rows = connection.execute(query)
            return {row.path: row.content for row in rows if row.path not in self._hidden}

    def save(self, path: str, sha: str, content: bytes | None) -> None:
        """Keep a file, or with no content the hash of a folder whose files are all kept."""
        with self._database.begin() as connection:
            row = self._row(path=path, sha=sha, content=content)
            self._database.upsert(connection, table, [row])

    def remove(self, paths: Collection[str]) -> None:
        if paths:
            with self._database.begin() as connection:
                ours = sa.delete(table).where(self._ours(table))
                connection.execute(ours.where(table.c.path.in_(paths)))
