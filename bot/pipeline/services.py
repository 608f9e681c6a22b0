"""What one process shares between its jobs."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Self

from bot.embedding import load_embedder
from bot.knowledge.loading import bundled_entries
from bot.match.index.encoding import Embedder
from bot.pipeline.catalog import Catalog
from bot.pipeline.clock import Clock, SystemClock
from bot.settings import Settings
from bot.store import Store
from bot.values.entries import Entry


@dataclass(frozen=True)
class Services:
    """Safe to use from several threads. Needs no credentials."""

    settings: Settings
    store: Store
    catalog: Catalog
    entries: tuple[Entry, ...]
    embedder: Embedder | None
    clock: Clock
    # Raises TransientError when the job in hand may have passed to another worker.
    before_write: Callable[[], None] = lambda: None

    @classmethod
    @contextmanager
    def open(
        cls, settings: Settings, *, clock: Clock | None = None, embed: bool = True
    ) -> Iterator[Self]:
        """Work that neither indexes nor matches starts faster with `embed` off."""
        store = Store(settings.database_url)
        try:
            embedder = load_embedder() if embed and settings.semantic else None
            yield cls(
                settings, store, Catalog(), bundled_entries(), embedder, clock or SystemClock()
            )
        finally:
            store.close()
