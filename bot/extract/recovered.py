"""Reads the message of a panic that a program recovered from, and reported in its own words."""

import re

from bot.extract.lines import Line

_REACH = 6  # Lines from a message down to its stack.

_ANNOUNCED = re.compile(
    r"""(?i: (?:recover(?:ed|ing)(?:\ from)?|observed|caught|captured|unexpected|unhandled)
             \ (?:a\ )?panic                              # recovered from panic:
           | panic\ (?:was\ )?(?:recovered|caught|occurred|detected|serving) | \bpanicked )
        (?: \ (?:(?:in|during|while|at)\ [^:"]{1,80}|\S+:\d+) )?  # http: panic serving [::1]:80:
        (?: :\ + | "?,?\ +\{?"?(?:panic|err|error)"?[=:]\ ?(?=") ) # "Observed a panic" panic="…"
        (?P<message>\S.*)""",
    re.VERBOSE,
)
_SPOKEN = re.compile(r"\b(?:I|[Ww]e)\b")
# Kubernetes prints the value twice: as Go source, and then as text in brackets.
_VALUE_AND_TEXT = re.compile(r'(?:"(?:\\.|[^"\\])*+"|&?[\w.]+\{.*?\}) \((.+)\)$')
_QUOTED = re.compile(r'\\?"((?:\\.|[^"\\])+?)\\?"(?![^\s,}])')
_LABELLED = re.compile(
    r"(?:panic|error|reason|cause|recovered)(?: (?:message|value|details?))?: +(.+)", re.IGNORECASE
)
_HEADLINE = re.compile(r"crash|panic", re.IGNORECASE)


def recovered_message(text: str) -> str | None:
    found = _ANNOUNCED.search(text) if "anic" in text or "ANIC" in text else None
    if not found or _SPOKEN.search(text, 0, found.start()):
        return None
    message = found["message"]
    if inner := _VALUE_AND_TEXT.match(message):
        return inner[1]
    if inner := _QUOTED.match(message):
        message = inner[1].replace(r"\"", '"')
    elif opening := _open_quote(text[: found.start()]):  # The whole report is a string.
        message = re.split(rf"(?<!\\){opening}(?![^\s,.}}])", message)[0]
        message = message.replace("''", "'").replace(r"\"", '"')
    return message.partition(r"\n")[0].removeprefix("panic: ") or None


def labelled_message(lines: list[Line], stack: int) -> str | None:
    """What a handler printed above the stack that starts at `stack`, as in `Reason: …`."""
    for line in reversed(lines[max(stack - _REACH, 1) : stack]):
        found = _LABELLED.match(line.text)
        if found and not _HEADLINE.search(found[1]):
            return found[1]
    return None


def _open_quote(text: str) -> str | None:
    quotes = (quote for quote in "\"'`" if len(re.findall(rf"(?<!\\){quote}", text)) % 2)
    return next(quotes, None)
