"""What an unsuccessful answer means: try again, wait, give up on the thing, or tell a person."""

import json
import time
from collections.abc import Mapping
from email.utils import parsedate_to_datetime

from bot.errors import GoneError, RateLimitedError, RefusedError, TransientError, TriageError
from bot.printable import one_line

DEFAULT_PAUSE_SECONDS = 60  # GitHub's advice for a limit that names no time.
_LONGEST_QUOTE = 300  # Of GitHub's own words, in an error's message.
_RATE_LIMIT_WORDS = ("rate limit", "abuse detection", "submitted too quickly")


class NotFoundError(GoneError):
    """404, which is also how an older server says that it lacks an endpoint."""


class MovedError(GoneError):
    """A redirect: the repository was renamed, or the issue was transferred."""

    def __init__(self, message: str, location: str) -> None:
        super().__init__(message)
        self.location = location


class TimedOutError(TransientError):
    """502 or 504, which is also how GitHub gives up on an answer that takes it too long."""


class UnauthorizedError(RefusedError):
    """401: the credentials themselves are not accepted."""


def failure(request: str, status: int, headers: Mapping[str, str], body: str) -> TriageError:
    """The error for an answer of 400 or more. Header names are in lower case."""
    explanation, codes = _explanation(body)
    message = f"GitHub answered {status} to {request}" + (f": {explanation}" if explanation else "")
    if status == 429 or (status == 403 and _is_rate_limit(headers, explanation)):
        return rate_limit(request, headers)
    if status == 422 and ("abuse" in codes or _names_rate_limit(explanation)):
        return rate_limit(request, headers)
    if status in (502, 504):
        return TimedOutError(message)
    if status >= 500 or status == 408:
        return TransientError(message)
    if status == 404:
        return NotFoundError(f"{message}. Check the name, and that the bot has access to it")
    if status in (410, 451):
        return GoneError(message)
    if status == 401:
        return UnauthorizedError(
            f"{message}. Check GITHUB_TOKEN, or GITHUB_APP_ID, GITHUB_APP_PRIVATE_KEY and the clock"
        )
    if status == 403 and "not accessible" in explanation:
        needed = one_line(headers.get("x-accepted-github-permissions", "it needs")[:_LONGEST_QUOTE])
        return RefusedError(f"{message}. Grant the App or token the permission {needed}")
    return RefusedError(message)


def rate_limit(request: str, headers: Mapping[str, str]) -> RateLimitedError:
    seconds = max(1, _pause(headers))
    return RateLimitedError(f"GitHub's rate limit stopped {request} for {seconds:.0f} s", seconds)


def _is_rate_limit(headers: Mapping[str, str], explanation: str) -> bool:
    return (
        "retry-after" in headers
        or headers.get("x-ratelimit-remaining") == "0"
        or _names_rate_limit(explanation)
    )


def _names_rate_limit(explanation: str) -> bool:
    return any(words in explanation.lower() for words in _RATE_LIMIT_WORDS)


def _pause(headers: Mapping[str, str]) -> float:
    retry_after, reset = headers.get("retry-after", ""), headers.get("x-ratelimit-reset", "")
    if retry_after.isdecimal():
        return int(retry_after)
    if headers.get("x-ratelimit-remaining") == "0" and reset.isdecimal():
        return int(reset) - _server_time(headers)
    return DEFAULT_PAUSE_SECONDS


def _server_time(headers: Mapping[str, str]) -> float:
    """The reset time is on GitHub's clock, which ours may not agree with."""
    try:
        return parsedate_to_datetime(headers["date"]).timestamp()
    except (KeyError, ValueError):
        return time.time()


def _explanation(body: str) -> tuple[str, list[object]]:
    """GitHub's own words, and its codes. A proxy's error page has none, and is not repeated."""
    try:
        data = json.loads(body)
        errors = [{"message": e} if isinstance(e, str) else e for e in data.get("errors") or ()]
        details = [error.get("message") or error.get("code") for error in errors]
        words = "; ".join(filter(None, [data.get("message"), *details]))
        return one_line(words[:_LONGEST_QUOTE]).rstrip("."), [error.get("code") for error in errors]
    except (AttributeError, TypeError, ValueError):
        return "", []
