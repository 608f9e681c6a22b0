"""A lock on an issue, for processes that share nothing but GitHub.

An account can leave each reaction once. GitHub answers 201 to the request that made it and 200 to
any other, so of two that ask at once, one learns that it came first.
"""

from contextlib import suppress
from http import HTTPStatus

from bot.errors import GoneError, RefusedError
from bot.github import reactions
from bot.github.repository_api import RepositoryApi

BUSY = "rocket"  # The reaction, which shows for a second or two.


def acquire(repo: RepositoryApi, number: int) -> bool:
    with suppress(GoneError, RefusedError):
        answer = repo.send("POST", reactions.path(number), {"content": BUSY})
        return answer.status == HTTPStatus.CREATED
    return True
