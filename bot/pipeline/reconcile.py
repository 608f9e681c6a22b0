"""Find the issues that need another look although no webhook says so."""

from collections.abc import Callable, Iterator
from datetime import datetime, timedelta

from bot.errors import BadInputError, GoneError
from bot.github import GitHub
from bot.match.decide import could_be_shown
from bot.pipeline.indexing import index_issue, is_indexed
from bot.pipeline.repository_files import stored_config
from bot.pipeline.services import Services
from bot.pipeline.triage.threads import handled_until
from bot.pipeline.workspace import Workspace
from bot.store import Records
from bot.store.memos import Memo
from bot.values.issues import Issue

_CHECKPOINT_MEMO = Memo("reconciled", dict[str, datetime])  # Its keys are "from" and "until".
_CAUGHT_UP_MEMO = Memo("level", int)  # The day on which a catch-up last left nothing to do.
_OVERLAP = timedelta(minutes=5)  # For clocks that differ, and lists that lag.
_MOST_OVERTAKERS = 20


def start_watching(workspace: Workspace) -> bool:
    """Mark when the bot came to this repository, and say whether that is now.

    What happened before then is history, and is never answered.
    """
    memos, now = workspace.records.memos, workspace.services.clock.now()
    if memos.get(_CHECKPOINT_MEMO):
        return False
    memos.put(_CHECKPOINT_MEMO, value={"from": now, "until": now}, at=now)
    return True


def reconcile(
    workspace: Workspace, triage: Callable[[int], None], *, settle: timedelta = timedelta()
) -> None:
    """Call `triage` for each issue that changed unseen, as GitHub never resends a lost delivery.

    Changes younger than `settle` are left to their own events. If `triage` raises, the same
    issues are found again next time.
    """
    start_watching(workspace)
    memos, now = workspace.records.memos, workspace.services.clock.now()
    checkpoint = memos.all(_CHECKPOINT_MEMO)[""]
    changed = {each.ref.number: each for each in _changed(workspace.github, workspace.records)}
    for number, issue in sorted(changed.items()):
        if issue.updated_at <= now - settle and _is_unhandled(workspace, issue):
            triage(number)
    memos.put(_CHECKPOINT_MEMO, value={**checkpoint, "until": now - settle}, at=now)


def note_caught_up(workspace: Workspace, *, done: bool) -> None:
    """Record whether a catch-up has left nothing to do."""
    records, now = workspace.records, workspace.services.clock.now()
    records.memos.put(_CAUGHT_UP_MEMO, value=_day(records, now) if done else 0, at=now)


def is_idle(services: Services, github: GitHub, records: Records) -> bool:
    """Whether a catch-up would find nothing, at the cost of one request.

    What no list of issues shows, such as a changelog pushed without a pull request, waits a day.
    """
    if records.memos.get(_CAUGHT_UP_MEMO) != _day(records, services.clock.now()):
        return False
    try:
        config = stored_config(records.files.contents())
        if (
            config.also_search
            or config.announce_releases.enabled
            or not is_indexed(services, records)
        ):
            return False
        return next(_changed(github, records), None) is None
    except (BadInputError, GoneError):  # The catch-up deals with these.
        return False


def overtakers(workspace: Workspace, number: int) -> list[int]:
    """Later issues that were triaged before this one, and match it: events come in any order."""
    services, records = workspace.services, workspace.records
    issue = records.issues.get(number)
    if issue is None:
        return []
    found = []
    for later in records.issues.following(issue, _MOST_OVERTAKERS):
        if handled_until(workspace, later):
            report, encoding = index_issue(services, records, later)
            evidence = services.catalog.evidence(report, encoding, workspace.scope.searched)
            ours = (each for each in evidence if each.match.issue == issue.ref)
            if any(could_be_shown(each, workspace.config.cutoffs.values) for each in ours):
                found.append(later)
    return found


def _changed(github: GitHub, records: Records) -> Iterator[Issue]:
    """Since the checkpoint. Newest first, as a list that shifts then repeats and never skips."""
    checkpoint = records.memos.all(_CHECKPOINT_MEMO)[""]
    began, until = checkpoint["from"], checkpoint["until"]
    since, cursor = max(began, until - _OVERLAP), None
    while True:
        page = github.issue_page(records.name, since=since, newest_first=True, cursor=cursor)
        yield from (each for each in page.items if since < each.updated_at)
        if not (cursor := page.cursor):
            return


def _day(records: Records, now: datetime) -> int:
    """Each repository's day begins at its own half hour, which spreads the daily catch-ups."""
    return (now + records.id % 48 * timedelta(minutes=30)).toordinal()


def _is_unhandled(workspace: Workspace, issue: Issue) -> bool:
    if issue.pull_request or (issue.locked and issue.state != "open"):
        return False
    handled = handled_until(workspace, issue.ref.number)
    return handled is None or handled < issue.updated_at
