"""Where entries come from: the bundled folder, a user's folders, and a repository's files."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from bot.decoding import require_text
from bot.errors import BadInputError
from bot.knowledge.schema import parse_entry
from bot.values.entries import Entry
from bot.yamlfile import MAX_BYTES

KNOWN_ISSUES = ".github/known-issues"  # Where a repository keeps its own entries.
SUFFIXES = (".yaml", ".yml")


@dataclass(frozen=True, slots=True)
class Shelf:
    """The files of one folder: the good entries by their paths, and a line for each problem."""

    entries: Mapping[str, Entry]
    problems: tuple[str, ...]


def bundled_folder() -> Path:
    """Inside the package when installed from a wheel, and beside it in a checkout."""
    package = Path(__file__).resolve().parent.parent
    installed = package / "bundled_knowledge"
    return installed if installed.is_dir() else package.parent / "knowledge"


@cache
def bundled_entries() -> tuple[Entry, ...]:
    return load_folders([bundled_folder()])


def load_folders(folders: Iterable[Path | str]) -> tuple[Entry, ...]:
    """The entries at any depth of `folders`, overlaid in order. Raises BadInputError."""
    shelves = [read_folder(Path(folder)) for folder in folders]
    if problems := [problem for shelf in shelves for problem in shelf.problems]:
        raise BadInputError("\n".join(problems))
    return overlay(*(shelf.entries.values() for shelf in shelves))


def parse_entries(files: Mapping[str, str]) -> tuple[tuple[Entry, ...], tuple[str, ...]]:
    """The good entries among `files` (path -> text), and the problems of the others."""
    shelf = _parse(files)
    return tuple(shelf.entries.values()), shelf.problems


def overlay(*layers: Iterable[Entry]) -> tuple[Entry, ...]:
    """All the layers' entries. A later layer's entry replaces an earlier one with its slug."""
    return tuple({entry.slug: entry for layer in layers for entry in layer}.values())


def read_folder(folder: Path) -> Shelf:
    """Read a folder, or one entry's file. Raises BadInputError only when there is neither."""
    texts: dict[str, str] = {}
    unreadable: list[str] = []
    for path in _entry_files(folder):
        try:
            texts[str(path)] = read_entry_file(path)
        except BadInputError as error:
            unreadable.append(str(error))
    shelf = _parse(texts)
    return Shelf(shelf.entries, (*unreadable, *shelf.problems))


def _entry_files(folder: Path) -> list[Path]:
    if folder.is_file():
        return [folder]
    if not folder.is_dir():
        raise BadInputError(f"{folder}: no such folder")
    return [path for path in named_like_entries(folder) if path.is_file()]


def named_like_entries(folder: Path) -> list[Path]:
    return sorted(
        path
        for path in folder.rglob("*")
        if path.suffix.lower() in SUFFIXES
        # Editors and archivers leave hidden copies, such as macOS's `._name.yaml`.
        and not any(part.startswith(".") for part in path.relative_to(folder).parts)
    )


def read_entry_file(path: Path) -> str:
    """Raises BadInputError."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise BadInputError(f"{path}: {error.strerror}") from error
    return require_text(data, str(path), limit=MAX_BYTES)


def _parse(files: Mapping[str, str]) -> Shelf:
    entries: dict[str, Entry] = {}
    paths_by_slug: dict[str, str] = {}
    problems: list[str] = []
    for path in sorted(files):
        try:
            entry = parse_entry(files[path], path)
        except BadInputError as error:
            problems += str(error).splitlines()
            continue
        if (first := paths_by_slug.setdefault(entry.slug, path)) == path:
            entries[path] = entry
        else:
            problems.append(f"{path}: the slug {entry.slug!r} is taken by {first}: rename one")
    return Shelf(entries, tuple(problems))
