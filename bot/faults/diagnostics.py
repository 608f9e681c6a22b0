"""Which of a report's panics and errors tell of its cause."""

from itertools import filterfalse, islice

from bot.faults.stock import is_symptom
from bot.values.facts import Diagnostic, Facts, Panic

_MOST_ERRORS = 4  # Of one report. Later ones are mostly the same on other resources.


def telling_fault(facts: Facts) -> Panic | Diagnostic | None:
    """A panic, with frames if there is one; else the first error that is no mere symptom."""
    panics = sorted(facts.panics, key=lambda panic: not panic.frames)
    faults: list[Panic | Diagnostic] = [*panics, *telling_errors(facts)]
    return next(iter(faults), None)


def telling_errors(facts: Facts) -> list[Diagnostic]:
    """The first few errors that say something of their cause."""
    return list(islice(filterfalse(is_symptom, facts.errors), _MOST_ERRORS))
