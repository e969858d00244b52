"""Says the robot's replies through the computer's loudspeaker, one after another."""

import math
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor

from barista_dialogue.speech.devices import Loudspeaker
from barista_dialogue.speech.voice import Voice

_REVERBERATION_SECONDS = 0.2


class Speaker:
    def __init__(self, voice: str, clock: Callable[[], float] = time.monotonic) -> None:
        self._voice, self._loudspeaker, self._clock = Voice(voice), Loudspeaker(), clock
        self._voice.speak("test")  # A wrong voice fails now, and not before the first customer.
        self._worker = ThreadPoolExecutor(1, "voice")
        self._turns: deque[tuple[float, float]] = deque(maxlen=8)

    def say(self, text: str) -> Future[None]:
        """Returns at once."""
        return self._worker.submit(self._say, text)

    def talked_at(self, when: float) -> bool:
        return any(began <= when < ended for began, ended in tuple(self._turns))

    def close(self) -> None:
        """What is being said is said to its end."""
        self._worker.shutdown(cancel_futures=True)

    def _say(self, text: str) -> None:
        sound = self._voice.speak(text)
        began = self._clock()
        self._turns.append((began, math.inf))
        try:
            self._loudspeaker.play(sound)
        finally:
            self._turns[-1] = (began, self._clock() + _REVERBERATION_SECONDS)
