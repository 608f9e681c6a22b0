"""Point a match at its bug's first report, and add what became of that bug."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.match.advice import advise
from bot.match.evidence import Dossier, Evidence, PastIssue
from bot.values.facts import Facts
from bot.values.matches import Match, Resolution


def at_original(match: Match, twins: Sequence[Match], dossier: Dossier) -> Match:
    """`twins` show the very same fault, so what maintainers said there holds too."""
    chain = dossier.chains.get(match.issue)
    if chain and match.basis == "aside":  # The issue's fix, workaround and original are another's.
        resolution = Resolution(chain[0].resolution.state)
        match = replace(match, title=chain[0].title, entry=None, resolution=resolution)
    elif chain:
        others = [past for twin in twins for past in dossier.chains.get(twin.issue, ())[:1]]
        match = _at_first(match, chain, others)
    return _advised(match, dossier.facts)


def merged(matches: Iterable[Match], facts: Facts) -> list[Match]:
    """One match for each issue, where its first stood. Two entries are two bugs."""
    kept: list[Match] = []
    for new in matches:
        same = (
            at
            for at, old in enumerate(kept)
            if old.issue == new.issue and not (old.entry and new.entry)
        )
        if (at := next(same, None)) is None:
            kept.append(new)
        else:
            kept[at] = _advised(_merged(kept[at], new), facts)
    return kept


def with_copies(match: Match, graded: Sequence[Evidence], dossier: Dossier) -> Match:
    """Count each other report of its bug once, whether it is a twin, was closed for it, or both."""
    if not match.verdict:
        return match
    past = [e for e in graded if e.match.verdict and not e.match.entry and e.match.basis != "aside"]
    twins = [each for each in past if each.match.verdict == match.verdict == "duplicate"]
    faults = {each.fault for each in twins if each.match.issue in (match.issue, *match.draws_on)}
    twins = [each for each in twins if each.fault in faults]
    reports = {each.match.issue for each in twins}
    for chain in filter(None, (dossier.chains.get(each.match.issue) for each in past)):
        refs = [each.ref for each in chain]
        if match.issue in refs:
            reports.update(refs[: refs.index(match.issue)])
        elif chain[0].set_apart:
            reports.discard(refs[0])
    uncompared = max((each.more_identical for each in twins), default=0)
    return replace(match, copies=len(reports - {match.issue, dossier.ref}) + uncompared)


def _at_first(match: Match, chain: Sequence[PastIssue], twins: Sequence[PastIssue]) -> Match:
    # An entry was reviewed, so it keeps its issue, and its releases where it has any.
    first, copies = (chain[0], ()) if match.entry else (chain[-1], chain[:-1])
    resolution, teachers = _completed(first, [*copies, *twins])
    # Each source costs a request to confirm, so a twin that adds nothing is none.
    match = replace(match, draws_on=tuple(dict.fromkeys(e.ref for e in (*chain, *teachers))))
    if match.basis == "comment" and copies:  # The reader is sent to where the comment is.
        resolution = replace(resolution, state=chain[0].resolution.state)
        return replace(match, component=first.component, resolution=resolution)
    entry_rules = match.entry and (match.entry.fixed_in or not resolution.fixed_in)
    return replace(
        match,
        issue=first.ref,
        title=match.title if match.entry else first.title,
        component=match.component if entry_rules else first.component,
        resolution=resolution,
    )


def _completed(first: PastIssue, copies: Sequence[PastIssue]) -> tuple[Resolution, list[PastIssue]]:
    """Fill the gaps in what a first report knows from its copies, and say from which."""
    known, teachers = first.resolution, []
    for other in (copy for copy in copies if not copy.set_apart):
        before, more = known, other.resolution
        known = replace(known, workaround=known.workaround or more.workaround)
        # While the first is open, closing a copy settled only that one. And another repository's
        # release numbers are another program's.
        holds = (known.state == "closed" or other.fix_taught) and other.ref.is_in(first.ref.repo)
        if holds and not known.fixed_in and (more.fixed_in or more.unreleased):
            known = replace(known, fixed_in=more.fixed_in, unreleased=more.unreleased)
        if known != before:
            teachers.append(other)
    return known, teachers


def _advised(match: Match, facts: Facts) -> Match:
    return replace(match, advice=advise(facts, match.component, match.fixed_in))


def _merged(one: Match, other: Match) -> Match:
    """The surer gives the verdict and its reasons, and an entry gives its title and releases."""
    better, worse = sorted(
        (one, other), key=lambda each: (each.verdict != "duplicate", not each.verdict)
    )
    entry = worse if worse.entry else better
    if not worse.verdict and not (worse.entry and better.verdict):
        return better
    known, more = better.resolution, worse.resolution
    return replace(
        better,
        title=entry.title,
        entry=entry.entry,
        component=entry.component if entry.fixed_in else worse.component,
        score=max(better.score, worse.score),
        probability=max(better.probability, worse.probability),
        resolution=replace(
            known,
            fixed_in=known.fixed_in or more.fixed_in,
            workaround=known.workaround or more.workaround,
        ),
        basis=worse.basis if better.basis == "wording" and worse.verdict else better.basis,
        draws_on=tuple(dict.fromkeys(better.draws_on + worse.draws_on)),
    )
