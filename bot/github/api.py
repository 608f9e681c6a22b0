"""One connection to GitHub's API, for one thread: JSON in, JSON or one of our errors out.

PyGithub's object model is left unused, because reading an attribute can cost a request.
"""

import json
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar
from urllib.parse import urlsplit

import requests
from github import Github
from github.Requester import HTTPRequestsConnectionClass, HTTPSRequestsConnectionClass

from bot import __version__
from bot.errors import BadInputError, RefusedError, TransientError
from bot.github.failures import MovedError, UnauthorizedError, failure
from bot.github.payloads import WRONG_SHAPE, Page

T = TypeVar("T")

TIMEOUT_SECONDS = 15
PAGE_SIZE = 100
_HTTP_1_0 = 10
USER_AGENT = f"tftriage/{__version__}"


@dataclass(frozen=True)
class Answer:
    request: str  # Such as "GET /repos/o/n", for messages.
    status: int
    headers: Mapping[str, str]
    body: str

    def read(self, parse: Callable[[Any], T]) -> T:
        try:
            return parse(json.loads(self.body))
        except (BadInputError, *WRONG_SHAPE) as error:
            raise TransientError(
                f"the answer to {self.request} is garbled. If this lasts, check GITHUB_API_URL"
            ) from error

    def page(self, parse: Callable[[Any], T], key: str | None = None) -> Page[T]:
        """The answer's list, or the list under `key`."""

        def parse_all(data: Any) -> tuple[T, ...]:
            items = data[key] if key else data
            if not isinstance(items, list):
                raise TypeError("not a list")
            return tuple(map(parse, items))

        links = requests.utils.parse_header_links(self.headers.get("link", ""))
        cursor = next((link["url"] for link in links if link.get("rel") == "next"), None)
        return Page(self.read(parse_all), cursor)


class Api:
    """`token` is asked before each request. `expire` is told of a token that GitHub rejected."""

    def __init__(
        self,
        url: str,
        token: Callable[[], str] | None = None,
        expire: Callable[[str], None] | None = None,
    ) -> None:
        self.requests = 0
        self.remaining: int | None = None
        self._token, self._expire = token, expire
        self._requester = Github(
            base_url=url,
            user_agent=USER_AGENT,
            retry=None,  # The default repeats a POST whose answer was lost.
            seconds_between_requests=0,
            seconds_between_writes=0,
        ).requester
        self._connection = _connect(url)
        self._host = self._connection.host
        self._connection.session.hooks["response"].append(self._inspect)

    @property
    def graphql_url(self) -> str:
        return self._requester.graphql_url

    def token(self) -> str | None:
        return self._token() if self._token else None

    def close(self) -> None:
        self._connection.close()

    def get(self, target: str, **query: Any) -> Answer:
        """Read a path or one of GitHub's own links, following a rename."""
        try:
            return self.send("GET", target, query=query)
        except MovedError as moved:
            if urlsplit(moved.location).hostname != self._host:
                raise RefusedError(
                    "GitHub's API redirects to another host: check GITHUB_API_URL"
                ) from moved
            return self.send("GET", moved.location, query=query)

    def items(
        self, first: Answer, parse: Callable[[Any], T], key: str | None = None
    ) -> Iterator[T]:
        """Everything on the page `first` and on those after it."""
        page = first.page(parse, key)
        yield from page.items
        while page.cursor:
            page = self.get(page.cursor).page(parse, key)
            yield from page.items

    def send(
        self, method: str, target: str, body: object = None, query: Mapping[str, Any] | None = None
    ) -> Answer:
        """Raises MovedError for any redirect."""
        token = self.token()
        try:
            return self._exchange(method, target, body, query, token)
        except UnauthorizedError:
            if not (token and self._token and self._expire):
                raise
            self._expire(token)
            token = self._token()
        try:  # A rejected request was not carried out, so even a write can be repeated.
            return self._exchange(method, target, body, query, token)
        except UnauthorizedError as error:
            raise TransientError("GitHub does not yet accept a new installation token") from error

    def _exchange(
        self,
        method: str,
        target: str,
        body: object,
        query: Mapping[str, Any] | None,
        token: str | None,
    ) -> Answer:
        request = f"{method} {urlsplit(target).path}"
        parameters = {name: value for name, value in (query or {}).items() if value is not None}
        headers = {"Accept": "application/vnd.github+json"}
        if token:
            headers["Authorization"] = f"Bearer {token}"
        self.requests += 1
        try:
            # Of a full link, PyGithub uses only the path and query: no token goes to another host.
            status, answered, text = self._requester.requestJson(
                method, target, parameters, headers, body, self._connection
            )
        except (requests.RequestException, ValueError) as error:  # Or a garbled header.
            raise TransientError(
                f"no answer from {self._host} to {request} ({type(error).__name__}). "
                "If this lasts, check the network and GITHUB_API_URL"
            ) from error
        if status >= 300:
            raise failure(request, status, answered, text)
        return Answer(request, status, answered, text)

    def _inspect(self, response: requests.Response, **_: object) -> None:
        """Sees each answer before PyGithub, which would follow a 301 and take a 307 for success."""
        remaining = response.headers.get("x-ratelimit-remaining", "")
        if remaining.isdecimal() and response.headers.get("x-ratelimit-resource", "core") == "core":
            self.remaining = int(remaining)
        if response.raw.version == _HTTP_1_0:
            # Such a proxy hangs up after each answer, even one that bears GitHub's `Keep-Alive`.
            self._connection.session.close()
        path = urlsplit(response.url).path
        if response.is_redirect:
            response.close()
            raise MovedError(f"{path} has moved", response.headers["location"])
        if response.status_code == 202 and response.request.method == "GET":
            response.close()  # PyGithub would sleep and ask again, without end.
            raise TransientError(f"GitHub is still preparing {path}")


def _connect(url: str) -> HTTPRequestsConnectionClass | HTTPSRequestsConnectionClass:
    parts = urlsplit(url)
    kind = HTTPSRequestsConnectionClass if parts.scheme == "https" else HTTPRequestsConnectionClass
    connection = kind(parts.hostname or "", parts.port, timeout=TIMEOUT_SECONDS, retry=None)
    # Proxies and certificates are looked up once, since `requests` is slow to do it every time.
    session = connection.session
    settings = session.merge_environment_settings(url, {}, None, None, None)
    session.proxies, connection.verify = dict(settings["proxies"]), settings["verify"]
    session.trust_env = False
    return connection
