"""Check the judge's answer. Nothing that the model wrote gets past: quotes are the reports' own."""

import re

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from bot.judge import InvalidAnswerError
from bot.judge.prompt import Excerpt, Question
from bot.values.rulings import Ruling

# Models often fence their JSON, and some servers leave a model's reasoning before it.
_WRAPPED = re.compile(r"(?:<think>.*?</think>\s*)?(?:```(?:json)?(.*)```|(.*))", re.DOTALL)


class Answer(BaseModel):
    model_config = ConfigDict(strict=True, frozen=True)

    candidate: int | None
    probability: float | None = Field(default=None, ge=0, le=1)
    quotes: tuple[str, ...] | None = None


def read_answer(content: str, question: Question) -> Answer:
    """With its quotes as the reports spell them. Raises InvalidAnswerError."""
    try:
        answer = Answer.model_validate_json(_WRAPPED.sub(r"\1\2", content.strip(), count=1))
    except ValidationError:
        raise InvalidAnswerError("its answer is not the JSON that was asked for") from None
    if answer.candidate is None:
        return Answer(candidate=None)
    if not 1 <= answer.candidate <= len(question.candidates):
        raise InvalidAnswerError("it chose a candidate that it was not shown")
    if answer.probability is None or len(answer.quotes or ()) != 2:
        raise InvalidAnswerError("its choice lacks a probability, or exactly two quotes")
    reports = question.report, question.candidates[answer.candidate - 1]
    quotes = tuple(map(_as_written, answer.quotes or (), reports))
    return answer.model_copy(update={"quotes": quotes})


def ruling_of(answer: Answer, question: Question) -> Ruling:
    choice = question.read[answer.candidate - 1] if answer.candidate else None
    return Ruling(question.read, choice, answer.probability or 0, answer.quotes or ())


def _as_written(quote: str, report: Excerpt) -> str:
    """White space and case may differ, and nothing else."""
    wanted = "".join(quote.split())
    if any(map(str.isalnum, wanted)) and len(wanted) <= max((len(v) for _, v in report), default=0):
        pattern = re.compile(" ?".join(map(re.escape, wanted)), re.IGNORECASE)
        for _, value in report:
            if found := pattern.search(value):
                return found[0]
    raise InvalidAnswerError("a quote is not in the report that it is said to come from")
