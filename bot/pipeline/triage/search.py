"""Match a report against all that a repository may draw on, and look up what is known of each."""

from collections.abc import Callable
from dataclasses import replace

from bot.github import GitHub
from bot.match.entries.evidence import match_entries
from bot.match.index.encoding import encode
from bot.match.ranking import merge
from bot.pipeline.resolutions.resolver import Resolver
from bot.pipeline.scope import Scope
from bot.pipeline.services import Services
from bot.pipeline.triage.explaining import explain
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


def among_stored(services: Services, scope: Scope) -> Callable[[Report], list[Match]]:
    """A search for texts that are not issues, which asks GitHub nothing."""
    return lambda report: search(services, scope, report, encode([report], services.embedder)[0])
