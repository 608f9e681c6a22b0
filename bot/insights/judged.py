"""Have the judge rule on a whole history."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace

from bot.judge.prompt import Excerpt, Question, excerpt
from bot.match.decide import shortlist
from bot.match.evidence import Dossier
from bot.values.issues import IssueRef
from bot.values.matches import Cutoffs
from bot.values.reports import Report
from bot.values.rulings import Ruling

# It is given every question at once, so that it can tell their cost before it begins.
RuleOnAll = Callable[[Sequence[Question]], Sequence[Ruling | None]]


def with_rulings(
    cases: Iterable[tuple[Report, Dossier]],
    cutoffs: Cutoffs,
    rule: RuleOnAll,
    allowed: Collection[str],
) -> Iterator[tuple[Report, Dossier]]:
    """`cases` are a replay's, so each candidate is an earlier one of them.

    `allowed` are the repositories whose issues may be sent, in lower case.
    """

    def may_read(ref: IssueRef) -> bool:
        return ref.repo.lower() in allowed

    excerpts: dict[IssueRef | None, Excerpt] = {}
    questions: dict[IssueRef | None, Question] = {}
    waiting = []
    for report, dossier in cases:
        if report.ref and may_read(report.ref):
            excerpts[report.ref] = excerpt(report)
            if past := [(ref, excerpts[ref]) for ref in shortlist(dossier, cutoffs, may_read)]:
                questions[report.ref] = Question.about(excerpts[report.ref], past)
        waiting.append((report, dossier))
    rulings = dict(zip(questions, rule(list(questions.values())), strict=True))
    for report, dossier in waiting:
        yield report, replace(dossier, ruling=rulings.get(report.ref))
