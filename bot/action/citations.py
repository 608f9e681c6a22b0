"""Ask GitHub for the issues that an answer names, as the cached index may be wrong about them.

No sync shows a deleted issue, and the run that heard of it could save nothing.
"""

import re
from contextlib import suppress

from bot.errors import GoneError, RefusedError
from bot.pipeline.indexing import index_issue
from bot.pipeline.triage.sources import search_live
from bot.pipeline.triage.threads import read_thread
from bot.pipeline.workspace import Workspace
from bot.store import Records
from bot.values.issues import IssueRef
from bot.values.matches import Match
from bot.values.reports import Encoding, Report

MOST_CHECKED = 10


class CheckedSearch:
    """The search for one issue. However often it runs, it asks about each match once."""

    def __init__(self, number: int) -> None:
        self._number = number
        self._checked: set[IssueRef] = set()

    def __call__(self, workspace: Workspace, report: Report, encoding: Encoding) -> list[Match]:
        _fetch_cited(workspace, self._number)
        while True:
            matches = search_live(workspace, report, encoding)
            if not any(self._corrects(workspace, each.issue) for each in matches if each.verdict):
                return matches

    def _corrects(self, workspace: Workspace, ref: IssueRef) -> bool:
        """Whether asking for this issue changed the index."""
        records = next((each for each in workspace.scope.searched if ref.is_in(each.name)), None)
        if not records or not records.issues.get(ref.number):
            return False  # An entry's issue, which the index has no say about.
        if ref in self._checked or len(self._checked) >= MOST_CHECKED:
            return False
        self._checked.add(ref)
        try:
            return _fetch_unread_comments(workspace, records, ref)
        except GoneError:
            records.issues.remove(ref.number)
            return True
        except RefusedError:  # Another organisation may shut out this token, which shows nothing.
            return False


def _fetch_unread_comments(workspace: Workspace, records: Records, ref: IssueRef) -> bool:
    """They hold the fix and the workaround, and an index that is not complete lacks them."""
    issue = workspace.github.issue(ref)
    if issue.comment_count == len(records.comments.on([ref.number])[ref.number]):
        return False
    records.issues.save([issue])
    records.comments.replace(ref.number, workspace.github.comments(ref))
    index_issue(workspace.services, records, ref.number)
    return True


def _fetch_cited(workspace: Workspace, number: int) -> None:
    """What the reply cites and the index lacks would be withdrawn from it."""
    records = workspace.records
    link = re.compile(rf"/{re.escape(records.name)}/issues/(\d{{1,9}})\)")
    comments = records.comments.on([number])[number]
    ours = [each.body for each in comments if each.author == workspace.github.login]
    for cited in {int(found) for body in ours for found in link.findall(body)}:
        if not records.issues.get(cited):
            with suppress(GoneError):
                if not read_thread(workspace, IssueRef(records.name, cited)).issue.pull_request:
                    index_issue(workspace.services, records, cited)
