"""Remember what each reply listed, and its thumbs: one that is overruled is edited or withdrawn."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime

from bot.history.tally import Posted
from bot.plan.citations import drawn_on, listed_in
from bot.plan.reply import REPLY_MARKER
from bot.store import Records
from bot.store.memos import Memo
from bot.store.repository_rows import in_batches
from bot.values.issues import Comment, IssueRef

POSTED_MEMO = Memo("reply-posted", Posted)


def note_replies(records: Records, me: str, comments: Iterable[Comment], now: datetime) -> None:
    """Among comments that were just read from GitHub, or posted."""
    for reply in _replies(comments, me):
        number = reply.issue.number
        if not (issue := records.issues.get(number)):
            continue
        old, new = records.memos.get(POSTED_MEMO, number), _posted(reply)
        final = issue.state != "open"
        if old:
            listed = old.listed if (old.final and final) or not new.listed else new.listed
            new = replace(new, at=old.at, listed=listed)
        new = replace(new, thumbs=reply.thumbs, read_at=now, final=final)
        records.memos.put(POSTED_MEMO, number, value=new, at=now)


def known_replies(records: Records) -> tuple[dict[int, Posted], set[int]]:
    """By issue, and the issues on which one still stands. An import or an upgrade noted none."""
    standing = records.comments.threads_with(REPLY_MARKER)
    replies = {int(number): each for number, each in records.memos.all(POSTED_MEMO).items()}
    for batch in in_batches(standing - replies.keys()):
        for number, thread in records.comments.on(batch).items():
            if reply := next(iter(_replies(thread, None)), None):
                replies[number] = _posted(reply)
    return replies, standing & replies.keys()


def _replies(comments: Iterable[Comment], me: str | None) -> list[Comment]:
    """Anyone can type a marker."""
    marked = (each for each in comments if each.body.startswith(REPLY_MARKER))
    return [each for each in marked if each.by_bot or (me and each.author == me)]


def _posted(reply: Comment) -> Posted:
    """The twins that a reply folds into the issue that it lists count as listed too."""
    twins = (each for each in drawn_on(reply, ()) if isinstance(each, IssueRef))
    listed = tuple(dict.fromkeys([*listed_in(reply), *twins]))
    return Posted(reply.created_at, None if reply.edited and not listed else listed)
