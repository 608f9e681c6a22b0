"""Keep the store's copy of a repository's config, labeler file and knowledge entries current.

Git's hashes show what changed, so one request tells that nothing did. A merged change therefore
takes effect on the next event, with no cache to expire.
"""

from collections.abc import Callable, Mapping
from posixpath import dirname

from bot.config import CONFIG_PATHS, Config, parse_config
from bot.decoding import require_text
from bot.errors import BadInputError
from bot.github import GitHub, RepoFile
from bot.knowledge.loading import KNOWN_ISSUES, SUFFIXES
from bot.store import Records
from bot.yamlfile import MAX_BYTES

GITHUB_FOLDER = ".github"
MAX_ENTRY_FILES = 1000


def refresh_files(github: GitHub, records: Records) -> None:
    copier = _Copier(github, records)
    copier.copy(GITHUB_FOLDER, lambda path: path in CONFIG_PATHS or _is_knowledge(path))
    try:
        labelers = stored_config(records.files.contents()).issue_labeler
    except BadInputError:
        labelers = ()  # Whoever needs the config reports this.
    for folder in sorted(set(map(dirname, labelers))):
        copier.copy(folder, lambda path: path in labelers)
    copier.drop_the_rest()


def stored_config(contents: Mapping[str, bytes]) -> Config:
    """Raises BadInputError for a broken file, which never stands for the defaults."""
    for path in CONFIG_PATHS:
        if path in contents:
            return parse_config(file_text(contents, path), path)
    return Config()


def entry_paths(contents: Mapping[str, bytes]) -> list[str]:
    return sorted(filter(_is_knowledge, contents))


def file_text(contents: Mapping[str, bytes], path: str) -> str:
    if path not in contents:
        raise BadInputError(f"{path}: no such file on the default branch")
    if len(contents[path]) > MAX_BYTES:
        raise BadInputError(f"{path}: larger than the limit of {MAX_BYTES:,} bytes")
    return require_text(contents[path], path, limit=MAX_BYTES)


def _is_knowledge(path: str) -> bool:
    return f"{path}/".startswith(f"{KNOWN_ISSUES}/")


class _Copier:
    def __init__(self, github: GitHub, records: Records) -> None:
        self._github = github
        self._records = records
        self._stored = records.files.hashes()
        self._present: set[str] = set()
        self._listings: dict[str, tuple[RepoFile, ...]] = {}

    def copy(self, folder: str, wanted: Callable[[str], bool]) -> None:
        if folder not in self._listings:
            self._listings[folder] = self._github.folder(self._records.name, folder)
        for file in self._listings[folder]:
            if wanted(file.path) and (file.is_folder or file.path.endswith(SUFFIXES)):
                self._copy_one(file, wanted)

    def drop_the_rest(self) -> None:
        self._records.files.remove(self._stored.keys() - self._present)

    def _copy_one(self, file: RepoFile, wanted: Callable[[str], bool]) -> None:
        self._present.add(file.path)
        if len(self._present) > MAX_ENTRY_FILES:
            raise BadInputError(f"{KNOWN_ISSUES}: more than the limit of {MAX_ENTRY_FILES} files")
        inside = {path for path in self._stored if path.startswith(f"{file.path}/")}
        if file.sha and self._stored.get(file.path) == file.sha:
            self._present |= inside
        elif file.is_folder:
            self.copy(file.path, wanted)
            # The folder's hash vouches for what is in it, so it is saved last.
            self._records.files.remove(inside - self._present)
            self._records.files.save(file.path, file.sha, None)
        else:
            self._records.files.save(file.path, file.sha, self._content(file))

    def _content(self, file: RepoFile) -> bytes:
        if file.size > MAX_BYTES:
            return bytes(MAX_BYTES + 1)  # Not downloaded: `file_text` refuses it by its length.
        return self._github.file(self._records.name, file.path) or b""
