"""What varies between two reports of one fault, in one table. Each row's sample is a test."""

import re
from functools import lru_cache
from typing import NamedTuple

MOST_CHARACTERS = 1000  # A message says what it has to long before this; the rest is data.
_PANIC_WORDS = 12  # The rest is often cut off, or wrapped onto another line.


class Normaliser(NamedTuple):
    name: str
    pattern: str  # Verbose.
    sample: str
    result: str  # What is left of the sample.
    replacement: str = ""


# In any message. They apply at once, so the first that fits a place takes it.
VARIABLES = (
    Normaliser("url", r"\b[a-z][a-z0-9+]*://\S+", "get https://a.b/c failed", "get failed"),
    Normaliser("arn", r"\barn:\S+", "role arn:aws:iam::1:role/x is gone", "role is gone"),
    Normaliser(
        "path", r"""(?<![^\s"'(=])(?:[a-z]:\\|\.{0,2}/)[^\s"']+""", r"open C:\a\b.tf", "open"
    ),
    Normaliser(
        "quoted name",  # Not "ErrorCode", nor a sentence.
        r"""(?<!\w)(["']) (?-i:(?!(?:[A-Z][a-z]+){2,}["'])) \S{0,200}?\1(?!\w)""",
        'bucket "my-logs" gave "NoSuchKey"',
        "bucket gave nosuchkey",
    ),
    Normaliser("account", r"(?<!\S)\S+@\S+", "user root@pam is locked", "user is locked"),
    Normaliser(
        "address",
        r"""\b(?:module|data|var|local)\.[\w.\[\]"*-]+ | \b[a-z0-9]+_\w+\.[a-z_][\w.\[\]"*-]*""",
        "cycle in module.app.x[0] and aws_instance.web",
        "cycle in and",
    ),
    Normaliser("number", r"(?<![\w-])v?\d[\w.:-]*", "wanted 3 in v1.2", "wanted in"),
    Normaliser(
        "id",
        r"(?<![\w-])(?: (?:\w+-)+\w*\d[\w-]* | [\w-]*(?:\d{3}|xxx)[\w-]* )",
        "no i-0ab1 in sg-xxxxx",
        "no in",
    ),
)
# In a panic's message, one after another. A crash's `signature` is made from the result.
PANIC_VARIABLES = (
    Normaliser(
        "address",
        r"\b(?:module|data|var|local|output|[a-z\d]+_\w+)\.\S+",
        "no expansion for module.app",
        "no expansion for",
    ),
    Normaliser("eaten by Markdown", r"<nil>|[*_\\]", "not *aws.Client", "not aws client"),
    Normaliser(
        "index", r"(out\ of\ range).*", "index out of range [3]", "index out of range", r"\1"
    ),
    Normaliser(
        "cut short",
        r"(invalid\ memory).*",
        "invalid memory addr",
        "invalid memory address or nil pointer dereference",
        r"\1 address or nil pointer dereference",
    ),
    Normaliser(
        "older Go", r"interface\ is", "interface is nil", "interface is nil", "interface {} is"
    ),
    Normaliser("cty type", r"\bcty\..*", "wrong types (cty.Object(a))", "wrong types"),
    Normaliser("quotation", r""" "[^"]*" | '[^']*' """, 'no key "a b"', "no key"),
    Normaliser("number", r"0x[\da-f]+ | \b[\w-]*\d[\w-]*", "bad 0xc00f at i-0ab1", "bad at"),
)
# In a frame's function, one after another.
RENAMES = (
    Normaliser("receiver", r"[()*_]", "a.(*T).Run", "a.T.Run"),
    Normaliser("the fork", r"^tofu\.|^opentf\.", "tofu.walk", "terraform.walk", "terraform."),
    Normaliser(
        "SDK 2",
        r"^plugin\.(?=GRPCProviderServer)",
        "plugin.GRPCProviderServer.Read",
        "schema.GRPCProviderServer.Read",
        "schema.",
    ),
    Normaliser("initialiser", r"\.glob$", "funcs.glob", "funcs.init", ".init"),
    Normaliser("inliner", r"\.init\.(?=[A-Za-z])", "cmd.init.run", "cmd.run", "."),  # Go 1.21 on.
)

_ANY_VARIABLE = re.compile("|".join(each.pattern for each in VARIABLES), re.VERBOSE | re.IGNORECASE)
_WORD = re.compile(r"[^\W\d]\w*")


def template(text: str) -> str:
    """The words of a message in lower case, without its names, addresses, ids and numbers."""
    return _template(text[:MOST_CHARACTERS])


def canonical_message(message: str) -> str:
    """One spelling for a panic's message, however it was pasted."""
    words = re.findall(r"\w+|\[\]", _in_turn(PANIC_VARIABLES, message).lower())
    return " ".join(words[:_PANIC_WORDS])


@lru_cache(maxsize=8192)
def canonical_function(function: str) -> str:
    """One spelling for a frame, whichever fork, SDK or Go release built it."""
    return _in_turn(RENAMES, function)


@lru_cache(maxsize=4096)
def _template(text: str) -> str:
    return " ".join(_WORD.findall(_ANY_VARIABLE.sub(" ", text))).lower()


def _in_turn(normalisers: tuple[Normaliser, ...], text: str) -> str:
    for each in normalisers:
        text = re.sub(each.pattern, each.replacement, text, flags=re.VERBOSE)
    return text
