"""Put a report and its stored candidates before the judge, as far as their repositories allow."""

from collections.abc import Callable
from dataclasses import dataclass, field

from bot.errors import BadInputError
from bot.judge.prompt import Question, excerpt
from bot.match.decide import shortlist
from bot.match.evidence import Dossier
from bot.pipeline.indexing import stored_reports
from bot.pipeline.judging import Judge, may_be_sent
from bot.pipeline.repository_files import stored_config
from bot.pipeline.scope import Scope
from bot.store import Records
from bot.values.issues import IssueRef
from bot.values.reports import Report
from bot.values.rulings import Consultation, Ruling

# Whether a repository that is stored as public still is.
Confirm = Callable[[str], bool]


def question_for(
    scope: Scope, report: Report, dossier: Dossier, confirm: Confirm = lambda _: True
) -> Question | None:
    """None where the judge is not to be asked."""
    if not may_be_sent(scope.home.repository, scope.config):
        return None
    allowed = {each.name.lower(): each for each in (scope.home, *filter(_allows, scope.others))}

    def may_read(ref: IssueRef) -> bool:
        return ref.repo.lower() in allowed and confirm(ref.repo.lower())

    candidates = [
        (ref, excerpt(past))
        for ref in shortlist(dossier, scope.config.cutoffs.values, may_read)
        for past in stored_reports(allowed[ref.repo.lower()], [ref.number]).values()
    ]
    return Question.about(excerpt(report), candidates) if candidates else None


@dataclass
class Consulting:
    """The consultations of one look, which may search several times."""

    judge: Judge
    why_not_ask: str | None = None  # Then only a kept answer counts.
    confirm: Confirm = lambda _: True
    held: list[Consultation] = field(default_factory=list)
    unanswered: bool = False  # The last search wanted a ruling, and got none.

    def __call__(self, scope: Scope, report: Report, dossier: Dossier) -> Ruling | None:
        self.unanswered = False
        if not (question := question_for(scope, report, dossier, self.confirm)):
            return None
        if self.why_not_ask:
            skipped = Consultation(question.read, "skipped", problem=self.why_not_ask)
            consultation = self.judge.recall(question) or skipped
        else:
            issue = (scope.home.id, report.ref.number) if report.ref else None
            consultation = self.judge.ask_capped(question, issue)
        if consultation.result == "failed":  # One look waits out one timeout at most.
            self.why_not_ask = consultation.problem
        if all(_gist(each) != _gist(consultation) for each in self.held):
            self.held.append(consultation)
        self.unanswered = consultation.ruling is None
        return consultation.ruling


def _gist(consultation: Consultation) -> tuple[object, ...]:
    return consultation.read, consultation.ruling, consultation.problem


def _allows(other: Records) -> bool:
    try:
        return may_be_sent(other.repository, stored_config(other.files.contents()))
    except BadInputError:  # Its broken config may be the one that opts out.
        return False
