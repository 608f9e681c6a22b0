"""Match a report against all that a repository may draw on, and look up what is known of each."""

from collections.abc import Callable
from dataclasses import replace

from bot.errors import GoneError
from bot.github import GitHub
from bot.match.entries.evidence import match_entries
from bot.match.index.encoding import encode
from bot.match.ranking import merge
from bot.pipeline.resolutions.resolver import Resolver
from bot.pipeline.scope import Scope, load_scope
from bot.pipeline.services import Services
from bot.pipeline.triage.explaining import explain
from bot.pipeline.workspace import Workspace
from bot.store import Records
from bot.values.matches import Match
from bot.values.reports import Encoding, Report

MOST_REQUESTS = 2  # For one reply. What they find is remembered, so the next gets further.


def search(
    services: Services,
    scope: Scope,
    report: Report,
    encoding: Encoding,
    github: GitHub | None = None,
) -> list[Match]:
    """Best first. Without `github`, only what is stored counts."""
    entries = [entry for entry in scope.entries if entry.issue != report.ref]
    past = services.catalog.match(report, encoding, scope.searched)
    matches = merge(match_entries(report, entries), past)
    searched = {each.name.lower() for each in scope.searched}
    matches = [replace(m, elsewhere=m.issue.repo.lower() not in searched) for m in matches]
    resolver = Resolver(services, scope, github, most_requests=MOST_REQUESTS)
    return explain(resolver, matches, report.facts, report.ref)


def search_live(workspace: Workspace, report: Report, encoding: Encoding) -> list[Match]:
    """Search, and make sure that any other repository about to be shown is still public.

    No webhook tells when a repository that is only searched goes private.
    """
    services, scope = workspace.services, workspace.scope
    while True:
        matches = search(services, scope, report, encoding, workspace.github)
        shown = [match for match in matches if match.verdict]
        cited = [other for other in scope.others if any(scope.is_from(other, m) for m in shown)]
        hidden = [other for other in cited if not _is_public(workspace.github, other)]
        if not hidden:
            return matches
        for other in hidden:
            services.store.repositories.withdraw(other)
        scope = load_scope(services, scope.home)


def among_stored(services: Services, scope: Scope) -> Callable[[Report], list[Match]]:
    """A search for texts that are not issues, which asks GitHub nothing."""
    return lambda report: search(services, scope, report, encode([report], services.embedder)[0])


def _is_public(github: GitHub, other: Records) -> bool:
    try:
        return not github.repository(other.name).private
    except GoneError:
        return False
