"""Requests under /repos/OWNER/NAME, which tell a renamed repository from a transferred issue."""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from bot.errors import GoneError
from bot.github import payloads
from bot.github.api import PAGE_SIZE, Answer, Api
from bot.github.failures import MovedError
from bot.values.issues import Repository, repository_name

T = TypeVar("T")


class RepositoryApi:
    def __init__(self, api: Api, name: str) -> None:
        self.name = repository_name(name)  # The present name, as far as is known.
        self.is_described = False
        self.pushed_at: str | None = None
        self._api = api

    def describe(self) -> Repository:
        answer = self._api.get(f"/repos/{self.name}")
        repository = answer.read(payloads.repository)
        self.is_described, self.pushed_at = True, answer.read(lambda data: data.get("pushed_at"))
        self.name = repository.name
        return repository

    def get(self, path: str, **query: Any) -> Answer:
        return self.send("GET", path, **query)

    def items(
        self, path: str, parse: Callable[[Any], T], size: int = PAGE_SIZE, **query: Any
    ) -> Iterator[T]:
        return self._api.items(self.get(path, per_page=size, **query), parse)

    def send(self, method: str, path: str, body: object = None, **query: Any) -> Answer:
        asked = self.name
        try:
            return self._api.send(method, f"/repos/{asked}{path}", body, query)
        except MovedError as moved:
            # The redirect is not followed: it may lead to an issue in someone else's repository.
            if self.describe().name.lower() == asked.lower():
                raise GoneError(f"{asked}{path} was transferred to another repository") from moved
        return self._api.send(method, f"/repos/{self.name}{path}", body, query)
