"""Ask GitHub for what the tally needs and no sync brings: thumbs, marks and withdrawn replies."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import timedelta

from bot.errors import GoneError, RefusedError
from bot.history.tally import Posted
from bot.pipeline.replies import POSTED_MEMO, known_replies, note_replies
from bot.pipeline.resolutions.resolver import Resolver
from bot.pipeline.workspace import Workspace
from bot.plan.labels import among
from bot.plan.triage import FRESH_FOR
from bot.store import Records
from bot.store.memos import Memo
from bot.values.issues import Issue, IssueEvent, IssueRef

MOST_REQUESTS = 50  # In one catch-up. The issue in hand is finished.
# A reaction changes no update time, so no sync sees it. Older replies wait for a full one.
THUMBS_FOLLOWED = timedelta(days=30)
THUMBS_HOLD = timedelta(days=1)

_CHECKED_MEMO = Memo("ruling-checked", str)  # By issue: which closing that was.


def recount(workspace: Workspace) -> None:
    github = workspace.github
    last = github.requests + MOST_REQUESTS
    for _ in _steps(workspace):
        if github.requests >= last:
            return


def linked_issues(records: Records, replies: Mapping[int, Posted]) -> list[Issue]:
    """Those that maintainers may have ruled on since the bot came; newest first, without text."""
    if not replies:
        return []
    # The very first replies may be among the withdrawn.
    since = min(each.at for each in replies.values()) - FRESH_FOR
    linked = (issue for issue, _ in records.profiles.with_links())
    ours = [each for each in linked if each.created_at >= since or each.ref.number in replies]
    return sorted(ours, key=lambda issue: -issue.ref.number)


def unchecked(records: Records, linked: Sequence[Issue]) -> list[Issue]:
    checked = records.memos.all(_CHECKED_MEMO)
    return [each for each in linked if checked.get(str(each.ref.number)) != str(each.closed_at)]


def _steps(workspace: Workspace) -> Iterator[None]:
    """Pauses before each issue that it asks about."""
    records, github, now = workspace.records, workspace.github, workspace.services.clock.now()
    replies, standing = known_replies(records)
    resolver = Resolver(workspace.services, workspace.scope, github)
    for issue in unchecked(records, linked_issues(records, replies)):
        yield
        with suppress(GoneError, RefusedError):
            chain = resolver.chain(issue.ref)  # Whose word counts, and the mark, are remembered.
            ruled = chain and (chain[0].original or chain[0].is_set_apart)
            if ruled and issue.ref.number not in replies:
                _note_withdrawn(workspace, issue, github.events(issue.ref))
        records.memos.put(_CHECKED_MEMO, issue.ref.number, value=str(issue.closed_at), at=now)
    for number in sorted(standing, key=lambda each: replies[each].read_at or replies[each].at):
        reply = replies[number]
        followed = now - reply.at < THUMBS_FOLLOWED
        if not reply.read_at or (followed and now - reply.read_at >= THUMBS_HOLD):
            yield
            with suppress(GoneError, RefusedError):
                comments = github.comments(IssueRef(records.name, number))
                records.comments.replace(number, comments)
                note_replies(records, github.login, comments, now)


def _note_withdrawn(workspace: Workspace, issue: Issue, events: Sequence[IssueEvent]) -> None:
    """Its events are all that GitHub keeps of a reply that the bot took back."""
    config = workspace.config
    labels = [each for each in (config.labels.duplicate, config.labels.regression) if each]
    guesses = labels if config.reply.enabled else []
    was_locked = any(each.kind == "unlocked" for each in events)  # That deletes the lock's notice.
    for event in events:
        deleted = event.kind == "comment_deleted" and not was_locked
        unlabelled = event.kind == "unlabeled" and among(event.label, guesses)
        if event.actor == workspace.github.login and (deleted or unlabelled):
            posted = Posted(event.at, None, final=True)
            workspace.records.memos.put(POSTED_MEMO, issue.ref.number, value=posted, at=event.at)
