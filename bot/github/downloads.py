"""Anonymous downloads from one GitHub's own hosts, within a deadline."""

import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any
from urllib.parse import urljoin

import requests
import urllib3

from bot import __version__
from bot.errors import TriageError
from bot.github.log_urls import Site

MAX_REDIRECTS = 5
SILENCE_SECONDS = 5  # Shorter than the deadline, so that one dead link leaves time for the next.
_CHUNK_BYTES = 256 * 1024
_HEADERS = {"User-Agent": f"tftriage/{__version__}", "Accept-Encoding": "identity"}


class DownloadError(TriageError):
    """Why a link gave nothing. The message leaves out the address, which may be a signed one."""

    def __init__(self, cause: str, status: int | None = None, *, passing: bool = False) -> None:
        super().__init__(cause)
        self.status = status
        # Whether another try may go better.
        self.passing = passing or status in (401, 403, 408, 429) or (status or 0) >= 500


def download(url: str, site: Site, limit: int, deadline: float) -> bytes:
    """At most `limit` bytes, by `deadline` on the monotonic clock, or a DownloadError."""
    try:
        for _ in range(MAX_REDIRECTS + 1):
            if not site.owns(url):
                raise DownloadError("it leads away from GitHub")
            with _open(url, deadline) as response:
                if not response.is_redirect:
                    return _body(response, limit, deadline)
                url = urljoin(url, response.headers["location"])
    except (OSError, ValueError, urllib3.exceptions.HTTPError) as error:
        cause = f"the download failed ({type(error).__name__})"
        raise DownloadError(cause, passing=True) from error
    raise DownloadError(f"it redirects more than {MAX_REDIRECTS} times")


@contextmanager
def _open(url: str, deadline: float) -> Iterator[requests.Response]:
    # The session only lends its transport, and the environment's proxies and certificates.
    # Its own `get` would add what .netrc holds, and read the whole body of a redirect.
    request = requests.Request("GET", url, _HEADERS).prepare()
    timeout = min(SILENCE_SECONDS, _time_left(deadline))
    with requests.Session() as session:
        settings: Mapping[str, Any] = session.merge_environment_settings(url, {}, True, None, None)
        with session.get_adapter(url).send(request, timeout=timeout, **settings) as response:
            yield response


def _body(response: requests.Response, limit: int, deadline: float) -> bytes:
    if response.status_code != 200:
        raise DownloadError(f"GitHub answered {response.status_code}", response.status_code)
    if response.headers.get("content-type", "").startswith("text/html"):
        raise DownloadError("it leads to a web page, so it may need signing in")
    too_large = DownloadError(f"it is larger than the {limit:,} bytes left for linked logs")
    if (response.raw.length_remaining or 0) > limit:
        raise too_large
    body = bytearray()
    # `read1` returns whatever has arrived, so a slow drip meets the deadline too.
    while chunk := response.raw.read1(_CHUNK_BYTES, decode_content=False):
        _time_left(deadline)
        body += chunk
        if len(body) > limit:
            raise too_large
    return bytes(body)


def _time_left(deadline: float) -> float:
    seconds = deadline - time.monotonic()
    if seconds <= 0:
        raise DownloadError("the time for linked logs ran out", passing=True)
    return seconds
