"""The one place that gives verdicts. Each rule that withholds a match gives its reason."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from itertools import islice

from bot.match.entries.evidence import entry_evidence
from bot.match.evidence import Dossier, Evidence
from bot.match.originals import at_original, merged, with_copies
from bot.match.twins import with_later_fix, with_open_twin
from bot.values.entries import Entry
from bot.values.issues import IssueRef
from bot.values.matches import CUTOFFS, Cutoffs, Match, Reason, Verdict
from bot.values.reports import Report
from bot.values.rulings import Ruling

MOST_MATCHES = 10
_AS_ALIKE = 0.9  # Of a match's probability: a corrected report this alike is the same case.
JUDGE_CUTOFF = 0.7  # Of the judge's own probability. It was fixed before anything was scored.
_SHORTLIST = 3  # The twin is among so many for about 95% of repeats,
_WORTH_ASKING = 0.02  # but often at little more than this probability.
_NEARLY_CERTAIN = 0.9
_RANK: dict[Verdict | None, int] = {"duplicate": 0, "related": 1, None: 2}


def decide(dossier: Dossier, cutoffs: Cutoffs = CUTOFFS) -> list[Match]:
    """Up to ten: duplicates, then related matches, then the rest. Entries lead among equals."""
    graded = _graded(dossier, cutoffs)
    matches = []
    for evidence, twins in _first_of_each_bug(graded, dossier):
        matches.append(_with_history(evidence.match, twins, dossier))
    matches = [with_copies(match, graded, dossier) for match in merged(matches, dossier.facts)]
    twins = _each_alone((each for each in graded if each.identical), dossier)
    matches = with_open_twin(with_later_fix(matches, twins), twins)
    return sorted(matches, key=lambda match: _RANK[match.verdict])[:MOST_MATCHES]


def every_twin(dossier: Dossier, cutoffs: Cutoffs = CUTOFFS) -> list[Match]:
    """Each past report of the very same fault, oldest first, where `decide` names only one."""
    return _each_alone((each for each in _graded(dossier, cutoffs) if each.identical), dossier)


def match_entries(report: Report, entries: Iterable[Entry]) -> list[Match]:
    """Against knowledge alone, by the usual cutoffs."""
    return decide(Dossier(report.facts, report.ref, entry_evidence(report, entries)))


def overruled(matches: Iterable[Match], originals: set[IssueRef]) -> tuple[Match, ...]:
    """Once maintainers have closed the issue in favour of `originals`, no other is pointed to."""
    return tuple(
        _withheld(match, "maintainers named another original")
        if match.verdict and originals.isdisjoint([match.issue, *match.draws_on])
        else match
        for match in matches
    )


def could_be_shown(evidence: Evidence, cutoffs: Cutoffs) -> bool:
    """Whether it is worth looking up what became of its issue."""
    return _why_withheld(evidence, cutoffs) is None


def worth_resolving(dossier: Dossier, cutoffs: Cutoffs) -> list[Evidence]:
    """What could be shown and, once the judge has chosen, all that it read."""
    ruling = dossier.ruling
    read = ruling.read if ruling and is_sure(ruling) else ()
    return [e for e in dossier.evidence if could_be_shown(e, cutoffs) or e.match.issue in read]


def shortlist(
    dossier: Dossier, cutoffs: Cutoffs, may_read: Callable[[IssueRef], bool]
) -> list[IssueRef]:
    """The past issues for the judge, oldest first; none where it could not change the verdict."""
    for each in dossier.evidence:
        certain = each.match.entry or each.match.probability >= _NEARLY_CERTAIN
        if certain and could_be_shown(each, cutoffs) and _is_duplicate(each, cutoffs):
            return []
    readable = (e for e in dossier.evidence if _is_for_judge(e) and may_read(e.match.issue))
    best = next(readable, None)
    if not best or best.match.probability < min(_WORTH_ASKING, cutoffs.related):
        return []
    return [e.match.issue for e in sorted([best, *islice(readable, _SHORTLIST - 1)], key=_age)]


def _is_for_judge(evidence: Evidence) -> bool:
    """It is shown no entry and no comment, and it cannot overrule a contradiction."""
    match = evidence.match
    return not (match.entry or evidence.contradiction or match.basis in ("comment", "aside"))


def is_sure(ruling: Ruling) -> bool:
    """Whether it raises a candidate to `duplicate`."""
    return ruling.choice is not None and ruling.probability >= JUDGE_CUTOFF


def _is_duplicate(evidence: Evidence, cutoffs: Cutoffs) -> bool:
    return evidence.structural and evidence.match.probability >= cutoffs.duplicate


def _graded(dossier: Dossier, cutoffs: Cutoffs) -> list[Evidence]:
    graded = _graded_offline(dossier, cutoffs)
    return _ruled_on(graded, dossier.ruling, dossier, cutoffs) if dossier.ruling else graded


def _graded_offline(dossier: Dossier, cutoffs: Cutoffs) -> list[Evidence]:
    alike = [each for each in dossier.evidence if could_be_shown(each, cutoffs)]
    graded = []
    for each in dossier.evidence:
        if why := _why_withheld(each, cutoffs) or _why_corrected(each, alike, dossier):
            match = _withheld(each.match, why)
        elif _is_duplicate(each, cutoffs):
            match = replace(each.match, verdict="duplicate")
        else:
            match = replace(each.match, verdict="related")
        graded.append(replace(each, match=match))
    return graded


def _ruled_on(
    graded: Sequence[Evidence], ruling: Ruling, dossier: Dossier, cutoffs: Cutoffs
) -> list[Evidence]:
    """The judge's sure choice leads, and what it passed over is withheld."""
    chosen = next((e for e in graded if _is_for_judge(e) and e.match.issue == ruling.choice), None)
    least = min((e.match.probability for e in graded if _was_read(e, ruling)), default=0)
    ruled: list[Evidence] = []
    for each in graded:
        if each is chosen and is_sure(ruling):
            if why := _why_corrected(each, worth_resolving(dossier, cutoffs), dossier):
                ruled.append(replace(each, match=_withheld(each.match, why)))
            else:
                ruled.insert(0, replace(each, match=_raised(each.match, ruling), chosen=True))
        elif why := _why_passed_over(each, chosen, ruling, least):
            ruled.append(replace(each, match=_withheld(each.match, why)))
        else:
            ruled.append(each)
    return ruled


def _raised(match: Match, ruling: Ruling) -> Match:
    ours, theirs = ruling.quotes
    quoted = (
        Reason("a language model takes them for one, as this report says", ours),
        Reason("an earlier one says", theirs),
    )
    stands_alone = match.verdict == "duplicate"
    return replace(
        match,
        verdict="duplicate",
        withheld=None,
        reasons=(*quoted, *match.reasons) if stands_alone else quoted,
        basis=match.basis if stands_alone else "judge",
        score=max(match.score, ruling.probability),
        probability=max(match.probability, ruling.probability),
    )


def _why_passed_over(
    evidence: Evidence, chosen: Evidence | None, ruling: Ruling, least: float
) -> str | None:
    """`least` is the lowest probability of those that the judge read."""
    if evidence is chosen or not evidence.match.verdict or not _is_for_judge(evidence):
        return None
    if chosen and chosen.identical and evidence.identical:  # It could choose only one of them.
        return None
    if _was_read(evidence, ruling):
        return "the judge read it, and did not choose it"
    if evidence.match.probability <= least:
        return "it is no likelier than those that the judge read"
    return None


def _was_read(evidence: Evidence, ruling: Ruling) -> bool:
    return _is_for_judge(evidence) and evidence.match.issue in ruling.read


def _why_withheld(evidence: Evidence, cutoffs: Cutoffs) -> str | None:
    if evidence.contradiction:
        return evidence.contradiction
    if evidence.match.probability < cutoffs.related:
        return f"its probability is below {cutoffs.related:g}"
    if evidence.same_author and evidence.match.basis == "wording":
        return "one person's issues read alike, and they know of their own"
    return None


def _why_corrected(evidence: Evidence, alike: Sequence[Evidence], dossier: Dossier) -> str | None:
    """Maintainers said of a report like this one that it is no repeat of that issue."""
    match, chains = evidence.match, dossier.chains
    bug = {match.issue, *(each.ref for each in chains.get(match.issue, ()))}
    if bug & dossier.originals:  # What they said of this very report comes first.
        return None
    for other in alike:
        chain = chains.get(other.match.issue)
        if not chain or not other.opened or (evidence.opened and evidence.opened > other.opened):
            continue
        as_alike = other.identical or other.match.probability >= _AS_ALIKE * match.probability
        same_fault = evidence.fault == other.fault or not (evidence.fault and other.fault)
        if not (as_alike and same_fault) or not bug.isdisjoint(each.ref for each in chain):
            continue
        if chain[0].set_apart:
            return f"a maintainer said /not-duplicate on {chain[0].ref}, which is as like this"
        if len(chain) > 1 and not match.entry:
            return f"maintainers closed {chain[0].ref}, which is as like this, for {chain[-1].ref}"
    return None


def _first_of_each_bug(
    graded: Sequence[Evidence], dossier: Dossier
) -> Iterable[tuple[Evidence, list[Match]]]:
    """Of the duplicates that explain one fault, the oldest stands for the rest, where the best was.

    The judge's choice comes first, then one of the very same fault, then one in the reporter's own
    repository. With it come those that can tell more of its bug.
    """
    here = dossier.ref.repo if dossier.ref else ""
    bugs: dict[Hashable, list[Evidence]] = defaultdict(list)
    for each in graded:
        if each.match.verdict == "duplicate" and not each.match.entry:
            bugs[each.fault].append(each)
    for each in graded:
        bug = bugs[each.fault]
        if each not in bug:
            yield each, []
        elif each is bug[0]:
            exact = [e for e in bug if e.identical and each.identical] or bug
            first = min(exact, key=lambda e: (not e.chosen, not e.match.issue.is_in(here), _age(e)))
            copies = [e for e in bug if e is not first]
            leader = replace(
                first.match, score=each.match.score, probability=each.match.probability
            )
            yield replace(first, match=leader), [e.match for e in copies if e.identical]
            why = f"it repeats {first.match.issue}"
            yield from ((replace(e, match=_withheld(e.match, why)), []) for e in copies)


def _each_alone(graded: Iterable[Evidence], dossier: Dossier) -> list[Match]:
    sure = sorted((each for each in graded if each.match.verdict == "duplicate"), key=_age)
    matches = (_with_history(each.match, [], dossier) for each in sure)
    return [match for match in matches if match.verdict]


def _with_history(match: Match, twins: Sequence[Match], dossier: Dossier) -> Match:
    if not match.verdict:
        return match
    found = at_original(match, twins, dossier)
    if found.issue == dossier.ref != match.issue:
        return _withheld(match, "it is a copy of this issue")
    if found.basis == "wording" and found.advice == "regression":
        return _withheld(found, "only its wording is alike, and the reporter's version has its fix")
    return found


def _withheld(match: Match, why: str) -> Match:
    return replace(match, verdict=None, withheld=why)


def _age(evidence: Evidence) -> tuple[float, int]:
    return evidence.opened.timestamp() if evidence.opened else 0, evidence.match.issue.number
