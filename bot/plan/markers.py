"""The hidden first line by which the bot knows its comments: `<!-- tftriage:KIND DETAIL -->`."""

import re

from bot.plan.inert import without_keywords
from bot.values.actions import MARKER_PREFIX
from bot.values.issues import Comment, Thread

_MARKER = re.compile(rf"{re.escape(MARKER_PREFIX)}(?P<kind>[\w-]+) (?:(?P<detail>\S+) )?-->")


def marked(kind: str, text: str, detail: str = "") -> str:
    return f"{MARKER_PREFIX}{f'{kind} {detail}'.strip()} -->\n{without_keywords(text)}"


def unmarked(comment: Comment) -> tuple[str, str]:
    """The detail in a comment's marker, and the text after it."""
    marker = _MARKER.match(comment.body)
    return (marker["detail"] or "", comment.body[marker.end() :]) if marker else ("", comment.body)


def without_marker(body: str) -> str:
    return _MARKER.sub("", body, count=1).strip()


def own_comments(thread: Thread, kind: str) -> list[Comment]:
    """Oldest first. Anyone can type a marker, so the author must be the bot too.

    Any bot's account counts, as a repository can move between the Action and an App.
    """
    return [
        comment
        for comment in thread.comments
        if (comment.by_bot or is_me(thread, comment.author))
        and (marker := _MARKER.match(comment.body))
        and marker["kind"] == kind
    ]


def is_me(thread: Thread, login: str | None) -> bool:
    return login is not None and login.lower() == thread.me.lower()
