"""What the commands share in using the judge."""

from collections.abc import Iterable, Sequence

from bot.cli.terminal import remark
from bot.insights.judged import with_rulings
from bot.judge.asking import ask
from bot.judge.client import Client
from bot.judge.prompt import Question
from bot.match.evidence import Dossier
from bot.settings import Settings
from bot.values.matches import Cutoffs
from bot.values.reports import Report
from bot.values.rulings import Ruling


def judged(
    cases: Iterable[tuple[Report, Dossier]], settings: Settings, cutoffs: Cutoffs
) -> Iterable[tuple[Report, Dossier]]:
    if not settings.judge:
        return cases
    client = Client(settings.judge)

    def rule(questions: Sequence[Question]) -> list[Ruling | None]:
        remark(f"Requests that the judge will be sent: {len(questions):,}")
        consultations = [ask(client, each) for each in questions]
        for problem in dict.fromkeys(each.problem for each in consultations if each.problem):
            remark(
                f"No ruling on {sum(each.problem == problem for each in consultations)}: {problem}"
            )
        return [each.ruling for each in consultations]

    return with_rulings(cases, cutoffs, rule)
