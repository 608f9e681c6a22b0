"""Move a repository's history between the store and the records that a history file holds."""

from collections.abc import Iterator, Sequence

from bot.files.history import Record
from bot.history.closing import closings_of
from bot.store import Records, Store
from bot.values.issues import Issue, Repository

BATCH = 500  # One long transaction would lock out a server that shares a SQLite file.


def store_history(store: Store, history: Sequence[Record]) -> Records:
    """Save one repository's issues. One that the store knows better is left as it is."""
    records = store.repositories.save(Repository(history[0].issue.ref.repo))
    for start in range(0, len(history), BATCH):
        batch = {record.issue.ref.number: record for record in history[start : start + BATCH]}
        for stored in records.issues.numbered(batch.keys()):
            if _is_better(stored, batch[stored.ref.number].issue):
                del batch[stored.ref.number]
        issues = [record.issue for record in batch.values()]
        records.issues.save(issues)
        records.issues.save_closings(closings_of(issues, records.former_names.renames()))
        records.comments.save([each for record in batch.values() for each in record.comments])
    return records


def maintainers_in(history: Sequence[Record]) -> dict[str, bool]:
    """Of files that were joined, the one with the issue that changed last is believed."""
    ordered = sorted(history, key=lambda record: record.issue.updated_at)
    return {login: is_one for record in ordered for login, is_one in record.maintainers.items()}


def stored_history(records: Records) -> Iterator[Record]:
    """Each stored issue and pull request, with its comments."""
    numbers = sorted(records.issues.numbers())
    for start in range(0, len(numbers), BATCH):
        batch = numbers[start : start + BATCH]
        threads = records.comments.on(batch)
        for issue in records.issues.numbered(batch):
            yield Record(issue, tuple(threads[issue.ref.number]))


def _is_better(stored: Issue, imported: Issue) -> bool:
    """Of the same time, GitHub's own copy says more than a file, which may lack any field."""
    if stored.updated_at == imported.updated_at:
        return stored.github_id is not None
    return stored.updated_at > imported.updated_at
