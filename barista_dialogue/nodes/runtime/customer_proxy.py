"""Acts for a customer on the graph's inputs: for the terminal, the tablet and the simulation."""

import os
from typing import Any

from std_msgs.msg import String

import barista_dialogue.msg as msg
from barista_dialogue.nodes.runtime.base import BaristaNode
from barista_dialogue.nodes.runtime.graph import TERMINAL

_NO_RECOGNISERS = ("web", "console", "_NODE_NAME_UNKNOWN_")
"""The demo's own sources of faces, and what DDS calls any node until it has learned the name."""


class CustomerProxy(BaristaNode):
    def __init__(self, role: str) -> None:
        super().__init__(role)
        if TERMINAL in os.environ:
            self.awaited.add("console")
        self.coming: str | None = None
        """The face that waits for the last one's visit to end."""
        self._face: str | None = None
        self._code: str | None = None
        self._hidden = False
        """The face is reported only after the robot's first reply."""
        self._stay = ""
        self._latest = msg.Reply()
        self._left_stay: str | None = None
        self._report = self.output(msg.Face, "face", needed=True)
        self._type = self.output(String, "typed", needed=True)
        self._tap = self.output(msg.Tap, "tap", needed=True)
        self._check_in = self.output(String, "check_in", needed=True)
        self._followed = (
            self.input(msg.Visitor, "visitor", self._on_visitor, needed=True),
            self.input(msg.Reply, "reply", self._on_reply, needed=True),
        )

    @property
    def leaving(self) -> bool:
        """The face has gone, but not yet for long enough to end its visit."""
        return bool(self._stay) and self._stay == self._left_stay

    def sees_a_recogniser(self) -> bool:
        sources = self.get_publishers_info_by_topic(self.resolve_topic_name("face"))
        return any(source.node_name not in _NO_RECOGNISERS for source in sources)

    def on_reply(self, reply: Any) -> None:
        """Runs for each of the robot's turns."""

    def stand_by(self) -> None:
        """Stop following the visits for good, since each reader of a reply delays the others."""
        for subscription in self._followed:
            self.destroy_subscription(subscription)

    def come(self, face: str, code: str | None = None, speaking: bool = False) -> None:
        """Begin a new visit. An empty id is an unknown face. A code or speech goes before it."""
        self.go()
        self.coming, self._code, self._hidden = face, code, bool(code) or speaking
        self._step_up()

    def identify(self, face: str) -> None:
        self._face = face
        self._show_face()

    def check_in(self, code: str) -> None:
        self._check_in(String(data=code))

    def go(self) -> None:
        self._hidden = False
        if self._face is not None:
            self._report(msg.Face(id=self._face, present=False))
            self._face, self._left_stay = None, self._stay

    def write(self, text: str) -> None:
        self._type(String(data=text))

    def tap(self, kind: str, value: str) -> None:
        """Answer the robot's latest reply by touch."""
        self._tap(msg.Tap(visit=self._latest.visit, turn=self._latest.turn, kind=kind, value=value))

    def _on_visitor(self, visitor: Any) -> None:
        self._stay = visitor.stay
        if not self._stay and self._face is not None and not self._hidden:
            self._show_face()  # A recognition node that has started again knows no face.
        self._step_up()

    def _step_up(self) -> None:
        # The same face, back too soon, would count as a flicker and carry the old visit on.
        if self.coming is not None and not self.leaving:
            self._face, self.coming = self.coming, None
            if self._code:
                self.check_in(self._code)
            if not self._hidden:
                self._show_face()

    def _on_reply(self, reply: Any) -> None:
        self._latest = reply
        if self._hidden and self.coming is None:
            self._show_face()
        self.on_reply(reply)

    def _show_face(self) -> None:
        self._hidden = False
        self._report(msg.Face(id=self._face, confidence=1.0, present=True))
