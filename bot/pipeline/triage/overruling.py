"""What maintainers said on the issue itself outweighs what a look finds."""

from dataclasses import replace

from bot.match.decide import overruled
from bot.pipeline.resolutions.resolver import Resolver
from bot.pipeline.triage.search import MOST_REQUESTS
from bot.pipeline.workspace import Workspace
from bot.plan.findings import Findings
from bot.values.issues import IssueRef


def named_originals(workspace: Workspace, ref: IssueRef) -> set[IssueRef]:
    """The issue that this one was closed in favour of, that one's, and so on."""
    resolver = Resolver(workspace.services, workspace.scope, workspace.github)
    return {case.original for case in resolver.chain(ref) if case.original}


def without_overruled(findings: Findings, originals: set[IssueRef]) -> Findings:
    """A reply keeps its leads only beside the right original."""
    matches = overruled(findings.matches, originals)
    agreed = any(match.verdict for match in matches)
    return replace(findings if agreed else findings.without_suggestions(), matches=matches)


def with_own_record(workspace: Workspace, ref: IssueRef, findings: Findings) -> Findings:
    if not (findings.source or findings.changelog):
        return findings
    services, scope = workspace.services, workspace.scope
    own = Resolver(services, scope, workspace.github, most_requests=MOST_REQUESTS).resolution(ref)
    entry = next((each for each in scope.entries if each.issue == ref and each.fixed_in), None)
    return replace(findings, own=replace(own, fixed_in=entry.fixed_in) if entry else own)
