"""Which threads to lock, with what notice, and when to take a lock back."""

from dataclasses import replace
from datetime import datetime, timedelta
from fnmatch import fnmatchcase
from itertools import pairwise

from bot.config import Config
from bot.plan.labels import among
from bot.plan.markers import is_me, marked, own_comments
from bot.values.actions import (
    Action,
    AddLabels,
    DeleteComment,
    Lock,
    Plan,
    PostComment,
    RemoveLabel,
    Unlock,
)
from bot.values.issues import Comment, Issue, IssueEvent, Thread

_KIND = "lock"
# An update this soon after one of the sweep's writes is that write's doing.
_OWN_UPDATES = timedelta(minutes=1)
# Events that nobody acted on the thread for, or that a notice and its removal bring.
_PASSIVE = frozenset({"mentioned", "subscribed", "unsubscribed", "referenced", "comment_deleted"})


def why_not_due(issue: Issue, config: Config, *, now: datetime, days: int) -> str | None:
    """Why a thread is not to be locked, going by what a listing shows. None when it is."""
    return _exemption(issue, config) or _too_recent(issue, issue.updated_at, now, days)


def may_be_unfinished(issue: Issue, config: Config, *, now: datetime, days: int) -> bool:
    """Whether only a recent update spares a thread, which could be a sweep's own."""
    spared = _exemption(issue, config) or _too_recent(issue, None, now, days)
    return not spared and issue.updated_at > now - timedelta(days=days)


def spared_by(issue: Issue, config: Config) -> str | None:
    """The label or milestone that spares a thread, in words."""
    if _not_lockable(issue, config):
        return None
    milestone = f"the milestone {issue.milestone}" if _has_exempt_milestone(issue, config) else None
    return _label_exemption(issue, config) or milestone


def needs_notice(active_at: datetime, config: Config, *, now: datetime, days: int) -> bool:
    """A thread that is long dead gets none, so that a first run floods nobody's mail."""
    return now - active_at < timedelta(days=days + config.lock.notice_days)


def notices(thread: Thread) -> list[Comment]:
    """Those given since the issue was last closed."""
    closed_at = thread.issue.closed_at
    return [c for c in own_comments(thread, _KIND) if not closed_at or c.created_at >= closed_at]


def plan_lock(thread: Thread, config: Config, *, now: datetime, days: int) -> Plan:
    """Notice, labels, then the lock, after which an App may not comment.

    What an interrupted run wrote is not written again, and does not count as activity.
    """
    issue, active_at = thread.issue, _last_active(thread, config)
    spared = _exemption(issue, config) or _was_unlocked(thread)
    if reason := spared or _too_recent(issue, active_at, now, days):
        return Plan(notes=(f"not locked: {reason}",))

    actions: list[Action] = []
    if not notices(thread) and needs_notice(active_at, config, now=now, days=days):
        actions.append(PostComment(marked(_KIND, config.messages.lock_notice.format(days=days))))
    if labels := [label for label in config.lock.add_labels if not among(label, issue.labels)]:
        actions.append(AddLabels(tuple(labels)))
    return Plan((*actions, Lock(config.lock.reason)))


def what_changed(before: Thread, after: Thread, config: Config, cutoff: datetime) -> str | None:
    """Why a lock that was planned on `before` no longer holds. Times are too coarse to tell.

    `before` may lack events that did not update the thread. Those before the `cutoff` are no news.
    """
    if reason := _exemption(replace(after.issue, locked=False), config):
        return reason
    same = (before.issue.text, before.issue.closed_at) == (after.issue.text, after.issue.closed_at)
    old = {event for event in after.events if event.at < cutoff.replace(microsecond=0)}
    quiet = _activity(after, config).keys() - old <= _activity(before, config).keys()
    return None if same and quiet else "it was active just now"


def plan_cleanup(thread: Thread) -> Plan:
    """Runs under different accounts share no mutex, and may each have given a notice."""
    return Plan(tuple(DeleteComment(notice.id) for notice in notices(thread)[1:]))


def plan_retreat(thread: Thread, config: Config, *, unlock: bool) -> Plan:
    """Take back the labels of a lock that did not come about, and with `unlock` the lock."""
    if thread.issue.locked and not unlock:
        return Plan()
    added = [e.label for e in thread.events if e.label and _is_sweeps(e, thread, config)]
    labels = [label for label in thread.issue.labels if among(label, added)]
    return Plan((*([Unlock()] if unlock else []), *map(RemoveLabel, labels)))


def plan_unlock(thread: Thread, config: Config) -> Plan:
    """Take back the bot's own lock, and its labels, from an issue that is open again."""
    issue = thread.issue
    if not (config.lock.unlock_reopened and issue.locked and issue.state == "open"):
        return Plan()
    if not _locked_by_sweep(thread):
        return Plan()
    labels = [label for label in issue.labels if among(label, config.lock.add_labels)]
    return Plan((*map(RemoveLabel, labels), Unlock()))


def _locked_by_sweep(thread: Thread) -> bool:
    locks = [place for place, event in enumerate(thread.events) if event.kind == "locked"]
    if not locks:  # A server that keeps no events.
        return bool(own_comments(thread, _KIND))
    # A person or another workflow may share the bot's login, and lock an open issue on purpose.
    lock = thread.events[locks[-1]]
    return is_me(thread, lock.actor) and any(
        event.kind == "reopened" and event.at >= lock.at - _OWN_UPDATES for event in thread.events
    )


def _was_unlocked(thread: Thread) -> str | None:
    """The bot unlocks what is closed only right after its own lock. Any other is a person's."""
    closed_at = thread.issue.closed_at
    changes = [event for event in thread.events if event.kind in ("locked", "unlocked")]
    taken_back = {
        later
        for lock, later in pairwise(changes)
        if is_me(thread, lock.actor) and is_me(thread, later.actor)
        if later.at <= lock.at + _OWN_UPDATES
    }
    unlocks = [
        event.at for event in changes if event.kind == "unlocked" and event not in taken_back
    ]
    return "someone unlocked it" if closed_at and unlocks and unlocks[-1] > closed_at else None


def _last_active(thread: Thread, config: Config) -> datetime:
    """The update time, unless the sweep itself moved that."""
    issue = thread.issue
    own = [notice.created_at for notice in notices(thread)]
    own += [event.at for event in thread.events if _is_sweeps(event, thread, config)]
    if not own or issue.updated_at > max(own) + _OWN_UPDATES:
        return issue.updated_at
    return max([issue.closed_at or issue.created_at, *_activity(thread, config).values()])


def _activity(thread: Thread, config: Config) -> dict[object, datetime]:
    """The time of each comment, and each event since the closing, that is not the sweep's."""
    ours, closed_at = own_comments(thread, _KIND), thread.issue.closed_at
    said: dict[object, datetime] = {
        each.id: each.updated_at or each.created_at for each in thread.comments if each not in ours
    }
    return said | {
        event: event.at
        for event in thread.events
        if closed_at and event.at > closed_at
        if event.kind not in _PASSIVE and not _is_sweeps(event, thread, config)
    }


def _is_sweeps(event: IssueEvent, thread: Thread, config: Config) -> bool:
    labelled = event.kind == "labeled" and among(event.label or "", config.lock.add_labels)
    return is_me(thread, event.actor) and (labelled or event.kind in ("locked", "unlocked"))


def _exemption(issue: Issue, config: Config) -> str | None:
    milestone = "its milestone is exempt" if _has_exempt_milestone(issue, config) else None
    return _not_lockable(issue, config) or _label_exemption(issue, config) or milestone


def _not_lockable(issue: Issue, config: Config) -> str | None:
    if issue.state == "open":
        return "it is open"
    if issue.locked:
        return "it is locked already"
    return "it is a pull request" if issue.pull_request and not config.lock.pull_requests else None


def _label_exemption(issue: Issue, config: Config) -> str | None:
    lock = config.lock
    for label in (config.opt_out_label, *lock.except_labels):
        if among(label, issue.labels):
            return f"it has the label {label}"
    if lock.only_labels and not any(among(label, issue.labels) for label in lock.only_labels):
        return "it has none of lock.only_labels"
    return None


def _has_exempt_milestone(issue: Issue, config: Config) -> bool:
    lock, title = config.lock, issue.milestone
    return title is not None and (
        (lock.except_open_milestones and not issue.milestone_closed)
        or title in lock.except_milestones
        or any(fnmatchcase(title, pattern) for pattern in lock.except_milestones)
    )


def _too_recent(issue: Issue, active_at: datetime | None, now: datetime, days: int) -> str | None:
    cutoff = now - timedelta(days=days)
    if issue.closed_at and issue.closed_at > cutoff:
        return f"it was closed in the last {days} days"
    if active_at and active_at > cutoff:
        return f"it was active in the last {days} days"
    return None
