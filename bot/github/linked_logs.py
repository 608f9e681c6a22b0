"""The text of the gists and attachments that a report links to. No credentials are involved."""

import json
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from itertools import islice

from bot.errors import BadInputError
from bot.files.unpacking import decode
from bot.github.downloads import DownloadError, download
from bot.github.log_urls import Link, Site
from bot.github.payloads import WRONG_SHAPE

MAX_BYTES = 25_000_000  # Unpacked, in all.
MAX_LINKS = 5
MAX_GIST_FILES = 10
MAX_SECONDS = 20.0


@dataclass(frozen=True, slots=True)
class Origin:
    link: str  # A gist's id, or a file's URL.
    since: datetime | None  # When it last changed, if that is known.


@dataclass(frozen=True, slots=True)
class LinkedLogs:
    texts: tuple[str, ...] = ()
    problems: tuple[str, ...] = ()  # Each starts with its link, which is users' text.
    final: bool = True  # No problem is of a kind that passes, so another try would read no more.
    origins: tuple[Origin, ...] = field(default=(), compare=False)  # Of each text.


@dataclass(frozen=True, slots=True)
class _GistFile:
    raw_url: str
    content: str | None  # None where the API's copy is cut short or mangled.
    since: datetime | None = None


def fetch_linked_logs(texts: Sequence[str], api_url: str) -> LinkedLogs:
    """Whatever can be read within the limits. A link that fails is a problem, never an error."""
    site = Site.of(api_url)
    links = list(islice(site.links(texts), MAX_LINKS + 1))
    if not links:
        return LinkedLogs()
    reader = _Reader(site, api_url.rstrip("/"))
    # A socket's timeout covers neither a name lookup nor headers that drip, so wait from outside.
    worker = threading.Thread(target=reader.read, args=[links[:MAX_LINKS]], daemon=True)
    worker.start()
    worker.join(MAX_SECONDS)
    late = [f"linked logs took more than {MAX_SECONDS:g} s"] if worker.is_alive() else []
    surplus = [f"only the first {MAX_LINKS} linked logs were read"] if links[MAX_LINKS:] else []
    problems = (*reader.problems, *late, *surplus)
    texts, final = tuple(reader.texts), reader.final and not late
    return LinkedLogs(texts, problems, final, tuple(reader.origins))


class _Reader:
    def __init__(self, site: Site, api_url: str) -> None:
        self.texts: list[str] = []
        self.origins: list[Origin] = []
        self.problems: list[str] = []
        self.final = True
        self._site, self._api_url = site, api_url
        self._room = MAX_BYTES
        self._deadline = time.monotonic() + MAX_SECONDS

    def read(self, links: Sequence[Link]) -> None:
        for link in links:
            if link.gist:
                self._read_gist(link)
            else:
                self._try_file(link, _GistFile(link.url, None))

    def _read_gist(self, link: Link) -> None:
        try:
            files = self._gist_files(link)
        except DownloadError as error:
            if error.passing:
                self._read_without_api(link, error)
            else:
                self.problems.append(f"{link.url}: {error}")
            return
        for file in files[:MAX_GIST_FILES]:
            self._try_file(link, file)
        if files[MAX_GIST_FILES:]:
            self.problems.append(f"{link.url}: only its first {MAX_GIST_FILES} files were read")

    def _gist_files(self, link: Link) -> list[_GistFile]:
        answer = self._download(f"{self._api_url}/gists/{link.gist}", MAX_BYTES)
        try:
            return _parse_gist(answer)
        except WRONG_SHAPE as error:
            raise DownloadError("GitHub's answer is garbled", passing=True) from error

    def _read_without_api(self, link: Link, cause: DownloadError) -> None:
        """The API allows an address 60 anonymous requests an hour. Downloads are not counted."""
        try:
            self._read_file(link, _GistFile(link.archive_url, None))
        except (DownloadError, BadInputError):
            self.final = False
            self.problems.append(f"{link.url}: {cause}, so only its first file was tried")
            self._try_file(link, _GistFile(link.first_file_url, None))

    def _try_file(self, link: Link, file: _GistFile) -> None:
        try:
            self._read_file(link, file)
        except DownloadError as error:
            self.final &= not error.passing
            self.problems.append(f"{link.url}: {error}")
        except BadInputError as error:
            self.problems.append(str(error))

    def _read_file(self, link: Link, file: _GistFile) -> None:
        if file.content is None:
            data = self._download(file.raw_url, self._room)
        else:
            data = file.content.encode(errors="replace")
        text = decode(data, link.url, limit=self._room)
        self._room = max(0, self._room - len(text.encode(errors="replace")))
        self.origins.append(Origin(link.gist or link.url, file.since))
        self.texts.append(text)

    def _download(self, url: str, limit: int) -> bytes:
        return download(url, self._site, limit, self._deadline)


def _parse_gist(answer: bytes) -> list[_GistFile]:
    files, gist = [], json.loads(answer)
    since = datetime.fromisoformat(gist["updated_at"]) if gist.get("updated_at") else None
    for name, file in gist["files"].items():
        content = file.get("content")
        whole = isinstance(content, str) and not file.get("truncated")
        # The API holds only UTF-8 faithfully.
        intact = whole and not name.endswith((".gz", ".zip")) and "\ufffd" not in content
        files.append(_GistFile(str(file["raw_url"]), content if intact else None, since))
    return files
