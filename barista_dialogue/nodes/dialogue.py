"""The dialogue node: drives the conversation core from topics."""

from typing import Any

from std_msgs.msg import String

import barista_dialogue.msg as msg
from barista_dialogue.domain.events import Answer, CallStaff, Event, Say, TimePassed
from barista_dialogue.language.text import spoken
from barista_dialogue.models.registry import DEFAULT_MODEL, build_conversation
from barista_dialogue.nodes import messages
from barista_dialogue.nodes.graph import SPEECH_TOPIC
from barista_dialogue.nodes.outbox import Outbox
from barista_dialogue.nodes.presence import Visitor
from barista_dialogue.nodes.shell import Shell
from barista_dialogue.nodes.visits import Visits


class DialogueNode(Shell):
    def __init__(self) -> None:
        super().__init__("dialogue")
        self._conversation = build_conversation(
            model=self.settings["model"] or DEFAULT_MODEL,
            menu=self.path("menu"),
            flow=self.path("flow"),
            phrasebook=self.path("phrasebook"),
            device=self.settings["device"],
            small_talk=self.path("small_talk"),
        )
        self._visits = Visits(self._conversation, self._handle)
        self._outbox = Outbox()
        self._ticked = self.seconds()

        self._reply = self.output(msg.Reply, "reply", needed=True)
        self._speak = self.output(String, SPEECH_TOPIC)
        self._call_staff = self.output(msg.StaffCall, "staff_call")
        self._request = self.output(msg.Request, "request", needed=True)
        self.input(msg.Visitor, "visitor", self._on_visitor, needed=True)
        self.input(msg.Utterance, "utterance", self._on_utterance, needed=True)
        self.input(msg.Profile, "profile", self._on_profile, needed=True)
        self.input(msg.Receipt, "receipt", self._on_receipt, needed=True)

    def on_ready(self) -> None:
        self.get_logger().info("ready")

    def tick(self) -> None:
        before, self._ticked = self._ticked, self.seconds()
        self._handle(TimePassed(max(self._ticked - before, 0.0)))

    def _on_visitor(self, visitor: Any) -> None:
        # Presence is repeated, so an early regular can wait until the memory is there to know them.
        if self.ready:
            self._visits.see(Visitor(visitor.stay, visitor.face, visitor.contested))

    def _on_utterance(self, utterance: Any) -> None:
        self._visits.hear(utterance.text)

    def _on_profile(self, profile: Any) -> None:
        self._on_answer(messages.read_profile(profile))

    def _on_receipt(self, receipt: Any) -> None:
        self._on_answer(messages.read_receipt(receipt))

    def _on_answer(self, answer: Answer) -> None:
        if self._outbox.settle(answer):
            self._handle(answer)

    def _handle(self, event: Event) -> None:
        for effect in self._conversation.handle(event):
            if isinstance(effect, Say):
                self._say(effect)
            elif isinstance(effect, CallStaff):
                self._call_staff(msg.StaffCall(visit=effect.visit, reason=effect.reason))
                self.get_logger().warning(f"staff are needed at the counter: {effect.reason}")
            else:
                self._outbox.add(effect)
        if request := self._outbox.due(self.seconds()):
            self._request(messages.write_request(request))

    def _say(self, say: Say) -> None:
        reply = msg.Reply(visit=say.visit, text=say.reply.text, expects=say.reply.expects.value)
        if (visit := self._conversation.visit) and visit.id == say.visit:
            reply.customer, reply.placed = visit.name or "", visit.placed
            reply.order = messages.write_lines(visit.order)
            reply.usual = messages.write_lines(visit.usual)
        self._reply(reply)
        if speech := spoken(say.reply.text):
            self._speak(String(data=speech))
