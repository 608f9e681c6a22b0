"""Redacts what is stored once more, for an upgrade whose rules know more secrets."""

import json
import zlib
from collections.abc import Callable, Iterator
from typing import Any

import sqlalchemy as sa

from bot.extract.secrets import redact

_PAGE_ROWS, _PAGE_LOGS = 200, 1  # PostgreSQL ends a transaction that is silent for long.
_ISSUE = ("repository_id", "number")


def _within(value: Any) -> Any:
    """Each string on its own, so that the JSON around it stays whole."""
    if isinstance(value, dict):
        return {key: _within(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [_within(inner) for inner in value]
    return redact(value) if isinstance(value, str) else value


def _json(text: str) -> str:
    value = json.loads(text)
    return text if (safe := _within(value)) == value else json.dumps(safe)


def _packed_json(packed: bytes) -> bytes:
    text = zlib.decompress(packed).decode()
    return packed if (safe := _json(text)) == text else zlib.compress(safe.encode())


# Table -> its key, and how to redact each column with users' text. These are revision 0001's.
_TEXTS: dict[str, tuple[tuple[str, ...], dict[str, Callable[[Any], Any]]]] = {
    "issues": (_ISSUE, {"title": redact, "body": redact}),
    "comments": ((*_ISSUE, "id"), {"body": redact}),
    "linked_logs": (_ISSUE, {"texts": _packed_json, "problems": _within}),
    "traits": (_ISSUE, {"title": redact, "message": _within}),
    "decisions": (("id",), {"decision": _json}),
    "memos": (("repository_id", "kind", "key"), {"value": _within}),
}
_JSON_COLUMNS = ("problems", "value")
_READ_FROM = ("issues", "comments", "linked_logs")


def redact_stored(connection: sa.Connection) -> bool:
    """Whether anything changed. An issue whose text did loses its reading, and is read again."""
    readings = sa.table("readings", *map(sa.column, _ISSUE))
    changed = False
    for name, (key, redactors) in _TEXTS.items():
        columns = (sa.column(c, sa.JSON if c in _JSON_COLUMNS else None) for c in redactors)
        table = sa.table(name, *map(sa.column, key), *columns)
        for row in _rows(connection, table, key):
            safe = {column: redactor(row[column]) for column, redactor in redactors.items()}
            if any(row[column] != value for column, value in safe.items()):
                changed = True
                connection.execute(table.update().filter_by(**_only(row, key)).values(safe))
                if name in _READ_FROM:
                    connection.execute(readings.delete().filter_by(**_only(row, _ISSUE)))
    return changed


def _rows(
    connection: sa.Connection, table: sa.TableClause, key: tuple[str, ...]
) -> Iterator[sa.RowMapping]:
    order = [table.c[name] for name in key]
    size = _PAGE_LOGS if table.name == "linked_logs" else _PAGE_ROWS
    query = first = table.select().order_by(*order).limit(size)
    while rows := connection.execute(query).mappings().all():
        yield from rows
        query = first.where(sa.tuple_(*order) > tuple(_only(rows[-1], key).values()))


def _only(row: sa.RowMapping, names: tuple[str, ...]) -> dict[str, Any]:
    return {name: row[name] for name in names}
