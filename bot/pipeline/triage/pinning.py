"""Keep a maintainer's word tied to the report as it stood when they gave it.

Whoever opened an issue can rewrite it at any time, and anyone can add to its thread. Where that
changes what the issue would be matched by, the earlier report is pinned: it is indexed instead.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from hashlib import sha256

from bot.errors import GoneError, RefusedError
from bot.history.case import Case
from bot.history.edits import (
    body_at,
    may_hide_an_edit,
    reads_differently,
    title_at,
    word_given_at,
)
from bot.pipeline.indexing import index_issue, read_stored
from bot.pipeline.resolutions.resolver import Resolver
from bot.pipeline.triage.log_origins import log_origins, logs_as_of
from bot.pipeline.workspace import Workspace
from bot.store import Records
from bot.store.memos import Memo
from bot.values.edits import EarlierReport
from bot.values.issues import Comment, Issue, IssueRef

MOST_SETTLED = 20  # After one sync. The rest wait for the next, or until a reply draws on them.

_WEIGHED_MEMO = Memo("report-weighed", str)  # By issue: a digest of all that was weighed.


def pin_report(workspace: Workspace, records: Records, number: int) -> bool:
    """Pin or release a stored issue's earlier report, and say whether that changed the index.

    It asks GitHub about a thread that changed after the word, once for each change.
    """
    case = Resolver(workspace.services, workspace.scope, None).case(IssueRef(records.name, number))
    stored, at = records.earlier_reports.get(number), case and word_given_at(case)
    pin = None
    if case and at:
        comments = [each for each in records.comments.on([number])[number] if not each.by_bot]
        said = [(each.id, each.body) for each in comments]
        inputs = (at, case.issue.text, said, log_origins(records, number))
        weighed = sha256(ascii(inputs).encode()).hexdigest()
        if records.memos.get(_WEIGHED_MEMO, number) == weighed and (not stored or stored.pinned):
            return False
        logs = records.linked_logs.texts(number)
        then = _as_it_stood(workspace, records, case, comments, at)
        whole = (case.issue.title, case.issue.body, len(comments), len(logs))
        if (then.title, then.body, len(then.comments), len(then.logs)) != whole:
            readings = (read_stored(case.issue, comments, logs, each) for each in (then, None))
            pin = then if reads_differently(*readings) else None
        _keep(records, number, pin, at)
        records.memos.put(_WEIGHED_MEMO, number, value=weighed, at=workspace.services.clock.now())
    elif stored:
        records.earlier_reports.drop(number)
        records.memos.drop(_WEIGHED_MEMO, number)
    if changed := bool(pin or (stored and stored.pinned)):
        index_issue(workspace.services, records, number)
    return changed


def pin_if_edited(workspace: Workspace, records: Records, number: int) -> None:
    """For an issue that no search has asked about, so that whose word counts may be unknown."""
    if records.earlier_reports.get(number):
        resolver = Resolver(workspace.services, workspace.scope, workspace.github)
        if case := resolver.case(IssueRef(records.name, number)):
            word_given_at(case)  # The rights that this asks for are remembered.
        pin_report(workspace, records, number)


def pin_synced(workspace: Workspace) -> None:
    """Deal with the edits that only a sync saw."""
    for records in workspace.scope.searched:
        for number in records.earlier_reports.unsettled(MOST_SETTLED):
            with suppress(GoneError, RefusedError):
                pin_if_edited(workspace, records, number)


def _keep(records: Records, number: int, pin: EarlierReport | None, at: datetime) -> None:
    if pin:
        records.earlier_reports.pin(number, pin)
    else:
        records.earlier_reports.drop(number, alike_since=at)


def _as_it_stood(
    workspace: Workspace, records: Records, case: Case, comments: Sequence[Comment], at: datetime
) -> EarlierReport:
    issue = case.issue
    opened_by_maintainer = case.is_by_maintainer(Comment(0, issue.ref, "", at, issue.author))
    if issue.updated_at > at and not opened_by_maintainer:
        title, body = _text_at(workspace, records, issue, at)
        issue = replace(issue, title=title, body=body)
    trusted = {each.id for each in comments if case.is_by_maintainer(each)}
    before = [each for each in comments if each.created_at <= at and each.id not in trusted]
    if any(each.edited for each in before):  # The store does not keep when.
        fresh = workspace.github.comments(issue.ref)
        untouched = {each.id for each in fresh if (each.updated_at or at) <= at}
        before = [each for each in before if each.id in untouched]
    kept = [each for each in comments if each.id in trusted or each in before]
    api_url = workspace.services.settings.api_url
    logs = logs_as_of(records, issue, kept, at, api_url)
    ids = tuple(each.id for each in kept)
    return EarlierReport(at, issue.title, issue.body, pinned=True, comments=ids, logs=logs)


def _text_at(workspace: Workspace, records: Records, issue: Issue, at: datetime) -> tuple[str, str]:
    """By GitHub's record, or else by what the bot saw. What neither tells is empty."""
    github, number = workspace.github, issue.ref.number
    seen = records.earlier_reports.get(number)
    seen = seen if seen and seen.since <= at else None
    since = records.earlier_reports.text_since(number)
    unchanged = since is not None and since <= at
    with suppress(RefusedError):
        if edits := github.edits(issue.ref, at):
            body = body_at(issue, edits, at)
            if body is None:
                body = issue.body if unchanged else seen.body if seen else ""
            return title_at(issue, edits, at), body
    if seen and not unchanged:
        return seen.title, seen.body
    comments = records.comments.on([number])[number]
    if not unchanged and may_hide_an_edit(issue, comments, github.events(issue.ref)):
        return "", ""
    return issue.title, issue.body
