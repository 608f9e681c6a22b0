"""Evidence from two Go panics: their frames where both have some, and else their messages."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from rapidfuzz import fuzz

from bot.faults.functions import helpers_of, is_stock, path_of, same_function, shared_resource
from bot.faults.signatures import canonical_message
from bot.match.evidence import (
    FAINT,
    FAIR,
    HINT,
    NOTHING,
    PROOF,
    REFUTED,
    STRONG,
    Distance,
    Evidence,
    distance,
    strongest,
)
from bot.match.index.clues import Rarity, frame_clue, message_clue
from bot.values.components import family
from bot.values.facts import CORE, Frame, Panic
from bot.values.reports import Report

_MOST_PANICS = 4  # Of one report. Later ones are mostly the first one's echoes.
_DECAY = 0.6  # A caller weighs this much of the function that it calls.
_SAME_PATH = 0.75  # The faulting function and its caller must agree; the next few may differ.
_SAME_MESSAGE = 90  # rapidfuzz's ratio: a reworded or mistyped word or two.
_DRIFT = 0.1  # Edits above a line move it by about this share of its number, at most.
_LIBRARY_BUG = 3  # With this many library frames alike, it does not matter who called them.


def compare_panics(new: Report, past: Report, rarity: Rarity) -> Evidence:
    """The best agreement between any panic of one report and any of the other."""
    return strongest(
        _compare(ours, theirs, new, past, rarity)
        for ours in new.facts.panics[:_MOST_PANICS]
        for theirs in past.facts.panics[:_MOST_PANICS]
    )


def compare_with_thread(new: Report, past: Report, rarity: Rarity) -> Evidence:
    """Someone else's trace in a past thread: worth a look, but not what that issue is about."""
    for theirs in past.thread_panics[: _MOST_PANICS**2]:
        commenter = replace(past, facts=replace(past.facts, panics=(theirs,), providers={}))
        if path_of(theirs) and compare_panics(new, commenter, rarity).strength >= STRONG:
            fault = path_of(theirs)[0].function
            return Evidence.of(STRONG, "a comment there has the same panic in", fault)
    return NOTHING


def _compare(ours: Panic, theirs: Panic, new: Report, past: Report, rarity: Rarity) -> Evidence:
    if not _messages_agree(ours.message, theirs.message):
        return REFUTED
    if ours.message == theirs.message == "stack overflow" and ours.culprit and theirs.culprit:
        same = ours.signature == theirs.signature  # The top frame of a cycle is chance.
        return Evidence.of(PROOF, "same endless recursion in", ours.culprit) if same else REFUTED
    component = ours.component or theirs.component
    apart = distance(new, past, component or CORE)
    if path_of(ours) and path_of(theirs):
        return _compare_paths(ours, theirs, apart, rarity)
    if _other_program(ours, theirs) or not _helpers_agree(ours, theirs):
        return REFUTED
    if ours.instruction and ours.instruction == theirs.instruction:
        return Evidence.of(PROOF, "same panic at instruction", ours.instruction)
    if not ours.message or not theirs.message:
        return NOTHING
    if is_stock(ours.message) or is_stock(theirs.message):
        return _compare_circumstances(ours, theirs, new, past, apart)
    strength = {Distance.SAME_RELEASE: PROOF, Distance.FAR: FAINT}.get(apart, STRONG)
    if apart is Distance.NEAR and (helpers_of(ours) or helpers_of(theirs)):
        strength = FAIR  # A library's message, which any of its callers can cause.
    evidence = Evidence.of(strength, "same panic message", ours.message)
    return evidence.at_most(HINT) if message_clue(ours) in rarity.ambiguous else evidence


def _compare_paths(ours: Panic, theirs: Panic, apart: Distance, rarity: Rarity) -> Evidence:
    component = ours.component or theirs.component
    path, other = path_of(ours), path_of(theirs)
    shared = _shared_start(path, other, component)
    if not shared or (path[0].own and other[0].own and _other_program(ours, theirs)):
        return REFUTED
    evidence = Evidence.of(PROOF, "same panic in", path[0].function)
    if apart is Distance.SAME_RELEASE and _lines_differ(path[0], other[0]):
        return evidence.at_most(HINT).also("but at another line of the same release")
    if len({*helpers_of(ours)[-1:], *helpers_of(theirs)[-1:]}) > 1:
        return evidence.at_most(HINT).also("but in another call that it makes")
    if _agreement(path, other, component, rarity) < _SAME_PATH and shared < _LIBRARY_BUG:
        # Each caller can make its own mistake, unless the fault is on what may be the same line.
        same_spot = apart is Distance.SAME_RELEASE or not _far_in_file(path[0], other[0])
        return evidence.at_most(STRONG).also("from another caller") if same_spot else REFUTED
    if apart is Distance.FAR and is_stock(ours.message) and _far_in_file(path[0], other[0]):
        if path[0].function != other[0].function:  # It has moved, so its lines say nothing.
            return evidence.at_most(STRONG).also("there called", other[0].function)
        if not _lines_differ(path[0], other[0]):
            return evidence.at_most(STRONG).also("but releases apart")
        # A function has many pointers to trip over, but few assertions of one type.
        strength = STRONG if (ours.message or "").startswith("interface conversion") else FAIR
        return evidence.at_most(strength).also("but at another line, releases apart")
    return evidence


def _compare_circumstances(
    ours: Panic, theirs: Panic, new: Report, past: Report, apart: Distance
) -> Evidence:
    """A stock message without frames tells little, unless the resource and the release agree."""
    resource = shared_resource(new, past)
    if not resource:
        same_release = apart is Distance.SAME_RELEASE
        return Evidence.of(FAINT, "same panic message and release") if same_release else NOTHING
    strength = {Distance.NEAR: FAIR, Distance.FAR: FAINT}.get(apart, STRONG)
    return Evidence.of(strength, "same panic message on", resource)


@lru_cache(maxsize=4096)
def _messages_agree(ours: str | None, theirs: str | None) -> bool:
    """One may be cut short, or run on into a title's other words."""
    if not ours or not theirs:
        return True
    shorter, longer = sorted((canonical_message(ours), canonical_message(theirs)), key=len)
    if is_stock(ours) or is_stock(theirs):  # These differ by one word: `not bool`, `not string`.
        return longer.startswith(shorter)
    alike = fuzz.ratio(shorter, longer[: len(shorter)]) >= _SAME_MESSAGE
    return alike and not _swaps_a_word(shorter, longer)


def _swaps_a_word(shorter: str, longer: str) -> bool:
    """`inconsistent list element types` is not `inconsistent map element types`."""
    ours = shorter.split()[:-1]
    theirs = longer.split()[: len(ours)]
    return sum(a != b for a, b in zip(ours, theirs, strict=False)) == 1


def _other_program(ours: Panic, theirs: Panic) -> bool:
    return len({family(each.component) for each in (ours, theirs) if each.component}) > 1


def _helpers_agree(ours: Panic, theirs: Panic) -> bool:
    return all(a == b for a, b in zip(helpers_of(ours), helpers_of(theirs), strict=False))


def _shared_start(path: Sequence[Frame], other: Sequence[Frame], component: str | None) -> int:
    for depth, (ours, theirs) in enumerate(zip(path, other, strict=False)):
        if not same_function(ours.function, theirs.function, component):
            return depth
    return min(len(path), len(other))


def _agreement(
    path: Sequence[Frame], other: Sequence[Frame], component: str | None, rarity: Rarity
) -> float:
    """The share of `path`, by depth and rarity, that `other` has in the same order.

    Frames past the end of `other` do not count, as pastes are cut short. Nor do the library's
    frames below the program's own, which change with each release of the SDK.
    """
    last_own = max((at for at, frame in enumerate(path) if frame.own), default=len(path))
    found = total = 0.0
    place = 0
    for depth, frame in enumerate(path[: min(last_own + 1, len(other))]):
        weight = _DECAY**depth * (rarity.of(frame_clue(frame)) if depth else 1)
        total += weight
        for at in range(place, len(other)):
            if same_function(frame.function, other[at].function, component):
                found, place = found + weight, at + 1
                break
    return found / total


def _lines_differ(ours: Frame, theirs: Frame) -> bool:
    return bool(ours.line and theirs.line) and ours.line != theirs.line


def _far_in_file(ours: Frame, theirs: Frame) -> bool:
    return not ours.line or not theirs.line or abs(ours.line - theirs.line) > _DRIFT * ours.line
