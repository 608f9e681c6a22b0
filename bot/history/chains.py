"""Follow maintainers' links to a bug's first report, and tell what became of each issue."""

from collections.abc import Callable
from dataclasses import replace

from bot.history.case import Case
from bot.history.fixes import Fix
from bot.match.evidence import PastIssue
from bot.values.issues import IssueRef
from bot.values.matches import Resolution

LONGEST_CHAIN = 20


def chain_from(ref: IssueRef, case_of: Callable[[IssueRef], Case | None]) -> list[Case]:
    """From this issue to its first report. In a cycle, that is the oldest."""
    chain: list[Case] = []
    case = case_of(ref)
    while case and len(chain) < LONGEST_CHAIN:
        if case in chain:
            oldest = min(chain[chain.index(case) :], key=_age)
            return chain[: chain.index(oldest) + 1]
        chain.append(case)
        case = case_of(case.original) if case.original else None
    return chain


def resolved(case: Case, original: IssueRef | None) -> Resolution:
    """`original` is the case's, unless it may not be named."""
    # The fix comes first: strangers' workarounds could use up the requests.
    resolution = _with_fix(Resolution(case.issue.state, original), case.fix)
    return replace(
        resolution, workaround=case.workaround, dismissal=case.dismissal, open_pull=case.open_pull
    )


def past_issue(case: Case, component: str | None, resolution: Resolution) -> PastIssue:
    issue, taught = case.issue, bool(case.taught_fix)
    return PastIssue(issue.ref, issue.title, component, resolution, taught, case.is_set_apart)


def _age(case: Case) -> tuple[object, ...]:
    return case.issue.created_at, case.issue.ref.number


def _with_fix(resolution: Resolution, fix: Fix | None) -> Resolution:
    if fix and fix.released:
        return replace(resolution, fixed_in=fix.versions, unreleased=False)
    return replace(resolution, unreleased=True) if fix else resolution
