"""Gives a visit's recorded interpretations again, so that its context needs no model."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from pydantic import TypeAdapter, ValidationError

from barista_dialogue.bags.steps import RecordedVisit, Step
from barista_dialogue.domain.acts import Expects
from barista_dialogue.domain.events import Interpret, Interpreted
from barista_dialogue.domain.interpretation import Interpreter
from barista_dialogue.english.reading import BLANK, Reading, Situation
from barista_dialogue.understanding.guard import Guard
from barista_dialogue.understanding.interpreter import ClauseInterpreter
from barista_dialogue.understanding.validation import INTERPRETATION

_READING = TypeAdapter(Reading)
_SMALL_TALK = "small_talk"
"""In a version 1 reading of a remark: the reply that was chosen, or None."""
_UNUSABLE = (
    "some recorded readings cannot be used by this release, so those utterances are read anew, "
    "and the turns after them may differ"
)


def check_readings(visit: RecordedVisit, warn: Callable[[str], None]) -> None:
    """Warn of a recorded reading that no longer validates, whether or not a replay needs it."""
    try:
        for step in visit.steps:
            if step.interpretation is not None:
                INTERPRETATION.validate_python(step.interpretation)
            for reading in step.understood:
                _READING.validate_python(reading)
    except ValidationError:
        warn(_UNUSABLE)


class RecordedInterpretations:
    def __init__(
        self, visit: RecordedVisit, stand_in: Interpreter, warn: Callable[[str], None]
    ) -> None:
        """`stand_in` reads an utterance whose recorded reading is unusable, with a warning."""
        self._stand_in, self._warn = stand_in, warn
        heard = (step for step in visit.steps if step.kind == "heard")
        readings = (reading for step in visit.steps for reading in step.understood)
        self._readings = list(zip(heard, readings, strict=False))

    def answer(self, request: Interpret, step: Step) -> Interpreted:
        """`step` is the one being played. In version 2 it is the recorded answer."""
        with suppress(ValidationError):
            if step.kind == "interpreted":
                data = step.interpretation
                found = None if data is None else INTERPRETATION.validate_python(data)
                return Interpreted(request.visit, request.revision, found, step.failure)
            if migrated := self._migrated(request, step):
                return migrated
        self._warn(_UNUSABLE)
        return request.run(self._stand_in)

    def _migrated(self, request: Interpret, step: Step) -> Interpreted | None:
        """From the latest reading of those words, for today an utterance may be read twice."""
        for heard, reading in reversed(self._readings):
            if heard.index <= step.index and heard.text == request.text:
                answer = request.run(_Migrated(reading).interpreter())
                return None if answer.failure else answer
        return None


class _Migrated:
    """A version 1 reading, in the place of the model that made it."""

    def __init__(self, data: dict[str, Any]) -> None:
        self._reading, self._data = _READING.validate_python(data), data

    def interpreter(self) -> Interpreter:
        return Guard(ClauseInterpreter(self, self), [self.answer("") or ""])

    def read(self, text: str, expects: Expects, situation: Situation = BLANK) -> Reading:
        return self._reading

    def is_remark(self, text: str, heard: Reading) -> bool:
        return _SMALL_TALK in self._data

    def answer(self, text: str) -> str | None:
        reply = self._data.get(_SMALL_TALK)
        return reply if isinstance(reply, str) else None

    def answer_aside(self, question: str) -> str:
        return ""
