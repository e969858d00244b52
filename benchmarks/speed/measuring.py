"""What the rows share: clocks, and a line of the table."""

import math
import statistics
import sys
import time
from dataclasses import dataclass

BARISTA = [sys.executable, "-c", "from barista_dialogue.cli.main import main; main()"]
HEADER = """\
| Measure | Ours | Beside | Its figure | Ratio | Target | Holds |
|---|---:|---|---:|---:|---|---|"""


class NotMeasuredError(Exception):
    """Something that a row needs is not here."""


@dataclass(frozen=True)
class Row:
    measure: str
    ours: list[float]
    """Seconds. The median is shown and compared."""
    beside: str = ""
    theirs: list[float] | None = None
    most: float | None = None
    """The target: a ratio to theirs or, with nothing beside, seconds."""
    tail: int = 0
    """A percentile to show as well."""

    @property
    def figure(self):
        return statistics.median(self.ours) / (statistics.median(self.theirs) if self.theirs else 1)

    @property
    def holds(self):
        return None if self.most is None else self.figure <= self.most

    def __str__(self):
        limit = self.most and (f"{self.most:g}×" if self.theirs else f"{self.most:g} s")
        cells = [
            self.measure,
            self._shown(self.ours),
            self.beside,
            self._shown(self.theirs) if self.theirs else "",
            f"{self.figure:#.{3 if self.figure >= 1 else 2}g}×" if self.theirs else "",
            f"at most {limit}" if limit else "",
            {True: "yes", False: "**no**", None: ""}[self.holds],
        ]
        return f"| {' | '.join(cells)} |"

    def _shown(self, times):
        tail = sorted(times)[math.ceil(len(times) * self.tail / 100) - 1]
        shown = _duration(statistics.median(times))
        return f"{shown} (p{self.tail} {_duration(tail)})" if self.tail else shown


def _duration(seconds):
    return f"{seconds:#.3g} s" if seconds >= 0.1 else f"{1000 * seconds:#.3g} ms"


def timed(action, *arguments, clock=time.process_time):
    """The seconds that a call takes; by default CPU time, which other programs disturb least."""
    started = clock()
    action(*arguments)
    return clock() - started


def in_turns(jobs, *rivals):
    """Give each job to every rival before the next, so that all meet the same load.

    A rival returns a list of times for a job. The result has all the times of each rival.
    """
    times = [[] for _ in rivals]
    for job in jobs:
        for own, rival in zip(times, rivals, strict=True):
            own.extend(rival(job))
    return times


def blocks(things, size):
    return [things[start : start + size] for start in range(0, len(things), size)]
