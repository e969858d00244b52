"""The chat's hearing and voice. Nothing is loaded until it is needed."""

import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from barista_dialogue.cli.output import warning
from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.domain.events import Heard, TimePassed
from barista_dialogue.domain.menu import Menu
from barista_dialogue.speech.outcome import Drop, RobotPrompt, speech_extra

if TYPE_CHECKING:
    from barista_dialogue.speech.devices import Microphone
    from barista_dialogue.speech.listener import Listener
    from barista_dialogue.speech.recogniser import Recogniser

SpeechModelOption = Annotated[
    str, typer.Option(metavar="NAME", help="A Whisper model in place of the default one.")
]

_POLL_SECONDS = 0.03


class Sounds:
    def __init__(self, menu: Menu, model: str, device: str, voice: str | None) -> None:
        self._menu, self._model, self._device = menu, model, device
        self._speaker = None
        if voice:
            with speech_extra():
                from barista_dialogue.speech.speaker import Speaker
            self._speaker = Speaker(voice)

    def hear(self, path: Path, question: RobotPrompt) -> Heard | Drop:
        with speech_extra():
            from barista_dialogue.speech.audio import read_sound
        sound = read_sound(path)
        heard = self._recogniser.hear_recording(sound, question)
        return heard if isinstance(heard, Drop) else Heard(heard)

    def say(self, text: str) -> None:
        """Returns when it has been said."""
        try:
            if self._speaker:
                self._speaker.say(text).result()
        except BaristaError as error:
            warning(str(error))

    @contextmanager
    def listening(
        self, question: Callable[[], RobotPrompt]
    ) -> Iterator[Iterator[Heard | TimePassed]]:
        """What the microphone hears, and the time that passes."""
        with speech_extra():
            from barista_dialogue.speech.devices import Microphone
            from barista_dialogue.speech.listener import Listener

            microphone = Microphone()
        with closing(microphone):
            talked = self._speaker.talked_at if self._speaker else lambda _: False
            with closing(Listener(self._recogniser, talked)) as listener:
                yield _events(microphone, listener, question)

    def close(self) -> None:
        if self._speaker:
            self._speaker.close()

    @cached_property
    def _recogniser(self) -> "Recogniser":
        with speech_extra():
            from barista_dialogue.speech.recogniser import Recogniser

            return Recogniser(self._menu, self._model, self._device)


def _events(
    microphone: "Microphone", listener: "Listener", question: Callable[[], RobotPrompt]
) -> Iterator[Heard | TimePassed]:
    counted = time.monotonic()
    while True:
        time.sleep(_POLL_SECONDS)
        listener.question = question()
        for sound, ended in microphone.read():
            listener.feed(sound, ended)
        yield from (Heard(one.text) for one in listener.results() if not isinstance(one, Drop))
        if (passed := time.monotonic() - counted) >= 1:
            counted += passed
            yield TimePassed(passed)
