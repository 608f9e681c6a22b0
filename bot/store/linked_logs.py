"""The logs that reports link to, redacted. Kept, as gists vanish and GitHub serves 60 an hour."""

import json
import zlib
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import sqlalchemy as sa

from bot.extract.secrets import redact
from bot.store.repository_rows import RepositoryRows
from bot.store.tables import linked_logs as table


@dataclass(frozen=True)
class LogNote:
    links_digest: str  # Tells whether the report still links to the same logs.
    secrets: tuple[str, ...]  # The kinds that the logs held before they were redacted.
    problems: tuple[str, ...] = ()
    final: bool = True  # Fetching them again would read no more.


class LinkedLogs(RepositoryRows):
    def save(self, number: int, note: LogNote, texts: Sequence[str]) -> None:
        row = self._row(
            number=number,
            links_digest=note.links_digest,
            final=note.final,
            problems=list(map(redact, note.problems)),
            secrets=list(note.secrets),
            texts=zlib.compress(json.dumps([redact(text) for text in texts]).encode()),
        )
        with self._database.begin() as connection:
            self._database.upsert(connection, table, [row])
            self._new_edition(connection, {number})

    def remove(self, number: int) -> None:
        with self._database.begin() as connection:
            connection.execute(sa.delete(table).where(self._of(number)))
            self._new_edition(connection, {number})

    def note(self, number: int) -> LogNote | None:
        query = sa.select(table.c.links_digest, table.c.secrets, table.c.problems, table.c.final)
        with self._database.begin() as connection:
            row = connection.execute(query.where(self._of(number))).first()
        if row is None:
            return None
        return LogNote(row.links_digest, tuple(row.secrets), tuple(row.problems), row.final)

    def among(self, numbers: Collection[int]) -> set[int]:
        """Which of these issues have logs."""
        query = sa.select(table.c.number).where(self._ours(table), table.c.number.in_(numbers))
        with self._database.begin() as connection:
            return set(connection.scalars(query))

    def texts(self, number: int) -> list[str]:
        query = sa.select(table.c.texts).where(self._of(number))
        with self._database.begin() as connection:
            packed = connection.scalar(query)
        return json.loads(zlib.decompress(packed)) if packed else []

    def _of(self, number: int) -> sa.ColumnElement[bool]:
        return self._ours(table) & (table.c.number == number)
