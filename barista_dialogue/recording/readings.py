"""How the model read each utterance. With that, a visit's context needs no model to be rebuilt."""

from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from pydantic import TypeAdapter, ValidationError

from barista_dialogue.dialogue.conversation import Conversation
from barista_dialogue.domain.understanding import Context, Understanding

_UNDERSTANDING = TypeAdapter(Understanding)


class Tap:
    """Takes the place of a conversation's model, and notes what it answers."""

    def __init__(self, conversation: Conversation) -> None:
        self._understander = conversation.understander
        conversation.understander = self
        self._readings: list[dict[str, Any]] = []

    def understand(self, text: str, context: Context) -> Understanding:
        understanding = self._understander.understand(text, context)
        reading = _UNDERSTANDING.dump_python(understanding, mode="json", exclude_defaults=True)
        self._readings.append(reading)
        return understanding

    def take(self) -> list[dict[str, Any]]:
        readings, self._readings = self._readings, []
        return readings


class Prompter:
    """Takes the place of a conversation's model, and gives the recorded readings in turn."""

    def __init__(self, conversation: Conversation) -> None:
        self._understander = conversation.understander
        conversation.understander = self
        self._readings: deque[dict[str, Any]] = deque()

    def load(self, readings: Iterable[dict[str, Any]]) -> None:
        self._readings = deque(readings)

    def understand(self, text: str, context: Context) -> Understanding:
        # Another release may have recorded an intent that this one lacks.
        with suppress(IndexError, ValidationError):
            return _UNDERSTANDING.validate_python(self._readings.popleft())
        return self._understander.understand(text, context)
