"""What the recogniser is told, and what it gives. This needs none of the speech libraries."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import Enum

from barista_dialogue.domain.acts import Expects
from barista_dialogue.domain.errors import BaristaError


@dataclass(frozen=True)
class RobotPrompt:
    """What the robot said last."""

    expects: Expects = Expects.ORDER
    text: str = ""


class Drop(Enum):
    """Why sound gave no utterance."""

    SILENCE = "silence"
    NOISE = "noise"
    INVENTED = "invented"
    UNSURE = "unsure"
    ECHO = "echo"
    TOO_LONG = "too_long"
    BUSY = "busy"


@contextmanager
def speech_extra() -> Iterator[None]:
    """Around the imports of this package's other modules."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise BaristaError(
            f"sound needs {error.name}, which is not installed: "
            "pip install 'barista_dialogue[speech]'"
        ) from None
