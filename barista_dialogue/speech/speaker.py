"""Says the robot's replies through the computer's loudspeaker, one after another."""

import math
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor

import numpy as np

from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.speech.audio import Sound, mono
from barista_dialogue.speech.cancelling import EchoCanceller
from barista_dialogue.speech.devices import Clock, Loudspeaker
from barista_dialogue.speech.outcome import REVERBERATION_SECONDS, RobotVoice
from barista_dialogue.speech.voice import Voice

_AUDIBLE = 0.02
_HESITATION_SECONDS = 0.6


def _without_pause(sound: Sound) -> Sound:
    """An answer in the silence that an engine adds at the end is no interruption."""
    audible = np.abs(sound) > _AUDIBLE * np.abs(sound).max(initial=0)
    return sound[: np.flatnonzero(audible).max(initial=0) + 1]


class Speaker(RobotVoice):
    interruptible = True

    def __init__(
        self, voice: str, warn: Callable[[str], None], clock: Clock = time.monotonic
    ) -> None:
        self._voice, self._warn, self._clock = Voice(voice), warn, clock
        self._voice.speak("test")  # A wrong voice fails now, and not before the first customer.
        self._loudspeaker, self._canceller = Loudspeaker(clock), EchoCanceller()
        self._worker = ThreadPoolExecutor(1, "voice")
        self._turns: deque[tuple[float, float]] = deque(maxlen=8)
        self._text, self._stopping = "", threading.Event()
        self._saying: Future[None] | None = None
        self._hesitated = False

    def say(self, text: str) -> None:
        """Returns at once."""
        self._hesitated = False
        if self.cut_off:
            self.cut_off, self._stopping = False, threading.Event()
        self._text, self._saying = text, self._worker.submit(self._say, text, self._stopping)

    def wait(self) -> None:
        """Until all has been said."""
        if self._saying:
            self._saying.result()

    def talked_at(self, when: float) -> bool:
        return any(began <= when < ended for began, ended in tuple(self._turns))

    def without_echo(self, sound: Sound, ended: float) -> Sound:
        for played, _ in self._loudspeaker.played(ended):
            self._canceller.play(played)
        return self._canceller.clean(mono(sound))

    def hesitate(self) -> None:
        """The canceller hides much of a voice that overlaps the robot's. Once a reply is enough."""
        if not self._hesitated:
            self._hesitated = True
            self._loudspeaker.pause(_HESITATION_SECONDS)

    def stop(self) -> None:
        if self._saying and not self._saying.done():
            self.cut_off = True
            self._stopping.set()

    def repeat(self) -> None:
        self.say(self._text)

    def close(self) -> None:
        self.stop()
        self._worker.shutdown(cancel_futures=True)
        self._loudspeaker.close()

    def _say(self, text: str, stopping: threading.Event) -> None:
        try:
            self._play(_without_pause(self._voice.speak(text)), stopping)
        except BaristaError as error:
            self._warn(f"voice: {error}")

    def _play(self, sound: Sound, stopping: threading.Event) -> None:
        if stopping.is_set():
            return
        began = self._clock()
        self._turns.append((began, math.inf))
        try:
            self._loudspeaker.play(sound, stopping)
        finally:
            self._turns[-1] = (began, self._clock() + REVERBERATION_SECONDS)
