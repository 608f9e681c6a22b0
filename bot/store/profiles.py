"""The little of each reading that groups reports into bugs, in rows that are quick to list."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from bot.faults.keys import Fault
from bot.history.bugs import Profile, Sighting
from bot.history.claims import Claim
from bot.store.repository_rows import RepositoryRows, in_batches
from bot.store.tables import issues
from bot.store.tables import profiles as table
from bot.values.issues import Comment, Issue, IssueRef
from bot.values.reports import Report


@dataclass(frozen=True)
class NewProfile:
    component: str | None
    version: str | None
    fault: Fault | None
    claims: Sequence[Claim[IssueRef]]  # Of an original, by anyone.

    def as_columns(self, report: Report) -> dict[str, Any]:
        return {
            "created_at": report.created_at,
            "title": report.title,
            "component": self.component,
            "version": self.version,
            "claims": [_claim_as_json(claim) for claim in self.claims] or None,
            **(self.fault._asdict() if self.fault else dict.fromkeys(Fault._fields)),
        }


class Profiles(RepositoryRows):
    """`Readings.save` writes them."""

    def count(self) -> int:
        """Of the issues that have been read."""
        with self._database.begin() as connection:
            return connection.scalar(sa.select(sa.func.count()).where(self._ours(table))) or 0

    def with_faults(self) -> list[Profile]:
        return self._profiles(table.c.is_panic.is_not(None))

    def numbered(self, numbers: Collection[int]) -> list[Profile]:
        batches = (self._profiles(table.c.number.in_(batch)) for batch in in_batches(numbers))
        return [profile for batch in batches for profile in batch]

    def with_links(self) -> list[tuple[Issue, list[Claim[IssueRef]]]]:
        """Issues closed as duplicates, or that someone called one. Neither has its text."""
        called = sa.select(table.c.number).where(self._ours(table), table.c.claims.is_not(None))
        closed = sa.select(issues.c.number).where(self._ours(issues), issues.c.state == "duplicate")
        query = (
            sa.select(table.c.number, table.c.claims)
            .add_columns(issues.c.state, issues.c.created_at, issues.c.closed_at)
            .join_from(table, issues)
            .where(self._ours(table), table.c.number.in_(sa.union(called, closed)))
        )
        with self._database.begin() as connection:
            rows = connection.execute(query).all()
        linked = []
        for number, claims, state, created_at, closed_at in rows:
            ref = IssueRef(self._name, number)
            issue = Issue(ref, "", "", created_at, created_at, state=state, closed_at=closed_at)
            linked.append((issue, [_claim_from_json(claim, ref) for claim in claims or ()]))
        return linked

    def _profiles(self, condition: sa.ColumnElement[bool]) -> list[Profile]:
        columns = ("created_at", "number", "version", "title", "component", *Fault._fields)
        query = sa.select(*(table.c[name] for name in columns)).where(self._ours(table), condition)
        not_closed = issues.c.state.in_(["open", "unknown"])
        still_open = sa.select(issues.c.number).where(self._ours(issues), not_closed)
        with self._database.begin() as connection:
            opened = set(connection.scalars(still_open).all())
            rows = connection.execute(query).all()
        return [
            Profile(
                Sighting(created_at, number, number in opened, version),
                title,
                component,
                None if fault[0] is None else Fault._make(fault),
            )
            for created_at, number, version, title, component, *fault in rows
        ]


def _claim_as_json(claim: Claim[IssueRef]) -> dict[str, Any]:
    original, comment = claim.value, claim.comment
    here = original and original.is_in(comment.issue.repo)
    return {
        # A bare number survives the repository's renaming.
        "original": original and [None if here else original.repo, original.number],
        "comment": [comment.id, comment.created_at.isoformat(), comment.author],
        "commanded": claim.commanded,
    }


def _claim_from_json(data: dict[str, Any], issue: IssueRef) -> Claim[IssueRef]:
    original, (comment_id, at, author) = data["original"], data["comment"]
    return Claim(
        IssueRef(original[0] or issue.repo, original[1]) if original else None,
        Comment(comment_id, issue, "", datetime.fromisoformat(at), author),
        data["commanded"],
    )
