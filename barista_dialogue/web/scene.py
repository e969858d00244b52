"""What the topics have said of the robot. The node writes it, and the pages' requests read it."""

import math
import time
from collections.abc import Callable
from functools import lru_cache

from barista_dialogue.dialogue.snapshot import Snapshot
from barista_dialogue.domain.menu import Menu

SILENCE_SECONDS = 5.0
"""A node that reports at least once a second is taken for gone after this long."""


class Scene:
    def __init__(
        self, menu: Menu, speech_rate: float, clock: Callable[[], float] = time.monotonic
    ) -> None:
        """`speech_rate` is the characters a second that the robot says."""
        self.menu = menu
        self.sold_out: frozenset[str] = frozenset()
        """The staff's switches, as the memory last sent them."""
        self.demo = False
        """No real robot or recogniser is about, so the tablet may offer made-up faces."""
        self.demo_face: str | None = None
        self._speech_rate, self._clock = speech_rate, clock
        self._without = lru_cache(maxsize=1)(menu.without)
        self._snapshot = Snapshot()
        self._shown = self._watched = self._speaks_until = -math.inf

    @property
    def on_sale(self) -> Menu:
        return self._without(self.sold_out)

    @property
    def online(self) -> bool:
        return self._clock() - self._shown <= SILENCE_SECONDS

    def show(self, snapshot: Snapshot) -> None:
        """The dialogue's word on how it stands."""
        now, captions = self._clock(), snapshot.captions
        is_new = (snapshot.visit, captions) != (self._snapshot.visit, self._snapshot.captions)
        if is_new and captions and captions[-1].speaker == "robot":
            self._speaks_until = now + len(captions[-1].text) / self._speech_rate
        self._snapshot, self._shown = snapshot, now

    def view(self) -> Snapshot:
        return self._snapshot if self.online else Snapshot()

    def activity(self) -> str:
        """Pepper does not report when it has finished speaking, so that is an estimate."""
        if self._snapshot.thinking:
            return "thinking"
        return "speaking" if self._clock() < self._speaks_until else "listening"

    def watch(self) -> None:
        """A tablet has asked for the view."""
        self._watched = self._clock()

    def is_watched(self) -> bool:
        return self._clock() - self._watched <= SILENCE_SECONDS
