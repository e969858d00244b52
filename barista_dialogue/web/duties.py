"""The open calls and the staff's pause, which outlast a restart of any node."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field

from barista_dialogue.dialogue.snapshot import Snapshot
from barista_dialogue.dialogue.visit import Call
from barista_dialogue.files.data_files import write_privately
from barista_dialogue.memory.forgetting import alert_without, note_without

_CALLS = 20
"""Past this many unanswered calls, the oldest goes."""


class OpenCall(BaseModel):
    time: float
    count: int
    """How many calls the visit has made, answered or not."""
    reasons: tuple[str, ...]
    kept: Snapshot
    """The order and its number, with no name and none of the customer's words."""
    whole: Snapshot | None = Field(default=None, exclude=True)
    names: dict[str, str] = Field(default={}, exclude=True)
    """By their ids, the customers whom the visit was taken for."""

    def forget(self, customer: str) -> None:
        """As with an open order, the notes and the alert stay without the name."""
        name = self.names.pop(customer, "")
        if name and (whole := self.whole):
            order = tuple(replace(one, note=note_without(name, one.note)) for one in whole.order)
            alert = alert_without(name, whole.alert)
            plain = replace(self.kept, void=whole.void, settled=whole.settled)
            self.whole = replace(plain, order=order, alert=alert)


class _Kept(BaseModel):
    version: Literal[1] = 1
    paused: bool = False
    calls: dict[str, OpenCall] = {}
    """By visit."""


class Duties:
    def __init__(self, file: Path | None, clock: Callable[[], float] = time.time) -> None:
        self._file, self._clock = file, clock
        self._lock = threading.Lock()
        self._answered = ("", 0)
        """The open visit, and how many of its calls are answered."""
        self._names: dict[str, str] = {}
        """As in `OpenCall`, for the open visit."""
        self._kept = _Kept()
        with suppress(OSError, ValueError):  # A damaged file must not keep the pages from starting.
            self._kept = _Kept.model_validate_json(file.read_bytes() if file else "{}")
        self._written = self._kept.model_dump_json()

    @property
    def paused(self) -> bool:
        return self._kept.paused

    def pause(self, paused: bool) -> None:
        self._kept.paused = paused

    def follow(self, snapshot: Snapshot) -> None:
        """A visit has one open call, which follows it until it ends."""
        visit, count = snapshot.visit, len(snapshot.calls)
        with self._lock:
            calls = self._kept.calls
            same = self._answered[0] == visit
            answered, self._names = (self._answered[1], self._names) if same else (0, {})
            if snapshot.customer_id:
                self._names[snapshot.customer_id] = snapshot.customer
            self._answered = (visit, answered if snapshot.call is Call.OPEN else count)
            if self._answered == (visit, count):
                calls.pop(visit, None)
                return
            plain = tuple(replace(line, note="") for line in snapshot.order)
            calls[visit] = OpenCall(
                time=calls[visit].time if visit in calls else self._clock(),
                count=count,
                reasons=tuple(dict.fromkeys(snapshot.calls[answered:])),
                kept=Snapshot(
                    visit=visit,
                    order=plain,
                    options=snapshot.options,
                    total=snapshot.total,
                    number=snapshot.number,
                ),
                whole=snapshot,
                names=self._names,
            )
            if len(calls) > _CALLS:
                del calls[next(iter(calls))]

    def answer(self, visit: str, count: int) -> bool:
        """Whether that closed the call. It stays if they have called again since it was seen."""
        with self._lock:
            call = self._kept.calls.get(visit)
            if call is None or call.count != count:
                return False
            if visit == self._answered[0]:
                self._answered = (visit, count)
            del self._kept.calls[visit]
            return True

    def calls(self) -> list[tuple[OpenCall, int]]:
        """Oldest first, each with its age in seconds."""
        with self._lock:
            return [(one, int(self._clock() - one.time)) for one in self._kept.calls.values()]

    def erase(self, is_forgotten: Callable[[str], bool]) -> None:
        """Take the forgotten, and an earlier day's words, out of the calls of visits that are over.

        The open visit's call follows the dialogue. Only `is_forgotten` may be slow.
        """
        with self._lock:
            over = [call for visit, call in self._kept.calls.items() if visit != self._answered[0]]
            for call in over:
                if _day(call.time) < _day(self._clock()):
                    call.whole, call.names = None, {}
            customers = {customer for call in over for customer in call.names}
        for customer in filter(is_forgotten, customers):
            with self._lock:
                for call in over:
                    call.forget(customer)

    def save(self) -> None:
        """Write any change to the file, which exists only while there is something to keep."""
        with self._lock:
            text = self._kept.model_dump_json()
            if self._file is None or text == self._written:
                return
            if self._kept == _Kept():
                self._file.unlink(missing_ok=True)
            else:
                write_privately(self._file, text)
            self._written = text


def _day(seconds: float) -> date:
    return datetime.fromtimestamp(seconds).astimezone().date()
