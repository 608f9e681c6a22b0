"""Evidence where a trace or an `Error:` block is missing, and a report only speaks of its fault.

Of a past report's words only the title is at hand, and the phrases that the index found in both.
"""

import re
from collections.abc import Sequence
from datetime import timedelta
from functools import lru_cache

from bot.faults.diagnostics import is_symptom, telling_errors, template
from bot.faults.functions import is_stock, path_of, shared_resource, words_of
from bot.faults.signatures import canonical_message
from bot.match.evidence import (
    FAINT,
    FAIR,
    HINT,
    NOTHING,
    STRONG,
    Distance,
    Evidence,
    built_by,
    distance,
    opened_within,
    strongest,
)
from bot.match.index.clues import Rarity, attribute_clue, attributes_in, message_clue
from bot.match.issues.errors import is_generic
from bot.values.components import main_resources
from bot.values.facts import CORE, Diagnostic, provider_of
from bot.values.reports import Report

_FEWEST_WORDS = 3  # In a function's name or a message: `Read` or `NewClient` may mean anything.
_TITLE_QUOTE = 5  # Words of a title that stand in an error.
# A line of Go's `step: cause`, and the next, onto which it may have been wrapped.
_CHAIN = re.compile(r"^.*\S: \S.*(?:\n.*)?", re.MULTILINE)
_BURST = timedelta(days=7)  # A crash that a release brings is reported by many at once.
_CRASH = re.compile(r"\b(?:crash|panic|segfault|sigsegv)", re.IGNORECASE)


def compare_mentions(new: Report, past: Report, phrases: Sequence[str], rarity: Rarity) -> Evidence:
    """`phrases` are the rare ones that both reports hold."""
    return strongest(
        (
            _named_panic(new, past, rarity),
            _named_panic(past, new, rarity),
            _quoted_error(new, past, phrases, rarity),
            _same_setting(new, past, rarity),
        )
    )


def _named_panic(speaker: Report, shower: Report, rarity: Rarity) -> Evidence:
    """The crashing function's name anywhere, or the panic's message as the title."""
    if any(map(path_of, speaker.facts.panics)) or not _crashed(speaker):
        return NOTHING
    for panic in shower.facts.panics:
        near = distance(speaker, shower, panic.component or CORE) is not Distance.FAR
        name = (panic.culprit or "").rpartition(".")[2]
        if len(words_of(f".{name}")) >= _FEWEST_WORDS and _names(speaker, name):
            return Evidence.of(STRONG if near else HINT, "both name the function", panic.culprit)
        if speaker.facts.panics or is_stock(panic.message):
            continue
        message = canonical_message(panic.message or "")
        if len(message.split()) >= _FEWEST_WORDS and message in canonical_message(speaker.title):
            telling = near and message_clue(panic) not in rarity.ambiguous
            return Evidence.of(STRONG if telling else FAINT, "same panic message", panic.message)
    return NOTHING


def _quoted_error(new: Report, past: Report, phrases: Sequence[str], rarity: Rarity) -> Evidence:
    """An error's words, in a title or pasted without the `Error:` that would have marked them."""
    if new.facts.panics or past.facts.panics:
        return NOTHING
    titled = _error_in_title(new, past) or _error_in_title(past, new)
    phrases = _printed(phrases, new, past)
    if not (titled or phrases):
        return NOTHING
    ours, theirs = telling_errors(new.facts), telling_errors(past.facts)
    placed = shared_resource(new, past) is not None
    apart = distance(new, past, built_by(new))
    if not (ours or theirs or placed or (_has_version(new) and _has_version(past))):
        return NOTHING  # People also share test names and build logs.
    if any(is_generic(error, rarity) for error in (*ours, *theirs)) and not placed:
        strength = HINT if phrases else FAINT
    elif (ours and theirs) or _other_provider(new, past) or (apart is Distance.FAR and not placed):
        strength = HINT
    else:
        strength = STRONG
    return Evidence.of(strength, "both quote", titled or phrases[0])


def _printed(phrases: Sequence[str], new: Report, past: Report) -> list[str]:
    """Those that a program printed, or that make a title. People share turns of phrase too."""
    if not phrases:
        return []
    printed = "\n".join(
        _output(each.title, each.prose, *telling_errors(each.facts)) for each in (new, past)
    )
    return [phrase for phrase in phrases if phrase in printed]


@lru_cache(maxsize=64)  # The new report's is needed for each candidate.
def _output(title: str, prose: str, *errors: Diagnostic) -> str:
    blocks = (f"{error.summary} {error.detail}" for error in errors)
    return "\n".join(map(template, (title, *blocks, *_CHAIN.findall(prose))))


def _has_version(report: Report) -> bool:
    return bool(report.facts.core_version or report.facts.providers)


def _other_provider(new: Report, past: Report) -> bool:
    ours, theirs = ({*map(provider_of, main_resources(each.facts))} for each in (new, past))
    return bool(ours and theirs) and ours.isdisjoint(theirs)


def _error_in_title(speaker: Report, shower: Report) -> str | None:
    """The summary of an error that the title quotes, or that the title is a part of."""
    errors = telling_errors(shower.facts)
    if not errors or telling_errors(speaker.facts):
        return None
    title = _unquoted(speaker.title)
    for error in errors:
        summary = template(error.summary)
        if len(summary.split()) >= _FEWEST_WORDS and summary in title:
            return error.summary
        whole = _unquoted(f"{error.summary} {error.detail}")
        if len(title.split()) >= _TITLE_QUOTE and title in whole:
            return speaker.title
    return None


def _unquoted(text: str) -> str:
    return template(text.replace('"', ""))


def _same_setting(new: Report, past: Report, rarity: Rarity) -> Evidence:
    """The same resource, attribute and release: much for two crashes, less for anything else."""
    crashes = _crashed(new) and _crashed(past)
    if resource := shared_resource(new, past):
        apart = distance(new, past, provider_of(resource))
        if crashes and apart <= Distance.SAME_LINE:
            evidence = Evidence.of(STRONG, "both crash on", resource)
            return evidence.also(
                "that report ran version", past.facts.version_of(provider_of(resource))
            )
        if crashes and apart is Distance.NEAR:
            return Evidence.of(FAIR, "both crash on", resource)
        if attribute := _shared_attribute(new, past):
            return Evidence.of(HINT, "both are about", resource).also("both name", attribute)
        if apart is not Distance.FAR:
            return Evidence.of(FAINT, "both are about", resource)
    if attribute := _shared_attribute(new, past):
        titled = attribute in new.title and not rarity.is_common(attribute_clue(attribute))
        return Evidence.of(HINT if titled else FAINT, "both name", attribute)
    return _same_release(new, past) if _crashed(new) == _crashed(past) else NOTHING


def _same_release(new: Report, past: Report) -> Evidence:
    """Bugs come with releases, and so do their reports."""
    crashed_in = {panic.component for panic in (*new.facts.panics, *past.facts.panics)} - {None}
    component = (crashed_in.pop() if len(crashed_in) == 1 else None) or built_by(new)
    if distance(new, past, component) is not Distance.SAME_RELEASE:
        return NOTHING
    release = new.facts.version_of(component)
    elsewhere = main_resources(new.facts) and main_resources(past.facts)  # They share none.
    if _crashed(new) and opened_within(_BURST, new, past) and not elsewhere:
        return Evidence.of(HINT, "both crash, days apart, on release", release)
    return Evidence.of(FAINT, "similar wording, on the same release", release)


def _shared_attribute(new: Report, past: Report) -> str | None:
    resources = " ".join((*new.facts.resources, *past.facts.resources))
    named = (name for name in attributes_in(past.title) if name not in resources)
    return next((name for name in named if _names(new, name)), None)


def _names(report: Report, name: str) -> bool:
    text = f"{report.title} {report.prose}"
    return name in text and bool(re.search(rf"\b{re.escape(name)}\b", text))


def _crashed(report: Report) -> bool:
    facts = report.facts
    return facts.crashed or any(map(is_symptom, facts.errors)) or bool(_CRASH.search(report.title))
