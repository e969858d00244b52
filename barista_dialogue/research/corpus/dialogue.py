"""A recorded dialogue, as the Barista Datasets, Dialog bAbI and ConvAI2 write one."""

import re
from dataclasses import dataclass, field

SILENCE = "<SILENCE>"
"""What a corpus writes for a customer who says nothing."""
PERSONA_LINE = re.compile(r"(?:(your)|partner['’]s) persona ?: ?", re.IGNORECASE)


@dataclass(frozen=True)
class RecognitionLine:
    """Who the robot is told that the customer is. It may be wrong."""

    known: bool
    id: str
    """The customer's number; "0" for nobody."""
    name: str | None = None
    usual: tuple[str, ...] = ()
    """Any size, the drink and any snack, where the corpus gives preferences."""

    @property
    def fields(self) -> tuple[str, ...]:
        return (str(self.known), self.id, *([self.name] if self.name else []), *self.usual)


@dataclass(frozen=True)
class Fact:
    """A line with no reply: input that is not scored."""

    text: str
    recognition: RecognitionLine | None = None
    line: int = field(default=0, compare=False)
    """Where in its file it stands."""

    @classmethod
    def of(cls, recognition: RecognitionLine) -> "Fact":
        return cls(" , ".join(recognition.fields), recognition)


@dataclass(frozen=True)
class CorpusTurn:
    customer: str
    reply: str
    facts: tuple[Fact, ...] = ()
    """The facts that come between the previous turn and this one."""
    line: int = field(default=0, compare=False)
    candidates: tuple[str, ...] = ()
    """This turn's own, with the reply among them. Sorted, so that their order tells nothing."""

    @property
    def recognition(self) -> RecognitionLine | None:
        """The recognition line just before this turn."""
        return _latest(self.facts)


@dataclass(frozen=True)
class Dialogue:
    turns: tuple[CorpusTurn, ...]
    closing: tuple[Fact, ...] = ()
    """Any facts after the last turn."""

    @property
    def facts(self) -> tuple[Fact, ...]:
        return (*(fact for turn in self.turns for fact in turn.facts), *self.closing)

    @property
    def identity(self) -> RecognitionLine | None:
        """Who the customer turned out to be: the last recognition line."""
        return _latest(self.facts)


def tokenised(text: str) -> str:
    """The text as the official files write it, with `, . ! ?` standing alone."""
    return re.sub(r"(?<=\S)(?=[,.!?]+(?:\s|$))", " ", text)


def _latest(facts: tuple[Fact, ...]) -> RecognitionLine | None:
    return next((fact.recognition for fact in reversed(facts) if fact.recognition), None)
