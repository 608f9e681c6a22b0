"""Find a repository's bad release in the store."""

from collections.abc import Sequence
from datetime import datetime

from bot.history.bad_releases import BadRelease, bad_release, came_with, newest_release
from bot.history.bugs import Bug
from bot.pipeline.bugs import find_bugs
from bot.pipeline.repeats import compare_reports
from bot.pipeline.scope import Scope
from bot.pipeline.services import Services
from bot.pipeline.sync.changelogs import stored_changelog
from bot.pipeline.workspace import Workspace
from bot.plan.labels import among
from bot.store.memos import Memo

_MOST_COMPARED = 25  # Of the newest reports: a reply waits for this.
_RECALLED_MEMO = Memo("bad-release-recalled", bool)


def bad_releases_among(scope: Scope, bugs: Sequence[Bug], until: datetime) -> list[BadRelease]:
    """One for each new fault. Only the repository's own component has releases here."""
    own = [bug for bug in bugs if bug.component and bug.component == scope.component]
    releases = stored_changelog(scope.home).releases
    newest = newest_release((r.version for r in releases if r.version and r.released), own, until)
    if not newest:
        return []
    found = []
    for bug in own:
        if came_with(bug, newest, until):
            authors = {i.ref.number: i.author for i in scope.home.issues.numbered(bug.numbers)}
            found.append(bad_release(bug, newest, authors))
    return [each for each in found if each]


def find_bad_releases(services: Services, scope: Scope) -> list[BadRelease]:
    compare_reports(services, scope, limit=_MOST_COMPARED)
    return bad_releases_among(scope, find_bugs(services, scope), services.clock.now())


def fellow_reports(workspace: Workspace, number: int) -> list[int]:
    """The reports of this issue's bad release, itself included. Empty unless they get a label."""
    labels = workspace.config.labels
    if not (labels.enabled and labels.bad_release):
        return []
    if not any(profile.fault for profile in workspace.records.profiles.numbered([number])):
        return []
    found = find_bad_releases(workspace.services, workspace.scope)
    return next((each.bug.numbers for each in found if number in each.bug.numbers), [])


def unlabelled_fellows(workspace: Workspace, number: int) -> list[int]:
    """Those answered before the release looked bad. Each is named once: a person may unlabel it."""
    records, label = workspace.records, workspace.config.labels.bad_release
    due = [
        issue.ref.number
        for issue in records.issues.numbered({*fellow_reports(workspace, number)} - {number})
        if issue.state == "open" and not among(label, issue.labels)
        if not records.memos.get(_RECALLED_MEMO, issue.ref.number)
    ]
    for each in due:
        records.memos.put(_RECALLED_MEMO, each, value=True, at=workspace.services.clock.now())
    return due
