"""The chat's hearing and voice. Nothing is loaded until it is needed."""

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from barista_dialogue.cli.output import warning
from barista_dialogue.dialogue.visit import Visit
from barista_dialogue.domain.acts import Reply
from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.domain.events import Heard, TimePassed
from barista_dialogue.domain.menu import Menu
from barista_dialogue.speech.outcome import Drop, RobotPrompt, RobotVoice, speech_extra

if TYPE_CHECKING:
    from barista_dialogue.speech.devices import Microphone
    from barista_dialogue.speech.listener import Listener
    from barista_dialogue.speech.recogniser import Recogniser

SpeechModelOption = Annotated[
    str, typer.Option(metavar="NAME", help="A Whisper model in place of the default one.")
]

_POLL_SECONDS = 0.015


class Sounds:
    def __init__(self, menu: Menu, model: str, device: str, voice: str | None) -> None:
        self._menu, self._model, self._device = menu, model, device
        self._speaker = None
        self._listener: Listener | None = None
        if voice:
            with speech_extra():
                from barista_dialogue.speech.speaker import Speaker
            self._speaker = Speaker(voice, warning)

    def hear(self, path: Path, question: RobotPrompt) -> Heard | Drop:
        with speech_extra():
            from barista_dialogue.speech.audio import read_sound
        sound = read_sound(path)
        return self._recogniser.hear_recording(sound, question)

    def follow(self, visit: Visit | None, reply: Reply | None) -> None:
        """Say the reply. Unless the customer can interrupt, this returns when it has been said."""
        if reply and self._speaker:
            self._speaker.say(reply.text)
            if not self._listener:
                self._speaker.wait()
        if self._listener and not visit:
            self._listener.end_visit()
        elif self._listener and reply:
            self._listener.robot_says(RobotPrompt(reply.expects, reply.text))

    @contextmanager
    def listening(self) -> Iterator[Iterator[Heard | TimePassed]]:
        """What the microphone hears, and the time that passes."""
        with speech_extra():
            from barista_dialogue.speech.devices import Microphone
            from barista_dialogue.speech.listener import Listener

            microphone = Microphone()
        with closing(microphone):
            self._listener = Listener(self._recogniser, self._speaker or RobotVoice())
            with closing(self._listener):
                yield _events(microphone, self._listener)

    def close(self) -> None:
        if self._speaker:
            self._speaker.close()

    @cached_property
    def _recogniser(self) -> "Recogniser":
        with speech_extra():
            from barista_dialogue.speech.recogniser import Recogniser

            return Recogniser(self._menu, self._model, self._device)


def _events(microphone: "Microphone", listener: "Listener") -> Iterator[Heard | TimePassed]:
    counted, lost = time.monotonic(), False
    while True:
        time.sleep(_POLL_SECONDS)
        try:
            for sound, ended in microphone.read():
                listener.feed(sound, ended)
                lost = False
        except BaristaError as error:
            listener.flush()
            if not lost:
                warning(str(error))
            lost = True
        yield from (one.heard for one in listener.results() if not isinstance(one, Drop))
        if (passed := time.monotonic() - counted) >= 1:
            counted += passed
            yield TimePassed(passed)
