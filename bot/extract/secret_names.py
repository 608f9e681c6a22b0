"""Credentials that only their name gives away, as in `admin_password = "…"`.

A name, what joins it to its value, and the value are each judged alone, so any name is found in
any syntax: HCL, a plan, JSON within JSON, XML, YAML, a query, a header, or a dump of a Go value.
"""

import re
from collections.abc import Generator, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from bot.extract.secret_values import Secret, is_id, is_made_up, is_random, stands_in

_CUES = ("pass", "pwd", "secret", "token", "key", "securestring", "plaintext", "credential", "auth")
_QUOTE = r"""(?:\\{0,7}["']|%22|&quot;)"""
_IS = rf"{_QUOTE}? [ \t]{{0,40}}+ (?:=>|:=|[:=>]|%3d) [ \t]{{0,40}}+"
_JOINT = rf"""
    (?: {_QUOTE}? (?:</\w+>)? [\s,:={{]{{0,80}}+              # name = "password", value = "…"
        (?: {_QUOTE}? (?:sensitive|type|version) {_IS} [\w\\"-]{{1,40}}+ [\s,]{{0,80}}+ ){{0,3}}
        (?:{_QUOTE}|<)? (?:parameter)?value {_IS}
      | {_IS} | (?P<flag>\ ) )                                # --password …
    (?: cty\.stringval\( | tftypes\.string< | \(string\)\ (?:\(len=\d+\)\ )? | \[ | b(?=['"])
      | [\w.*&]{{1,40}}+ \{{ [^{{}}\n]{{0,60}}? (?:value|new): | <!\[cdata\[
      | {_QUOTE}{{2}}\ [-=]>\ | null\ ->\ )?                  # In a plan: "" => "…"
    (?P<quote>{_QUOTE})? (?=[^\s"'\\]{{6}})"""
_NAME_START = re.compile(r"[\w-]*+")  # Matched backwards.
_QUOTED_VALUE = re.compile(r"""(?:(?!%22|&quot;)[^"'\\\n]|\\(?![\\"'n]))++""")
_BARE_VALUE = re.compile(r"""[^\s"'\\&;,<\]})]++""")
_SHELL_VALUE = re.compile(r"""[^\s"'\\`]++""")
_NEW_VALUE = re.compile(r'" [-=]> "')
_LONGEST_VALUE = 16_000

_FORM = r"(?:s|string|text|value|data|binary|wo|b64|base64|material|plain)?\d?$"
_FOR_ACCESS = (
    r"(?:api|access|auth|authorization|admin|root|master|private|secret|app|application|account"
    r"|service|license|shared|subscription|signing|encryption|bot|personal|ingest|write|deploy"
    r"|github|gitlab|vault|consul|nomad|cloudflare|slack|hcloud|linode|tfe|tfc|acl|datadog)"
)


class _Meaning(NamedTuple):
    kind: str | None  # None for a name that is only suspect.
    shortest: int = 20
    chosen: bool = False  # People choose it, so it need not look random.


# By the name in lower case, with `_` between its words. The first that fits decides.
_MEANINGS = tuple(
    (re.compile(name.replace("_", "_?"), re.VERBOSE), meaning)
    for name, meaning in (
        (
            r"""(?: next|page|request|change|lock|sync|continuation|pagination|idempotency|creation
                  | skip|retry|verification|validation|sequence|public|kms|host|partition|object
                  | cache|sort|by|com|(?:for|back)ward ) _(?:token|key|pass)s?$
              | public_key | ^clienttoken$""",
            None,
        ),
        (
            rf"(?:pass_word|passwd|pass_phrase|pwd|pass|pre_shared_key)_{_FORM}",
            _Meaning("a password", 6, chosen=True),
        ),
        (
            rf"(?:secret_(?:string|text|value)|secure_string|plain_text)_{_FORM}",
            _Meaning("a secret", 6, chosen=True),
        ),
        (rf"client_secret_{_FORM}", _Meaning("a client secret", 12)),
        (rf"secret(?:_key)?_{_FORM}", _Meaning("a secret key", 16)),
        (
            rf"(?:^|{_FOR_ACCESS}|bearer|refresh|session|security|id|http|tf_var_.*)_token_{_FORM}",
            _Meaning("an API token"),
        ),
        (rf"(?:api|app|application|auth)_key_{_FORM}", _Meaning("an API token")),
        (
            rf"(?:{_FOR_ACCESS}|primary|secondary|storage|functions?|routing|integration)_key_{_FORM}"
            rf"|read_only_key$|^auth$",
            _Meaning("an access key"),
        ),
        (rf"(?:token|credential|auth)_{_FORM}|pass_word_hash$", _Meaning(None, 16)),
        (rf"key_{_FORM}|secret_id$", _Meaning(None, 32)),
    )
)
_SURE_OF_CHOSEN = 10  # Characters.
_IN_THE_SHELL = re.compile(r"TF_VAR_\w+|[A-Z][A-Z\d_]+")


def named_secrets(text: str, lowered: str) -> Iterator[Secret]:
    """`lowered` is `text` in lower case."""
    for cue in filter(lowered.__contains__, _CUES):
        at = 0
        while found := _labelled(cue).search(lowered, at):
            at = found.end()
            start = _NAME_START.match(text[max(found.start() - 60, 0) : found.start()][::-1])
            name = text[found.start() - (start.end() if start else 0) : found.end("name")]
            if (meaning := _meaning(name)) and (name.startswith("-") or not found["flag"]):
                at = yield from _values(text, at, name, meaning, bool(found["quote"]))


@cache
def _labelled(cue: str) -> re.Pattern[str]:
    """One pattern a cue, since a pattern that starts with plain text is found fastest."""
    return re.compile(rf"(?P<name>{cue}[\w-]{{0,30}}+) {_JOINT}", re.VERBOSE | re.ASCII)


@lru_cache(maxsize=1000)
def _meaning(name: str) -> _Meaning | None:
    words = name.strip("-").replace("-", "_").lower()
    meaning = next((meaning for words_of, meaning in _MEANINGS if words_of.search(words)), None)
    if meaning and not meaning.kind and name.isupper() and name.endswith("_TOKEN"):
        return _Meaning("an API token")  # The environment holds no ids.
    return meaning


def _values(
    text: str, at: int, name: str, meaning: _Meaning, quoted: bool
) -> Generator[Secret, None, int]:
    """The value at `at`, and in a plan the one that replaces it. Returns where to search on."""
    in_shell = text[at - 1] == "=" and _IN_THE_SHELL.fullmatch(name)
    shape = _QUOTED_VALUE if quoted else _SHELL_VALUE if in_shell else _BARE_VALUE
    while found := shape.match(text, at, at + _LONGEST_VALUE):
        value = found[0]
        if len(value) >= meaning.shortest and not stands_in(value) and not is_id(value):
            random = is_random(value) and " " not in value
            if random or (meaning.chosen and _may_be_chosen(value, quoted or bool(in_shell))):
                yield Secret(*found.span(), meaning.kind if _is_sure(value, random) else None)
        if not (new := _NEW_VALUE.match(text, found.end())):
            return at if quoted else found.end()  # Else `key=key=…` is read over and over.
        at = new.end()
    return at


def _may_be_chosen(value: str, is_literal: bool) -> bool:
    """After a bare `password:` there may as well be a message, or an expression."""
    if is_literal:
        return value.count(" ") < 4
    return bool(re.search(r"\d", value)) and not re.search(r"[(\[]", value) and not _is_words(value)


def _is_words(value: str) -> bool:
    return len(re.findall(r"[A-Z][a-z]{2}", value)) > 2 or bool(re.search(r"[a-z][._][a-z]", value))


def _is_sure(value: str, random: bool) -> bool:
    mixed = re.search(r"\d", value) and re.search(r"[A-Z]", value) and " " not in value
    return len(value) >= _SURE_OF_CHOSEN and bool(random or mixed) and not is_made_up(value)
