"""What went wrong in one report, and the key that other reports of the same bug share.

Keys are stored when an issue is indexed: after a change to these rules, raise EXTRACTOR_VERSION.
"""

import hashlib
import re
from typing import NamedTuple

from bot.faults.diagnostics import telling_errors, telling_fault
from bot.faults.functions import path_of
from bot.faults.normalisers import MOST_CHARACTERS, canonical_message, template
from bot.faults.phrases import Phrase, Rarity, generalise
from bot.values.components import component_of
from bot.values.facts import CORE, OPENTOFU, Diagnostic, Facts, Panic, provider_of

_LONGEST_MESSAGE = 300

# Terraform's checks of a provider, which no configuration should be able to fail.
_PROVIDERS_FAULT = re.compile(r"provider (?:produced|returned) ")
_ADMITTED_BUG = re.compile(r"(?:is|always) a (?:bug in|problem with the provider)", re.IGNORECASE)
# What a wrong configuration or working directory gives, however well it is worded.
_MISTAKE = re.compile(
    r"""invalid\ | unsupported\ | missing\ | incorrect\ | inconsistent\ | duplicate\ | cycle\b
      | reference\ to | error\ in\ function | insufficient\ | too\ (?:many|few) | conflicting\b
      | unexpected\ (?:block|attribute) | argument\ or\ block | attempt\ to | self\ referential
      | no\ (?:value\ for|configuration\ files|valid\ credential) | .*\ not\ (?:allowed|installed)$
      | (?:failed\ to|could\ not)\ (?:install|query|download|load|instantiate|get\ existing)
      | error\ acquiring | backend\ (?:configuration|initialization) | saved\ plan\ is\ stale
      | provider\ configuration | incompatible\ provider | instance\ cannot\ be | unreadable\b
      | resource\ already\ managed | cannot\ import\ non | output\ refers\ to""",
    re.VERBOSE,
)
# What a reporter's account or network gives, whichever call met it.
_SURROUNDINGS = re.compile(
    r"""access\ ?denied | unauthori[sz]ed | not\ authori[sz]ed | forbidden | authorizationfailed
      | permission\ denied | expired\ ?token | invalidclienttokenid | already\ ?exists
      | throttl | (?:quota|limit|rate)\ ?exceeded | deadline\ exceeded | timeout\ while\ waiting
      | no\ such\ (?:host|file) | connection\ (?:refused|reset) | i\ o\ timeout | tls\ handshake""",
    re.VERBOSE,
)


class Fault(NamedTuple):
    """A report's main panic or diagnostic. A tuple, as a board holds tens of thousands."""

    is_panic: bool
    key: str | None  # None when unrelated bugs show the same.
    message: str | None  # The panic's, or the diagnostic's summary. Users' text: escape it.
    culprit: str | None = None
    resource: str | None = None
    attribute: str | None = None


def main_fault(facts: Facts) -> Panic | Diagnostic | None:
    """The fault that tells most, or failing that a mere symptom."""
    return telling_fault(facts) or next(iter(facts.errors), None)


def fault_of(facts: Facts) -> Fault | None:
    fault = main_fault(facts)
    if isinstance(fault, Panic):
        message = fault.message and fault.message[:_LONGEST_MESSAGE]
        return Fault(True, _panic_key(fault), message, fault.culprit)
    if fault is None:
        return None
    only_affected = facts.affected_resources[0] if len(facts.affected_resources) == 1 else None
    resource = fault.resource or only_affected
    key = _error_key(fault, resource) if telling_errors(facts) else None
    return Fault(False, key, fault.summary[:_LONGEST_MESSAGE], None, resource, fault.attribute)


def component_at_fault(facts: Facts, repo: str) -> str | None:
    """The program that crashed, or else the one that the repository builds."""
    fault, built = main_fault(facts), component_of(repo)
    component = (fault.component if isinstance(fault, Panic) else None) or built
    if component is None and isinstance(fault, Diagnostic) and fault.resource:
        return provider_of(fault.resource)
    if component == CORE and built != CORE and OPENTOFU in (built, facts.tool):
        return OPENTOFU
    return component


def _panic_key(panic: Panic) -> str | None:
    if path_of(panic):
        return panic.signature
    message = panic.message or ""
    if _rarity(message) < Rarity.UNIQUE:
        return None
    return _digest(canonical_message(message))


def _error_key(error: Diagnostic, resource: str | None) -> str | None:
    text = ": ".join([error.summary, error.detail.strip().partition("\n")[0]])
    summary, words = template(error.summary), template(text)
    if _PROVIDERS_FAULT.match(summary):
        # One resource has many such bugs: only the attribute, or its vanishing, tells them apart.
        specific = bool(resource and (error.attribute or "root " in words))
        words = summary  # The detail holds one reporter's values, in one release's words.
    elif _MISTAKE.match(summary) and not _ADMITTED_BUG.search(error.detail):
        specific = False
    else:
        specific = not _SURROUNDINGS.search(words) and _rarity(text) == Rarity.UNIQUE
    return _digest(words, resource or "", error.attribute or "") if specific else None


def _rarity(message: str) -> Rarity:
    return Phrase.of(generalise(message[:MOST_CHARACTERS])).rarity


def _digest(*parts: str) -> str:
    return hashlib.sha256("\n".join(parts).encode(errors="replace")).hexdigest()[:16]
