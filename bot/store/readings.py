"""What was extracted from each issue: its facts, and the matcher's encoding of its text."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import sqlalchemy as sa
from pydantic import TypeAdapter

from bot.store.profiles import NewProfile
from bot.store.repository_rows import RepositoryRows, in_batches
from bot.store.tables import issues, repositories
from bot.store.tables import profiles as profiles_table
from bot.store.tables import readings as table
from bot.values.facts import Facts, Panic
from bot.values.issues import IssueRef
from bot.values.reports import Encoding, Report

_FACTS = TypeAdapter(Facts)
_PANICS = TypeAdapter(tuple[Panic, ...])


@dataclass(frozen=True)
class Reader:
    """What readings are made with. One made with anything else is stale."""

    extractor_version: int
    encoding_version: int
    embeds: bool


@dataclass(frozen=True)
class Position:
    """How far the repository's readings have come. Both numbers only grow."""

    revision: int = 0
    removals: int = 0


class Readings(RepositoryRows):
    def stale(self, reader: Reader, among: Collection[int] | None = None) -> dict[int, int]:
        """The issues to read, or read again, newest first, each with its present edition."""
        outdated = sa.or_(
            table.c.number.is_(None),
            table.c.edition != issues.c.edition,
            table.c.extractor_version != reader.extractor_version,
            table.c.encoding_version != reader.encoding_version,
            table.c.vector.is_(None) if reader.embeds else sa.false(),
        )
        query = (
            sa.select(issues.c.number, issues.c.edition)
            .outerjoin_from(issues, table)
            .where(self._ours(issues), ~issues.c.pull_request, outdated)
            .where(sa.true() if among is None else issues.c.number.in_(among))
            .order_by(issues.c.number.desc())
        )
        with self._database.begin() as connection:
            return {row.number: row.edition for row in connection.execute(query)}

    def save(
        self,
        reader: Reader,
        editions: Mapping[int, int],
        readings: Sequence[tuple[int, Report, Encoding]],
        profiles: Mapping[int, NewProfile] | None = None,
    ) -> None:
        """Keep the readings of issues that `stale` gave, unless they have changed or gone since."""
        current = sa.select(issues.c.number, issues.c.edition).where(
            self._ours(issues), issues.c.number.in_([number for number, _, _ in readings])
        )
        with self._database.begin() as connection:
            revision = self._count_up(connection, "revision")
            present = {row.number: row.edition for row in connection.execute(current)}
            rows = [
                self._row(
                    number=number,
                    edition=editions[number],
                    revision=revision,
                    extractor_version=reader.extractor_version,
                    encoding_version=reader.encoding_version,
                    facts=_FACTS.dump_json(report.facts, exclude_defaults=True).decode(),
                    thread_panics=_PANICS.dump_json(report.thread_panics).decode(),
                    terms=encoding.terms,
                    vector=encoding.vector,
                )
                for number, report, encoding in readings
                if present.get(number) == editions[number]
            ]
            self._database.upsert(connection, table, rows)
            if profiles:
                brief = [
                    self._row(number=number, **profiles[number].as_columns(report))
                    for number, report, _ in readings
                    if present.get(number) == editions[number]
                ]
                self._database.upsert(connection, profiles_table, brief)

    def facts(self, numbers: Collection[int]) -> dict[int, Facts]:
        query = sa.select(table.c.number, table.c.facts).where(self._ours(table))
        with self._database.begin() as connection:
            return {
                row.number: _FACTS.validate_json(row.facts)
                for batch in in_batches(numbers)
                for row in connection.execute(query.where(table.c.number.in_(batch)))
            }

    def of_open(self, encoding_version: int) -> dict[int, Encoding]:
        """The encodings of the issues that are not known to be closed, by number."""
        query = (
            sa.select(table.c.number, table.c.terms, table.c.vector)
            .join_from(table, issues)
            .where(self._ours(table), issues.c.state.in_(["open", "unknown"]))
            .where(table.c.encoding_version == encoding_version)
            .order_by(table.c.number)
        )
        with self._database.begin() as connection:
            return {
                row.number: Encoding(row.terms, row.vector) for row in connection.execute(query)
            }

    def position(self) -> Position:
        query = sa.select(repositories.c.revision, repositories.c.removals)
        with self._database.begin() as connection:
            row = connection.execute(query.where(repositories.c.id == self._id)).first()
        return Position(*row) if row else Position()

    def numbers(self) -> set[int]:
        with self._database.begin() as connection:
            return set(connection.scalars(sa.select(table.c.number).where(self._ours(table))))

    def since(
        self, revision: int, encoding_version: int
    ) -> Iterator[tuple[int, datetime, Encoding]]:
        """The encodings saved after `revision`, each with its issue's number and date."""
        query = (
            sa.select(table.c.number, issues.c.created_at, table.c.terms, table.c.vector)
            .join_from(table, issues)
            .where(self._ours(table), table.c.revision > revision)
            .where(table.c.encoding_version == encoding_version)
        )
        with self._database.begin() as connection:
            for row in connection.execute(query.execution_options(yield_per=1000)):
                yield row.number, row.created_at, Encoding(row.terms, row.vector)

    def numbered(
        self, numbers: Collection[int], encoding_version: int
    ) -> list[tuple[Report, Encoding]]:
        """The readings of a few issues. Their reports have no prose."""
        query = (
            sa.select(table, issues.c.title, issues.c.author, issues.c.created_at)
            .join_from(table, issues)
            .where(self._ours(table), table.c.number.in_(numbers))
            .where(table.c.encoding_version == encoding_version)
        )
        with self._database.begin() as connection:
            rows = connection.execute(query).all()
        return [(self._as_report(row), Encoding(row.terms, row.vector)) for row in rows]

    def _as_report(self, row: sa.Row[Any]) -> Report:
        return Report(
            title=row.title,
            prose="",
            facts=_FACTS.validate_json(row.facts),
            ref=IssueRef(self._name, row.number),
            created_at=row.created_at,
            author=row.author,
            thread_panics=_PANICS.validate_json(row.thread_panics),
        )
