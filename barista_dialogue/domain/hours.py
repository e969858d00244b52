"""The part of the day in which an item is sold."""

import re
from dataclasses import dataclass
from datetime import time

_CLOCK = r"([01]?[0-9]|2[0-3]|24(?=[:.]00))[:.]([0-5][0-9])"
_SPAN = re.compile(rf"{_CLOCK} ?[-–—] ?{_CLOCK}")


@dataclass(frozen=True)
class Hours:
    """From `start` until just before `end`, across midnight if `end` is not the later one."""

    start: time
    end: time

    @classmethod
    def parse(cls, text: str) -> "Hours":
        """Read `07:00-11:30`, or raise `ValueError` with advice."""
        if not (found := _SPAN.fullmatch(text)):
            raise ValueError("write hours on the 24-hour clock, such as 07:00-11:30")
        hour, minute, last_hour, last_minute = map(int, found.groups())
        if (hour, minute) == (last_hour, last_minute):
            raise ValueError("the hours end as they start; leave them out for all day")
        return cls(time(hour % 24, minute), time(last_hour % 24, last_minute))

    def __contains__(self, moment: time) -> bool:
        if self.start < self.end:
            return self.start <= moment < self.end
        return moment >= self.start or moment < self.end
