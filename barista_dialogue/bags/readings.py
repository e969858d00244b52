"""How the model read each utterance. With that, a visit's context needs no model to be rebuilt."""

from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from pydantic import TypeAdapter, ValidationError

from barista_dialogue.dialogue.conversation import Conversation
from barista_dialogue.domain.understanding import Context, Understanding

_UNDERSTANDING = TypeAdapter(Understanding)
_SMALL_TALK = "small_talk"
"""In the reading of a remark: the reply that was chosen, or None."""


class Scribe:
    """Takes the place of a conversation's model, and notes what it answers."""

    def __init__(self, conversation: Conversation) -> None:
        self._understander, self._talker = conversation.understander, conversation.small_talker
        conversation.understander = conversation.small_talker = self
        self._readings: list[dict[str, Any]] = []

    def understand(self, text: str, context: Context) -> Understanding:
        understanding = self._understander.understand(text, context)
        reading = _UNDERSTANDING.dump_python(understanding, mode="json", exclude_defaults=True)
        self._readings.append(reading)
        return understanding

    def is_remark(self, text: str, heard: Understanding) -> bool:
        if self._talker and self._talker.is_remark(text, heard):
            self._readings[-1][_SMALL_TALK] = self._talker.answer(text)
        return _SMALL_TALK in self._readings[-1]

    def answer(self, text: str) -> str | None:
        reply: str | None = self._readings[-1][_SMALL_TALK]
        return reply

    def take(self) -> list[dict[str, Any]]:
        readings, self._readings = self._readings, []
        return readings


class Prompter:
    """Takes the place of a conversation's model, and gives the recorded readings in turn."""

    def __init__(self, conversation: Conversation) -> None:
        self._understander = conversation.understander
        conversation.understander = conversation.small_talker = self
        self._readings: deque[dict[str, Any]] = deque()
        self._reading: dict[str, Any] = {}

    def load(self, readings: Iterable[dict[str, Any]]) -> None:
        self._readings = deque(readings)

    def understand(self, text: str, context: Context) -> Understanding:
        self._reading = {}
        # Another release may have recorded an intent that this one lacks.
        with suppress(IndexError, ValidationError):
            self._reading = self._readings.popleft()
            return _UNDERSTANDING.validate_python(self._reading)
        return self._understander.understand(text, context)

    def is_remark(self, text: str, heard: Understanding) -> bool:
        return _SMALL_TALK in self._reading

    def answer(self, text: str) -> str | None:
        reply: str | None = self._reading[_SMALL_TALK]
        return reply
