"""Gather all that a verdict needs: entries, past issues, their fate, and the judge's ruling."""

from collections.abc import Callable
from dataclasses import replace

from bot.match.decide import worth_resolving
from bot.match.entries.evidence import entry_evidence
from bot.match.evidence import Dossier
from bot.pipeline.resolutions.resolver import Resolver
from bot.pipeline.scope import Scope
from bot.pipeline.services import Services
from bot.values.reports import Encoding, Report
from bot.values.rulings import Ruling

Consult = Callable[[Scope, Report, Dossier], Ruling | None]


def gather(
    services: Services,
    scope: Scope,
    report: Report,
    encoding: Encoding,
    resolver: Resolver,
    consult: Consult | None = None,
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
    dossier = Dossier(report.facts, report.ref, evidence)
    if consult:
        dossier = replace(dossier, ruling=consult(scope, report, dossier))
    wanted = worth_resolving(dossier, scope.config.cutoffs.values)
    choice = dossier.ruling and dossier.ruling.choice
    # Requests are few, so they go first to what a reply leads with.
    wanted.sort(
        key=lambda each: (
            each.match.issue != choice,
            not each.structural,
            each.opened.timestamp() if each.opened else 0,
        )
    )
    chains = {each.match.issue: resolver.history(each.match.issue) for each in wanted}
    own = resolver.chain(report.ref) if report.ref and len(chains) > 1 else []
    return replace(dossier, chains=chains, originals=frozenset(case.issue.ref for case in own[1:]))
