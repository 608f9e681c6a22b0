"""A repository's issues and pull requests. Secrets are redacted on the way in."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from bot.extract.secrets import redact
from bot.store.repository_rows import RepositoryRows, in_batches
from bot.store.tables import closings, comments, earlier_reports
from bot.store.tables import issues as table
from bot.values.edits import EarlierReport
from bot.values.issues import Issue, IssueRef

_AS_THEY_ARE = (
    "github_id",
    "pull_request",
    "merged",
    "author",
    "state",
    "locked",
    "milestone",
    "milestone_closed",
    "comment_count",
    "created_at",
    "updated_at",
    "closed_at",
)
# How and when an issue was closed decides which of its reporter's comments are part of the report.
_READ_FROM = ("title", "body", "state", "closed_at")


class Issues(RepositoryRows):
    def save(self, issues: Sequence[Issue]) -> None:
        """Add or update issues, all or none. A copy older than the stored one is passed over."""
        if not issues:
            return
        insert = self._database.insert(table)
        new = insert.excluded
        reads_differently = sa.or_(
            *(new[name].is_distinct_from(table.c[name]) for name in _READ_FROM)
        )
        reworded = (new.title != table.c.title) | (new.body != table.c.body)
        upsert = insert.on_conflict_do_update(
            index_elements=table.primary_key,
            set_={
                **{name: new[name] for name in (*_AS_THEY_ARE, "labels", "title", "body")},
                "edition": table.c.edition + sa.case((reads_differently, 1), else_=0),
                "text_since": sa.case((reworded, new.updated_at), else_=table.c.text_since),
            },
            where=new.updated_at >= table.c.updated_at,
        )
        rows = {issue.ref.number: self._as_row(issue) for issue in issues}
        with self._database.begin() as connection:
            self._count_up(connection, "revision")
            self._keep_replaced_texts(connection, rows)
            connection.execute(upsert, list(rows.values()))

    def get(self, number: int) -> Issue | None:
        return next(iter(self.numbered([number])), None)

    def numbered(self, numbers: Collection[int]) -> list[Issue]:
        return self._where(table.c.number.in_(numbers)) if numbers else []

    def all(self) -> list[Issue]:
        """Issues, not pull requests, oldest first."""
        return self._where(~table.c.pull_request)

    def following(self, issue: Issue, limit: int) -> list[int]:
        """The numbers of the next issues after `issue`."""
        later = (table.c.number > issue.ref.number) & ~table.c.pull_request
        query = sa.select(table.c.number).where(self._ours(table), later).order_by(table.c.number)
        with self._database.begin() as connection:
            return list(connection.scalars(query.limit(limit)))

    def count(self) -> int:
        """Of issues, not pull requests."""
        query = sa.select(sa.func.count()).where(self._ours(table), ~table.c.pull_request)
        with self._database.begin() as connection:
            return connection.scalar(query) or 0

    def newest_time(self) -> datetime | None:
        """When the last issue was opened."""
        query = sa.select(table.c.created_at).where(self._ours(table), ~table.c.pull_request)
        with self._database.begin() as connection:
            latest = query.order_by(table.c.created_at.desc()).limit(1)
            newest: datetime | None = connection.scalar(latest)
        return newest

    def any_in_unknown_state(self) -> bool:
        query = sa.select(table.c.number).where(self._ours(table), table.c.state == "unknown")
        with self._database.begin() as connection:
            return connection.scalar(query.limit(1)) is not None

    def titles(self, numbers: Collection[int]) -> dict[int, str]:
        query = sa.select(table.c.number, table.c.title).where(self._ours(table))
        with self._database.begin() as connection:
            return {
                row.number: row.title
                for batch in in_batches(numbers)
                for row in connection.execute(query.where(table.c.number.in_(batch)))
            }

    def numbers(self) -> set[int]:
        """Of issues and pull requests alike."""
        with self._database.begin() as connection:
            return set(connection.scalars(sa.select(table.c.number).where(self._ours(table))))

    def in_milestones_with(self, text: str) -> list[Issue]:
        """Issues and pull requests whose milestone has `text` in its title."""
        return self._where(table.c.milestone.contains(text, autoescape=True))

    def awaited_milestones(self) -> set[str]:
        """The milestones of closed issues and merged pull requests that were last seen open."""
        done = table.c.merged | ((table.c.state == "closed") & ~table.c.pull_request)
        is_open = table.c.milestone.is_not(None) & ~table.c.milestone_closed
        query = sa.select(table.c.milestone).where(self._ours(table), done, is_open).distinct()
        with self._database.begin() as connection:
            return set(connection.scalars(query))

    def close_milestones(self, titles: Collection[str]) -> None:
        if titles:
            inside = sa.update(table).where(self._ours(table), table.c.milestone.in_(titles))
            with self._database.begin() as connection:
                self._count_up(connection, "revision")
                connection.execute(inside.values(milestone_closed=True))

    def with_miscounted_comments(self) -> list[Issue]:
        """Issues and pull requests with more or fewer stored comments than GitHub counted."""
        in_thread = self._ours(comments) & (comments.c.number == table.c.number)
        stored = sa.select(sa.func.count()).where(in_thread).correlate(table).scalar_subquery()
        return self._where(table.c.comment_count != stored)

    def save_closings(self, closes: Mapping[int, Collection[int]]) -> None:
        """Set which issues each of these stored pull requests closes."""
        if not closes:
            return
        rows = [self._row(number=pull, closes=each) for pull in closes for each in closes[pull]]
        former = sa.delete(closings).where(self._ours(closings), closings.c.number.in_(closes))
        with self._database.begin() as connection:
            connection.execute(former)
            self._database.upsert(connection, closings, rows)

    def pulls_closing(self, number: int) -> set[int]:
        query = sa.select(closings.c.number).where(self._ours(closings))
        with self._database.begin() as connection:
            return set(connection.scalars(query.where(closings.c.closes == number)))

    def remove(self, number: int) -> None:
        """Delete an issue with its comments, logs, reading and decisions."""
        with self._database.begin() as connection:
            self._count_up(connection, "removals")
            connection.execute(sa.delete(table).where(self._ours(table), table.c.number == number))

    def _keep_replaced_texts(
        self, connection: sa.Connection, rows: Mapping[int, Mapping[str, Any]]
    ) -> None:
        """Where a maintainer may have answered them. Of several, the oldest is kept."""
        answered = [
            number
            for number, row in rows.items()
            if not row["pull_request"] and (row["comment_count"] or row["state"] != "open")
        ]
        keep = self._database.insert(earlier_reports).on_conflict_do_nothing()
        for batch in in_batches(answered):
            stored = sa.select(table).where(self._ours(table), table.c.number.in_(batch))
            for old in connection.execute(stored).all():
                new = rows[old.number]
                reworded = (old.title, old.body) != (new["title"], new["body"])
                if reworded and old.updated_at <= new["updated_at"]:
                    since = old.text_since or old.updated_at
                    report = EarlierReport(since, redact(old.title), redact(old.body))
                    connection.execute(keep, self._row(number=old.number, **asdict(report)))

    def _where(self, condition: sa.ColumnElement[bool]) -> list[Issue]:
        query = sa.select(table).where(self._ours(table), condition)
        with self._database.begin() as connection:
            found = [self._as_issue(row) for row in connection.execute(query)]
        # Asked to sort, SQLite walks the whole index of times rather than look a few numbers up.
        return sorted(found, key=lambda issue: (issue.created_at, issue.ref.number))

    def _as_row(self, issue: Issue) -> dict[str, Any]:
        return self._row(
            number=issue.ref.number,
            title=redact(issue.title),
            body=redact(issue.body),
            labels=list(issue.labels),
            text_since=issue.updated_at,
            **{name: getattr(issue, name) for name in _AS_THEY_ARE},
        )

    def _as_issue(self, row: sa.Row[Any]) -> Issue:
        return Issue(
            ref=IssueRef(self._name, row.number),
            title=row.title,
            body=row.body,
            labels=tuple(row.labels),
            **{name: getattr(row, name) for name in _AS_THEY_ARE},
        )
