"""The weakest evidence for an entry: a report's words, when it shows no trace or diagnostic."""

from bot.faults.functions import path_of
from bot.faults.phrases import Phrase, Rarity
from bot.faults.stock import is_plain
from bot.match.entries.context import Context, mentions
from bot.values.components import family
from bot.values.entries import Entry
from bot.values.matches import Reason

_SHORTEST_QUOTED_FUNCTION = 20  # Nobody types a name this long but from a trace.


def reasons_from_words(context: Context, entry: Entry) -> tuple[Reason, ...]:
    """Why the report's words suggest the entry; empty if they do not, or its facts disagree."""
    if (entry.resources and not context.resource_of(entry)) or not context.may_involve(entry):
        return ()
    if _shows_another_panic(context, entry) or context.is_after(entry):
        return ()
    if _shows_the_error_elsewhere(context, entry):
        return ()
    if quoted := _quoted_signature(context, entry):
        return (Reason("mentions", quoted), *shared_words(context, entry))
    if not context.has_keywords(entry):
        return ()
    if entry.panic or entry.frames:
        suggested = context.crashed and _stand_for_signature(context, entry)
        return (Reason("a crash with no trace"), *shared_words(context, entry)) if suggested else ()
    if entry.error:
        suggested = not context.has_own_error and _stand_for_signature(context, entry)
    elif are_selective(entry):
        suggested = _is_spoken_of(context, entry) or context.is_within(entry)
    else:
        suggested = _is_titled(context, entry)
    return shared_words(context, entry) if suggested else ()


def shared_words(context: Context, entry: Entry) -> tuple[Reason, ...]:
    """The entry's resource and keywords, where the report has them."""
    resource = context.resource_of(entry)
    reasons = [Reason("same resource", resource)] if resource else []
    if entry.keywords and context.has_keywords(entry):
        reasons.append(Reason("mentions", ", ".join(entry.keywords)))
    return tuple(reasons)


def are_selective(entry: Entry) -> bool:
    """Whether few reports hold the entry's keywords: they are rare, or several, and not plain."""
    if all(map(is_plain, [*entry.keywords, *entry.resources])):
        return False
    several = len(entry.keywords) + bool(entry.resources) >= 2
    return several or Phrase.of(entry.keywords[0]).rarity > Rarity.STOCK


def _shows_another_panic(context: Context, entry: Entry) -> bool:
    panics = context.facts.panics
    if entry.panic or entry.frames or entry.error:
        return any(panic.message or path_of(panic) for panic in panics)
    return any(p.component and family(p.component) != family(entry.component) for p in panics)


def _shows_the_error_elsewhere(context: Context, entry: Entry) -> bool:
    foreign = (message for error, message in context.errors if not context.may_raise(entry, error))
    return bool(entry.error and any(map(Phrase.of(entry.error).fit, foreign)))


def _quoted_signature(context: Context, entry: Entry) -> str | None:
    """The entry's message or function in a title or a sentence, where it is not read as output."""
    narrowed = bool(entry.resources) or context.is_within(entry)
    for text in filter(None, (entry.panic, entry.error)):
        phrase = Phrase.of(text)
        if phrase.rarity + narrowed >= Rarity.UNIQUE and phrase.stands_in(context.words):
            return text
    function = entry.frames[0].rpartition(".")[2] if entry.frames else ""
    if len(function) >= _SHORTEST_QUOTED_FUNCTION and context.crashed:
        return function if mentions(context.report.title, function) else None
    return None


def _stand_for_signature(context: Context, entry: Entry) -> bool:
    """Whether resources, keywords and version make up for the trace or error that is not shown."""
    featured = context.features(entry)
    if not (entry.keywords or featured):
        return False
    if context.is_pinned(entry):
        return bool(entry.panic or entry.frames) or _is_spoken_of(context, entry)
    if not entry.keywords:
        return bool(entry.panic or entry.frames) and context.is_within(entry)
    spoken = any(mentions(context.own_words, keyword) for keyword in entry.keywords)
    placed = spoken and (featured or context.is_within(entry))
    return are_selective(entry) and (placed or _is_titled(context, entry))


def _is_titled(context: Context, entry: Entry) -> bool:
    return all(mentions(context.report.title, keyword) for keyword in entry.keywords)


def _is_spoken_of(context: Context, entry: Entry) -> bool:
    """Whether the report is about the entry's words. Any long configuration merely holds them."""
    spoken = any(mentions(context.own_words, keyword) for keyword in entry.keywords)
    return spoken or context.features(entry)
