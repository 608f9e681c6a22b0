"""Finds credentials in a text, and hides them. It hides what may be one, and names what is."""

from bot.extract.secret_formats import in_known_formats
from bot.extract.secret_names import named_secrets
from bot.extract.secret_values import Secret

REDACTED = "[redacted]"


def find_secrets(text: str) -> tuple[str, ...]:
    """The kinds of credential that `text` surely holds, in plain words and in order."""
    return tuple(dict.fromkeys(secret.kind for secret in _secrets(text) if secret.kind))


def redact(text: str) -> str:
    parts: list[str] = []
    shown = 0
    for secret in _secrets(text):
        parts += text[shown : secret.start], REDACTED
        shown = secret.end
    return "".join([*parts, text[shown:]])


def _secrets(text: str) -> list[Secret]:
    """In order, with those that overlap made one."""
    lowered = text.encode("ascii", "replace").lower().decode()  # Keeps every position.
    found = [*in_known_formats(text, lowered), *named_secrets(text, lowered)]
    merged: list[Secret] = []
    for secret in sorted(found, key=lambda secret: secret.start):
        if merged and secret.start < merged[-1].end:
            last = merged[-1]
            surer = min(last, secret, key=lambda one: (not one.kind, one.rank))
            merged[-1] = surer._replace(start=last.start, end=max(last.end, secret.end))
        else:
            merged.append(secret)
    return merged
