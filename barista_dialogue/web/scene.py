"""What the topics have said of the visit. The node writes it, and the pages' requests read it."""

import math
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from barista_dialogue.domain.order import Options, Order

SILENCE_SECONDS = 5.0
"""A node that reports at least once a second is taken for gone after this long."""
_OPENING_SECONDS = 2.0
"""Words heard between visits belong to a visit that opens this soon, and otherwise to none."""


@dataclass(frozen=True)
class ShownChoice:
    kind: str
    value: str
    label: str


@dataclass(frozen=True)
class ShownReply:
    """As in Reply.msg."""

    visit: str
    turn: int
    text: str
    expects: str
    customer: str = ""
    order: Order = ()
    usual: Order = ()
    placed: bool = False
    choices: tuple[ShownChoice, ...] = ()
    total: str = ""
    order_options: Options = field(default_factory=dict)


@dataclass(frozen=True)
class SceneState:
    """The present moment. It holds nothing of any visit but the open one."""

    online: bool = False
    paused: bool = False
    visit: str = ""
    reply: ShownReply | None = None
    heard: str = ""
    number: int = 0
    """The pick-up number, or 0."""


class Scene:
    """ROS keeps no order between topics, so a visit's reply may come before the visit does."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self.sold_out: frozenset[str] = frozenset()
        """The staff's switches, as the memory last sent them."""
        self.demo = False
        """No real robot or recogniser is about, so the tablet may offer made-up faces."""
        self.demo_face: str | None = None
        self._clock = clock
        self._lock = threading.Lock()
        self._view = SceneState()
        self._reply: ShownReply | None = None
        self._number: tuple[str | None, int] = (None, 0)
        self._opening = ("", -math.inf)
        self._served = self._watched = -math.inf

    def serve(self, visit: str, paused: bool) -> None:
        """The dialogue's word on how it stands."""
        with self._lock:
            self._served = self._clock()
            words, when = self._opening
            fresh = self._served - when < _OPENING_SECONDS
            if visit != self._view.visit:
                if self._reply and self._reply.visit == self._view.visit:
                    self._reply = None
                self._view = SceneState(visit=visit, heard=words if visit and fresh else "")
            if visit or not fresh:
                self._opening = ("", -math.inf)
            self._view = replace(self._view, paused=paused)

    def say(self, reply: ShownReply) -> None:
        with self._lock:
            before, self._reply = self._reply, reply
            # Someone who has been forgotten may have said their name in asking for it.
            if before and before.visit == reply.visit and before.customer and not reply.customer:
                self._view = replace(self._view, heard="")

    def hear(self, words: str) -> None:
        with self._lock:
            if self._view.visit:
                self._view = replace(self._view, heard=words)
            elif not self._view.paused:
                self._opening = (words, self._clock())

    def number(self, visit: str, number: int) -> None:
        """An earlier visit's late order leaves the open visit its number."""
        with self._lock:
            if visit == self._view.visit or self._number[0] != self._view.visit:
                self._number = (visit, number)

    def view(self) -> SceneState:
        with self._lock:
            view, reply, (visit, number) = self._view, self._reply, self._number
            if self._clock() - self._served > SILENCE_SECONDS:
                return SceneState()
        return replace(
            view,
            online=True,
            reply=reply if reply and reply.visit == view.visit else None,
            number=number if visit == view.visit else 0,
        )

    def watch(self) -> None:
        """A tablet has asked for the view."""
        self._watched = self._clock()

    def is_watched(self) -> bool:
        return self._clock() - self._watched <= SILENCE_SECONDS
