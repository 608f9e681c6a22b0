"""Signals from two Go panics: their frames where both have some, and else their messages."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product

from rapidfuzz import fuzz

from bot.faults.functions import helpers_of, path_of, same_function, words_of
from bot.faults.normalisers import canonical_message
from bot.faults.phrases import is_stock
from bot.match.index.terms import crash_clue, frame_clue, message_clue
from bot.match.issues.distance import Distance
from bot.match.issues.pair import Pair, Signal, Signals, caveat, refutation
from bot.values.components import family
from bot.values.facts import Frame, Panic
from bot.values.matches import Reason
from bot.values.reports import Report

_MOST_PANICS = 4  # Of one report. Later ones are mostly the first one's echoes.
_SAME_MESSAGE = 90  # rapidfuzz's ratio: a reworded or mistyped word or two.
_DRIFT = 0.1  # Edits above a line move it by about this share of its number, at most.
_COMMON = 0.6  # A squared rarity: that of 4 unrelated reports in 300, or of 13 in 100,000.
_FEWEST_WORDS = 3  # In a function's name or a message: `Read` or `NewClient` may mean anything.
_HELPERS_CALLERS = 3  # A function that fails under this many is only where their faults surface.
_HELPERS_DEPTH = 2


def closest_panics(ours: Sequence[Panic], theirs: Sequence[Panic]) -> tuple[Panic, Panic] | None:
    """The two that agree best, if each report has one."""
    pairs = product(ours[:_MOST_PANICS], theirs[: _MOST_PANICS**2])
    return max(pairs, key=lambda two: (not tell_apart(*two), _shared_start(*two)), default=None)


def tell_apart(ours: Panic, theirs: Panic, others: Sequence[Panic] = ()) -> str | None:
    """Why these are two bugs, whatever else their reports share. `others` are the tracker's."""
    path, other = path_of(ours), path_of(theirs)
    if not (path and other) or _is_same_recursion(ours, theirs):
        return None
    shared = _shared_start(ours, theirs)
    if not shared:
        return "its trace is through another function"
    if shared < min(len(path), len(other)):
        if _is_helper(ours, shared, others):
            return "its trace shares only a function that fails under many callers"
        # Each caller can make its own mistake, unless the fault is on what may be the same line.
        if shared == 1 and (not path[0].own or _is_distant(path[0], other[0])):
            return "its trace comes from another caller"
    if path[0].own and other[0].own and _other_program(ours, theirs):
        return "its trace is from another program"
    return None if _messages_agree(ours.message, theirs.message) else "its panic is another"


def compare_panics(pair: Pair, ours: Panic, theirs: Panic) -> Signals:
    traced = path_of(ours) and path_of(theirs)
    if why := tell_apart(ours, theirs, pair.panics):
        yield refutation(why)
    elif traced:
        yield from _compare_paths(pair, ours, theirs)
    elif not _messages_agree(ours.message, theirs.message) or _other_program(ours, theirs):
        yield refutation("its panic is another")
    elif ours.message and theirs.message:
        yield from _same_message(pair, ours)
    if not traced and ours.instruction and ours.instruction == theirs.instruction:
        yield Signal("same instruction", 1, Reason("same instruction", ours.instruction), True)
    if any(a != b for a, b in zip(helpers_of(ours), helpers_of(theirs), strict=False)):
        yield refutation("another call fails in its trace")


def compare_mentions(pair: Pair) -> Signals:
    """One report shows a panic, and the other only names its function or its message."""
    for speaker, shower in (pair.reports, pair.reports[::-1]):
        if shower.facts.panics and not any(map(path_of, speaker.facts.panics)):
            yield from _mentions(pair, speaker, shower.facts.panics[0])


def _mentions(pair: Pair, speaker: Report, panic: Panic) -> Signals:
    name = (panic.culprit or "").rpartition(".")[2]
    message = "" if speaker.facts.panics else canonical_message(panic.message or "")
    if len(words_of(f".{name}")) >= _FEWEST_WORDS and name in speaker.title:
        yield Signal("function named", 1, Reason("both name the function", panic.culprit), True)
    elif len(message.split()) >= _FEWEST_WORDS and message in canonical_message(speaker.title):
        yield from _same_message(pair, panic)


def _same_message(pair: Pair, panic: Panic) -> Signals:
    """With no trace to compare, a message that many bugs print needs the resource too."""
    clue, reason = message_clue(panic), Reason("same panic message", panic.message)
    traced = [path_of(each) for each in pair.panics if message_clue(each) == clue]
    places = {frame_clue(path[0]) for path in traced if path}
    if is_stock(panic.message):
        # Go's own messages are too common to be placed by a release.
        released = pair.distance is Distance.SAME_RELEASE and len(places) == 1
        placed = bool(pair.resource) or (released and not clue.startswith("message:runtime error"))
        yield Signal("same stock message", 1, reason, structural=placed)
    else:
        sure = len(places) < 2 or pair.distance <= Distance.SAME_LINE
        yield Signal("same telling message", pair.rarity.of(clue) ** 2, reason, structural=sure)
    if pair.distance is Distance.FAR:
        yield caveat("same message releases apart", "but releases apart")
    yield Signal("message of several functions", len(places) > 1)


def _compare_paths(pair: Pair, ours: Panic, theirs: Panic) -> Signals:
    path, other = path_of(ours), path_of(theirs)
    recursion = _is_same_recursion(ours, theirs)
    place = ours.culprit if recursion else path[0].function
    reason = Reason("same endless recursion in" if recursion else "same panic in", place)
    rarity = pair.rarity.of(frame_clue(path[0]), besides=crash_clue(ours)) ** 2
    yield Signal("same function", rarity, reason, structural=True)
    if rarity < _COMMON:
        yield caveat("common function", "but other crashes pass there too")
    yield Signal("same own function", rarity * path[0].own)
    if ours.message and theirs.message:
        yield Signal("same function and message", 1 if is_stock(ours.message) else 2)
    elif not path[0].own:  # As in a dump of goroutines, which all wait in some library.
        yield caveat("library frames only", "but one shows no panic")
    if recursion:
        return
    shared = _shared_start(ours, theirs)
    if shared < min(len(path), len(other), 2):
        yield caveat("other caller", "from another caller", doubtful=False)
    elif shared > 1:
        yield Signal("same caller")
    if pair.distance is Distance.FAR:
        yield caveat("same function releases apart", "but releases apart", doubtful=False)
    yield from _compare_lines(path[0], other[0], pair.distance, ours.message or "")


def _compare_lines(ours: Frame, theirs: Frame, apart: Distance, message: str) -> Signals:
    if not (ours.line and theirs.line) or ours.function != theirs.function:
        return  # Once a function has moved, its lines say nothing.
    if ours.line == theirs.line:
        yield Signal("same line")
    elif apart is Distance.SAME_RELEASE:
        yield caveat("other line of one release", "but at another line of that release")
    elif _is_distant(ours, theirs):
        # A function has many pointers to trip over, but few assertions of one type.
        many = apart is Distance.FAR and message.startswith("runtime error")
        yield caveat("distant line", "but at a distant line", doubtful=many)


def _is_distant(ours: Frame, theirs: Frame) -> bool:
    return bool(ours.line and theirs.line and abs(ours.line - theirs.line) > _DRIFT * ours.line)


def _is_helper(ours: Panic, depth: int, others: Sequence[Panic]) -> bool:
    """Whether the top `depth` frames fail under many callers."""
    alike = (path_of(each) for each in (ours, *others) if _shared_start(ours, each) >= depth)
    callers = {frame_clue(path[depth]) for path in alike if len(path) > depth}
    return depth <= _HELPERS_DEPTH and len(callers) >= _HELPERS_CALLERS


def _is_same_recursion(ours: Panic, theirs: Panic) -> bool:
    """The top frame of a cycle is chance."""
    return ours.message == "stack overflow" and ours.signature == theirs.signature


@lru_cache(maxsize=4096)
def _messages_agree(ours: str | None, theirs: str | None) -> bool:
    """One may be cut short, or run on into a title's other words."""
    if not ours or not theirs:
        return True
    shorter, longer = sorted((canonical_message(ours), canonical_message(theirs)), key=len)
    # `inconsistent list element types` is not `inconsistent map element types`.
    words = zip(shorter.split(), longer.split(), strict=False)
    swapped = sum(not other.startswith(word) for word, other in words) == 1
    return not swapped and fuzz.ratio(shorter, longer[: len(shorter)]) >= _SAME_MESSAGE


def _other_program(ours: Panic, theirs: Panic) -> bool:
    owners = {family(each.component) for each in (ours, theirs) if each.component}
    return len(owners) > 1 and bool(ours.culprit or theirs.culprit or not ours.frames)


def _shared_start(ours: Panic, theirs: Panic) -> int:
    """How many frames agree, from the fault outwards."""
    path, other, component = path_of(ours), path_of(theirs), ours.component or theirs.component
    for depth, (one, another) in enumerate(zip(path, other, strict=False)):
        if not same_function(one.function, another.function, component):
            return depth
    return min(len(path), len(other))
