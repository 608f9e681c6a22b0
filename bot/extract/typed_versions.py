"""Versions that a person typed, in a form's field or in a sentence."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bot.extract.forms import Field
from bot.extract.version_numbers import could_be_core, pattern
from bot.extract.version_wording import ANOTHER_VERSION, Mention, mentions
from bot.values.facts import CORE

SOME_PROVIDER = ""  # The text does not say which.
MISNAMED = "?"  # Given as Terraform's, which it cannot be: some provider's, if nothing else is.

_FIELD_LINES = 30
_ANY = pattern("VERSION")
_FORM_LABEL = re.compile(r"[\w-]+ provider version:\W*", re.IGNORECASE)
_BARE_HEADING = re.compile(r"(?:terraform|opentofu)(?: core| cli)?|(?:\w+ ){0,2}provider")
_WORD = re.compile(r"[a-z][a-z\d]*(?:-[a-z][a-z\d]*)*")
_CORE_WORDS = frozenset({"terraform", "tf", "opentofu", "tofu", "core", "cli"})
_LINKS = frozenset(  # Between a name and its version.
    {"version", "versions", "is", "was", "has", "been", "now", "still", "currently", "to", "at"}
    | {"update", "updated", "upgrade", "upgraded", "bumped", "moved", "changed", "went", "got"}
    | {"workspace", "workspaces", "uses", "used", "using", "runs", "running", "set"}
)
_FILLER = _LINKS | frozenset(
    {"v", "s", "the", "a", "my", "our", "of", "and", "with", "latest", "newest", "current", "i"}
    | {"am", "m", "on", "in", "it", "hashicorp", "registry", "io", "plugin", "release", "required"}
    | {"for", "this", "that", "new", "since", "or"}
)
_OTHER_SOFTWARE = frozenset(
    {"module", "server", "go", "terragrunt", "cdktf", "pulumi", "atlantis", "enterprise", "cloud"}
    | {"os", "macos", "ubuntu", "windows", "python", "node", "sdk", "api", "cluster", "chart"}
)
_HOSTS = frozenset({"atlantis", "enterprise", "cloud"})  # They run Terraform.
_ALSO_PRODUCTS = frozenset({"kubernetes", "helm", "vault", "consul", "nomad", "vsphere", "proxmox"})
_USUAL_PROVIDERS = frozenset({"aws", "azurerm", "azuread", "azapi", "google", "google-beta"})
_PROVIDERS_IN_A_FIELD = frozenset(  # In a sentence, these words can mean other things.
    {
        "archive",
        "cloudinit",
        "external",
        "http",
        "local",
        "null",
        "random",
        "template",
        "time",
        "tls",
    }
    | {"auth0", "cloudflare", "databricks", "datadog", "digitalocean", "fastly", "hcloud", "okta"}
    | {"newrelic", "pagerduty", "snowflake", "tfe"}
)
_BEFORE_BARE_VERSION = frozenset(
    {"bug", "in", "on", "with", "since", "to", "the", "version", "crashes"}
)

_LINK = "|".join(sorted(_LINKS))
_LEADS_TO_A_VERSION = re.compile(
    r"\b(?:on|with|to|uses?|using|runs?|running|workspaces?(?: is| at)*)(?: version)?[\s:`*(]*$",
    re.IGNORECASE,
)
_IN_USE = re.compile(
    r"""\b(?: (?:mov|upgrad|updat|switch|migrat|bump|jump|went|go)\w*\ (?:up\ |over\ )?to
            | (?:are|am|re|m|still|now)\ (?:on|at) | running | using | (?:I|we)\ (?:use|run)
            | (?:^|(?<=[.!]\ ))(?:on|with|in|since)
            | (?:happen|fail|crash|panic|br[oe]a?k|start|began|reproduc|see|saw|occur|appear)\w*
              \ (?:this\ |it\ )?(?:on|in|with|since) )
        \ (?:version\ )?[`*]*$""",
    re.VERBOSE | re.IGNORECASE,
)
_UNIT = re.compile(r" ?(?:%|[kmgt]i?b\b|x\b|m?s\b|sec|min|hour|day|times|v?cpu|core)", re.I)
_SENTENCE = re.compile(
    rf"""\b(?: (?:terraform|opentofu|tofu|tf)(?:\ (?:core|cli))?
            | (?:terraform-provider-|hashicorp/)[a-z\d-]+ | (?:[\w-]+\ )?provider(?:\ [a-z-]+)??
            | [a-z][\w-]*? )
        (?: (?:,?\ \(?(?:{_LINK})(?:\(s\))?){{1,5}} (?:\ on)? )? [\s:`*("_|]{{1,6}}$""",
    re.VERBOSE | re.IGNORECASE,
)


class Typed(NamedTuple):
    component: str  # CORE, a provider's name, SOME_PROVIDER or MISNAMED.
    version: str


def in_fields(fields: list[Field], known: frozenset[str], loosely: bool = False) -> Iterator[Typed]:
    """What the version fields say. `known` are the providers that the report is seen to use.

    Read `loosely`, a sentence there answers too: `our pipeline runs 1.9.4`.
    """
    for field in fields:
        if "version" in field.heading and "server" not in field.heading:
            if not ANOTHER_VERSION.search(field.heading.partition("(")[0]):
                yield from _in_field(field, known | _PROVIDERS_IN_A_FIELD, loosely)
        elif _BARE_HEADING.fullmatch(field.heading) and _ANY.fullmatch("".join(field.answer[:1])):
            yield from _in_field(Field(field.heading, field.answer[:1]), known, loosely)


def in_sentences(texts: list[str], known: frozenset[str], of_provider: bool) -> Iterator[Typed]:
    """Versions right after a name: `terraform 0.12.20 provider 1.44.0`.

    In a report `of_provider`, people call the provider "terraform" too.
    """
    for text in texts:
        was_fine = None  # Whose version the sentence has just called fine.
        for mention in mentions(text):
            label = _SENTENCE.search(mention.before[-80:])
            words = _WORD.findall(label[0].lower()) if label else []
            in_field = bool(_FORM_LABEL.fullmatch(mention.before))
            component = _component(words, known, in_field=in_field)
            if component is None and mention.fails and not _names_other_software(mention):
                component = was_fine
            was_fine = None if mention.ran else component
            if component == CORE and not could_be_core(mention.version):
                component = MISNAMED if of_provider else None
            if component is not None and mention.ran:
                yield Typed(component, mention.version)


def in_title(title: str) -> str | None:
    """A version with no name, as in `Crash since v0.13.1`."""
    for mention in mentions(title):
        words = _WORD.findall(mention.before.lower())
        set_off = mention.before.endswith((" - ", " ("))
        unnamed = set_off or _BEFORE_BARE_VERSION.issuperset(words[-1:])
        if unnamed and _OTHER_SOFTWARE.isdisjoint(words) and mention.ran:
            return mention.version
    return None


def unnamed_in_sentences(texts: list[str]) -> Iterator[str]:
    """Versions that ran, of a program that goes without saying: `Since we moved to 1.8.2, …`."""
    for mention in (mention for text in texts for mention in mentions(text)):
        is_amount = mention.version.count(".") == 1 and _UNIT.match(mention.after)
        is_used = mention.ran and _IN_USE.search(mention.before)
        if is_used and not is_amount and not _names_other_software(mention):
            yield mention.version


def _names_other_software(mention: Mention) -> bool:
    words = _WORD.findall(mention.before.lower())
    others = _OTHER_SOFTWARE | _ALSO_PRODUCTS | _USUAL_PROVIDERS | {"provider", "providers"}
    return not others.isdisjoint(words) or bool(re.match(r"`? of ", mention.after))


def _in_field(field: Field, known: frozenset[str], loosely: bool) -> Iterator[Typed]:
    heading = _WORD.findall(field.heading)
    provider = _provider_in(heading, known) if "provider" in heading else None
    about_core = bool(_CORE_WORDS.intersection(heading)) and (
        provider is None or bool(re.search(r"\band\b|[,&/]", field.heading))
    )
    asked = [*[CORE] * about_core, *([] if provider is None else [provider])]
    for text in field.answer[:_FIELD_LINES]:
        is_first, was_fine = True, None  # The first of its line that ran, and whose did not.
        for mention in mentions(text):
            words = _WORD.findall(mention.before.lower())
            component = _component(words[-4:], known, in_field=True)
            unnamed = _FILLER.issuperset(words) or (loosely and _has_no_name(mention))
            if component is None and is_first and unnamed:
                component = was_fine or _unlabelled(mention.version, asked, about_core)
            if component == CORE and not could_be_core(mention.version):
                component = MISNAMED
            if component == SOME_PROVIDER and provider:
                component = provider
            if not mention.ran:
                was_fine = component
                continue
            is_first = False
            if component is not None:
                yield Typed(component, mention.version)
                asked = [other for other in asked if other != component]


def _has_no_name(mention: Mention) -> bool:
    """A name stands right before its version."""
    words = [word for word in _WORD.findall(mention.before.lower()) if word not in _FILLER]
    is_named = words[-1] in (_OTHER_SOFTWARE | _ALSO_PRODUCTS) - _HOSTS
    return not is_named and bool(_LEADS_TO_A_VERSION.search(mention.before) or mention.fails)


def _unlabelled(version: str, asked: list[str], about_core: bool) -> str | None:
    """A bare version answers the next thing that the heading asks for, if it can be that."""
    if could_be_core(version):
        return asked[0] if asked else None
    return asked[-1] if asked else CORE if about_core else None


def _component(label: list[str], known: frozenset[str], *, in_field: bool) -> str | None:
    """Whose version follows these words."""
    words = [word for word in label if word not in _FILLER]
    if not words or words[-1] in _OTHER_SOFTWARE or _OTHER_SOFTWARE.intersection(words[-2:-1]):
        return None
    last = words[-1]
    if last.startswith("terraform-provider-"):
        return last.removeprefix("terraform-provider-")
    if last in _CORE_WORDS:
        is_other_cli = last in ("cli", "core") and words[-2:-1] and words[-2] not in _CORE_WORDS
        return None if is_other_cli else CORE
    if "provider" in words[-2:] or "providers" in words[-2:]:
        named = _provider_in(words[-3:], known)
        trusted = in_field or named in known or named in _USUAL_PROVIDERS
        return named if trusted else SOME_PROVIDER if last == "provider" else None
    if last in _ALSO_PRODUCTS and "hashicorp" not in label:
        return None
    return last if last in known or last in _USUAL_PROVIDERS else None


def _provider_in(words: list[str], known: frozenset[str]) -> str:
    """The name beside the word "provider"."""
    names = [word for word in words if word not in _CORE_WORDS and word not in _FILLER]
    at = next((n for n, word in enumerate(names) if word in ("provider", "providers")), 0)
    before, after = names[:at][-1:], names[at + 1 : at + 2]
    after = [word for word in after if word in known | _USUAL_PROVIDERS and words[-1] == word]
    return next(iter(after + before), SOME_PROVIDER)
