"""The in-memory indexes of past issues, one a repository, each kept up to date with the store."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import ExitStack
from threading import Lock

import numpy as np
from numpy.typing import NDArray

from bot.match.evidence import Evidence
from bot.match.index.encoding import ENCODING_VERSION, Hashes
from bot.match.index.index import Index
from bot.match.issues.evidence import issue_evidence
from bot.store import Records
from bot.store.readings import Position
from bot.values.issues import IssueRef
from bot.values.reports import Encoding, Report


class _Loaded:
    """One repository's index, and how far it has followed the store."""

    def __init__(self, name: str) -> None:
        self.lock = Lock()
        self.index = Index(name)
        self._position = Position()

    def catch_up(self, records: Records) -> None:
        position = records.readings.position()
        if position.removals != self._position.removals:
            for number in self.index.numbers() - records.readings.numbers():
                self.index.remove(number)
        if position.revision != self._position.revision:
            for reading in records.readings.since(self._position.revision, ENCODING_VERSION):
                self.index.add(*reading)
        self._position = position


class Catalog:
    """An index is loaded when it is first searched; after that only what changed is read."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._loaded: dict[int, _Loaded] = {}

    def evidence(
        self, report: Report, encoding: Encoding, searched: Sequence[Records]
    ) -> list[Evidence]:
        """What the past issues of these repositories say of the report, best first."""

        def load(refs: Sequence[IssueRef]) -> Iterator[tuple[Report, Encoding]]:
            for records in searched:
                numbers = [ref.number for ref in refs if ref.is_in(records.name)]
                yield from records.readings.numbered(numbers, ENCODING_VERSION)

        with ExitStack() as held:
            indexes = []
            for records in sorted(searched, key=lambda each: each.id):  # One order: no deadlock.
                loaded = self._loaded_for(records)
                held.enter_context(loaded.lock)
                loaded.catch_up(records)
                indexes.append(loaded.index)
            return issue_evidence(report, encoding, indexes, load)

    def holders(self, records: Records, terms: Sequence[Hashes]) -> list[NDArray[np.intp]]:
        """For each array of terms, about how many of the repository's issues hold each."""
        if not terms:
            return []
        loaded = self._loaded_for(records)
        with loaded.lock:
            loaded.catch_up(records)
            counts = loaded.index.count(np.concatenate(terms))
        return np.split(counts, np.cumsum([len(each) for each in terms[:-1]]))

    def keep_only(self, known: Collection[Records]) -> None:
        """Free the indexes of repositories that the store has forgotten."""
        with self._lock:
            for gone in self._loaded.keys() - {records.id for records in known}:
                del self._loaded[gone]

    def _loaded_for(self, records: Records) -> _Loaded:
        with self._lock:
            loaded = self._loaded.get(records.id)
            if loaded is None or loaded.index.repo != records.name:  # Its references hold the name.
                loaded = self._loaded[records.id] = _Loaded(records.name)
            return loaded
