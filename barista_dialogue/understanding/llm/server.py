"""Asks a model on an OpenAI-compatible server. Only the environment holds the address and key."""

import hashlib
import os
from typing import Annotated, Any

import openai
from pydantic import AnyHttpUrl, BaseModel, Field, Json, ValidationError

from barista_dialogue.compute.deadline import within
from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.domain.interpretation import Fallback
from barista_dialogue.understanding.llm.failure import LlmError
from barista_dialogue.understanding.llm.schema import CustomerActs


class _Environment(BaseModel):
    """Each description says what the variable must be."""

    OPENAI_BASE_URL: Annotated[
        AnyHttpUrl, Field(description="the server's address, such as http://127.0.0.1:8080/v1")
    ]
    OPENAI_API_KEY: Annotated[
        str, Field(pattern=r"^[!-~]+$", description="a key with no spaces or accents", repr=False)
    ] = "none"  # The library insists on one, and a local server does not.
    BARISTA_LLM_SECONDS: Annotated[
        float, Field(gt=0, le=3600, description="a number of seconds above 0, up to 3600")
    ] = 5.0
    BARISTA_LLM_OPTIONS: Annotated[
        Json[dict[str, Any]], Field(description='a JSON object, such as {"temperature": 0}')
    ] = {}


def _read_environment(model: str) -> _Environment:
    fields = _Environment.model_fields
    given = {name: text for name in fields if (text := os.environ.get(name, "").strip())}
    try:
        return _Environment.model_validate(given)
    except ValidationError as error:  # Its message would quote the value.
        name = str(error.errors()[0]["loc"][0])
        raise BaristaError(
            f"llm:{model} sends customers' words to a server; "
            f"set {name} to {fields[name].description}"
        ) from None


def noted_options(model: str) -> dict[str, Any]:
    """For a bag. A text may be a key, so 16 bits of its hash stand for it: a change still shows."""

    def noted(value: Any) -> Any:
        if isinstance(value, dict):
            return {name: noted(one) for name, one in value.items()}
        if isinstance(value, list):
            return [noted(one) for one in value]
        if isinstance(value, str):
            return f"#{hashlib.sha256(value.encode()).hexdigest()[:4]}"
        return value

    return dict(noted(_read_environment(model).BARISTA_LLM_OPTIONS))


class LlmServer:
    def __init__(self, model: str) -> None:
        given = _read_environment(model)
        self.model, self.host = model, given.OPENAI_BASE_URL.host
        self.seconds, self._options = given.BARISTA_LLM_SECONDS, given.BARISTA_LLM_OPTIONS
        self._completions = openai.OpenAI(
            base_url=str(given.OPENAI_BASE_URL),
            api_key=given.OPENAI_API_KEY,
            timeout=self.seconds,
            max_retries=0,  # A customer is waiting.
            # A redirect would take their words to an address that nobody chose.
            http_client=openai.DefaultHttpxClient(follow_redirects=False),
        ).chat.completions

    def ask(self, system: str, user: str) -> CustomerActs:
        try:
            # The library's timeout is for each read, so a server that trickles would outlast it.
            return within(self.seconds, lambda: self._request(system, user))
        except TimeoutError:
            raise self._slow() from None

    def _request(self, system: str, user: str) -> CustomerActs:
        try:
            completion = self._completions.parse(
                model=self.model,
                messages=[{"role": "system", "content": system}, {"role": "user", "content": user}],
                response_format=CustomerActs,
                extra_body=self._options,
            )
            return CustomerActs.model_validate(completion.choices[0].message.parsed)
        except openai.APITimeoutError:
            raise self._slow() from None
        except openai.APIConnectionError:
            raise LlmError(Fallback.DOWN, "the server cannot be reached") from None
        except openai.APIStatusError as error:
            raise _of_status(error.status_code) from None
        except Exception:  # noqa: BLE001 (a foreign body surfaces as almost any error)
            raise LlmError(Fallback.MALFORMED, "its answer does not follow the schema") from None

    def _slow(self) -> LlmError:
        return LlmError(Fallback.SLOW, f"it gave no answer in {self.seconds:g} s")


def _of_status(status: int) -> LlmError:
    answered = f"the server answered with status {status}"
    if status == 429:
        return LlmError(Fallback.RATE_LIMITED, f"{answered}; check your quota")
    if status >= 500:
        return LlmError(Fallback.DOWN, answered)
    doubtful = "OPENAI_API_KEY" if status in (401, 403) else "the address, model and options"
    return LlmError(Fallback.REFUSED, f"{answered}; check {doubtful}")
