"""Decide which entries to draft from a repository's history, given the files that are there."""

from collections import Counter
from collections.abc import Callable, Mapping, Set
from dataclasses import dataclass, field

from bot.github import GitHub
from bot.history.bugs import Bug
from bot.insights.bugs import covering_entry
from bot.insights.lessons import Lessons
from bot.knowledge.drafts import as_written
from bot.knowledge.learning import Folder
from bot.pipeline.scope import Scope
from bot.pipeline.services import Services
from bot.source import Clone
from bot.values.issues import IssueRef


@dataclass(frozen=True)
class Change:
    path: str  # Within the folder.
    text: str
    bug: Bug
    is_new: bool


@dataclass
class Harvest:
    changes: list[Change] = field(default_factory=list)
    passed_over: Counter[str] = field(default_factory=Counter)  # Bugs, by why nothing changes.
    problems: list[str] = field(default_factory=list)  # Of the files that were there.


def learn(
    services: Services,
    scope: Scope,
    github: GitHub | None,
    files: Mapping[str, str],
    *,
    limit: int,
    offered: Set[int],
    clone: Clone | None = None,
    progress: Callable[[int, int], None] = lambda *_: None,
) -> Harvest:
    """What to write so that `files` (path -> text) cover the top `limit` bugs.

    `offered` are the issues that were drafted before. One whose draft is gone is not wanted.
    """
    lessons = Lessons(services, scope, github, clone)
    folder = Folder(files, reserved=[entry.slug for entry in scope.entries])
    learner = _Learner(lessons, folder, Harvest(problems=folder.problems))
    names = [scope.home.name, *scope.home.former_names.all()]
    bugs = [
        (bug, folder.paths_about([IssueRef(name, each) for each in bug.numbers for name in names]))
        for bug in lessons.bugs()
    ]
    # Refreshed first, so that a new draft meets the same neighbours as it would in a second run.
    for bug, paths in bugs:
        if paths:
            learner.refresh(bug, paths)
    drafts = 0
    for done, (bug, paths) in enumerate(bugs):
        progress(done, len(bugs))
        if paths:
            drafts += folder.are_unedited(paths)
        elif not offered.isdisjoint(bug.numbers):
            learner.harvest.passed_over["drafted before, and turned down"] += 1
        elif drafts < limit:
            drafts += learner.add(bug)
        else:
            learner.harvest.passed_over["beyond --limit"] += 1
    learner.harvest.problems += dict.fromkeys(lessons.problems)
    return learner.harvest


@dataclass(frozen=True)
class _Learner:
    lessons: Lessons
    folder: Folder
    harvest: Harvest

    def refresh(self, bug: Bug, paths: list[str]) -> None:
        if not self.folder.are_unedited(paths):
            self.harvest.passed_over["written or edited by a person"] += 1
            return
        before = as_written(self.folder.texts[paths[0]])
        lesson = self.lessons.of(bug, self.lessons.resolution(bug))
        draft = self.folder.refresh(lesson, paths[0])
        if draft and draft.text != before:
            self.harvest.changes.append(Change(draft.path, draft.text, bug, is_new=False))
        else:
            self.harvest.passed_over["drafted already"] += 1

    def add(self, bug: Bug) -> bool:
        scope, resolution = self.lessons.scope, self.lessons.resolution(bug)
        is_worth_it = len(bug.reports) > 1 or resolution.fixed_in or resolution.workaround
        if not (is_worth_it or ((source := self.lessons.source(bug)) and source.fixed_in)):
            reason = "reported once, with no known fix or workaround"
        elif bug.entries or covering_entry(scope.home, self.folder.entries, bug):
            reason = "covered by an entry"
        elif draft := self.folder.add(self.lessons.of(bug, resolution)):
            self.harvest.changes.append(Change(draft.path, draft.text, bug, is_new=True))
            return True
        else:
            reason = "no sound entry can be made"
        self.harvest.passed_over[reason] += 1
        return False
