"""Signals from where and when two reports arose: resources, releases, dates and kinds."""

from collections.abc import Sequence
from math import log1p, log10

from bot.faults.stock import is_symptom
from bot.match.issues.distance import Distance, days_apart
from bot.match.issues.pair import Pair, Signal, Signals
from bot.values.components import component_of, version_run
from bot.values.matches import Reason
from bot.values.reports import Report

_SAMPLE = 300  # No dense set is larger. At ten times this, twins are as rare as on a tracker.


def compare_setting(pair: Pair) -> Signals:
    new = pair.new.report
    resource = pair.resource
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


def compare_tracker(pair: Pair, printed: Sequence[Signal]) -> Signals:
    """Among few reports every word seems rare; among many, few have a twin."""
    traced = any(each.name == "same function" for each in printed)
    days = log1p(days_apart(*pair.reports)) / 5
    yield Signal("traces days apart" if traced else "days apart", days)
    past = pair.past.report
    built = component_of(past.ref.repo) if past.ref else None
    named = (each.tool or each.providers or each.resources for each in (pair.new.facts, past.facts))
    if built or any(named) or any(panic.component for panic in past.facts.panics):
        yield Signal("about terraform")
    if any(each.structural for each in printed):
        yield Signal("printed facts agree")
    else:
        yield Signal("wording among few reports", 1 / (1 + pair.rarity.reports / 5))
    yield Signal("whole tracker", min(log10(max(pair.rarity.reports / _SAMPLE, 1)), 1))


def _crashed(report: Report) -> bool:
    return report.facts.crashed or any(map(is_symptom, report.facts.errors))
