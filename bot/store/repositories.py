"""The repositories that the bot knows. They are told apart by GitHub's id, as names change."""

from dataclasses import asdict, dataclass, replace
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from bot.errors import BadInputError
from bot.store import former_names
from bot.store.comments import Comments
from bot.store.database import Database
from bot.store.decisions import Decisions
from bot.store.earlier_reports import EarlierReports
from bot.store.files import Files
from bot.store.former_names import FormerNames
from bot.store.issues import Issues
from bot.store.linked_logs import LinkedLogs
from bot.store.memos import Memos
from bot.store.profiles import Profiles
from bot.store.readings import Readings
from bot.store.tables import repositories as table
from bot.values.issues import Repository

# For a served repository whose name another took, until its new one is known. No name is a number.
_NO_NAME = sa.cast(table.c.id, sa.Text)


@dataclass(frozen=True)
class Records:
    """All that is stored about one repository."""

    id: int
    repository: Repository
    served: bool  # The bot acts here; else the repository is only searched.
    installation_id: int | None
    lost_at: datetime | None  # Since when it has been out of reach, though served.
    former_names: FormerNames
    issues: Issues
    earlier_reports: EarlierReports
    comments: Comments
    linked_logs: LinkedLogs
    readings: Readings
    profiles: Profiles
    files: Files
    memos: Memos
    decisions: Decisions

    @property
    def name(self) -> str:
        return self.repository.name


class Repositories:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> list[Records]:
        return self._where(sa.true())

    def find(self, name: str) -> Records | None:
        return next(iter(self._where(table.c.lowercase_name == name.lower())), None)

    def find_by_id(self, github_id: int) -> Records | None:
        return next(iter(self._where(table.c.github_id == github_id)), None)

    def find_by_former_name(self, name: str) -> Records | None:
        return next(iter(self._where(table.c.id.in_(former_names.holder(name)))), None)

    def require(self, name: str) -> Records:
        if records := self.find(name):
            return records
        raise BadInputError(
            f"{name} is not in the database {self._database}: "
            f"run `tftriage sync {name}` or `tftriage import FILE` first"
        )

    def save(self, repository: Repository) -> Records:
        """Add a repository, or follow a change of its name or visibility.

        One without GitHub's id comes from an imported file, and changes nothing that is known.
        """
        known = self.find(repository.name)
        if known and (known.repository == repository or repository.github_id is None):
            return known
        values = {**asdict(repository), "lowercase_name": repository.name.lower()}
        same_name = table.c.lowercase_name == repository.name.lower()
        with self._database.exclusive() as connection:
            same = same_name
            if repository.github_id is not None:
                same_id = table.c.github_id == repository.github_id
                if before := connection.execute(sa.select(table).where(same_id)).first():
                    same = same_id
                    if before.lowercase_name == before.name.lower():  # Nobody has taken it.
                        former_names.note(connection, before.id, before.name)
                else:
                    same = same_name & table.c.github_id.is_(None)
                # Whichever other repository had this name is no longer what the name means.
                former_names.release(connection, repository.name)
                former = same_name & same.is_not(sa.true())
                set_aside = sa.update(table).values(lowercase_name=_NO_NAME, private=True)
                connection.execute(set_aside.where(former, table.c.served))
                connection.execute(sa.delete(table).where(former))
            if not connection.execute(sa.update(table).where(same).values(values)).rowcount:
                connection.execute(sa.insert(table).values(values))
        return self.require(repository.name)

    def serve(self, records: Records, installation_id: int | None) -> Records:
        """Mark a repository as one that the bot acts in."""
        served = replace(records, served=True, installation_id=installation_id, lost_at=None)
        if served != records:
            self._update(records, served=True, installation_id=installation_id, lost_at=None)
        return served

    def lose(self, records: Records, now: datetime) -> None:
        """Mark a repository as out of reach until it is served again. It may have gone private."""
        self._update(records, private=True, lost_at=records.lost_at or now)

    def withdraw(self, records: Records) -> None:
        """Stop others searching a repository that is no longer public, and delete a mere copy."""
        # What came from an imported file could not be fetched again.
        if records.served or records.repository.github_id is None:
            self._update(records, private=True)
        else:
            self.forget(records)

    def forget(self, records: Records) -> None:
        """Delete a repository with all its rows."""
        with self._database.begin() as connection:
            connection.execute(sa.delete(table).where(table.c.id == records.id))

    def _update(self, records: Records, **values: object) -> None:
        with self._database.begin() as connection:
            connection.execute(sa.update(table).where(table.c.id == records.id).values(values))

    def _where(self, condition: sa.ColumnElement[bool]) -> list[Records]:
        query = sa.select(table).where(condition).order_by(table.c.lowercase_name)
        with self._database.begin() as connection:
            return [self._records(row) for row in connection.execute(query)]

    def _records(self, row: sa.Row[Any]) -> Records:
        owner = (self._database, row.id, row.name)
        return Records(
            id=row.id,
            repository=Repository(
                row.name, row.github_id, row.private, row.archived, row.default_branch
            ),
            served=row.served,
            installation_id=row.installation_id,
            lost_at=row.lost_at,
            former_names=FormerNames(*owner),
            issues=Issues(*owner),
            earlier_reports=EarlierReports(*owner),
            comments=Comments(*owner),
            linked_logs=LinkedLogs(*owner),
            readings=Readings(*owner),
            profiles=Profiles(*owner),
            files=Files(*owner),
            memos=Memos(*owner),
            decisions=Decisions(*owner),
        )
