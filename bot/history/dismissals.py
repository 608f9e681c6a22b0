"""Whether maintainers closed an issue as no bug, or declined it, and where they said why."""

import re
from collections.abc import Callable, Sequence
from datetime import timedelta

from bot.history.hedges import is_stated
from bot.history.prose import read_blocks
from bot.values.issues import Comment, Issue
from bot.values.matches import Dismissal, Ground

# People explain and then close, or close and then explain.
_AROUND_CLOSING = timedelta(days=1)

# Before 2022 GitHub had no "not planned", so only a label or words tell that closing was no fix.
# These are the terms that both use.
_TERMS: dict[Ground, str] = {
    "no-bug": r"not.a.bug|(?:work\w*|behav\w+).as.(?:designed|intended)|by.design"
    r"|(?:is|as)(?:.the)?.(?:expected|intended).behaviou?r",
    "declined": r"won['\u2019]?t.?(?:fix|do|implement)|out.of.scope|not.planned",
}
_SAID = {ground: re.compile(rf"\b(?:{terms})\b") for ground, terms in _TERMS.items()}
_LABELLED: dict[Ground, re.Pattern[str]] = {
    **_SAID,
    "no-bug": re.compile(
        rf"{_TERMS['no-bug']}|as.(?:designed|intended)|(?:^|[/:] ?)(?:invalid|question)$"
    ),
}
_NO_ANSWER_LABEL = re.compile(r"stale|(?<!possible.)duplicate")  # That one is the bot's own guess.
_GIVEN_UP = re.compile(
    r"(?:n't|not|unable\sto)\s(?:(?:been\s)?able\sto\s)?(?:repro|replicate|heard?\s(?:back|from))"
    r"|\b(?:no|lack\sof|without\s(?:a|any))\s(?:response|reply|activity)|\binactivity\b|\bstale\b"
)
_KEPT_OPEN = re.compile(r"\b(?:keep|leav|stay|remain)\w*\s(?:\w+\s){0,2}open\b", re.IGNORECASE)


def keeps_open(comment: Comment) -> bool:
    return bool(_KEPT_OPEN.search(comment.body))


def was_given_up(thread: Sequence[Comment], is_by_maintainer: Callable[[Comment], bool]) -> bool:
    """Whether a maintainer's last word on a closed issue shows that nothing was fixed."""
    last = {each.author: each for each in thread if not each.by_bot}
    return any(
        (_GIVEN_UP.search(each.body.lower().replace("\u2019", "'")) or _said(each))
        and is_by_maintainer(each)
        for each in thread
        if last.get(each.author) is each
    )


def has_no_fix_label(issue: Issue) -> bool:
    return bool(_labelled(issue)) or _was_not_answered(issue)


def dismissal_of(
    issue: Issue, thread: Sequence[Comment], is_by_maintainer: Callable[[Comment], bool]
) -> Dismissal | None:
    """Of an issue with no fix and no original. One that only went stale was not dismissed."""
    if issue.state not in ("closed", "not_planned"):
        return None
    labelled, given_up = _labelled(issue), issue.state == "not_planned"
    closed = issue.closed_at or max((each.created_at for each in thread), default=issue.created_at)
    written = [c for c in thread if not c.by_bot and c.created_at <= closed + _AROUND_CLOSING]
    if not labelled:
        written = [c for c in written if c.created_at >= closed - _AROUND_CLOSING or _said(c)]
    # Asking whose word counts may cost a request.
    if not (labelled or given_up or any(map(_said, written))):
        return None
    answer = next(filter(is_by_maintainer, reversed(written)), None)
    if answer and not labelled and _is_overtaken(answer, thread):
        return None
    ground = labelled or (answer and _said(answer))
    if not ground and answer and given_up and not _was_not_answered(issue):
        ground = "declined"
    return Dismissal(ground, answer.url if answer else None) if ground else None


def _is_overtaken(answer: Comment, thread: Sequence[Comment]) -> bool:
    """Its writer went on with the issue afterwards."""
    later = answer.created_at + _AROUND_CLOSING
    return any(each.author == answer.author and each.created_at > later for each in thread)


def _labelled(issue: Issue) -> Ground | None:
    labels = [label.lower() for label in issue.labels]
    return next((key for key, terms in _LABELLED.items() if any(map(terms.search, labels))), None)


def _was_not_answered(issue: Issue) -> bool:
    return any(_NO_ANSWER_LABEL.search(label.lower()) for label in issue.labels)


def _said(comment: Comment) -> Ground | None:
    for ground, terms in _SAID.items():
        if terms.search(comment.body.lower()):  # Spares most comments the parsing.
            sentences = (each for block in read_blocks(comment.body) for each in block.sentences)
            if any(is_stated(terms, sentence) for sentence in sentences):
                return ground
    return None
