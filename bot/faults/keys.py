"""What went wrong in one report. It is stored: after a change here, raise EXTRACTOR_VERSION."""

from typing import NamedTuple

from bot.faults.diagnostics import telling_errors, telling_fault
from bot.faults.functions import path_of
from bot.faults.phrases import is_stock
from bot.values.components import component_of
from bot.values.facts import CORE, OPENTOFU, Diagnostic, Facts, Panic, provider_of

_LONGEST_MESSAGE = 300


class Fault(NamedTuple):
    """A report's main panic or diagnostic. A tuple, as a board holds tens of thousands."""

    is_panic: bool
    is_telling: bool  # Not a mere symptom, nor a stock panic without its trace.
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
        is_telling = bool(path_of(fault)) or not is_stock(message)
        return Fault(True, is_telling, message, fault.culprit)
    if fault is None:
        return None
    only_affected = facts.affected_resources[0] if len(facts.affected_resources) == 1 else None
    resource = fault.resource or only_affected
    message = fault.summary[:_LONGEST_MESSAGE]
    return Fault(False, bool(telling_errors(facts)), message, None, resource, fault.attribute)


def component_at_fault(facts: Facts, repo: str) -> str | None:
    """The program that crashed, or else the one that the repository builds."""
    fault, built = main_fault(facts), component_of(repo)
    component = (fault.component if isinstance(fault, Panic) else None) or built
    if component is None and isinstance(fault, Diagnostic) and fault.resource:
        return provider_of(fault.resource)
    if component == CORE and built != CORE and OPENTOFU in (built, facts.tool):
        return OPENTOFU
    return component
