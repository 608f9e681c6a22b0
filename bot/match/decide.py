"""The one place that gives verdicts. Each rule that withholds a match gives its reason."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace

from bot.match.entries.evidence import entry_evidence
from bot.match.evidence import Dossier, Evidence
from bot.match.originals import at_original, merged
from bot.match.twins import with_later_fix, with_open_twin
from bot.values.entries import Entry
from bot.values.matches import CUTOFFS, Cutoffs, Match, Verdict
from bot.values.reports import Report

MOST_MATCHES = 10
_AS_ALIKE = 0.9  # Of a match's probability: a corrected report this alike is the same case.
_RANK: dict[Verdict | None, int] = {"duplicate": 0, "related": 1, None: 2}


def decide(dossier: Dossier, cutoffs: Cutoffs = CUTOFFS) -> list[Match]:
    """Up to ten: duplicates, then related matches, then the rest. Entries lead among equals."""
    graded = _graded(dossier, cutoffs)
    matches = []
    for evidence, twins in _first_of_each_bug(graded, dossier):
        matches.append(_with_history(evidence.match, twins, dossier))
    matches = merged(matches, dossier.facts)
    twins = _each_alone((each for each in graded if each.identical), dossier)
    matches = with_open_twin(with_later_fix(matches, twins), twins)
    return sorted(matches, key=lambda match: _RANK[match.verdict])[:MOST_MATCHES]


def every_twin(dossier: Dossier, cutoffs: Cutoffs = CUTOFFS) -> list[Match]:
    """Each past report of the very same fault, oldest first, where `decide` names only one."""
    return _each_alone((each for each in _graded(dossier, cutoffs) if each.identical), dossier)


def match_entries(report: Report, entries: Iterable[Entry]) -> list[Match]:
    """Against knowledge alone, by the usual cutoffs."""
    return decide(Dossier(report.facts, report.ref, entry_evidence(report, entries)))


def could_be_shown(evidence: Evidence, cutoffs: Cutoffs) -> bool:
    """Whether it is worth looking up what became of its issue."""
    return _why_withheld(evidence, cutoffs) is None


def _graded(dossier: Dossier, cutoffs: Cutoffs) -> list[Evidence]:
    alike = [each for each in dossier.evidence if could_be_shown(each, cutoffs)]
    graded = []
    for each in dossier.evidence:
        if why := _why_withheld(each, cutoffs) or _why_corrected(each, alike, dossier):
            match = _withheld(each.match, why)
        elif each.structural and each.match.probability >= cutoffs.duplicate:
            match = replace(each.match, verdict="duplicate")
        else:
            match = replace(each.match, verdict="related")
        graded.append(replace(each, match=match))
    return graded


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

    One of the very same fault comes first, and then one in the reporter's own repository.
    With it come those that can tell more of its bug.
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
            first = min(exact, key=lambda e: (not e.match.issue.is_in(here), _age(e)))
            copies = [e for e in bug if e is not first]
            leader = replace(
                first.match,
                score=each.match.score,
                probability=each.match.probability,
                copies=len(copies) + max(e.more_identical for e in bug),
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
    if found.issue == dossier.ref:
        return _withheld(match, "it is a copy of this issue")
    if found.basis == "wording" and found.advice == "regression":
        return _withheld(found, "only its wording is alike, and the reporter's version has its fix")
    return found


def _withheld(match: Match, why: str) -> Match:
    return replace(match, verdict=None, withheld=why)


def _age(evidence: Evidence) -> tuple[float, int]:
    return evidence.opened.timestamp() if evidence.opened else 0, evidence.match.issue.number
