"""Signals from where and when two reports arose: resources, releases, dates and kinds."""

from math import log1p

from bot.faults.stock import is_symptom
from bot.match.issues.distance import Distance, days_apart
from bot.match.issues.pair import Pair, Signal, Signals
from bot.values.components import main_resources, version_run
from bot.values.matches import Reason
from bot.values.reports import Report


def compare_setting(pair: Pair) -> Signals:
    new, past = pair.reports
    yield Signal("days apart", log1p(days_apart(new, past)) / 5)
    resource = pair.resource
    ours, theirs = main_resources(new.facts), main_resources(past.facts)
    if resource:
        yield Signal("same resource", 1, Reason("same resource", resource))
    elif pair.are_about_other_resources:
        yield Signal("other resource")
    component, apart = pair.component, pair.distance
    if not component:
        yield Signal("other component")
    if apart is Distance.SAME_RELEASE:
        release = version_run(new.facts, component)
        yield Signal("same release", 1, Reason("same release", release), wording=True)
    yield from _compare_kinds(pair)
    if new.facts.core_version or past.facts.core_version or ours or theirs:
        yield Signal("about terraform")


def _compare_kinds(pair: Pair) -> Signals:
    new, past = pair.reports
    kinds = {new.facts.kind, past.facts.kind}
    if kinds == {"request"}:
        yield Signal("both requests")
    elif kinds == {"request", "bug"}:
        yield Signal("a request and a bug")
    if _crashed(new) != _crashed(past):
        yield Signal("only one crashed")
    elif _crashed(new):
        yield Signal("both crashed")
        yield Signal("both crashed in one release line", pair.distance <= Distance.SAME_LINE)
        yield Signal("both crashed on one resource", bool(pair.resource))


def compare_tracker(pair: Pair, structural: bool) -> Signals:
    """Among few reports every word seems rare; among many, some read alike by chance."""
    if structural:
        yield Signal("printed facts agree")
    else:
        yield Signal("wording among few reports", 1 / (1 + pair.rarity.reports / 5))
    yield Signal("reports searched", log1p(pair.rarity.reports / 1000) * (not pair.resource))


def _crashed(report: Report) -> bool:
    return report.facts.crashed or any(map(is_symptom, report.facts.errors))
