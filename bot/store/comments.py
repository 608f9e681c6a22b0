"""The comments on a repository's stored issues. Secrets are redacted on the way in."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import Any

import sqlalchemy as sa

from bot.extract.secrets import redact
from bot.store.repository_rows import RepositoryRows
from bot.store.tables import comments as table
from bot.store.tables import issues
from bot.values.issues import Comment, IssueRef

_AS_THEY_ARE = ("id", "author", "by_bot", "edited", "created_at", "url")


class Comments(RepositoryRows):
    def save(self, comments: Sequence[Comment]) -> None:
        """Add or update comments. One whose issue is not stored is passed over."""
        self._write(comments, whole_threads=set())

    def replace(self, number: int, comments: Sequence[Comment]) -> None:
        """Make these an issue's whole thread, dropping what was deleted from it."""
        self._write(comments, whole_threads={number})

    def on(self, numbers: Collection[int]) -> dict[int, list[Comment]]:
        """The thread of each of these issues, oldest first."""
        query = sa.select(table).where(self._ours(table), table.c.number.in_(numbers))
        threads: dict[int, list[Comment]] = {number: [] for number in numbers}
        with self._database.begin() as connection:
            for row in connection.execute(query.order_by(table.c.created_at, table.c.id)):
                threads[row.number].append(self._as_comment(row))
        return threads

    def count(self) -> int:
        with self._database.begin() as connection:
            return connection.scalar(sa.select(sa.func.count()).where(self._ours(table))) or 0

    def threads_with(self, text: str) -> set[int]:
        """The numbers of the issues and pull requests where some comment contains `text`."""
        query = sa.select(table.c.number).where(self._ours(table))
        with self._database.begin() as connection:
            return set(
                connection.scalars(query.where(table.c.body.contains(text, autoescape=True)))
            )

    def _write(self, comments: Sequence[Comment], whole_threads: set[int]) -> None:
        rows = {(each.issue.number, each.id): self._as_row(each) for each in comments}
        numbers = {number for number, _ in rows} | whole_threads
        known_issues = sa.select(issues.c.number).where(
            self._ours(issues), issues.c.number.in_(numbers)
        )
        bodies = sa.select(table.c.number, table.c.id, table.c.body).where(
            self._ours(table), table.c.number.in_(numbers)
        )
        with self._database.begin() as connection:
            self._count_up(connection, "revision")
            known = set(connection.scalars(known_issues))
            stored = {(row.number, row.id): row.body for row in connection.execute(bodies)}
            kept = [row for row in rows.values() if row["number"] in known]
            self._database.upsert(connection, table, kept)

            deleted = defaultdict(list)
            for number, comment_id in stored.keys() - rows.keys():
                if number in whole_threads:
                    deleted[number].append(comment_id)
            for number, ids in deleted.items():
                in_thread = sa.delete(table).where(self._ours(table), table.c.number == number)
                connection.execute(in_thread.where(table.c.id.in_(ids)))

            reworded = {key[0] for key, row in rows.items() if stored.get(key) != row["body"]}
            self._new_edition(connection, reworded | deleted.keys())

    def _as_row(self, comment: Comment) -> dict[str, Any]:
        return self._row(
            number=comment.issue.number,
            body=redact(comment.body),
            **{name: getattr(comment, name) for name in _AS_THEY_ARE},
        )

    def _as_comment(self, row: sa.Row[Any]) -> Comment:
        return Comment(
            issue=IssueRef(self._name, row.number),
            body=row.body,
            **{name: getattr(row, name) for name in _AS_THEY_ARE},
        )
