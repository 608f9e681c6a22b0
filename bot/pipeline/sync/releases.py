"""Tell the issues that a release fixes, and their open twins."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, timedelta

from bot.errors import GoneError, RefusedError
from bot.history.claims import read_claims
from bot.history.closing import closed_by
from bot.match.advice import advise
from bot.pipeline.resolutions.resolver import Resolver
from bot.pipeline.sync.changelogs import stored_changelog
from bot.pipeline.sync.release_notes import published, refresh_notes
from bot.pipeline.workspace import Workspace
from bot.plan.citations import linked_from, listed_in
from bot.plan.labels import among
from bot.plan.markers import marked, own_comments
from bot.plan.reply import replies_in
from bot.store import Records
from bot.store.memos import Memo
from bot.values.actions import MARKER_PREFIX, PostComment
from bot.values.facts import Facts
from bot.values.issues import Issue, IssueRef, State, Thread
from bot.values.matches import Resolution
from bot.values.urls import Urls, issue_link
from bot.values.versions import same_version, version_named

RELEASED = "released"  # The kind of the notice's marker.
NEWS_FOR = timedelta(days=7)  # A release that no event announced is told this late, at most.
# A lost index looks like a first install, and must not lose the last day's release.
BEFORE_INSTALL = timedelta(days=1)

_TOLD_MEMO = Memo("announced", list[int])
_DONE_MEMO = Memo("announced-to-all", bool)
_SINCE_MEMO = Memo("announcing-since", datetime)


def unannounced(workspace: Workspace) -> list[str]:
    """The recent versions that `announce` has yet to finish, oldest first, for one request.

    A release that a workflow publishes with GITHUB_TOKEN starts no other workflow.
    """
    records, now = workspace.records, workspace.services.clock.now()
    if not workspace.config.announce_releases.enabled or records.repository.archived:
        return []
    with suppress(RefusedError):  # The sync reports it.
        refresh_notes(workspace.github, records, now)
    if not (began := records.memos.get(_SINCE_MEMO)):
        records.memos.put(_SINCE_MEMO, value=(began := now), at=now)
    done = records.memos.all(_DONE_MEMO)
    due = {v: at for v, at in published(records).items() if now - at < NEWS_FOR and v not in done}
    if not due:
        return []
    # Only the bot's own comments tell that it was here before this index.
    spoke_at = (
        each.created_at
        for thread in _threads(workspace)
        for each in (*replies_in(thread), *own_comments(thread, RELEASED))
    )
    since = min([began - BEFORE_INSTALL, *spoke_at])
    return sorted((version for version in due if due[version] >= since), key=due.__getitem__)


def announce(workspace: Workspace, version: str) -> int:
    """Comment on the issues that `version` fixes, and return how many this call told.

    After BudgetSpentError, calling it again goes on, under the same cap.
    """
    records, config, clock = workspace.records, workspace.config, workspace.services.clock
    release = version_named(version)
    if not config.announce_releases.enabled or not release or records.repository.archived:
        return 0
    if release not in published(records):  # Its event came before any sync saw it.
        with suppress(RefusedError):
            refresh_notes(workspace.github, records, clock.now())
    # The issues hold the truth. This only saves reading them again after a pause.
    told = records.memos.get(_TOLD_MEMO, release) or []
    posted = 0
    for ref, original in _to_tell(workspace, release):
        if len(told) >= config.announce_releases.max_issues:
            break
        if ref.number not in told and (thread := _thread_to_tell(workspace, ref, original)):
            if not own_comments(thread, RELEASED):
                workspace.apply(ref, [_notice(workspace, release, original)], background=True)
                posted += 1
            told.append(ref.number)
            if not config.dry_run:
                records.memos.put(_TOLD_MEMO, release, value=told, at=clock.now())
    if not config.dry_run:
        records.memos.put(_DONE_MEMO, release, value=True, at=clock.now())
    return posted


def _to_tell(workspace: Workspace, release: str) -> Iterator[tuple[IssueRef, IssueRef | None]]:
    """The closed issues that it fixes; then their open twins, each with its original."""
    records, scope = workspace.records, workspace.scope
    resolver = Resolver(workspace.services, scope, workspace.github, shipped=release)
    fixed = set()
    for issue in _candidates(records, release):
        if issue.state == "closed" and _is_fixed_by(release, resolver.resolution(issue.ref)):
            fixed.add(issue.ref)
            if _is_open_to_notice(workspace, issue, "closed"):
                yield issue.ref, None
    released_at = published(records).get(release)
    for thread in _threads(workspace) if fixed else ():
        original = next((ref for ref in _originals(workspace, thread) if ref in fixed), None)
        if not original or not _is_open_to_notice(workspace, thread.issue, "open"):
            continue
        if (case := resolver.case(thread.issue.ref)) and (case.is_set_apart or case.is_disputed):
            continue
        number, reply = thread.issue.ref.number, replies_in(thread)[0]
        facts = records.readings.facts([number]).get(number, Facts())
        knows = released_at and reply.created_at > released_at and release in reply.body
        if not knows and advise(facts, scope.component, [release]) != "regression":
            yield thread.issue.ref, original


def _threads(workspace: Workspace) -> list[Thread]:
    """The stored threads where the bot may have spoken, oldest first."""
    records = workspace.records
    numbers = records.comments.threads_with(MARKER_PREFIX)
    comments = records.comments.on(numbers)
    return [
        Thread(issue, workspace.github.login, tuple(comments[issue.ref.number]))
        for issue in records.issues.numbered(numbers)
    ]


def _originals(workspace: Workspace, thread: Thread) -> list[IssueRef]:
    """What the bot's reply calls the same bug, unless a person has taken that out."""
    return [
        workspace.scope.renames.ref(ref)
        for reply in replies_in(thread)[:1]
        for ref, verdict in listed_in(reply, workspace.config).items()
        if verdict == "duplicate" and ref in linked_from(reply)
    ]


def _notice(workspace: Workspace, release: str, original: IssueRef | None) -> PostComment:
    text = workspace.config.messages.released.format(version=release)
    if original:
        url = Urls(workspace.services.settings.web_url, in_comment=True).issue(
            original.repo, original.number
        )
        text = f"This looks the same as {issue_link(original, original.repo, url)}.\n\n{text}"
    return PostComment(marked(RELEASED, text, release))


def _is_fixed_by(release: str, resolution: Resolution) -> bool:
    versions = filter(None, map(version_named, resolution.fixed_in))
    return any(same_version(version, release) for version in versions)


def _candidates(records: Records, release: str) -> list[Issue]:
    """What names the release anywhere, with what those pull requests close. Oldest first."""
    line = release.removesuffix(".0")  # A milestone may be called v1.5.
    numbers = {
        *stored_changelog(records).numbers_in(release),
        *(each.ref.number for each in records.issues.in_milestones_with(line)),
        *records.comments.threads_with(release),
    }
    renames = records.former_names.renames()
    for _ in ("backport to fix", "fix to issue"):
        pulls = [each for each in records.issues.numbered(numbers) if each.merged]
        numbers.update(*(closed_by(pull, renames) for pull in pulls))
    return [each for each in records.issues.numbered(numbers) if not each.pull_request]


def _is_open_to_notice(workspace: Workspace, issue: Issue, state: State) -> bool:
    opted_out = among(workspace.config.opt_out_label, issue.labels)
    return issue.state == state and not issue.locked and not opted_out


def _thread_to_tell(
    workspace: Workspace, ref: IssueRef, original: IssueRef | None
) -> Thread | None:
    """As it is now. None when it is no longer one to tell, or a workflow has told it."""
    github = workspace.github
    try:
        issue = github.issue(ref)
        if not _is_open_to_notice(workspace, issue, "open" if original else "closed"):
            return None
        comments = github.comments(ref) if issue.comment_count else ()
    except GoneError:
        return None
    by_bots = [comment for comment in comments if comment.by_bot]
    if read_claims(by_bots, workspace.config).fixes:
        return None
    thread = Thread(issue, github.login, comments)
    return None if original and original not in _originals(workspace, thread) else thread
