"""Gives a visit's recorded interpretations again, so that its context needs no model."""

from collections import deque
from collections.abc import Callable
from typing import Any

from pydantic import TypeAdapter, ValidationError

from barista_dialogue.bags.steps import RecordedVisit, Step
from barista_dialogue.domain.acts import Expects
from barista_dialogue.domain.events import Interpret, Interpreted
from barista_dialogue.domain.interpretation import Interpreter
from barista_dialogue.english.reading import Reading
from barista_dialogue.understanding.guard import INTERPRETATION, Guard
from barista_dialogue.understanding.interpreter import ClauseInterpreter

_READING = TypeAdapter(Reading)
_SMALL_TALK = "small_talk"
"""In a version 1 reading of a remark: the reply that was chosen, or None."""
_UNUSABLE = (
    "some recorded readings cannot be used by this release, so the rules model has read those "
    "utterances anew, and the turns after them may differ"
)


class RecordedInterpretations:
    def __init__(
        self, visit: RecordedVisit, stand_in: Interpreter, warn: Callable[[str], None]
    ) -> None:
        """`stand_in` reads an utterance whose recorded reading is unusable, with a warning."""
        self._stand_in, self._warn = stand_in, warn
        self._readings = deque(reading for step in visit.steps for reading in step.understood)

    def answer(self, request: Interpret, step: Step | None) -> Interpreted:
        """`step` is the recorded answer to this request, which a version 1 bag does not have."""
        try:
            if step is None:
                return request.run(_Migrated(self._readings.popleft()).interpreter())
            data = step.interpretation
            found = None if data is None else INTERPRETATION.validate_python(data)
        except (IndexError, ValidationError):
            self._warn(_UNUSABLE)
            return request.run(self._stand_in)
        return Interpreted(request.visit, request.revision, found, step.failure)


class _Migrated:
    """A version 1 reading, in the place of the model that made it."""

    def __init__(self, data: dict[str, Any]) -> None:
        self._reading, self._data = _READING.validate_python(data), data

    def interpreter(self) -> Interpreter:
        return Guard(ClauseInterpreter(self, self), [self.answer("") or ""])

    def read(self, text: str, expects: Expects, name: str | None = None) -> Reading:
        return self._reading

    def is_remark(self, text: str, heard: Reading) -> bool:
        return _SMALL_TALK in self._data

    def answer(self, text: str) -> str | None:
        reply = self._data.get(_SMALL_TALK)
        return reply if isinstance(reply, str) else None
