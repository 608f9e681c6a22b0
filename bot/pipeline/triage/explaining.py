"""Point each match that has a verdict at its bug's first report, and add what became of it."""

from collections.abc import Sequence
from dataclasses import replace

from bot.faults.keys import fault_of
from bot.history.case import Case
from bot.history.twins import with_later_fix, with_open_twin, with_twin_set_apart
from bot.match.advice import advise
from bot.match.issues.verdicts import THRESHOLDS
from bot.match.ranking import by_verdict
from bot.pipeline.resolutions.resolver import Resolver, age, with_fix
from bot.values.facts import Facts
from bot.values.issues import IssueRef
from bot.values.matches import Match, Resolution


def explain(
    resolver: Resolver, matches: Sequence[Match], facts: Facts, own: IssueRef | None
) -> list[Match]:
    """`facts` are the new report's, and `own` is its issue, if it is one."""
    twins = _twins(resolver, matches, facts)
    leader = next((each for each in matches if each.verdict == "duplicate" and each.copies), None)
    teachers = [case for case, match in twins if not match.verdict]
    explained: list[Match] = []
    for match in matches:
        if match.verdict:
            match = _explain(resolver, match, own, teachers if match is leader else ())
        _merge_into(explained, match)
    explained = by_verdict(_advised(match, facts) for match in explained)

    def as_duplicate(twin: Match) -> Match:
        return _advised(_explain(resolver, replace(twin, verdict="duplicate"), own), facts)

    if apart := next((match for case, match in twins if case.is_set_apart), None):
        return by_verdict(with_twin_set_apart(explained, as_duplicate(apart)))
    later = [as_duplicate(match) for _, match in twins]
    return with_open_twin(with_later_fix(explained, later), later)


def _twins(resolver: Resolver, matches: Sequence[Match], facts: Facts) -> list[tuple[Case, Match]]:
    """The past reports of this very fault, oldest first. Only the first has a verdict."""
    fault = fault_of(facts)
    if not fault or not fault.key or all(each.verdict != "duplicate" for each in matches):
        return []
    twins = [
        (case, match)
        for match in matches
        if match.verdict != "related" and match.score >= THRESHOLDS.duplicate
        if (case := resolver.case(match.issue))
        if (theirs := fault_of(resolver.archive(match.issue).facts(case.issue)))
        if theirs.key == fault.key
    ]
    return sorted(twins, key=lambda twin: age(twin[0]))


def _explain(
    resolver: Resolver, match: Match, own: IssueRef | None, twins: Sequence[Case] = ()
) -> Match:
    chain = resolver.chain(match.issue)
    if not chain:
        return match
    if match.basis == "aside":  # The issue's fix, workaround and original are another bug's.
        host = chain[0].issue
        return replace(match, title=host.title, entry=None, resolution=Resolution(host.state))
    # An entry was reviewed, so it keeps its issue, and its releases where it has any.
    first, copies = (chain[0], []) if match.entry else (chain[-1], chain[:-1])
    ref = first.issue.ref
    if ref == own:
        return replace(match, verdict=None)  # Its own copy tells an issue nothing.
    match = replace(match, draws_on=tuple(case.issue.ref for case in (*chain, *twins)))
    resolution = _with_taught(resolver.resolution_of(first), first, [*copies, *twins])
    if match.basis == "comment" and copies:  # The reader is sent to where the comment is.
        resolution = replace(resolution, state=chain[0].issue.state)
        return replace(match, component=resolver.archive(ref).component, resolution=resolution)
    entry_rules = match.entry and (match.entry.fixed_in or not resolution.fixed_in)
    return replace(
        match,
        issue=ref,
        title=match.title if match.entry else first.issue.title,
        component=match.component if entry_rules else resolver.archive(ref).component,
        resolution=resolution,
        copies=match.copies + len(copies),
    )


def _with_taught(resolution: Resolution, first: Case, copies: Sequence[Case]) -> Resolution:
    """Fill the gaps in what a first report knows from its copies."""
    fixed = first.issue.state == "closed"
    for other in (copy for copy in copies if not copy.is_set_apart):
        resolution = replace(resolution, workaround=resolution.workaround or other.workaround)
        # Another repository's release numbers are another program's.
        if not resolution.fixed_in and other.issue.ref.is_in(first.issue.ref.repo):
            resolution = with_fix(resolution, other.fix if fixed else other.taught_fix)
    return resolution


def _advised(match: Match, facts: Facts) -> Match:
    """Wording alone is too little to cite a bug that the reporter's version no longer has."""
    advice = advise(facts, match.component, match.fixed_in)
    outlived = match.basis == "wording" and advice == "regression"
    return replace(match, advice=advice, verdict=None if outlived else match.verdict)


def _merge_into(matches: list[Match], new: Match) -> None:
    """Add `new`, unless a better match stands for its issue. Two entries are two bugs."""
    for position, kept in enumerate(matches):
        if kept.issue == new.issue and not (kept.entry and new.entry):
            matches[position] = _merged(kept, new)
            return
    matches.append(new)


def _merged(better: Match, other: Match) -> Match:
    if not better.verdict or not other.verdict:
        return other if other.verdict else better
    entry = other if other.entry else better
    known, more = better.resolution, other.resolution
    return replace(
        better,
        title=entry.title,
        entry=entry.entry,
        component=entry.component if entry.fixed_in else other.component,
        resolution=replace(
            known,
            fixed_in=known.fixed_in or more.fixed_in,
            workaround=known.workaround or more.workaround,
        ),
        copies=better.copies + other.copies,
        basis=other.basis if better.basis == "wording" else better.basis,
    )
