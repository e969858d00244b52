"""What the staff should know: who has called for them, and how the nodes are."""

import math
import threading
import time
import uuid
from collections.abc import Callable, Iterable
from typing import Any

from barista_dialogue.web.scene import SILENCE_SECONDS

_CALLS = 20
"""Past this many unanswered calls, the oldest goes."""
_LEVELS = ("ok", "warn", "error", "stale")


class Alerts:
    def __init__(self, nodes: Iterable[str], clock: Callable[[], float] = time.monotonic) -> None:
        """`nodes` are shown as stale even if they have never reported."""
        self._clock = clock
        self._lock = threading.Lock()
        self._calls: dict[tuple[str, str], tuple[str, float]] = {}
        self._numbers: dict[str, int] = {}
        self._health = dict.fromkeys(nodes, ("stale", "", -math.inf))

    def call(self, visit: str, reason: str) -> None:
        """A customer who calls twice for one reason has one call."""
        with self._lock:
            self._calls.setdefault((visit, reason), (str(uuid.uuid4()), self._clock()))
            if len(self._calls) > _CALLS:
                del self._calls[next(iter(self._calls))]

    def number(self, visit: str, number: int) -> None:
        """Note a visit's pick-up number, for any call that it makes."""
        with self._lock:
            calling = {caller for caller, _ in self._calls}
            self._numbers = {one: n for one, n in self._numbers.items() if one in calling}
            self._numbers[visit] = number

    def answer(self, call: str) -> None:
        with self._lock:
            self._calls = {key: one for key, one in self._calls.items() if one[0] != call}

    def calls(self) -> list[dict[str, Any]]:
        with self._lock:
            return [
                {"id": call, "visit": visit, "reason": reason, "seconds": int(self._clock() - when)}
                | {"number": self._numbers.get(visit)}
                for (visit, reason), (call, when) in self._calls.items()
            ]

    def report(self, node: str, level: int, message: str) -> None:
        """`level` is a DiagnosticStatus's."""
        with self._lock:
            self._health[node] = (_LEVELS[min(level, len(_LEVELS) - 1)], message, self._clock())

    def health(self) -> list[dict[str, str]]:
        with self._lock:
            return [
                {"node": node, "level": level, "message": message}
                if self._clock() - when <= SILENCE_SECONDS
                else {"node": node, "level": "stale", "message": "not responding"}
                for node, (level, message, when) in self._health.items()
            ]
