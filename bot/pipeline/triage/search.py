"""Match a report against all that a repository may draw on: gather, then decide."""

from collections.abc import Callable

from bot.github import GitHub
from bot.match.decide import decide
from bot.match.index.encoding import encode
from bot.pipeline.resolutions.resolver import Resolver
from bot.pipeline.scope import Scope
from bot.pipeline.services import Services
from bot.pipeline.triage.gather import Consult, gather
from bot.values.matches import Match
from bot.values.reports import Encoding, Report

MOST_REQUESTS = 2  # For one reply. What they find is remembered, so the next gets further.


def search(
    services: Services,
    scope: Scope,
    report: Report,
    encoding: Encoding,
    github: GitHub | None = None,
    *,
    consult: Consult | None = None,
) -> list[Match]:
    """Best first. Without `github`, only what is stored counts; without `consult`, no judge."""
    resolver = Resolver(services, scope, github, most_requests=MOST_REQUESTS)
    dossier = gather(services, scope, report, encoding, resolver, consult)
    return decide(dossier, scope.config.cutoffs.values)


def among_stored(
    services: Services, scope: Scope, consult: Consult | None = None
) -> Callable[[Report], list[Match]]:
    """A search for texts that are not issues, which asks GitHub nothing."""

    def find(report: Report) -> list[Match]:
        [encoding] = encode([report], services.embedder)
        return search(services, scope, report, encoding, consult=consult)

    return find
