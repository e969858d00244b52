"""Learns over `qi` when Pepper has really finished speaking, and stops it."""

import threading
from collections.abc import Callable
from contextlib import closing, suppress
from typing import Any

from barista_dialogue.nodes.adapters.echo import EchoGuard
from barista_dialogue.speech.outcome import REVERBERATION_SECONDS
from barista_dialogue.web.pepper import read_address

RETRY_SECONDS = 5.0
_SLOWEST, _SPARE_SECONDS = 2.0, 2.0
"""If no end is reported, a turn is over after this many times its estimate, and these seconds."""


class PepperVoice(EchoGuard):
    """While the robot cannot be reached, the estimate stands and nobody can interrupt."""

    def __init__(
        self,
        characters_a_second: float,
        qi_url: str,
        warn: Callable[[str], None],
        clock: Callable[[], float],
    ) -> None:
        super().__init__(characters_a_second)
        self._url, self._warn, self._clock = read_address(qi_url)[0], warn, clock
        self._speech: Any = None
        self._closed = threading.Event()
        threading.Thread(target=self._keep_connected, daemon=True).start()

    def robot_says(self, text: str, now: float) -> None:
        self.cut_off = False
        super().robot_says(text, now)

    def stop(self) -> None:
        if not self.cut_off and self._clock() < self._talks_until - REVERBERATION_SECONDS:
            self.cut_off = self._call("stopAll")

    def repeat(self) -> None:
        if self._call("say", self._said):
            self.robot_says(self._said, self._clock())

    def close(self) -> None:
        self._closed.set()

    def _duration(self, text: str) -> float:
        estimate = super()._duration(text)
        return _SLOWEST * estimate + _SPARE_SECONDS if self.interruptible else estimate

    def _call(self, method: str, *arguments: str) -> bool:
        """Returns at once, with whether the call went out."""
        with suppress(RuntimeError):
            if self.interruptible:
                getattr(self._speech, method)(*arguments, _async=True)
                return True
        return False

    def _on_text_done(self, done: int) -> None:
        """It comes with 0 as a text begins, which may be one that waited for another."""
        now = self._clock()
        self._talk(now, now + (REVERBERATION_SECONDS if done else self._duration(self._said)))

    def _keep_connected(self) -> None:
        try:
            import qi
        except ImportError:
            self._warn("Pepper's voice is only estimated; run `pip install qi`")
            return
        while not self._closed.is_set():
            try:
                with closing(qi.Session()) as session:
                    self._follow(session)
            except RuntimeError:
                self._warn("Pepper cannot be reached over qi, so its voice is only estimated")
            self.interruptible = False
            self._closed.wait(RETRY_SECONDS)

    def _follow(self, session: Any) -> None:
        session.connect(self._url)
        self._speech = session.service("ALTextToSpeech")
        # The subscription lasts only as long as this object.
        subscriber = session.service("ALMemory").subscriber("ALTextToSpeech/TextDone")
        subscriber.signal.connect(self._on_text_done)
        self.interruptible = True
        while session.isConnected() and not self._closed.wait(RETRY_SECONDS):
            pass
