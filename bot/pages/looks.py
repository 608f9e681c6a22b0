"""The log's entries. A look that changes nothing must not bury the one that answered."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.values.decisions import Decision


class Folded(NamedTuple):
    decision: Decision
    repeats: list[Decision]  # Later looks at that issue which changed nothing, newest first.


def folded(newest_first: Sequence[Decision]) -> list[Folded]:
    """Each entry stands where its latest look would."""
    entries: list[Folded] = []
    place: dict[int, int] = {}  # Of each issue's oldest entry so far.
    for look in newest_first:
        index = place.get(look.issue.number)
        if index is not None and _repeats(entries[index].decision, look):
            later, repeats = entries[index]
            entries[index] = Folded(look, [*repeats, later])
        else:
            place[look.issue.number] = len(entries)
            entries.append(Folded(look, []))
    return entries


def _repeats(later: Decision, earlier: Decision) -> bool:
    idle = not later.actions or (later.dry_run and later.actions == earlier.actions)
    same_silence = bool(earlier.actions or later.reply) or later.notes == earlier.notes
    stopped = later.failure or earlier.failure
    return idle and same_silence and not stopped and _seen(later) == _seen(earlier)


def _seen(look: Decision) -> tuple[object, ...]:
    shown = [(match.issue, match.verdict) for match in look.matches if match.verdict]
    return look.title, look.facts, shown, look.reply and look.reply.text.split(), look.dry_run
