"""The little of each reading that groups reports into bugs, in rows that are quick to list."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from hashlib import sha256
from typing import Any, NamedTuple

import sqlalchemy as sa

from bot.faults.keys import Fault
from bot.history.bugs import Answer, Profile, Sighting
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
    answer: Answer = Answer.NONE

    def as_columns(self, report: Report) -> dict[str, Any]:
        compared = repr((report.title, report.facts, report.created_at))
        return {
            "digest": sha256(compared.encode(errors="replace")).hexdigest()[:16],
            "answer": int(self.answer),
            "created_at": report.created_at,
            "title": report.title,
            "component": self.component,
            "version": self.version,
            "claims": [_claim_as_json(claim) for claim in self.claims] or None,
            **(self.fault._asdict() if self.fault else dict.fromkeys(Fault._fields)),
        }


class Rules(NamedTuple):
    """Digests of all else that the matcher's answers depend on."""

    issues: str
    entries: str


class Due(NamedTuple):
    """A report to compare with the entries and, if `issues`, with the earlier reports."""

    number: int
    digest: str
    issues: bool


class Comparison(NamedTuple):
    """The matcher's answers, as in a `Profile`."""

    original: int | None = None
    alike: tuple[int, ...] = ()
    entry: str | None = None


class Profiles(RepositoryRows):
    """`Readings.save` writes them, and `save_comparisons` adds the matcher's answers."""

    def count(self) -> int:
        """Of the issues that have been read."""
        with self._database.begin() as connection:
            return connection.scalar(sa.select(sa.func.count()).where(self._ours(table))) or 0

    def with_faults(self) -> list[Profile]:
        return self._profiles(table.c.is_panic.is_not(None))

    def numbered(self, numbers: Collection[int]) -> list[Profile]:
        batches = (self._profiles(table.c.number.in_(batch)) for batch in in_batches(numbers))
        return [profile for batch in batches for profile in batch]

    def due(self, rules: Rules) -> list[Due]:
        """The reports of a fault that have not been compared by these rules, newest first."""
        self._forget_outdated()
        unsearched = table.c.issue_rules.is_distinct_from(rules.issues)
        query = (
            sa.select(table.c.number, table.c.digest, unsearched)
            .where(self._ours(table), table.c.is_panic.is_not(None))
            .where(unsearched | table.c.entry_rules.is_distinct_from(rules.entries))
            .order_by(table.c.created_at.desc())
        )
        with self._database.begin() as connection:
            return [Due._make(row) for row in connection.execute(query)]

    def save_comparisons(self, rules: Rules, found: Mapping[Due, Comparison]) -> None:
        """Unless the report has changed or gone since it was due."""
        with self._database.begin() as connection:
            for due, (original, alike, entry) in found.items():
                values: dict[str, Any] = {"entry": entry, "entry_rules": rules.entries}
                if due.issues:
                    values.update(original=original, alike=alike or None, issue_rules=rules.issues)
                same = (table.c.number == due.number) & (table.c.digest == due.digest)
                connection.execute(sa.update(table).where(self._ours(table), same), values)

    def _forget_outdated(self) -> None:
        """A new or changed report is due, and so are the later ones whose original it may be."""
        changed = sa.and_(
            self._ours(table),
            table.c.digest.is_distinct_from(table.c.seen_digest),
            table.c.is_panic.is_not(None) | table.c.seen_digest.is_not(None),
        )
        with self._database.begin() as connection:
            earliest = connection.scalar(sa.select(sa.func.min(table.c.created_at)).where(changed))
        if earliest is None:
            return
        later = (
            self._ours(table),
            table.c.created_at >= earliest,
            table.c.issue_rules.is_not(None),
        )
        numbers = sa.select(table.c.number).where(changed).correlate(None)
        unsure = table.c.original.is_(None) | table.c.original.in_(numbers)
        answers = dict.fromkeys((*Comparison._fields, "issue_rules", "entry_rules"))
        with self._database.begin() as connection:
            self._count_up(connection, "revision")  # Takes turns with `Readings.save`.
            connection.execute(sa.update(table).where(*later, unsure).values(issue_rules=None))
            forget = sa.update(table).where(changed).values(seen_digest=table.c.digest, **answers)
            connection.execute(forget)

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
        columns: tuple[str, ...] = (
            "created_at",
            "number",
            "version",
            "title",
            "component",
            "answer",
        )
        columns += (*Comparison._fields, *Fault._fields)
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
                original,
                alike or (),
                entry,
                answer,
            )
            for (
                created_at,
                number,
                version,
                title,
                component,
                answer,
                original,
                alike,
                entry,
                *fault,
            ) in rows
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
