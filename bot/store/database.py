"""Connections, transactions and migrations, alike on SQLite and PostgreSQL."""

import sqlite3
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from threading import Lock
from typing import Any, cast

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.engine.interfaces import DBAPIConnection, DBAPICursor

from bot.errors import BadInputError, GoneError, TransientError

# GitHub gives a webhook 10 seconds, so a database that takes longer than this counts as down.
PATIENCE_SECONDS = 8
# PostgreSQL ends a transaction that says nothing for this long. A frozen or cut-off process would
# otherwise keep its locks for ever, and stop whichever worker takes its jobs over.
STALLED_SECONDS = 10
_RETRY_SECONDS = 0.0005
_ADVISORY_LOCK = 0x74667472  # Any number that no other user of the database locks.
_OUTAGES = (
    sa.exc.OperationalError,
    sqlite3.OperationalError,
    sa.exc.InterfaceError,
    sa.exc.TimeoutError,
    sa.exc.InternalError,  # As from a PostgreSQL that a failover has left read-only.
)


class Database:
    def __init__(self, url: str) -> None:
        try:
            self.url = sa.make_url(url)
        except (sa.exc.ArgumentError, ValueError) as error:
            raise BadInputError("DATABASE_URL is not a database address") from error
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        self.engine = _sqlite_engine(self.url) if self.is_sqlite else _postgresql_engine(self.url)
        self._urgent_turn = Lock()

    @contextmanager
    def begin(self) -> Iterator[sa.Connection]:
        """A transaction. Raises TransientError when the database is down, locked or full."""
        with self.outages(), self.engine.begin() as connection:
            yield connection

    @contextmanager
    def urgently(self) -> Iterator[sa.Connection]:
        """A transaction for a write that someone is waiting for.

        SQLite's writers back off for up to 100 ms at a time, so beside a busy worker one can lose
        the race for a second. These stand in line, and the first takes the next gap.
        """
        if not self.is_sqlite:
            with self.begin() as connection:
                yield connection
            return
        deadline = time.monotonic() + PATIENCE_SECONDS
        with self._urgent_turn, self.begin() as connection:
            driver = cast(sqlite3.Connection, connection.connection.driver_connection)
            _insist(driver, "BEGIN IMMEDIATE", deadline)
            yield connection

    @contextmanager
    def outages(self) -> Iterator[None]:
        """Say what is wrong with the database in our own exceptions."""
        try:
            yield
        except sa.exc.IntegrityError as error:
            if _lacks_parent(error.orig):
                raise GoneError("the issue or its repository was forgotten meanwhile") from error
            raise
        except _OUTAGES as error:
            cause = str(getattr(error, "orig", error)).partition("\n")[0]
            raise TransientError(f"the database {self} is unavailable: {cause}") from error

    def upsert(
        self, connection: sa.Connection, table: sa.Table, rows: Sequence[Mapping[str, Any]]
    ) -> None:
        """Insert `rows`; where a primary key exists, overwrite the columns that they give."""
        if rows:
            insert = self.insert(table)
            given = {name: insert.excluded[name] for name in rows[0]}
            upsert = insert.on_conflict_do_update(index_elements=table.primary_key, set_=given)
            connection.execute(upsert, rows)

    def insert(self, table: sa.Table) -> sqlite.Insert | postgresql.Insert:
        return sqlite.insert(table) if self.is_sqlite else postgresql.insert(table)

    @contextmanager
    def exclusive(self) -> Iterator[sa.Connection]:
        """A transaction that no other process has at the same time."""
        with self.begin() as connection:
            if self.is_sqlite:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            else:
                connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_ADVISORY_LOCK)))
            yield connection

    def migrate(self) -> None:
        config = Config()
        config.set_main_option("script_location", "bot.store:migrations")
        try:
            with self.exclusive() as connection:
                config.attributes["connection"] = connection
                command.upgrade(config, "head")
        except CommandError as error:
            raise BadInputError(
                f"the database {self} was written by a newer tftriage: upgrade this one"
            ) from error
        except sa.exc.DatabaseError as error:
            raise BadInputError(f"the database {self} cannot be used: {error.orig}") from error
        if self.is_sqlite and config.attributes.get("redacted"):
            with self.begin() as connection:  # Free pages and the journal still hold the old text.
                connection.exec_driver_sql("VACUUM")
                connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        self.engine.dispose()

    def __str__(self) -> str:
        return self.url.set(query={}).render_as_string(hide_password=True)


def _lacks_parent(error: BaseException | None) -> bool:
    """Whether a foreign key was violated."""
    return (
        getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_CONSTRAINT_FOREIGNKEY
        or getattr(error, "sqlstate", None) == "23503"
    )


def _postgresql_engine(url: sa.URL) -> sa.Engine:
    engine = sa.create_engine(
        url,
        pool_pre_ping=True,
        pool_timeout=PATIENCE_SECONDS,
        max_overflow=15,
        hide_parameters=True,
        connect_args={
            "connect_timeout": PATIENCE_SECONDS,
            "tcp_user_timeout": PATIENCE_SECONDS * 1000,
        },
    )
    sa.event.listen(engine, "connect", _configure_postgresql)
    sa.event.listen(engine, "do_executemany", _send_row_by_row)
    return engine


def _configure_postgresql(connection: DBAPIConnection, _record: object) -> None:
    # Not a connection option, which would replace the URL's own, and which poolers refuse.
    connection.cursor().execute(f"SET idle_in_transaction_session_timeout = '{STALLED_SECONDS}s'")
    connection.commit()


def _send_row_by_row(
    cursor: DBAPICursor, statement: str, rows: Sequence[Mapping[str, Any]], _context: object
) -> bool:
    """psycopg would use a pipeline, in the midst of which PostgreSQL notices no stall."""
    for row in rows:
        cursor.execute(statement, row)
    return True


def _sqlite_engine(url: sa.URL) -> sa.Engine:
    path = Path(url.database or "")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            path.touch(mode=0o600)  # It may come to hold private repositories' issues.
    except OSError as error:
        raise BadInputError(f"cannot create the database {path}: {error.strerror}") from error
    engine = sa.create_engine(
        url, max_overflow=-1, hide_parameters=True, connect_args={"timeout": PATIENCE_SECONDS}
    )
    sa.event.listen(engine, "connect", _configure_sqlite)
    return engine


def _configure_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    connection.execute("PRAGMA foreign_keys = ON")
    # Switching a new file to WAL ignores the busy timeout, and `web` and `worker` start together.
    _insist(connection, "PRAGMA journal_mode = WAL", time.monotonic() + PATIENCE_SECONDS)


def _insist(connection: sqlite3.Connection, statement: str, deadline: float) -> None:
    """Run a statement as soon as the database is free. It asks far oftener than SQLite would."""
    connection.execute("PRAGMA busy_timeout = 0")
    try:
        while True:
            try:
                connection.execute(statement)
                return
            except sqlite3.OperationalError as error:
                if (
                    not error.sqlite_errorname.startswith("SQLITE_BUSY")
                    or time.monotonic() > deadline
                ):
                    raise
                time.sleep(_RETRY_SECONDS)
    finally:
        connection.execute(f"PRAGMA busy_timeout = {PATIENCE_SECONDS * 1000}")
