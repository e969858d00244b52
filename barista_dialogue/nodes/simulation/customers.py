"""The customers node: a seeded crowd who take turns at the counter."""

import math
from typing import Any

from barista_dialogue.bags.lines import read_lines, read_options
from barista_dialogue.domain.acts import Expects
from barista_dialogue.english.customer_phrases import Speech
from barista_dialogue.files.flow import load_flow
from barista_dialogue.files.menu import load_menu
from barista_dialogue.nodes.runtime.customer_proxy import CustomerProxy
from barista_dialogue.study.simulated_customer import Crowd, HeardReply, SimulatedCustomer
from barista_dialogue.study.study_file import load_study

_PATIENCE_SECONDS = 5.0
"""The silence after which a customer says hello, as a flow may let them speak first."""


class CustomersNode(CustomerProxy):
    def __init__(self) -> None:
        super().__init__("customers")
        menu, flow = load_menu(self.path("menu")), load_flow(self.path("flow"))
        self._crowd = Crowd(menu, self.settings["seed"], self.settings["customers"], flow=flow)
        study = load_study(path) if (path := self.path("study")) else None
        codes = map(study.to_type, study.codes.values()) if study else ()
        self._codes = {one.face: code for one, code in zip(self._crowd.people, codes, strict=False)}
        self._customer: SimulatedCustomer | None = None
        self._cue: HeardReply | None = None
        self._due = math.inf
        self._visits = 0
        self._visit = self._last_visit = ""

    def on_ready(self) -> None:
        self._next_visit()

    def on_reply(self, reply: Any) -> None:
        # After a stall, replies to the last customer may still be on their way.
        if self.coming is None and reply.visit != self._last_visit:
            self._visit = reply.visit
            order, usual = read_lines(reply.order), read_lines(reply.usual)
            name = self._crowd.addressed(reply.text) or reply.customer or None
            asked = reply.acts[-1].move if reply.acts else ""
            expects, options = Expects(reply.expects), read_options(reply.order_options)
            self._cue = HeardReply(expects, order, usual, reply.placed, name, asked, options)
            self._due = self.seconds() + self.settings["pause"]
            self.tick()

    def tick(self) -> None:
        if self.coming is not None:
            self._wait()
        if self._customer is None or self.seconds() < self._due:
            return
        cue, self._cue = self._cue, None
        if cue is None:
            self._last_visit = ""  # The robot may have carried that visit on.
        utterance = self._customer.answer(cue) if cue else self._customer.say(Speech.GREET)
        if utterance:
            self.write(utterance.text)
            self._wait()
        else:
            self._visits, self._last_visit = self._visits + 1, self._visit
            outcome = "an order" if cue and cue.placed else "no order"
            self.get_logger().info(f"visit {self._visits} ended with {outcome}")
            self._next_visit()

    def _next_visit(self) -> None:
        if 0 < self.settings["visits"] <= self._visits:
            self._customer, self.finished = None, True
        else:
            self._customer = self._crowd.arrive()
            face = self._customer.person.face
            self.come(face, self._codes.get(face))
            self._wait()

    def _wait(self) -> None:
        self._due = self.seconds() + _PATIENCE_SECONDS
