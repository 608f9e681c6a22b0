"""Read many threads in three queries, for a reader that will then ask for them one at a time."""

from collections import defaultdict
from collections.abc import Callable, Collection
from dataclasses import replace

import sqlalchemy as sa

from bot.store.comments import Comments
from bot.store.issues import Issues
from bot.store.repositories import Records
from bot.store.repository_rows import in_batches
from bot.store.tables import closings
from bot.values.issues import Comment, Issue


def read_ahead(
    records: Records, numbers: Collection[int], matters: Callable[[Comment], bool]
) -> Records:
    """`records`, for reading only: it sees no later change to these issues and their threads.

    Their threads hold only the comments that `matters` accepts.
    """
    return replace(
        records,
        issues=_Issues(records.issues, numbers),
        comments=_Comments(records.comments, numbers, matters),
    )


class _Issues(Issues):
    def __init__(self, stored: Issues, numbers: Collection[int]) -> None:
        super().__init__(stored._database, stored._id, stored._name)
        self._issues = {
            issue.ref.number: issue
            for batch in in_batches(numbers)
            for issue in stored.numbered(batch)
        }
        self._pulls: dict[int, set[int]] = defaultdict(set)
        query = sa.select(closings.c.closes, closings.c.number).where(self._ours(closings))
        with self._database.begin() as connection:
            for closed, pull in connection.execute(query):
                self._pulls[closed].add(pull)

    def get(self, number: int) -> Issue | None:
        return self._issues.get(number) or super().get(number)

    def pulls_closing(self, number: int) -> set[int]:
        return self._pulls[number]


class _Comments(Comments):
    def __init__(
        self, stored: Comments, numbers: Collection[int], matters: Callable[[Comment], bool]
    ) -> None:
        super().__init__(stored._database, stored._id, stored._name)
        self._threads = {
            number: list(filter(matters, thread))
            for batch in in_batches(numbers)
            for number, thread in stored.on(batch).items()
        }

    def on(self, numbers: Collection[int]) -> dict[int, list[Comment]]:
        if all(number in self._threads for number in numbers):
            return {number: self._threads[number] for number in numbers}
        return super().on(numbers)
