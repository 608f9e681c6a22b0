"""Propose drafts as a pull request.

A file is written to a branch only once, so a reviewer's edits, renames and deletions there are
safe. The pull request's own text records its branch and its bugs: the database may be gone.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from bot.errors import BadInputError, RefusedError
from bot.insights.learn import Change
from bot.knowledge.loading import KNOWN_ISSUES
from bot.pipeline.repository_files import entry_paths, file_text
from bot.pipeline.resolutions.rights import Rights
from bot.pipeline.sync.mirror import Mirror
from bot.pipeline.workspace import Workspace
from bot.plan import inert
from bot.store import Records
from bot.values.actions import MARKER_PREFIX
from bot.values.issues import Issue

_BATCH = 500
_BRANCH = "tftriage/learn-"
_MARKER = re.compile(rf"{re.escape(MARKER_PREFIX)}learn ({_BRANCH}[\d-]+) (\d+(?:,\d+)*) -->")
_TITLE = "Add known issues drafted from the history"
_INTRODUCTION = (
    "`tftriage learn` drafted these entries from past issues. They take effect when this is "
    "merged, so check each against its `sources`. A workaround under `REVIEW` is only a comment "
    "until you move it. Edit or delete files on this branch freely: none is written twice."
)


@dataclass(frozen=True)
class Proposal:
    url: str | None  # None when there is no pull request.
    changes: Sequence[Change]  # Those that it did not hold before.


def merged_entries(records: Records) -> dict[str, str]:
    """The text of each entry on the default branch, by its path within the folder."""
    contents, texts = records.files.contents(), {}
    for path in entry_paths(contents):
        try:
            text = file_text(contents, path)
        except BadInputError:
            text = ""  # Its name is taken all the same.
        texts[path.removeprefix(f"{KNOWN_ISSUES}/")] = text
    return texts


def earlier_proposals(workspace: Workspace) -> list[Issue]:
    """These credentials' pull requests of drafts, oldest first, as GitHub has them now."""
    github, records = workspace.github, workspace.records
    rights = Rights(records, records, workspace.services.clock)
    for _ in Mirror(github, records, rights, Counter()).issues():
        pass
    unread = sorted(records.issues.numbers() - records.readings.numbers())  # Only issues are read.
    return [
        each
        for start in range(0, len(unread), _BATCH)
        for each in records.issues.numbered(unread[start : start + _BATCH])
        if each.pull_request and each.author == github.login and _MARKER.search(each.body)
    ]


def offered_before(earlier: Sequence[Issue]) -> set[int]:
    """The bugs that a reviewer has ruled on: one that has no entry by now was turned down."""
    return {number for pull in earlier if pull.state != "open" for number in _bugs_in(pull)}


def propose(workspace: Workspace, changes: Sequence[Change], earlier: Sequence[Issue]) -> Proposal:
    """Open a pull request, or add new bugs to the open one. A dry run only says which."""
    services, repo = workspace.services, workspace.records.name
    still_open = [each for each in earlier if each.state == "open"]
    pull = workspace.github.issue(still_open[-1].ref) if changes and still_open else None
    url = f"{services.settings.web_url}/{repo}/pull/{pull.ref.number}" if pull else None
    batches = _MARKER.findall(pull.body) if pull else []
    unmerged = {number for each in earlier if not each.merged for number in _bugs_in(each)}
    fresh = [each for each in changes if unmerged.isdisjoint(each.bug.numbers)]
    if not fresh or workspace.config.dry_run:
        return Proposal(url, fresh)

    branch = batches[0][0] if batches else f"{_BRANCH}{services.clock.now():%Y%m%d-%H%M%S}"
    files = {f"{KNOWN_ISSUES}/{each.path}": each.text for each in fresh}
    title, body = (pull.title, pull.body) if pull else (_TITLE, _INTRODUCTION)
    try:
        url = workspace.github.propose(
            repo, branch, files, title, f"{body}\n\n{_listing(fresh, branch)}"
        )
    except RefusedError as error:
        raise RefusedError(
            f"{error}. --pull-request needs write access to Contents and to Pull requests; "
            "without it, the drafts are written to a folder"
        ) from error
    return Proposal(url, fresh)


def _bugs_in(pull: Issue) -> set[int]:
    return {int(each) for _, numbers in _MARKER.findall(pull.body) for each in numbers.split(",")}


def _listing(changes: Sequence[Change], branch: str) -> str:
    """It links to no issue: each link would add a line to that issue's history."""
    rows = [
        f"- {inert.code(each.path, 80)}: {'new' if each.is_new else 'refreshed'}, "
        f"reports: {len(each.bug.reports)}"
        for each in changes
    ]
    numbers = ",".join(str(each.bug.ref.number) for each in changes)
    return "\n".join([*rows, "", f"{MARKER_PREFIX}learn {branch} {numbers} -->"])
