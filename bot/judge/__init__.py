"""The judge: an optional language model that reads a report beside its few best candidates."""

from bot.errors import TriageError


class JudgeError(TriageError):
    """No answer came. The message is ours: a server's words may repeat the key."""


class InvalidAnswerError(TriageError):
    """The answer counts for nothing. The message holds none of the model's words."""
