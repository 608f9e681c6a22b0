"""A lock on an issue, for processes that share nothing but GitHub.

An account can leave each reaction once. GitHub answers 201 to the request that made it and 200 to
any other, so of two that ask at once, one learns that it came first.
"""

from contextlib import closing, suppress
from http import HTTPStatus

from bot.errors import GoneError, RefusedError
from bot.github import reactions
from bot.github.api import Api
from bot.github.repository_api import RepositoryApi
from bot.settings import Credentials
from bot.values.issues import IssueRef

BUSY = "rocket"  # The reaction, which shows for a second or two.


def acquire_mutex(credentials: Credentials, ref: IssueRef) -> bool:
    """False while another holds it. True, too, where no reaction can be left.

    `Unreact(BUSY)` gives it back.
    """
    api = Api(credentials.api_url, lambda: credentials.token or "")
    with closing(api), suppress(GoneError, RefusedError):
        repo = RepositoryApi(api, ref.repo)
        answer = repo.send("POST", reactions.path(ref.number), {"content": BUSY})
        return answer.status == HTTPStatus.CREATED
    return True
