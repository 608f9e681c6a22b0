"""One searched repository's past: from the store, and from GitHub only what is not remembered."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from bot.config import Config
from bot.errors import BadInputError, GoneError, RefusedError
from bot.github import GitHub
from bot.history.case import ran_later_than
from bot.history.changelog import Changelog
from bot.history.claims import Claims, read_claims
from bot.pipeline.repository_files import stored_config
from bot.pipeline.resolutions.rights import RIGHTS_HOLD, Rights
from bot.pipeline.scope import Scope
from bot.pipeline.services import Services
from bot.pipeline.sync.changelogs import stored_changelog
from bot.store import Records
from bot.store.memos import Memo
from bot.values.facts import Facts
from bot.values.issues import Comment, Issue, IssueRef


@dataclass(frozen=True)
class _Answer:
    closing: str
    refs: list[str]


_MARK_MEMO = Memo("marked-original", _Answer)
_LINKED_MEMO = Memo("linked-pulls", _Answer)


@dataclass(frozen=True)
class StoredArchive:
    """GitHub's answers depend on whose credentials asked, so they are kept with `scope.home`."""

    services: Services
    scope: Scope
    records: Records
    github: GitHub | None
    shipped: str | None = None  # A version just released, which the changelog may not show yet.
    last_request: int | None = None  # When `github` has made this many, it is asked no more.

    @property
    def askable(self) -> GitHub | None:
        spent = self.github and self.last_request and self.github.requests >= self.last_request
        return None if spent else self.github

    @cached_property
    def config(self) -> Config:
        if self.records.id == self.scope.home.id:
            return self.scope.config
        try:
            return stored_config(self.records.files.contents())
        except BadInputError:
            # Its own maintainers are told; it must not silence those who search it.
            return Config()

    @cached_property
    def changelog(self) -> Changelog:
        changelog = self.records.memos.worked_out(Changelog, lambda: stored_changelog(self.records))
        return changelog.after_release_of(self.shipped) if self.shipped else changelog

    @property
    def component(self) -> str | None:
        return self.config.component_in(self.records.name)

    def comments(self, number: int) -> Sequence[Comment]:
        thread = self.records.comments.on([number])[number]
        return [replace(each, body=self.scope.renames.text(each.body)) for each in thread]

    def claims(self, issue: Issue) -> Claims:
        number, closed_at = issue.ref.number, issue.closed_at
        return self.records.memos.worked_out(
            (Claims, number, closed_at),
            lambda: read_claims(self.comments(number), self.config, closed_at),
        )

    def merged_pulls(self, numbers: Collection[int]) -> Sequence[Issue]:
        return [each for each in self.records.issues.numbered(numbers) if each.merged]

    def facts(self, issue: Issue) -> Facts:
        return self.records.readings.facts([issue.ref.number]).get(issue.ref.number, Facts())

    def was_reported_after(self, issue: Issue, versions: Sequence[str]) -> bool:
        return ran_later_than(self.facts(issue), self.component, versions)

    def pulls_naming(self, issue: Issue) -> Collection[int]:
        closing = self.records.issues.pulls_closing
        fixes = {pull.ref.number for pull in self.merged_pulls(closing(issue.ref.number))}
        return fixes.union(*map(closing, fixes))

    def open_pulls(self, issue: Issue) -> Sequence[Issue]:
        issues = self.records.issues
        pulls = issues.numbered(issues.pulls_closing(issue.ref.number))
        return [pull for pull in pulls if pull.state == "open"]

    def pulls_linked(self, issue: Issue) -> Collection[int]:
        def ask(github: GitHub) -> list[IssueRef]:
            return [IssueRef(issue.ref.repo, number) for number in github.closed_by(issue.ref)]

        return [ref.number for ref in self._references(_LINKED_MEMO, issue, ask)]

    def marked_original(self, issue: Issue) -> IssueRef | None:
        """Credentials may see a mark that points where the issue's readers cannot look."""
        refs = self._references(
            _MARK_MEMO, issue, lambda github: filter(None, [github.duplicate_of(issue.ref)])
        )
        return next((ref for ref in map(self.scope.renames.ref, refs) if self._may_name(ref)), None)

    def _references(
        self, kind: Memo[_Answer], issue: Issue, ask: Callable[[GitHub], Iterable[IssueRef]]
    ) -> Sequence[IssueRef]:
        """An answer holds until the issue is closed anew."""
        key, closing = f"{self.records.id}/{issue.ref.number}", f"{issue.state} {issue.closed_at}"
        memos = self.scope.home.memos
        memo = memos.get(kind, key)
        if memo and memo.closing == closing:
            return [IssueRef.parse(text, self.records.name) for text in memo.refs]
        if not (github := self.askable):
            return []
        try:
            refs = list(ask(github))
        except (RefusedError, GoneError):
            return []
        # A bare number survives the repository's renaming.
        texts = [f"#{ref.number}" if ref.is_in(self.records.name) else str(ref) for ref in refs]
        memos.put(kind, key, value=_Answer(closing, texts), at=self.services.clock.now())
        return refs

    def _may_name(self, ref: IssueRef) -> bool:
        if ref.is_in(self.scope.home.name):
            return True
        known = self.services.store.repositories.find(ref.repo)
        return bool(known and not known.repository.private)


class Maintainers:
    """Whose word counts in one thread.

    A busy thread has dozens of strangers with a workaround. Only a few are looked up at a time;
    as the answers are remembered, the next look at the thread gets further.
    """

    MAX_LOOKUPS = 4

    def __init__(self, archive: StoredArchive) -> None:
        self._archive = archive
        self._rights = Rights(archive.records, archive.scope.home, archive.services.clock)
        self._lookups = 0

    def wrote(self, comment: Comment) -> bool:
        rights, login = self._rights, comment.author
        if not login or not self._archive.github:
            return bool(login and (rights.known(login) or rights.presumed(login)))
        fresh = rights.known(login, since=rights.clock.now() - RIGHTS_HOLD)
        if fresh is not None:
            return fresh
        # An older answer still says something of what was written before it.
        older = rights.known(login, since=comment.created_at)
        github = self._archive.askable if self._lookups < self.MAX_LOOKUPS else None
        if older is False or not github or rights.was_refused():
            return bool(older) or rights.presumed(login)
        self._lookups += 1
        return rights.ask(github, login) or rights.presumed(login)
