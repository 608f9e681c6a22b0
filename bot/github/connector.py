"""Credentials, and what is worth remembering about them for the life of a process."""

import threading
import time
from collections.abc import Callable, Hashable
from contextlib import closing, suppress
from functools import lru_cache, partial
from typing import Any, Generic, TypeVar

import jwt
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives.asymmetric.rsa import RSAPrivateKey
from cryptography.hazmat.primitives.serialization import load_pem_private_key
from github.Auth import AppAuth

from bot.errors import BadInputError, GoneError, RefusedError
from bot.github import graphql, payloads
from bot.github.api import PAGE_SIZE, Api
from bot.github.client import GitHub
from bot.github.failures import NotFoundError, UnauthorizedError
from bot.github.payloads import App
from bot.settings import Credentials
from bot.values.issues import Repository, repository_name

T = TypeVar("T")

ACTIONS_LOGIN = "github-actions[bot]"
TOKEN_SECONDS = 50 * 60  # GitHub's last an hour.
INSTALLATION_SECONDS = 5 * 60  # A repository can leave an installation, or change its owner.


class Connector:
    """Hands out clients. One serves a whole process, from any thread."""

    def __init__(self, credentials: Credentials) -> None:
        self._url = credentials.api_url
        self._is_app = credentials.token is None
        self._own_token = _token_source(credentials)
        self._login = _Cache[str](float("inf"))
        self._installations = _Cache[int](INSTALLATION_SECONDS)
        self._tokens = _Cache[str](TOKEN_SECONDS)

    def connect(self, repo: str, installation_id: int | None = None) -> GitHub:
        """Raises GoneError when the App is not installed on `repo`."""
        login = self._login.get("login", self._ask_login)
        if not self._is_app:
            return GitHub(Api(self._url, self._own_token), login, None)
        installation_id = self._working_installation(repository_name(repo), installation_id)
        return GitHub(self._as_installation(installation_id), login, installation_id)

    def installations(self) -> list[int]:
        """Those that are not suspended. A token has none."""
        if not self._is_app:
            return []
        with self._as_ourselves() as api:
            found = api.items(
                api.get("/app/installations", per_page=PAGE_SIZE),
                lambda data: (int(data["id"]), data.get("suspended_at")),
            )
            return [installation_id for installation_id, suspended in found if not suspended]

    def installed_repositories(self, installation_id: int) -> list[Repository]:
        """GoneError means that the installation was removed, and nothing else."""
        try:
            with closing(self._as_installation(installation_id)) as api:
                first = api.get("/installation/repositories", per_page=PAGE_SIZE)
                return list(api.items(first, payloads.repository, key="repositories"))
        except NotFoundError as error:
            raise RefusedError("this GitHub cannot list an installation's repositories") from error

    def is_installed_on(self, repo: str) -> bool:
        """Asked afresh."""
        try:
            self._find(repository_name(repo))
        except GoneError:
            return False
        return True

    def app(self) -> App:
        if not self._is_app:
            raise BadInputError("there is no App: set GITHUB_APP_ID and GITHUB_APP_PRIVATE_KEY")
        with self._as_ourselves() as api:
            answer = api.get("/app")
            try:
                url = api.get("/app/hook/config").read(lambda hook: hook.get("url") or None)
            except NotFoundError:
                url = None
        return answer.read(
            lambda app: App(app["slug"], dict(app["permissions"]), tuple(app["events"]), url)
        )

    def delivery_statuses(self) -> list[int]:
        """What the App's webhook answered to its latest deliveries, newest first; 0 for nothing."""
        with self._as_ourselves() as api, suppress(NotFoundError):
            answer = api.get("/app/hook/deliveries", per_page=PAGE_SIZE)
            return list(answer.page(lambda data: int(data["status_code"] or 0)).items)
        return []

    def _as_ourselves(self) -> "closing[Api]":
        return closing(Api(self._url, self._own_token))

    def _as_installation(self, installation_id: int) -> Api:
        return Api(self._url, partial(self._token, installation_id), self._tokens.drop)

    def _ask_login(self) -> str:
        with self._as_ourselves() as api:
            if self._is_app:
                return api.get("/app").read(lambda app: f"{app['slug']}[bot]")
            return _token_owner(api)

    def _working_installation(self, repo: str, hint: int | None) -> int:
        look_up = partial(self._installations.get, repo.lower(), partial(self._find, repo))
        installation_id = hint or look_up()
        try:
            self._token(installation_id)
        except GoneError:  # The App was removed, and may have been installed anew.
            self._installations.drop(installation_id)
            return look_up()
        return installation_id

    def _find(self, repo: str) -> int:
        try:
            with self._as_ourselves() as api:
                return api.get(f"/repos/{repo}/installation").read(lambda data: int(data["id"]))
        except NotFoundError as error:
            raise GoneError(f"the App is not installed on {repo}, or it does not exist") from error

    def _token(self, installation_id: int) -> str:
        return self._tokens.get(installation_id, partial(self._create_token, installation_id))

    def _create_token(self, installation_id: int) -> str:
        # No `permissions` key means all that were granted. An empty one can mean none,
        # and naming one that the installation lacks is refused.
        try:
            with self._as_ourselves() as api:
                answer = api.send("POST", f"/app/installations/{installation_id}/access_tokens", {})
        except NotFoundError as error:
            raise GoneError(f"the App's installation {installation_id} was removed") from error
        return answer.read(lambda data: str(data["token"]))


class _Cache(Generic[T]):
    """Values that expire. Threads that want the same one wait for a single fetch, and no others."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._entries: dict[Hashable, tuple[T, float]] = {}
        self._locks: dict[Hashable, threading.Lock] = {}

    def get(self, key: Hashable, fetch: Callable[[], T]) -> T:
        with self._locks.setdefault(key, threading.Lock()):
            entry = self._entries.get(key)
            if entry is None or entry[1] <= time.monotonic():
                entry = self._entries[key] = (fetch(), time.monotonic() + self._seconds)
            return entry[0]

    def drop(self, value: T) -> None:
        for key, (held, _) in self._entries.copy().items():
            if held == value:
                self._entries.pop(key, None)


def _token_source(credentials: Credentials) -> Callable[[], str]:
    if (token := credentials.token) is not None:
        if not (token.isascii() and token.isprintable()):
            raise BadInputError("GITHUB_TOKEN holds a line break or a character that no token has")
        return lambda: token
    key = _rsa_key(credentials.private_key or "")

    def sign(claims: dict[str, Any]) -> str:
        return jwt.encode(claims, key, algorithm="RS256")  # PyGithub would parse the key each time.

    return AppAuth(credentials.app_id or "", sign_func=sign).create_jwt


@lru_cache(maxsize=1)  # Loading checks the primes, for a tenth of a second.
def _rsa_key(pem: str) -> RSAPrivateKey:
    try:
        key = load_pem_private_key(pem.encode(), password=None)
    except (TypeError, UnsupportedAlgorithm, ValueError):
        key = None
    if not isinstance(key, RSAPrivateKey):
        raise BadInputError(
            "GITHUB_APP_PRIVATE_KEY is not an RSA private key: use the whole .pem file that "
            "the App's settings page generates"
        )
    return key


def _token_owner(api: Api) -> str:
    try:
        return api.get("/user").read(lambda user: str(user["login"]))
    except UnauthorizedError:
        raise
    except RefusedError:  # An installation's token: that of Actions, or one made for an App.
        with suppress(RefusedError):
            if login := graphql.viewer(api):
                return f"{login.removesuffix('[bot]')}[bot]"
        return ACTIONS_LOGIN
