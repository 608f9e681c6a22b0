"""What became of past issues, as far as one repository's scope may know."""

from bot.github import GitHub
from bot.history.case import Case
from bot.history.chains import chain_from, past_issue, resolved
from bot.match.evidence import PastIssue
from bot.pipeline.resolutions.archive import Maintainers, StoredArchive
from bot.pipeline.scope import Scope
from bot.pipeline.services import Services
from bot.values.issues import IssueRef
from bot.values.matches import Resolution


class Resolver:
    """Reads only `scope.searched`; without `github`, only what is stored and remembered.

    It keeps what it has worked out, so make one for each job. An outage is raised. `shipped` is a
    version of the home repository that was released a moment ago. After `most_requests`, it goes on
    as if without `github`.
    """

    def __init__(
        self,
        services: Services,
        scope: Scope,
        github: GitHub | None,
        *,
        shipped: str | None = None,
        most_requests: int | None = None,
    ) -> None:
        self._services = services
        last_request = github.requests + most_requests if github and most_requests else None
        self._archives = {
            each.name.lower(): StoredArchive(
                services, scope, each, github, shipped if each is scope.home else None, last_request
            )
            for each in scope.searched
        }
        self._cases: dict[IssueRef, Case | None] = {}

    def resolution(self, ref: IssueRef) -> Resolution:
        """What this issue's own record says. Empty when it is out of scope, or not stored."""
        case = self.case(ref)
        return self.resolution_of(case) if case else Resolution()

    def resolution_of(self, case: Case) -> Resolution:
        original = case.original if case.original and not self._is_hidden(case.original) else None
        return resolved(case, original)

    def history(self, ref: IssueRef) -> list[PastIssue]:
        """What became of each issue of its chain. The first report is asked about first."""
        return [self._past_issue(case) for case in reversed(self.chain(ref))][::-1]

    def _past_issue(self, case: Case) -> PastIssue:
        return past_issue(case, self.archive(case.issue.ref).component, self.resolution_of(case))

    def chain(self, ref: IssueRef) -> list[Case]:
        return chain_from(ref, self.case)

    def case(self, ref: IssueRef) -> Case | None:
        """None for a pull request, and for what is out of scope or not stored."""
        if ref not in self._cases:
            self._cases[ref] = None
            archive = self._archives.get(ref.repo.lower())
            issue = archive.records.issues.get(ref.number) if archive else None
            if archive and issue and not issue.pull_request:
                now = self._services.clock.now()
                self._cases[ref] = Case(issue, archive, Maintainers(archive).wrote, now)
        return self._cases[ref]

    def archive(self, ref: IssueRef) -> StoredArchive:
        return self._archives[ref.repo.lower()]

    def _is_hidden(self, ref: IssueRef) -> bool:
        if ref.repo.lower() in self._archives:
            return False
        known = self._services.store.repositories.find(ref.repo)
        return bool(known and known.repository.private)
