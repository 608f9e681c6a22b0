"""Gather what the history says of one bug, with people's words made safe to post."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import TypeVar

from bot.faults.keys import fault_of
from bot.github import GitHub
from bot.history.bugs import Bug
from bot.history.claims import read_claims
from bot.history.prose import read_blocks
from bot.history.workarounds import workaround_given
from bot.insights.bugs import resolve_bug
from bot.knowledge.learning import Lesson
from bot.pipeline.bugs import find_bugs
from bot.pipeline.indexing import stored_reports
from bot.pipeline.repeats import compare_reports
from bot.pipeline.resolutions.archive import Maintainers
from bot.pipeline.resolutions.resolver import Resolver
from bot.pipeline.scope import Scope
from bot.pipeline.services import Services
from bot.plan import inert
from bot.source import Clone, SourceError, read_source
from bot.values.issues import IssueRef
from bot.values.matches import Quote, Resolution
from bot.values.reports import Report
from bot.values.source import Source
from bot.values.urls import Urls

T = TypeVar("T")

_MOST_REPORTS = 30  # Of one bug, to draft from and to check the draft against.
_MOST_LOOKS = 10


@dataclass(frozen=True)
class Lessons:
    services: Services
    scope: Scope
    github: GitHub | None
    clone: Clone | None = None
    problems: list[str] = field(default_factory=list)
    _sources: dict[IssueRef, Source | None] = field(default_factory=dict)

    def bugs(self) -> list[Bug]:
        """Those with something to match on, most reported first."""
        compare_reports(self.services, self.scope)
        bugs = self._thoroughly(lambda: find_bugs(self.services, self.scope, self.github))
        return [bug for bug in bugs if bug.fault and bug.fault.is_telling]

    def resolution(self, bug: Bug) -> Resolution:
        return self._thoroughly(
            lambda: resolve_bug(Resolver(self.services, self.scope, self.github), bug)
        )

    def of(self, bug: Bug, resolution: Resolution) -> Lesson:
        return Lesson(
            issue=bug.ref,
            title=bug.title,
            times_reported=len(bug.reports),
            reports=self._specific_reports(bug),
            component=self.scope.component,
            fixed_in=resolution.fixed_in,
            workaround=self._safe(resolution.workaround, bug),
            hearsay=self._safe(next(self._anyones_workarounds(bug), None), bug),
            web_url=self.services.settings.web_url,
            looked_up=self.github is not None,
            source=self.source(bug),
        )

    def source(self, bug: Bug) -> Source | None:
        """From the first of its reports that can be located."""
        if self.clone and bug.ref not in self._sources:
            found = (read_source(self.clone, each.facts) for each in self._specific_reports(bug))
            try:
                self._sources[bug.ref] = next(filter(None, found), None)
            except SourceError as error:
                self._sources[bug.ref] = None
                self.problems.append(f"the source was not read: {error}")
        return self._sources.get(bug.ref)

    def _thoroughly(self, look: Callable[[], T]) -> T:
        """Repeat `look`, which asks about only a few people's rights, until it has them all."""
        for _ in range(_MOST_LOOKS):
            before = self._requests()
            found = look()
            if self._requests() - before < Maintainers.MAX_LOOKUPS:
                break
        return found

    def _requests(self) -> int:
        return self.github.requests if self.github else 0

    def _specific_reports(self, bug: Bug) -> list[Report]:
        numbers = dict.fromkeys([bug.shown_in, *bug.numbers[:_MOST_REPORTS]])
        stored = stored_reports(self.scope.home, numbers.keys())
        reports = (stored[number] for number in numbers if number in stored)
        return [each for each in reports if (fault := fault_of(each.facts)) and fault.is_telling]

    def _anyones_workarounds(self, bug: Bug) -> Iterator[Quote]:
        records, numbers = self.scope.home, bug.numbers[:_MOST_REPORTS]
        threads = records.comments.on(numbers)
        for issue in records.issues.numbered(numbers):
            if text := workaround_given(read_blocks(issue.body)):
                yield Quote(text, issue.author or "", f"/{records.name}/issues/{issue.ref.number}")
            for claim in read_claims(threads[issue.ref.number], self.scope.config).workarounds:
                if claim.value:
                    yield Quote(claim.value, claim.comment.author or "", claim.comment.url)

    def _safe(self, quote: Quote | None, bug: Bug) -> Quote | None:
        """The bot posts an entry's workaround as it stands, taking it for reviewed Markdown."""
        if not quote or not (text := inert.passage(quote.text)):
            return None
        url = Urls(self.services.settings.web_url, in_comment=True).comment(quote.url, bug.ref)
        return replace(quote, text=text, url=url)
