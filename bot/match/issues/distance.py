"""How far apart two reports are, in releases and in time."""

from enum import IntEnum, auto

from bot.values.components import FORKED_IN, running_version
from bot.values.facts import CORE
from bot.values.reports import Report

_SAME_PERIOD = 180  # Days: about the life of one minor release of Terraform.


class Distance(IntEnum):
    """How far apart the code that two reporters ran is."""

    SAME_RELEASE = auto()
    SAME_LINE = auto()  # Patch releases of one minor version.
    NEAR = auto()  # In time.
    FAR = auto()


def distance(new: Report, past: Report, component: str) -> Distance:
    """By the versions of `component` where they settle it, and else by the reports' dates."""
    ours, theirs = running_version(new.facts, component), running_version(past.facts, component)
    one_tool = component != CORE or new.facts.tool == past.facts.tool
    if ours and theirs and (one_tool or max(ours.line, theirs.line) <= FORKED_IN):
        if one_tool and ours == theirs and len(ours.numbers) == 3:
            return Distance.SAME_RELEASE
        if ours.line == theirs.line:
            return Distance.SAME_LINE
        # Providers release a minor version every week or so; Terraform, twice a year.
        if component == CORE or ours.numbers[0] != theirs.numbers[0]:
            return Distance.FAR
    return Distance.NEAR if days_apart(new, past) < _SAME_PERIOD else Distance.FAR


def days_apart(new: Report, past: Report) -> float:
    if not (new.created_at and past.created_at):
        return _SAME_PERIOD
    return abs(new.created_at - past.created_at).total_seconds() / 86_400
