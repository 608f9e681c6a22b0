"""Whether a trace runs through the functions that an entry lists."""

import re
from dataclasses import dataclass
from itertools import dropwhile

from rapidfuzz import fuzz

from bot.extract.stacks import outermost, plain_name
from bot.faults.functions import path_of, same_function, words_of
from bot.values.components import family
from bot.values.entries import Entry
from bot.values.facts import Frame, Panic

_RENAMED_PACKAGE = 90  # rapidfuzz's partial ratio: `deploy` in `codedeploy`, not `ecs` in `ec2`.
_ARGUMENTS = re.compile(r"(?<=[\w\]])\(.*")  # Of a line pasted from a trace: (0xc000322770, 0x24)
# The part of cty that only refuses a value of the wrong kind. The rest has bugs of its own.
_CTY_GUARD = re.compile(
    r"""cty\.(?: \w+Val | Type\.\w+ | Value\.(?:As\w+|assert\w+|True|False)
               | Value\.(?:ElementIterator|LengthInt|GetAttr|Index) )$""",
    re.VERBOSE,
)


@dataclass(frozen=True, slots=True)
class FrameFit:
    function: str  # The first of the entry's functions, as the report spells it.
    found: int
    missing: int  # Not counting callers beyond the end of a trace that was cut short.
    moved: bool  # It is in another package now.


def fit_frames(entry: Entry, panic: Panic) -> FrameFit | None:
    """None unless the fault is where the entry says, and not in a function called from there."""
    listed = [_bare(frame) for frame in entry.frames]
    # The compiler inlines the general-purpose functions at the top, and reporters trim them.
    wanted = list(dropwhile(is_shared_by_all, listed)) or listed
    places = [_place(function, panic, family(entry.component)) for function in wanted]
    found = {place for place in places if place is not None}
    lead = places[0]
    if lead is None or any(f.own and at not in found for at, f in enumerate(panic.frames[:lead])):
        return None

    last_seen = max(index for index, place in enumerate(places) if place is not None)
    cut_short = max(found) == len(panic.frames) - 1
    missing = (places[:last_seen] if cut_short else places).count(None)
    frame = panic.frames[lead]
    # A library's function has many callers, so there the rest of the path must agree as well.
    if not frame.own and (missing or len(found) < min(len(wanted), 2)):
        return None
    moved = _package(wanted[0]) not in ("", _package(frame.function))
    return FrameFit(frame.function, len(found), missing, moved)


def is_shared_by_all(function: str) -> bool:
    """Whether unrelated crashes pass through this function, as they do through the SDK's."""
    alone = Panic(None, None, None, (Frame(_bare(function)),), signature="")
    return function == "panic" or not path_of(alone)


def marks_out_a_bug(function: str) -> bool:
    """Whether few unrelated crashes pass through this function."""
    name = _bare(function)
    return not is_shared_by_all(name) or (name.startswith("cty.") and not _CTY_GUARD.match(name))


def _bare(frame: str) -> str:
    name = plain_name(_ARGUMENTS.sub("", frame).rpartition("/")[2])
    package = _package(name)
    return f"{package}.{outermost(name.removeprefix(f'{package}.'))}" if package else name


def _package(function: str) -> str:
    package, dot, _ = function.partition(".")
    return package if dot and package.islower() and not package.startswith("(") else ""


def _place(function: str, panic: Panic, component: str) -> int | None:
    places = (at for at, f in enumerate(panic.frames) if _is(function, f.function, component))
    return next(places, None)


def _is(wanted: str, frame: str, component: str) -> bool:
    if not _package(wanted):
        names = (frame, f"_.{frame.rpartition('.')[2]}")  # With its receiver, and without.
        return words_of(f"_.{wanted}") in map(words_of, names)
    if same_function(wanted, frame, component):
        return True
    return (
        words_of(wanted) == words_of(frame)
        and fuzz.partial_ratio(_package(wanted), _package(frame)) >= _RENAMED_PACKAGE
    )
