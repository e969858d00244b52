"""How the nodes are, by their latest reports."""

import math
import time
from collections.abc import Callable, Iterable

from barista_dialogue.web.scene import SILENCE_SECONDS

_LEVELS = ("ok", "warn", "error", "stale")


class Health:
    def __init__(self, nodes: Iterable[str], clock: Callable[[], float] = time.monotonic) -> None:
        """`nodes` are shown as stale even if they have never reported."""
        self._clock = clock
        self._reports = dict.fromkeys(nodes, ("stale", "", -math.inf))

    def report(self, node: str, level: int, message: str) -> None:
        """`level` is a DiagnosticStatus's."""
        report = (_LEVELS[min(level, len(_LEVELS) - 1)], message, self._clock())
        self._reports = self._reports | {node: report}  # Another thread may be reading them.

    def nodes(self) -> list[dict[str, str]]:
        return [
            {"node": node, "level": level, "message": message}
            if self._clock() - when <= SILENCE_SECONDS
            else {"node": node, "level": "stale", "message": "not responding"}
            for node, (level, message, when) in self._reports.items()
        ]
