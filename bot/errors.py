"""The one exception family. Every message is written for the person who has to act on it."""


class TriageError(Exception):
    """A failure that tftriage can explain. Trying again helps only where a subclass says so."""


class BadInputError(TriageError):
    """A file, setting or argument is wrong. The message names it, and the cause."""


class TransientError(TriageError):
    """An outage or a lost answer: the same work may succeed later."""


class RateLimitedError(TransientError):
    """The work has to wait for `seconds`."""

    def __init__(self, message: str, seconds: float) -> None:
        super().__init__(message)
        self.seconds = seconds


class BudgetSpentError(RateLimitedError):
    """The pause is the bot's own doing, and concerns only writes."""


class RefusedError(TriageError):
    """GitHub refused for good: credentials, a permission, a lock, or an invalid request."""


class GoneError(TriageError):
    """The thing is deleted, transferred, or hidden from these credentials."""


class TooLargeError(BadInputError):
    def __init__(self, name: str, limit: int) -> None:
        size = f"{limit / 1e6:g} MB" if limit >= 1e6 else f"{limit} bytes"
        super().__init__(f"{name}: larger than the limit of {size}, packed or unpacked")
