"""The judge in commands that go through a whole history: say the cost, ask, and sum up."""

from collections import Counter
from collections.abc import Sequence

import click

from bot.cli.terminal import progress_bar, remark
from bot.judge.prompt import INSTRUCTIONS, Question
from bot.pipeline.judging import Judge
from bot.values.rulings import Consultation, Ruling

_FAILURES_IN_A_ROW = 3  # Then it is down, or wants a pause.
_CHARACTERS_PER_TOKEN = 4

judge_limit_option = click.option(
    "--judge-limit",
    metavar="N",
    type=click.IntRange(min=0),
    help="Send the judge at most N requests, for the newest issues. 0 only tells how many.",
)


def rule_on_all(
    judge: Judge, limit: int | None, questions: Sequence[Question]
) -> list[Ruling | None]:
    """`questions` are oldest first."""
    unknown = {each.text: each for each in reversed(questions) if not judge.recall(each)}
    wanted = list(unknown.values())[:limit]
    tokens = sum(len(INSTRUCTIONS) + len(each.text) for each in wanted) // _CHARACTERS_PER_TOKEN
    left_out = len(unknown) - len(wanted)
    remark(
        f"Requests to the judge: {len(wanted):,}, of about {tokens:,} tokens in all. "
        f"Answered before: {sum(each.text not in unknown for each in questions):,}. "
        + (f"Left out by --judge-limit: {left_out:,}." if left_out else "--judge-limit caps them.")
    )
    if wanted:
        _sum_up(_ask_each(judge, wanted), len(wanted))
    return [recalled.ruling if recalled else None for recalled in map(judge.recall, questions)]


def _ask_each(judge: Judge, questions: Sequence[Question]) -> list[Consultation]:
    held: list[Consultation] = []
    with progress_bar("Asking the judge") as advance:
        for question in questions:
            held.append(judge.ask(question))
            advance(len(held), len(questions))
            failures = sum(each.result == "failed" for each in held[-_FAILURES_IN_A_ROW:])
            if failures == _FAILURES_IN_A_ROW:
                break
    return held


def _sum_up(held: Sequence[Consultation], wanted: int) -> None:
    results = Counter(each.result for each in held)
    tokens = sum(each.prompt_tokens + each.completion_tokens for each in held)
    cost = f" Its server counted {tokens:,} tokens." if tokens else ""
    remark(f"The judge chose a candidate: {results['chose']:,}; none: {results['none']:,}.{cost}")
    for problem, count in Counter(each.problem for each in held if each.problem).items():
        remark(f"Warning: the offline verdict stands for {count:,}, as {problem}.")
    if len(held) < wanted:
        remark(
            f"Warning: {wanted - len(held):,} requests were not sent, after "
            f"{_FAILURES_IN_A_ROW} failures in a row. Another run goes on from here."
        )
