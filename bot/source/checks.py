"""Whether a new condition rules out the very fault that Go's runtime reported on a line."""

import re
from collections.abc import Iterable

from bot.source.golang import Tokens

# Tokens with spaces between them:    input [ 0 ]    props . Network . ID    raw [ "name" ]
_VALUE = r"(?<!\. )(?<!\w)\w+(?: \. \w+| \[ [^\[\]]+ \])*"
_NIL_TEST = rf"({_VALUE}) [=!]= nil\b"
# What the runtime says, the test that forestalls it, and the unchecked use of the tested value.
_FAULTS = (
    ("nil pointer dereference", _NIL_TEST, r"(?<!\. ){0} \. \w|\* {0}(?! [.\[(])"),
    ("is nil, not", _NIL_TEST, r"(?<!\. ){0} \. \("),
    ("interface conversion", rf", \w+ :?= ({_VALUE}) \. \(", r"(?<!\. ){0} \. \("),
    ("out of range", rf"\blen \( ({_VALUE}) \)", r"(?<!\. ){0} \["),
)


def prevents(checks: Iterable[Tokens], line: Tokens, message: str) -> bool:
    crashed = " ".join(line)
    return any(
        re.search(use.format(rf"(?<!\w){re.escape(value)}(?!\w)"), crashed)
        for check in checks
        for fault, test, use in _FAULTS
        if fault in message
        for value in re.findall(test, " ".join(check))
    )
