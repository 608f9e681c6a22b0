"""The functions of a trace: where its fault lies, and which names mean the same code."""

import re
from functools import lru_cache
from itertools import takewhile

from bot.faults.normalisers import canonical_function
from bot.faults.stock import HELPER, PLUMBING
from bot.values.components import family, main_resources
from bot.values.facts import CORE, Frame, Panic
from bot.values.reports import Report

_DEPTH = 8  # Below this, frames are the graph walk or the SDK.

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")
_VENDORS = frozenset(
    {"aws", "arm"}
)  # `resourceAwsVpcRead` lost its second word in a later release.
_ONE_PACKAGE = frozenset({"main", "provider"})


def path_of(panic: Panic) -> tuple[Frame, ...]:
    """The frames from where the fault lies outwards. Empty if the paste stops short of that."""
    for depth, frame in enumerate(panic.frames):
        name = canonical_function(frame.function)
        if frame.own or not HELPER.match(name):
            return () if not frame.own and PLUMBING.match(name) else panic.frames[depth:][:_DEPTH]
    return ()


def helpers_of(panic: Panic) -> list[str]:
    """The general-purpose functions at the top of the trace."""
    above = takewhile(lambda frame: not frame.own, panic.frames)
    return list(takewhile(HELPER.match, (canonical_function(frame.function) for frame in above)))


def shared_resource(new: Report, past: Report) -> str | None:
    """A resource that one report is about, and that the other is about or crashed in."""
    for one, other in ((new, past), (past, new)):
        for resource in main_resources(one.facts):
            if resource in main_resources(other.facts) or any(
                _operates_on(resource, panic) for panic in other.facts.panics
            ):
                return resource
    return None


def _operates_on(resource: str, panic: Panic) -> bool:
    """`resourceAwsSubnetRead` and `subnetResource.Read` both operate on `aws_subnet`."""
    provider, _, name = resource.partition("_")
    for frame in path_of(panic):
        *words, operation = words_of(frame.function) or ("",)
        if frame.own and operation in ("create", "read", "update", "delete"):
            subject = "".join(w for w in words if w not in ("resource", "data", "source"))
            if subject.removeprefix(provider) == name.replace("_", ""):
                return True
    return False


@lru_cache(maxsize=8192)
def words_of(function: str) -> tuple[str, ...]:
    """The words of a function's name, without its package's or its vendor's."""
    words = (word.lower() for word in _WORD.findall(canonical_function(function).partition(".")[2]))
    return tuple(word for word in words if word not in _VENDORS)


def same_function(ours: str, theirs: str, component: str | None) -> bool:
    """Whether two frames of `component` are one function, perhaps renamed or moved."""
    packages = {family(canonical_function(name).partition(".")[0]) for name in (ours, theirs)}
    shorter, longer = sorted((words_of(ours), words_of(theirs)), key=len)
    if len(packages) == 1:
        return shorter == longer
    if component == CORE:
        return shorter == longer and len(shorter) > 1
    # A provider starts as one package and is split by service, whose name then leaves the
    # functions'. But `rds.resourceInstanceRead` is not `ec2.resourceInstanceRead`.
    flat = packages & {family(component or ""), *_ONE_PACKAGE}
    services = "".join(filter(None, packages - flat))
    dropped = "".join(longer[1 : 1 + len(longer) - len(shorter)])
    kept = longer[:1] + longer[1 + len(longer) - len(shorter) :]
    return bool(flat) and len(shorter) > 1 and kept == shorter and dropped in services
