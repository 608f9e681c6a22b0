"""Search, and make sure of what the answer draws on."""

from bot.errors import GoneError
from bot.github import GitHub
from bot.pipeline.scope import load_scope
from bot.pipeline.triage.search import search
from bot.pipeline.workspace import Workspace
from bot.store import Records
from bot.values.matches import Match
from bot.values.reports import Encoding, Report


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


def _is_public(github: GitHub, other: Records) -> bool:
    try:
        return not github.repository(other.name).private
    except GoneError:
        return False
