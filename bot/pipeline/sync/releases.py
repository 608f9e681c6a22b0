"""Tell the issues that a release fixes."""

from bot.errors import GoneError
from bot.history.claims import read_claims
from bot.history.closing import closed_by
from bot.pipeline.resolutions.resolver import Resolver
from bot.pipeline.sync.changelogs import stored_changelog
from bot.pipeline.workspace import Workspace
from bot.plan.labels import among
from bot.plan.markers import marked, own_comments
from bot.store import Records
from bot.store.memos import Memo
from bot.values.actions import PostComment
from bot.values.issues import Issue, IssueRef, Thread
from bot.values.matches import Resolution
from bot.values.versions import same_version, version_named

RELEASED = "released"  # The kind of the notice's marker.
_TOLD_MEMO = Memo("announced", list[int])


def announce(workspace: Workspace, version: str) -> int:
    """Comment on the closed issues that `version` fixes, and return how many this call told.

    After BudgetSpentError, calling it again goes on, under the same cap.
    """
    services, records = workspace.services, workspace.records
    settings = workspace.config.announce_releases
    release = version_named(version)
    if not settings.enabled or not release or records.repository.archived:
        return 0
    resolver = Resolver(services, workspace.scope, workspace.github, shipped=release)
    text = workspace.config.messages.released.format(version=release)
    notice = PostComment(marked(RELEASED, text, release))
    # The issues hold the truth. This only saves reading them again after a pause.
    told = records.memos.get(_TOLD_MEMO, release) or []
    posted = 0
    for issue in _candidates(records, release):
        if len(told) >= settings.max_issues:
            break
        due = issue.ref.number not in told and _is_open_to_notice(workspace, issue)
        if not due or not _is_fixed_by(release, resolver.resolution(issue.ref)):
            continue
        if thread := _thread_to_tell(workspace, issue.ref):
            if not own_comments(thread, RELEASED):
                workspace.apply(issue.ref, [notice], background=True)
                posted += 1
            told.append(issue.ref.number)
            if not workspace.config.dry_run:
                records.memos.put(_TOLD_MEMO, release, value=told, at=services.clock.now())
    return posted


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


def _is_open_to_notice(workspace: Workspace, issue: Issue) -> bool:
    opted_out = among(workspace.config.opt_out_label, issue.labels)
    return issue.state == "closed" and not issue.locked and not opted_out


def _thread_to_tell(workspace: Workspace, ref: IssueRef) -> Thread | None:
    """As it is now. None when it is no longer one to tell, or a workflow has told it."""
    github = workspace.github
    try:
        issue = github.issue(ref)
        if not _is_open_to_notice(workspace, issue):
            return None
        comments = github.comments(ref) if issue.comment_count else ()
    except GoneError:
        return None
    by_bots = [comment for comment in comments if comment.by_bot]
    if read_claims(by_bots, workspace.config).fixes:
        return None
    return Thread(issue, github.login, comments)
