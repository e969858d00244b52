"""The node inside `barista up`: tells when the graph is ready, and acts out what is typed."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from queue import Queue
from typing import Any

import barista_dialogue.msg as msg
from barista_dialogue.domain.edits import write_edits
from barista_dialogue.domain.events import Arrived, Heard, Identified, Left, Tapped, TimePassed
from barista_dialogue.nodes.runtime.customer_proxy import CustomerProxy


@dataclass(frozen=True)
class CheckedIn:
    code: str


Action = Arrived | Heard | Identified | Left | Tapped | TimePassed | CheckedIn

_PATIENCE_SECONDS = 12.0
"""Longer than the robot waits for its memory."""
_GREETING_SECONDS = 4.0
"""A flow may let the customer speak first, and then no greeting comes."""
_SETTLING_SECONDS = 0.5
"""For a face to reach the dialogue, which need not answer it."""


class Console(CustomerProxy):
    def __init__(
        self, announce: Callable[[], None], show: Callable[[str], None], role: str = "console"
    ) -> None:
        super().__init__(role)
        self.makes_way = False
        """Leave once a recogniser starts, whose people would otherwise queue for ever."""
        self._announce, self._show = announce, show
        self._actions: Queue[Action] = Queue()
        self._performing = False
        self._action: Action | None = None
        self._deadline = math.inf

    def perform(self, action: Action) -> None:
        """For another thread: return once the robot has answered, or is not going to."""
        self._actions.put(action)
        self._actions.join()

    def next_action(self) -> Action | None:
        """Asked whenever the last action is over."""
        if self._performing:
            self._actions.task_done()
        self._performing = not self._actions.empty()
        return self._actions.get() if self._performing else None

    def overhear(self, show: Callable[[str], None]) -> None:
        """Also show what others say to the robot."""
        self.input(msg.Utterance, "utterance", lambda utterance: show(utterance.text))

    def speak(self, heard: Heard) -> None:
        self.write(heard.text)

    def on_ready(self) -> None:
        self._announce()

    def on_reply(self, reply: Any) -> None:
        if reply.text:
            self._show(reply.text)
        if isinstance(self._action, Arrived | Heard | Tapped | CheckedIn) and self.coming is None:
            self._deadline = -math.inf

    def heartbeat(self) -> None:
        super().heartbeat()
        if self.makes_way and self.sees_a_recogniser():
            self.makes_way = False
            self.go()

    def tick(self) -> None:
        if self._action is not None and self.coming is not None:
            self._deadline = self.seconds() + _GREETING_SECONDS
        elif self._action is None or (self.seconds() >= self._deadline and not self.leaving):
            self._action = None
            if action := self.next_action():
                self._begin(action)

    def _begin(self, action: Action) -> None:
        self._action, self._deadline = action, self.seconds()
        match action:
            case Arrived():
                self.come(action.face or "", action.code, action.speaking)
                self._deadline += 0 if action.speaking else _GREETING_SECONDS
            case Identified():
                self.identify(action.face)
                self._deadline += _SETTLING_SECONDS
            case CheckedIn():
                self.check_in(action.code)
                self._deadline += _GREETING_SECONDS
            case Heard():
                self.speak(action)
                self._deadline += _PATIENCE_SECONDS
            case Tapped():
                value = write_edits(action.edits) if action.edits else action.text
                self.tap(action.touch.value, value)
                self._deadline += _PATIENCE_SECONDS
            case TimePassed():
                self._deadline += action.seconds
            case Left():
                self.go()
