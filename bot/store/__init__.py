"""The database, and the only SQL. It is a cache of GitHub: `sync` can rebuild it."""

from bot.errors import TriageError
from bot.store.database import Database
from bot.store.judge_requests import JudgeRequests
from bot.store.repositories import Records, Repositories
from bot.store.workers import Workers
from bot.store.writes import Writes

__all__ = ["Records", "Store"]


class Store:
    """Opens the database at `url`, creating or migrating it first."""

    def __init__(self, url: str) -> None:
        self.database = Database(url)
        try:
            self.database.migrate()
        except TriageError:
            self.close()
            raise
        self.repositories = Repositories(self.database)
        self.judge_requests = JudgeRequests(self.database)
        self.workers = Workers(self.database)
        self.writes = Writes(self.database)

    def close(self) -> None:
        self.database.close()
