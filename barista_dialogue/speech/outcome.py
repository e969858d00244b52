"""What the recogniser is told, and what it gives. This needs none of the speech libraries."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import Enum
from typing import TYPE_CHECKING

from barista_dialogue.domain.acts import Expects
from barista_dialogue.domain.errors import BaristaError

if TYPE_CHECKING:
    from barista_dialogue.speech.audio import Sound

REVERBERATION_SECONDS = 0.2


@dataclass(frozen=True)
class RobotPrompt:
    """What the robot said last."""

    expects: Expects = Expects.ORDER
    text: str = ""


class RobotVoice:
    """What a listener knows of the robot's voice, and can do to it. This one is silent."""

    interruptible = False
    cut_off = False
    """The latest reply was stopped before its end."""

    def talked_at(self, when: float) -> bool:
        return False

    def without_echo(self, sound: "Sound", ended: float) -> "Sound":
        """The next of the microphone's sound, whose last sample was captured at `ended`."""
        return sound

    def hesitate(self) -> None:
        """Pause for a moment, to hear whether someone is interrupting."""

    def stop(self) -> None:
        """Fall silent, if there is anything left to say."""

    def repeat(self) -> None:
        """Say the latest reply again."""

    def close(self) -> None:
        pass


class Drop(Enum):
    """Why sound gave no utterance."""

    SILENCE = "silence"
    NOISE = "noise"
    BACKGROUND = "background"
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
