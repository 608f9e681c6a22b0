"""Where each stored log came from, and since when it has said that: a gist can be rewritten."""

import re
from collections.abc import Sequence
from datetime import datetime

from bot.extract.additions import sort_comments
from bot.github.linked_logs import Origin
from bot.github.log_urls import Site
from bot.store import Records
from bot.store.memos import Memo
from bot.values.issues import Comment, Issue

_ORIGINS_MEMO = Memo("log-origins", list[Origin])  # By issue, in the order of its logs.
_UNCHANGING = re.compile(r"/files/\d+/[^/]+$|/[0-9a-f]{40}(?:/|$)")  # An upload, or a revision.


def log_origins(records: Records, number: int) -> list[Origin] | None:
    """None for logs that release 0.1.0 stored."""
    return records.memos.get(_ORIGINS_MEMO, number)


def note_origins(
    records: Records, number: int, origins: Sequence[Origin], before: Sequence[str], now: datetime
) -> None:
    """For the logs that were just stored in place of `before`."""
    known = {
        (old.link, text): old
        for old, text in zip(log_origins(records, number) or (), before, strict=False)
    }
    dated = [
        known.get((new.link, text)) or Origin(new.link, new.since or now)
        for new, text in zip(origins, records.linked_logs.texts(number), strict=False)
    ]
    records.memos.put(_ORIGINS_MEMO, number, value=dated, at=now)


def logs_as_of(
    records: Records, issue: Issue, comments: Sequence[Comment], at: datetime, api_url: str
) -> tuple[int, ...]:
    """The positions of the stored logs that this report linked to, and that said the same `at`."""

    def links(issue: Issue, comments: Sequence[Comment]) -> set[str]:
        said = [issue.text, *sort_comments(issue, comments).additions]
        return {link.gist or link.url for link in Site.of(api_url).links(said)}

    number, linked = issue.ref.number, links(issue, comments)
    count, origins = len(records.linked_logs.texts(number)), log_origins(records, number)
    if origins is None:
        present = records.issues.get(number) or issue
        unchanged = links(present, records.comments.on([number])[number]) <= linked
        return tuple(range(count)) if unchanged else ()
    return tuple(
        position
        for position, each in enumerate(origins[:count])
        if each.link in linked and (_UNCHANGING.search(each.link) or (each.since or at) <= at)
    )
