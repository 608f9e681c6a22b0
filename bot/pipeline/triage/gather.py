"""Gather all that a verdict needs: entries, past issues, and what became of each."""

from dataclasses import replace

from bot.match.decide import could_be_shown
from bot.match.entries.evidence import entry_evidence
from bot.match.evidence import Dossier
from bot.pipeline.resolutions.resolver import Resolver
from bot.pipeline.scope import Scope
from bot.pipeline.services import Services
from bot.values.reports import Encoding, Report


def gather(
    services: Services, scope: Scope, report: Report, encoding: Encoding, resolver: Resolver
) -> Dossier:
    entries = entry_evidence(report, [each for each in scope.entries if each.issue != report.ref])
    searched = {each.name.lower() for each in scope.searched}
    evidence = [
        *(
            replace(each, match=replace(each.match, elsewhere=False))
            if each.match.issue.repo.lower() in searched
            else each
            for each in entries
        ),
        *services.catalog.evidence(report, encoding, scope.searched),
    ]
    wanted = [each for each in evidence if could_be_shown(each, scope.config.cutoffs.values)]
    # Requests are few, so they go first to the oldest duplicate, which a reply leads with.
    wanted.sort(
        key=lambda each: (not each.structural, each.opened.timestamp() if each.opened else 0)
    )
    chains = {each.match.issue: resolver.history(each.match.issue) for each in wanted}
    return Dossier(report.facts, report.ref, evidence, chains)
