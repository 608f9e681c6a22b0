"""One request to a Chat Completions API. The only user of `openai`, which is slow to import."""

import logging
import time
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from pydantic import BaseModel, Field, ValidationError

from bot.judge import JudgeError
from bot.judge.prompt import INSTRUCTIONS, Question
from bot.settings import JudgeEndpoint

if TYPE_CHECKING:
    from openai import OpenAI

_MOST_BYTES = 1_000_000
_HINTS = {
    401: ": check TFTRIAGE_JUDGE_KEY",
    403: ": check TFTRIAGE_JUDGE_KEY",
    404: ": check TFTRIAGE_JUDGE_URL and TFTRIAGE_JUDGE_MODEL",
    429: ": its rate limit or quota is reached",
}


class Completion(NamedTuple):
    content: str | None  # None for a refusal.
    prompt_tokens: int
    completion_tokens: int


class _Message(BaseModel):
    content: str | None = None


class _Choice(BaseModel):
    message: _Message


class _Usage(BaseModel):
    prompt_tokens: int | None = Field(default=None, ge=0, lt=2**31)
    completion_tokens: int | None = Field(default=None, ge=0, lt=2**31)


class _Response(BaseModel):
    choices: list[_Choice] = Field(min_length=1)
    usage: _Usage | None = None


class Client:
    def __init__(self, endpoint: JudgeEndpoint) -> None:
        self.endpoint = endpoint

    def complete(self, question: Question) -> Completion:
        """Raises JudgeError. It never tries again: a later look does."""
        try:
            response = _Response.model_validate_json(self._post(question))
        except ValidationError:
            raise JudgeError("its server's answer is not a chat completion") from None
        usage, content = response.usage or _Usage(), response.choices[0].message.content
        return Completion(content or None, usage.prompt_tokens or 0, usage.completion_tokens or 0)

    def _post(self, question: Question) -> bytes:
        import httpx2
        import openai

        # The library would fill these from OPENAI_* variables, which are for another server.
        unsent = ["OpenAI-Organization", "OpenAI-Project"]
        unsent += [] if self.endpoint.key else ["Authorization"]
        seconds = self.endpoint.timeout
        late = JudgeError(f"no answer came within {seconds} s (TFTRIAGE_JUDGE_TIMEOUT)")
        create = self._openai.chat.completions.with_streaming_response.create
        body, deadline = b"", time.monotonic() + seconds
        try:
            # No temperature, token limit or response format: some servers refuse each of them.
            with create(
                model=self.endpoint.model,
                messages=[
                    {"role": "system", "content": INSTRUCTIONS},
                    {"role": "user", "content": question.text},
                ],
                extra_headers=dict.fromkeys(unsent, openai.omit),
                timeout=seconds,
            ) as response:
                for chunk in response.iter_bytes():
                    if len(body := body + chunk) > _MOST_BYTES:
                        raise JudgeError("its server's answer is too long")
                    if time.monotonic() > deadline:
                        raise late
        except (openai.APITimeoutError, httpx2.TimeoutException):
            raise late from None
        except openai.APIStatusError as error:
            status = error.status_code
            raise JudgeError(f"its server answered {status}{_HINTS.get(status, '')}") from None
        except (openai.OpenAIError, httpx2.HTTPError, httpx2.InvalidURL):
            raise JudgeError("the connection to TFTRIAGE_JUDGE_URL failed") from None
        return body

    @cached_property
    def _openai(self) -> "OpenAI":
        import httpx2
        import openai

        logging.getLogger("httpx2").setLevel(logging.WARNING)  # It logs the URL, and its password.
        return openai.OpenAI(
            base_url=self.endpoint.url,
            api_key=self.endpoint.key or "unused",
            max_retries=0,
            # Reports go to the address that the operator named, and no connection stays open.
            http_client=openai.DefaultHttpxClient(
                follow_redirects=False, limits=httpx2.Limits(max_keepalive_connections=0)
            ),
        )
