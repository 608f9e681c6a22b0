"""Ask the judge as little as can be: answers are kept by what was asked, and requests capped."""

from dataclasses import replace
from hashlib import sha256
from typing import Self

from bot.config import Config
from bot.judge.asking import ask
from bot.judge.client import Client
from bot.judge.prompt import INSTRUCTIONS, Question
from bot.pipeline.services import Services
from bot.store.judge_requests import Caps, KeptAnswer
from bot.values.issues import Repository
from bot.values.rulings import Consultation, Ruling

MOST_PER_ISSUE = 5


def may_be_sent(repository: Repository, config: Config) -> bool:
    """Whether the judge may read a repository's issues."""
    return not repository.private if config.judge is None else config.judge


class Judge:
    def __init__(self, services: Services, client: Client) -> None:
        self._services, self._client = services, client
        self._requests = services.store.judge_requests

    @classmethod
    def of(cls, services: Services) -> Self | None:
        """None unless the operator has named one."""
        endpoint = services.settings.judge
        return cls(services, Client(endpoint)) if endpoint else None

    def recall(self, question: Question) -> Consultation | None:
        kept = self._requests.answer_to(self._digest(question))
        return _recalled(kept, question) if kept else None

    def ask_capped(self, question: Question, issue: tuple[int, int] | None) -> Consultation:
        """`issue` is a repository's id and a number."""
        caps = Caps(self._services.settings.judge_per_day, MOST_PER_ISSUE, issue)
        return self.ask(question, caps)

    def ask(self, question: Question, caps: Caps | None = None) -> Consultation:
        if recalled := self.recall(question):
            return recalled
        request = self._requests.begin(self._digest(question), self._services.clock.now(), caps)
        if isinstance(request, str):
            return Consultation(question.read, "skipped", problem=request)
        consultation = ask(self._client, question)
        self._requests.finish(request, consultation, _kept(consultation, question))
        return consultation

    def _digest(self, question: Question) -> str:
        endpoint = self._client.endpoint
        asked = (endpoint.url, endpoint.model, INSTRUCTIONS, question.text)
        return sha256(ascii(asked).encode()).hexdigest()


def _kept(consultation: Consultation, question: Question) -> KeptAnswer | None:
    """An invalid answer is kept too, or a retry could flip the verdict."""
    ruling = consultation.ruling
    if ruling is None:
        return None if consultation.result == "failed" else KeptAnswer(problem=consultation.problem)
    starts = [(question.text.index(quote), len(quote)) for quote in ruling.quotes]
    candidate = question.read.index(ruling.choice) if ruling.choice else None
    return KeptAnswer(candidate, ruling.probability, tuple((at, at + n) for at, n in starts))


def _recalled(kept: KeptAnswer, question: Question) -> Consultation:
    recalled = Consultation(question.read, "invalid", problem=kept.problem, cached=True)
    if kept.problem:
        return recalled
    choice = None if kept.candidate is None else question.read[kept.candidate]
    quotes = tuple(question.text[start:end] for start, end in kept.quotes)
    ruling = Ruling(question.read, choice, kept.probability, quotes)
    return replace(recalled, result="chose" if choice else "none", ruling=ruling)
