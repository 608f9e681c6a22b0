"""Messages and `Error:` blocks: what stays the same when one fault is reported twice."""

import re
from itertools import filterfalse, islice

from bot.values.facts import Diagnostic, Facts, Panic

MOST_CHARACTERS = 1000  # A message says what it has to long before this; the rest is data.
_MOST_ERRORS = 4  # Of one report. Later ones are mostly the same on other resources.

_SYMPTOM = re.compile(
    r"""plugin\ did\ not\ respond | request\ cancell?ed | ^plugin\ error | plugin\ crashed
      | transport\ is\ closing | unexpected\ eof | connection\ is\ shut\ down
      | error\ reading\ from\ server | plugin\ exited | operation\ cancell?ed
      | code\ =\ (?:unavailable|cancell?ed)\b | ^context\ cancell?ed
      | ^process\ completed\ with\ exit\ code | ^exit\ status\ \d+$
      | ^(?:terraform|opentofu|tofu)\ exited\ with\ code""",
    re.VERBOSE | re.IGNORECASE,
)
_VARIABLE = re.compile(
    r"""\b[a-z][a-z0-9+]*://\S+ | \barn:\S+              # https://host/path, arn:aws:iam::1:role/x
      | (?<![^\s"'(=])(?:[a-z]:\\|\.{0,2}/)[^\s"']+      # /subscriptions/1/x, C:\work\main.tf
      | (?<!\w)(["']) (?-i:(?!(?:[A-Z][a-z]+){2,}["']))  # Not "ErrorCode", nor a sentence,
        \S{0,200}?\1(?!\w)                               # but "my-bucket"
      | (?<!\S)\S+@\S+                                   # root@pam
      | \b(?:module|data|var|local)\.[\w.\[\]"*-]+       # module.app.aws_instance.web[0]
      | \b[a-z0-9]+_\w+\.[a-z_][\w.\[\]"*-]*             # aws_instance.web
      | (?<![\w-])(?: v?\d[\w.:-]*                       # 3, v1.2, 0xc000
                    | (?:\w+-)+\w*\d[\w-]*               # i-0ab1, us-east-1
                    | [\w-]*(?:\d{3}|xxx)[\w-]* )        # zh9c4e7466, sg-xxxxx
    """,
    re.VERBOSE | re.IGNORECASE,
)
_WORD = re.compile(r"[^\W\d]\w*")


def template(text: str) -> str:
    """The words of a message in lower case, without its names, addresses, ids and numbers."""
    return " ".join(_WORD.findall(_VARIABLE.sub(" ", text[:MOST_CHARACTERS]))).lower()


def telling_fault(facts: Facts) -> Panic | Diagnostic | None:
    """A panic, with frames if there is one; else the first error that is no mere symptom."""
    panics = sorted(facts.panics, key=lambda panic: not panic.frames)
    faults: list[Panic | Diagnostic] = [*panics, *telling_errors(facts)]
    return next(iter(faults), None)


def telling_errors(facts: Facts) -> list[Diagnostic]:
    """The first few errors that say something of their cause."""
    return list(islice(filterfalse(is_symptom, facts.errors), _MOST_ERRORS))


def is_symptom(diagnostic: Diagnostic) -> bool:
    """Whether it says only that something else died, as unrelated crashes all do."""
    return bool(_SYMPTOM.search(diagnostic.summary))
