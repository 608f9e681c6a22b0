"""Put one question to the judge, and check its answer."""

from dataclasses import replace

from bot.judge import InvalidAnswerError, JudgeError
from bot.judge.answers import read_answer, ruling_of
from bot.judge.client import Client
from bot.judge.prompt import Question
from bot.values.rulings import Consultation


def ask(client: Client, question: Question) -> Consultation:
    """Whatever goes wrong is told in the result, and not raised."""
    try:
        content, sent, written = client.complete(question)
    except JudgeError as error:
        return Consultation(question.read, "failed", problem=str(error))
    spent = Consultation(question.read, "failed", prompt_tokens=sent, completion_tokens=written)
    if content is None:
        return replace(spent, problem="it refused to answer")
    try:
        ruling = ruling_of(read_answer(content, question), question)
    except InvalidAnswerError as error:
        return replace(spent, result="invalid", problem=str(error))
    return replace(spent, result="chose" if ruling.choice else "none", ruling=ruling)
