"""What release 0.1.0 stored of a secret that it did not know is gone after the upgrade."""

import json
import sqlite3
import zlib
from contextlib import closing
from pathlib import Path

from bot.pipeline.indexing import index_stale
from bot.pipeline.services import Services
from bot.settings import Settings
from tests.crashes import PROVIDER
from tests.extract.test_secrets import noise

SECRET = noise(24)
LINE = f'"password":cty.StringVal("{SECRET}")'
HIDDEN = LINE.replace(SECRET, "[redacted]")


def store_secrets(connection):
    quoted = json.dumps(LINE)[1:-1]
    for statement, value in [
        ("UPDATE issues SET title = ?1, body = body || char(10) || ?1 WHERE number = 1", LINE),
        ("UPDATE comments SET body = body || char(10) || ?", LINE),
        ("UPDATE traits SET title = ?1, message = ?1 WHERE number = 1", LINE),
        ("UPDATE decisions SET decision = replace(decision, 'Crash on apply', ?)", quoted),
        ("UPDATE readings SET facts = replace(facts, 'runtime error', ?)", quoted),
        ("UPDATE linked_logs SET texts = ?", zlib.compress(json.dumps([LINE]).encode())),
        ("UPDATE linked_logs SET problems = ?", json.dumps([LINE])),
        ("INSERT INTO comments VALUES (1, 1, 9, 'a', 0, 0, 0, '', ?)", f"{LINE}\n" * 500),
    ]:
        connection.execute(statement, [value])
    connection.execute("DELETE FROM comments WHERE id = 9")  # Its pages stay in the file.


def test_stored_text_is_redacted_again(tmp_path):
    with closing(sqlite3.connect(tmp_path / "tftriage.db", isolation_level=None)) as connection:
        connection.execute("PRAGMA secure_delete = OFF")
        connection.executescript((Path(__file__).parent / "0.1.0/database.sql").read_text())
        store_secrets(connection)
    with Services.open(Settings()) as services:
        stored = b"".join(path.read_bytes() for path in tmp_path.glob("tftriage.db*"))
        assert SECRET.encode() not in stored
        records = services.store.repositories.require(PROVIDER)
        assert next(iter(records.issues.all())).title == HIDDEN
        assert records.comments.on([1])[1][0].body.endswith(HIDDEN)
        assert records.linked_logs.texts(3) == [HIDDEN]
        assert records.linked_logs.note(3).problems == (HIDDEN,)
        assert records.decisions.latest(1, number=1)[0].title == HIDDEN
        index_stale(services, records)
    with closing(sqlite3.connect(tmp_path / "tftriage.db")) as connection:
        (facts,) = connection.execute("SELECT facts FROM readings WHERE number = 1").fetchone()
    assert "widget.expandGateway" in facts
