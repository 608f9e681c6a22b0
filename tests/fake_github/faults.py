"""Things that go wrong on the way to GitHub and back.

Each method takes an HTTP method ("*" for any), a regular expression to search the path for,
`times` (None for ever) and `after`, the number of matching requests to let through first.
"""

import re
import threading
import time
from dataclasses import dataclass, field

from tests.fake_github.exchange import ApiError, Response


@dataclass(eq=False)
class Fault:
    method: str
    path: str
    effect: object  # Given the function that serves the request, returns a Response or None.
    times: int | None = 1
    after: int = 0
    where: object = None  # Given the request, says whether to strike it.
    hits: int = 0
    reached: threading.Event = field(default_factory=threading.Event)
    released: threading.Event = field(default_factory=threading.Event)

    def release(self):
        """End this fault, and let go of the requests that it holds."""
        self.times = 0
        self.released.set()

    def strikes(self, request):
        if self.method not in ("*", request.method) or not re.search(self.path, request.path):
            return False
        if self.where and not self.where(request):
            return False
        if self.after:
            self.after -= 1
            return False
        return self.times is None or self.hits < self.times


class Faults:
    def __init__(self, clock):
        self._clock = clock
        self._faults = []
        self._lock = threading.Lock()

    def fail(self, method="*", path="", *, status=500, message="Server Error", **when):
        """Answer with an error, without carrying the request out."""
        return self._add(method, path, lambda _: ApiError(status, message).response, **when)

    def lack(self, path):
        """Be a server without these endpoints, such as "/reactions" or "/graphql"."""
        return self.fail("*", path, status=404, message="Not Found", times=None)

    def lose_answer(self, method="*", path="", *, status=502, **when):
        """Carry the request out, then answer with an error, or with `status=None` hang up."""

        def effect(serve):
            serve()
            return ApiError(status, "Bad Gateway").response if status else None

        return self._add(method, path, effect, **when)

    def drop(self, method="*", path="", **when):
        """Hang up without carrying the request out."""
        return self._add(method, path, lambda _: None, **when)

    def delay(self, seconds):
        """Answer every request late, as across a network."""

        def effect(serve):
            time.sleep(seconds)
            return serve()

        return self._add("*", "", effect, times=None)

    def meanwhile(self, method, path, act, *, before=False, **when):
        """Call `act` once the request is carried out, or just before, and then answer."""

        def effect(serve):
            response = None if before else serve()
            act()
            return response or serve()

        return self._add(method, path, effect, **when)

    def garble(self, method="*", path="", *, body=b"<html>Sign in</html>", **when):
        """Answer 200 with something else, as a proxy might."""
        return self.answer(method, path, Response(200, body), **when)

    def answer(self, method, path, response, **when):
        return self._add(method, path, lambda _: response, **when)

    def hang(self, method="*", path="", *, written=False, **when):
        """Hold the request until `.release()`; `written` carries it out first.

        `.reached` is an Event that is set once a request is being held.
        """

        def effect(serve):
            response = serve() if written else None
            fault.reached.set()
            fault.released.wait()
            return response or serve()

        fault = self._add(method, path, effect, **when)
        return fault

    def rate_limit(self, method="*", path="", *, seconds=60, status=403, primary=False, **when):
        """A secondary limit names its pause unless `seconds` is None; a primary one, its reset."""

        def effect(_):
            if not primary:
                headers = {} if seconds is None else {"Retry-After": seconds}
                return ApiError(
                    status, "You have exceeded a secondary rate limit.", headers
                ).response
            reset = int(self._clock.now().timestamp()) + seconds
            headers = {"X-RateLimit-Remaining": 0, "X-RateLimit-Reset": reset}
            return ApiError(status, "API rate limit exceeded.", headers).response

        return self._add(method, path, effect, **when)

    def clear(self):
        with self._lock:
            for fault in self._faults:
                fault.release()
            self._faults.clear()

    def apply(self, request, serve):
        with self._lock:
            fault = next((fault for fault in self._faults if fault.strikes(request)), None)
            if fault:
                fault.hits += 1
        return fault.effect(serve) if fault else serve()

    def _add(self, method, path, effect, **when):
        fault = Fault(method, path, effect, **when)
        with self._lock:
            self._faults.append(fault)
        return fault
