"""What one repository may draw on. Nothing private to another repository gets into its scope."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from bot.config import Config
from bot.errors import BadInputError
from bot.history.renames import Renames
from bot.knowledge.loading import overlay, parse_entries
from bot.pipeline.repository_files import entry_paths, file_text, stored_config
from bot.pipeline.services import Services
from bot.store import Records
from bot.values.entries import Entry
from bot.values.matches import Match


@dataclass(frozen=True)
class Scope:
    home: Records
    config: Config
    others: tuple[Records, ...]  # Those of `also_search` that are stored, and public.
    entries: tuple[Entry, ...]
    problems: tuple[str, ...]  # Broken entries, and repositories that cannot be searched.
    lent: Mapping[int, tuple[Entry, ...]]  # The entries of each of `others`, by its id.
    renames: Renames  # Only of those searched: any other may be private under its new name.

    @property
    def searched(self) -> tuple[Records, ...]:
        return (self.home, *self.others)

    @property
    def component(self) -> str | None:
        return self.config.component_in(self.home.name)

    def is_from(self, other: Records, match: Match) -> bool:
        return match.issue.is_in(other.name) or match.entry in self.lent[other.id]


def load_scope(services: Services, home: Records) -> Scope:
    """From the store alone. Raises BadInputError when the repository's config is broken."""
    config = stored_config(home.files.contents())
    entries, problems = _own_entries(home)
    others: dict[int, Records] = {}
    for name in config.also_search:
        other = services.store.repositories.find(name)
        if other is None or other.repository.private:
            problems.append(f"also_search: {name} is not public, or is not synced yet")
        elif other.id != home.id:
            others[other.id] = other
    renames = _renames([home, *others.values()])
    lent = {other.id: _renamed(_own_entries(other)[0], renames) for other in others.values()}
    layers = _renamed(overlay(services.entries, *lent.values(), entries), renames)
    return Scope(home, config, tuple(others.values()), layers, tuple(problems), lent, renames)


def _renames(searched: Iterable[Records]) -> Renames:
    return Renames({former: each.name for each in searched for former in each.former_names.all()})


def _renamed(entries: Iterable[Entry], renames: Renames) -> tuple[Entry, ...]:
    return tuple(replace(entry, issue=renames.ref(entry.issue)) for entry in entries)


def _own_entries(records: Records) -> tuple[tuple[Entry, ...], list[str]]:
    contents = records.files.contents()
    texts, unreadable = {}, []
    for path in entry_paths(contents):
        try:
            texts[path] = file_text(contents, path)
        except BadInputError as error:
            unreadable.append(str(error))
    entries, invalid = parse_entries(texts)
    return entries, [*unreadable, *invalid]
