"""Signals from what Terraform printed, short of a crash: diagnostics and plan diffs."""

import re
from collections.abc import Sequence
from itertools import product
from math import log1p

from bot.faults.diagnostics import telling_errors
from bot.faults.normalisers import MOST_CHARACTERS
from bot.match.index.terms import Field
from bot.match.issues.distance import Distance
from bot.match.issues.pair import Pair, Signal, Signals, refutation
from bot.values.facts import Diagnostic
from bot.values.matches import Reason

_WORD = re.compile(r"\w+(?:\.\d+)*")
_ENDING = 6  # Words. A wrapped error ends with its cause.
_MOSTLY = 0.5
_TELLING = 2  # Rare phrases, or as much in commoner ones.


def compare_errors(pair: Pair) -> Signals:
    ours, theirs = telling_errors(pair.new.facts), telling_errors(pair.past.facts)
    if ours and theirs:
        yield from _compare_attributes(ours, theirs)
        yield from _compare_messages(pair, ours, theirs)
        return
    if ours or theirs:
        yield Signal("only one has an error")
    overlaps = pair.overlap(Field.QUOTE, Field.ERROR), pair.overlap(Field.ERROR, Field.QUOTE)
    if (quoted := max(overlaps, key=lambda each: each.shared)).shared:
        reason, sure = Reason("both quote", pair.spelt(quoted)), quoted.shared >= _TELLING
        value = log1p(quoted.shared) * (1 + bool(pair.resource)) / 2
        yield Signal("error quoted", value, reason, structural=sure and _are_bugs(pair))


def compare_changes(pair: Pair) -> Signals:
    """What forces a replacement is a diff's cause; the rest of such a diff only follows."""
    causes = []
    for changes in (pair.new.facts.changes, pair.past.facts.changes):
        forcing = [change for change in changes if change.replaces]
        causes.append({(change.attribute, change.replaces) for change in forcing or changes})
    if not all(causes):
        return
    shared = set.intersection(*causes)
    if shared and pair.resource:
        attribute, replaces = max(sorted(shared), key=lambda e: pair.rarity.of(f"change:{e[0]}"))
        reason = Reason("both plans replace it for" if replaces else "both plans change", attribute)
        share = len(shared) / len(set.union(*causes))
        yield Signal("same plan diff", share * (1 + replaces) / 2, reason, share >= _MOSTLY)
    elif not shared and all(replaces for each in causes for _, replaces in each):
        yield refutation("another attribute forces its replacement")
    else:
        yield Signal("other plan diff")


def _compare_attributes(ours: Sequence[Diagnostic], theirs: Sequence[Diagnostic]) -> Signals:
    attributes = [{e.attribute for e in errors if e.attribute} for errors in (ours, theirs)]
    if shared := set.intersection(*attributes):
        yield Signal("error on the same attribute", 1, Reason("same attribute", min(shared)), True)
    elif all(attributes):
        yield refutation("its error is about another attribute")


def _compare_messages(
    pair: Pair, ours: Sequence[Diagnostic], theirs: Sequence[Diagnostic]
) -> Signals:
    phrases, codes = pair.overlap(Field.ERROR), pair.overlap(Field.CODE)
    alike = phrases.containment >= _MOSTLY and phrases.shared >= _TELLING
    ending = _same_ending(ours, theirs) if alike else 0
    far = pair.distance is Distance.FAR
    placed = bool(pair.resource) or not (far or pair.are_about_other_resources)
    same = ending > _MOSTLY and codes.conflict < _MOSTLY and placed and _are_bugs(pair)
    reason = Reason("same error" if same else "similar error", ours[0].summary)
    yield Signal("error contained", phrases.containment, reason if alike else None, same)
    yield Signal("error phrases differ", log1p(phrases.conflict))
    yield Signal("error codes shared", min(codes.shared, 1))
    yield Signal("error codes differ", min(codes.conflict, 1))
    if alike:
        yield Signal("errors end differently", 1 - ending)
        yield Signal("same error on one resource", phrases.containment * bool(pair.resource))
        yield Signal("same error releases apart", far)


def _are_bugs(pair: Pair) -> bool:
    """A request's error only shows that what it asks for is refused, as every such one's does."""
    return "request" not in (pair.new.facts.kind, pair.past.facts.kind)


def _same_ending(ours: Sequence[Diagnostic], theirs: Sequence[Diagnostic]) -> float:
    """How much of one's last words the other holds: either may be cut short."""
    texts = (
        [_WORD.findall(f"{e.summary} {e.detail}"[:MOST_CHARACTERS]) for e in errors]
        for errors in (ours, theirs)
    )
    return max(
        len(set(one[-_ENDING:]).intersection(other)) / len(set(one[-_ENDING:]) or {""})
        for both in product(*texts)
        for one, other in (both, both[::-1])
    )
