"""The node inside `barista up`: tells when the graph is ready, and acts out what is typed."""

import math
from collections.abc import Callable
from queue import Queue
from typing import Any

import barista_dialogue.msg as msg
from barista_dialogue.domain.events import Arrived, Heard, Left, TimePassed
from barista_dialogue.nodes.puppet import Puppet

Action = Arrived | Heard | Left | TimePassed

_PATIENCE_SECONDS = 12.0
"""Longer than the robot waits for its memory."""
_GREETING_SECONDS = 4.0
"""A flow may let the customer speak first, and then no greeting comes."""


class Console(Puppet):
    def __init__(self, announce: Callable[[], None], show: Callable[[str], None]) -> None:
        super().__init__("console")
        self._announce, self._show = announce, show
        self._actions: Queue[Action] = Queue()
        self._action: Action | None = None
        self._deadline = math.inf

    def perform(self, action: Action) -> None:
        """For another thread: return once the robot has answered, or is not going to."""
        self._actions.put(action)
        self._actions.join()

    def overhear(self, show: Callable[[str], None]) -> None:
        """Also show what others say to the robot."""
        self.input(msg.Utterance, "utterance", lambda utterance: show(utterance.text))

    def on_ready(self) -> None:
        self._announce()

    def on_reply(self, reply: Any) -> None:
        self._show(reply.text)
        if isinstance(self._action, Arrived | Heard) and self.coming is None:
            self._deadline = -math.inf

    def tick(self) -> None:
        if self._action is None:
            if not self._actions.empty():
                self._begin(self._actions.get())
        elif self.coming is not None:
            self._deadline = self.seconds() + _GREETING_SECONDS
        elif self.seconds() >= self._deadline and not self.leaving:
            self._action = None
            self._actions.task_done()

    def _begin(self, action: Action) -> None:
        self._action, self._deadline = action, self.seconds()
        match action:
            case Arrived():
                self.come(action.face or "")
                self._deadline += _GREETING_SECONDS
            case Heard():
                self.write(action.text)
                self._deadline += _PATIENCE_SECONDS
            case TimePassed():
                self._deadline += action.seconds
            case Left():
                self.go()
