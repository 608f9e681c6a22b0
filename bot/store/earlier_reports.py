"""At most one earlier text of an issue, as a maintainer may have given their word on it."""

from collections.abc import Collection
from dataclasses import asdict
from datetime import datetime

import sqlalchemy as sa

from bot.extract.secrets import redact
from bot.store.repository_rows import RepositoryRows
from bot.store.tables import earlier_reports as table
from bot.store.tables import issues
from bot.values.edits import EarlierReport


class EarlierReports(RepositoryRows):
    """`Issues.save` adds one when it replaces a text. It is then either pinned, or dropped."""

    def get(self, number: int) -> EarlierReport | None:
        return self._where(table.c.number == number).get(number)

    def pinned(self, numbers: Collection[int]) -> dict[int, EarlierReport]:
        return self._where(table.c.number.in_(numbers) & table.c.pinned)

    def unsettled(self, limit: int) -> list[int]:
        query = sa.select(table.c.number).where(self._ours(table), ~table.c.pinned)
        with self._database.begin() as connection:
            return list(connection.scalars(query.limit(limit)))

    def text_since(self, number: int) -> datetime | None:
        """From when the issue is known to have said what it says now."""
        query = sa.select(issues.c.text_since).where(self._ours(issues), issues.c.number == number)
        with self._database.begin() as connection:
            since: datetime | None = connection.scalar(query)
        return since

    def pin(self, number: int, report: EarlierReport) -> None:
        texts = {"title": redact(report.title), "body": redact(report.body)}
        row = self._row(number=number, **asdict(report) | texts)
        with self._database.begin() as connection:
            self._database.upsert(connection, table, [row])
            self._new_edition(connection, {number})

    def drop(self, number: int, *, alike_since: datetime | None = None) -> None:
        ours = sa.delete(table).where(self._ours(table), table.c.number == number)
        issue = sa.update(issues).where(self._ours(issues), issues.c.number == number)
        with self._database.begin() as connection:
            if connection.scalar(ours.returning(table.c.pinned)):
                self._new_edition(connection, {number})
            if alike_since:
                later = issue.where(issues.c.text_since > alike_since)
                connection.execute(later.values(text_since=alike_since))

    def _where(self, condition: sa.ColumnElement[bool]) -> dict[int, EarlierReport]:
        with self._database.begin() as connection:
            rows = connection.execute(sa.select(table).where(self._ours(table), condition)).all()
        return {
            row.number: EarlierReport(
                row.since, row.title, row.body, row.pinned, tuple(row.comments), tuple(row.logs)
            )
            for row in rows
        }
