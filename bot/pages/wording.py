"""Counts, dates, versions and names, as the templates print them."""

from collections import Counter
from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from bot.history.bugs import Sighting
from bot.values.facts import TOOL_NAMES
from bot.values.versions import read_version


class Versions(NamedTuple):
    in_order: list[str]
    commonest: str | None  # None in a tie.


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def day(moment: datetime) -> str:
    return f"{moment.day} {moment:%b} {moment.year}"


def program(component: str) -> str:
    return TOOL_NAMES.get(component) or f"{component} provider"


def versions(reports: Iterable[Sighting]) -> Versions:
    counts = Counter(report.version for report in reports)
    stated = sorted(filter(None, map(read_version, counts)), key=lambda each: each.earliest)
    most = max((counts[each.text] for each in stated), default=0)
    leaders = [each.text for each in stated if counts[each.text] == most]
    return Versions([each.text for each in stated], leaders[0] if len(leaders) == 1 else None)


def percent(probability: float) -> str:
    """Never 0% or 100%, which no estimate is."""
    return "under 1%" if probability < 0.01 else f"{min(probability, 0.99):.0%}"
