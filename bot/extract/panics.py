"""Finds Go panics: a message, the stack that crashed, or both."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from bot.extract.forms import Field, heading_of
from bot.extract.lines import Line, is_fence
from bot.extract.ownership import component_of_stack, own_calls
from bot.extract.recovered import labelled_message, recovered_message
from bot.extract.secrets import redact
from bot.extract.stacks import (
    GOROUTINE,
    Call,
    from_the_fault,
    is_stack_line,
    read_stack,
    starts_stack,
)
from bot.faults.normalisers import canonical_message
from bot.faults.signatures import signature
from bot.values.facts import CORE, Frame, Panic

MOST_PANICS = 10
_MOST_SIGHTINGS = 200
_LONGEST_MESSAGE = 1_000
_MESSAGE_REACH = 40  # Lines from a message to its stack; some messages dump a whole value.

_RUNTIME = r"runtime error: |interface conversion: |assignment to entry in nil map|concurrent map "
_FATAL = r"concurrent map|all goroutines|stack overflow|runtime: |out of memory|unexpected |sync: "
_MESSAGE = re.compile(rf"(?:\*\*|Error: )?(?:panic: +|fatal error: (?={_FATAL}|fault))(.+)")
_MENTION = re.compile(rf"(?:\b(?:[Pp]anic|PANIC): +(?=\S)|(?={_RUNTIME}))(.+)")
_SENTENCE_GOES_ON = re.compile(
    r" (?:since|after|when|while|(?:in|on|with) (?:Terraform |OpenTofu )?(?:version |v)?\d+\.\d)"
)
_IS_RUNTIME = re.compile(_RUNTIME)
_RUNTIME_MESSAGE = re.compile(  # Where these end is known, whatever a sentence adds.
    r"""runtime\ error:\ (?: invalid\ memory\ address\ or\ nil\ pointer\ dereference
          | (?:index|slice\ bounds)\ out\ of\ range(?:\ \[[-\d:]+\](?:\ with\ \w+\ \d+)?)? )
      | assignment\ to\ entry\ in\ nil\ map""",
    re.VERBOSE,
)
_MESSAGE_END = re.compile(r" \[recovered| \[signal | ?goroutine \d+ \[")
_INSTRUCTION = re.compile(r"\[signal .{0,100}? pc=(0x[\da-f]{5,16})\]")
_GLUED_GOROUTINE = re.compile(r"goroutine \d+ \[running\]:$")
_FUNCTION_PANIC = re.compile(
    r"panic in function implementation:(.*)|^(?:function )?implementation:(.*)"
)
_BANNER = re.compile(r"!{3} (?:TERRAFORM|OPENTOFU|OPENTF) CRASH !")
_OLD_BANNER = re.compile(r"\[1\]: |issue tracker")
_NOT_THE_MESSAGE = re.compile(r"\w+ crashed! This|```|#|!!!|panic: |.*\[running")
_REPORTER_SPEAKS = re.compile(r"\b(?:I|[Ww]e|[Mm]y|[Oo]ur) |^[A-Z]\w*(?: \S+){4,}[.:?]$")
_STACK_FROM = re.compile(r"Stack trace from the (\S+) plugin")
_NEW_SUBJECT = ("panic: ", "fatal error: ", "Stack trace from", "!!!", "##")
_PLUGIN_CRASHED = re.compile(r"The (terraform-\S+) plugin crashed")
_CRASH_FIELD = re.compile(r"(?:panic|crash) (?:output|log)")
_CRASH_EVIDENCE = re.compile(r"https?://|crash\.log|goroutine \d")
_CUE = re.compile(rf"anic|PANIC|fatal error|goroutine |CRASH|\.go:|{_RUNTIME}")


@dataclass(slots=True)
class _Sighting:
    message: str | None
    binary: str | None = None
    calls: list[Call] = field(default_factory=list)
    by_core: bool = False  # Printed by the handler that Terraform has had since 1.1.
    instruction: str | None = None


def read_panics(lines: list[Line], provider: str | None = None) -> list[Panic]:
    """The panics in `lines`, whose first is a title. `provider` is the repository's."""
    if not _CUE.search("\n".join(line.text for line in lines)):
        return []
    sightings = [seen for _, seen in zip(range(_MOST_SIGHTINGS), _sight(lines), strict=False)]
    _complete(sightings, lines)
    crashed = next(filter(None, (_PLUGIN_CRASHED.search(line.text) for line in lines)), None)
    if crashed:
        provider = component_of_stack([], crashed[1], None)
    return [_panic(seen, provider, bool(crashed)) for seen in sightings]


def distinct(panics: Iterable[Panic]) -> tuple[Panic, ...]:
    """Each crash once, where it first appears, in its fullest copy."""
    kept: list[Panic] = []
    for panic in panics:
        twin = next((at for at, other in enumerate(kept) if _same_crash(panic, other)), None)
        if twin is None:
            kept += [panic][: MOST_PANICS - len(kept)]
        elif _fullness(panic) > _fullness(kept[twin]):
            kept[twin] = panic
    return tuple(kept)


def says_crashed(lines: list[Line], fields: list[Field]) -> bool:
    """Whether a banner, or a log in the form's crash field, tells of a crash that is not shown."""
    text = "\n".join(line.text for line in lines)
    if _BANNER.search(text) or "plugin crashed!" in text or "Terraform crashed! This" in text:
        return True
    return any(
        _CRASH_FIELD.fullmatch(one.heading) and any(map(_CRASH_EVIDENCE.search, one.answer))
        for one in fields
    )


def _sight(lines: list[Line]) -> Iterator[_Sighting]:
    binary = None  # From `Stack trace from the … plugin:`.
    expect_stack = True  # False among the other goroutines of a dump.
    at = 0
    while at < len(lines):
        text = lines[at].text
        seen, end = None, at + 1
        if found := _STACK_FROM.search(text):
            binary, expect_stack = found[1], True
        elif _BANNER.search(text):
            binary, expect_stack = None, True
            seen, end = _after_banner(lines, at)
        elif message := _announced(lines, at):
            seen, end = _with_stack(lines, at, message)
        elif "[running" in text or (expect_stack and starts_stack(lines, at)):
            seen, end = _unannounced(lines, at, expect_stack)
        if seen:
            seen.binary = seen.binary or binary
            seen.instruction = _instruction(lines[at : max(end, at + 2)])
            if seen.calls:
                binary, expect_stack = None, False
            yield seen
        at = end


def _instruction(lines: list[Line]) -> str | None:
    return next((found[1] for line in lines if (found := _INSTRUCTION.search(line.text))), None)


def _announced(lines: list[Line], at: int) -> str | None:
    text = lines[at].text
    if found := _MESSAGE.match(text):
        return found[1]
    if "implementation:" in text and (found := _FUNCTION_PANIC.search(text)):
        following = [line.text for line in lines[at + 1 : at + 6]]
        stack = next((n for n, rest in enumerate(following) if GOROUTINE.match(rest)), None)
        rest = (found[1] or found[2] or "").strip()
        if stack is not None:
            return " ".join([rest, *following[:stack]]).strip()
        return (rest or "".join(following[:1])) if found[1] is not None else None
    if text.startswith("fatal error: ") and _find_stack(lines, at) is not None:
        return text.removeprefix("fatal error: ")
    return recovered_message(text) if at else None


def _after_banner(lines: list[Line], at: int) -> tuple[_Sighting | None, int]:
    """Since 1.1 the message follows the banner, in most releases without `panic:`."""
    said = [n for n in range(at + 1, min(at + 20, len(lines))) if not lines[n].logged]
    if said and lines[said[0]].text.startswith("Walking vertex "):  # OpenTofu names the caller.
        del said[0]
    text = lines[said[0]].text if said else "```"
    if _NOT_THE_MESSAGE.match(text) or is_stack_line(text):
        return None, at + 1
    start = _find_stack(lines, said[0])
    if (start is None or start > said[0] + 3) and not _reads_as_message(lines, at, said[0]):
        return None, at + 1
    seen, end = _with_stack(lines, said[0], text)
    seen.by_core = True
    return seen, end


def _reads_as_message(lines: list[Line], banner: int, at: int) -> bool:
    """With no stack to show it: up to 1.0 the banner came last, and people speak next."""
    text = lines[at].text
    above = lines[max(banner - 4, 0) : banner]
    if _IS_RUNTIME.match(text):
        return True
    if any("shown below" in line.text for line in above):
        return not _REPORTER_SPEAKS.search(text)
    if any(
        line.logged or is_stack_line(line.text) or _OLD_BANNER.search(line.text) for line in above
    ):
        return False
    below = lines[at + 1 : at + 3]  # A stack that was cut short leaves a line at most.
    ends_the_paste = len(below) < 2 or any(is_fence(line) or heading_of(line) for line in below)
    return ends_the_paste and text[0].islower() and text.removesuffix("...")[-1] not in ".?!:"


def _with_stack(lines: list[Line], at: int, message: str) -> tuple[_Sighting, int]:
    plugin = lines[at].plugin
    by_core = at > 0 and bool(_BANNER.search(lines[at - 1].text))
    start = _find_stack(lines, at)
    if start is None:
        prefixed = (line.plugin for line in lines[at : at + 2] if is_stack_line(line.text))
        return _Sighting(message, plugin or next(prefixed, None), by_core=by_core), at + 1
    plugin = lines[start].plugin or plugin
    first = start if starts_stack(lines, start) else start + 1
    calls, end = read_stack(lines, first, lines[start].plugin)
    return _Sighting(message, plugin, calls, by_core), end


def _find_stack(lines: list[Line], at: int) -> int | None:
    """Where the stack starts that belongs to the message on this line."""
    plugin = lines[at].plugin
    reach = _MESSAGE_REACH
    in_runtime_stack = False
    for position in range(at + 1, min(at + 5 * _MESSAGE_REACH, len(lines))):
        line = lines[position]
        text = line.text
        if plugin and line.logged and line.plugin != plugin:
            continue
        if GOROUTINE.match(text) or ("[running" in text and _GLUED_GOROUTINE.search(text)):
            return position
        in_runtime_stack = in_runtime_stack or text == "runtime stack:"
        if not in_runtime_stack and starts_stack(lines, position):
            return position
        reach -= not line.logged
        if reach < 0 or (text.startswith(_NEW_SUBJECT) and not _panics_again(lines, at, position)):
            break
    return None


def _panics_again(lines: list[Line], first: int, second: int) -> bool:
    """A panic while handling one is printed right under it, with the stack of both."""
    one, other = lines[first], lines[second]
    if not other.text.startswith("panic: "):
        return False
    if "[recovered" in one.text:
        return True
    under = second == first + 1 and (first > 0 or len(other.margin) > len(one.margin))
    return under and not other.text.startswith(one.text)


def _unannounced(lines: list[Line], at: int, expected: bool) -> tuple[_Sighting | None, int]:
    """A stack with no `panic:` above it. The crash handlers print the bare message there."""
    line = lines[at]
    glued = _GLUED_GOROUTINE.search(line.text)
    headed = bool(glued or GOROUTINE.match(line.text))
    calls, end = read_stack(lines, at + headed, line.plugin)
    handled = any(call.is_handler for call in calls)
    above = lines[at - 1] if at else Line("")
    if not calls or not (expected or handled) or above.text.startswith("With go-routine"):
        return None, max(end, at + 1)
    message = line.text[: glued.start()] if glued else ""
    if not message and headed and not is_fence(above) and not heading_of(above):
        printed = handled and not _REPORTER_SPEAKS.search(above.text)
        message = above.text if printed or _IS_RUNTIME.match(above.text) else ""
    if not message and not handled and any(call.is_panic for call in calls):
        message = labelled_message(lines, at) or ""
    return _Sighting(message or None, line.plugin, calls, handled), max(end, at + 1)


def _complete(sightings: list[_Sighting], lines: list[Line]) -> None:
    """People move the message into the title or a sentence, shorten it there, or add to it."""
    if sightings and _MESSAGE.match(lines[0].text) and not sightings[0].calls:
        del sightings[0]
    if not sightings and (message := _mention(lines)):
        sightings.append(_Sighting(message))
    elif sightings and not sightings[0].message:
        sightings[0].message = _mention(lines)


def _mention(lines: list[Line]) -> str | None:
    for position, line in enumerate(lines):
        found = _MENTION.search(line.text)
        if not found:
            continue
        before = line.text[: found.start()]
        announced = found[0].lower().startswith("panic: ")
        if _IS_RUNTIME.match(found[1]):
            credible = announced or position == 0 or not before
        else:
            set_off = before.endswith(("`", '"', "'", ": ", "= ", "] ", "- ", "..."))
            opens_title = position == 0 and (not before or before.endswith(", "))
            credible = (set_off or opens_title) and found[0].startswith("p")
        if credible:
            quote = before[-1] if before.endswith(('"', "'")) else "`"
            return _SENTENCE_GOES_ON.split(found[1].partition(quote)[0])[0] or None
    titled = recovered_message(lines[0].text)
    return titled and _SENTENCE_GOES_ON.split(titled)[0]


def _panic(seen: _Sighting, provider: str | None, plugin_crashed: bool) -> Panic:
    calls = from_the_fault(seen.calls)
    component = component_of_stack(seen.calls, seen.binary, provider)
    if not component and seen.by_core:
        component = CORE
    elif not component and (plugin_crashed or any(call.path == "main" for call in calls[:3])):
        component = provider
    frames = tuple(
        Frame(call.function, own, call.file and re.split(r"[/\\]", call.file)[-1], call.line)
        for call, own in zip(calls, own_calls(calls, component), strict=True)
    )
    message = _tidy(seen.message) if seen.message else None
    culprit = next((frame.function for frame in frames if frame.own), None)
    package = next(
        (call.path for call, frame in zip(calls, frames, strict=True) if frame.own), None
    )
    return Panic(
        message, component, culprit, frames, signature(message, frames), seen.instruction, package
    )


def _tidy(message: str) -> str | None:
    known = _RUNTIME_MESSAGE.match(message)
    message = known[0] if known else _MESSAGE_END.split(message)[0].removesuffix("**")
    return redact(" ".join(message.split()))[:_LONGEST_MESSAGE] or None


def _same_crash(one: Panic, other: Panic) -> bool:
    if one.component and other.component and one.component != other.component:
        return False
    if one.signature == other.signature:
        return True
    if not all(a.function == b.function for a, b in zip(one.frames, other.frames, strict=False)):
        return False
    if one.message and other.message:
        short, long = sorted(map(canonical_message, (one.message, other.message)), key=len)
        return long.startswith(short)
    return bool(one.frames and other.frames)


def _fullness(panic: Panic) -> tuple[bool, bool, int, bool]:
    return bool(panic.message), bool(panic.culprit), len(panic.frames), bool(panic.component)
