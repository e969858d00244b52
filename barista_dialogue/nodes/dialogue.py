"""The dialogue node: drives the conversation core from topics."""

import uuid
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import Any

from std_msgs.msg import String

import barista_dialogue.msg as msg
from barista_dialogue.bags.journal import Journal
from barista_dialogue.bags.lines import read_lines
from barista_dialogue.bags.setup import FILES
from barista_dialogue.bags.steps import VERSION
from barista_dialogue.bags.touches import read_intervention, read_tap
from barista_dialogue.dialogue.conditions import Recorded
from barista_dialogue.dialogue.snapshot import SNAPSHOT, Snapshot, snapshot
from barista_dialogue.dialogue.visit import Visit
from barista_dialogue.dialogue.visits import Visits
from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.domain.events import (
    Answer,
    CallStaff,
    Erased,
    Event,
    Interpret,
    Interpreted,
    Say,
    TimePassed,
)
from barista_dialogue.domain.order import Status
from barista_dialogue.english.text import spoken
from barista_dialogue.models.registry import DEFAULT_MODEL, device_note
from barista_dialogue.nodes.runtime import messages
from barista_dialogue.nodes.runtime.base import LATCHED, BaristaNode
from barista_dialogue.nodes.runtime.graph import NOTED, SPEECH_TOPIC
from barista_dialogue.nodes.runtime.outbox import Outbox
from barista_dialogue.nodes.runtime.outbox_file import OutboxFile
from barista_dialogue.presence.debouncing import Visitor
from barista_dialogue.study.design import Study
from barista_dialogue.study.serving import check_recording, serve, take_answer
from barista_dialogue.study.study_file import load_study
from barista_dialogue.understanding.guard import is_quick


class DialogueNode(BaristaNode):
    def __init__(self) -> None:
        super().__init__("dialogue")
        model, study = self.settings["model"] or DEFAULT_MODEL, self.path("study")
        files: dict[str, Any] = {name: self.path(name) for name in FILES}
        self._study = load_study(study) if study else None
        check_recording(self._study, self.settings["record"])
        noted = {name: self.settings[name] for name in ("device", *NOTED)}
        recorded = Recorded.PARTICIPANTS if self.settings["record"] else Recorded.NOBODY
        if self.settings["keep_audio"] or (self.settings["record"] and not study):
            recorded = Recorded.EVERYONE
        self._conversation, setup = serve(
            self._study, model, files, self.settings["device"], noted, recorded
        )
        if note := device_note(model, self.settings["device"]):
            self.get_logger().info(note)
        self._run = str(uuid.uuid4())
        self._setup = msg.Setup(version=VERSION, run=self._run, content=setup.model_dump_json())
        self._setup.header.stamp = self.get_clock().now().to_msg()
        self._journal = Journal(self._conversation, self.seconds, participants_only=bool(study))
        self._visits = Visits(self._conversation, self._handle, seconds=self.seconds)
        self._outbox_file = OutboxFile(self.own_file("outbox"), self.warn)
        self._outbox = Outbox(self._outbox_file.load())
        self._worker = ThreadPoolExecutor(1, "interpreter")
        self._interpreting: Future[Interpreted] | None = None
        self._heard_at, self._behind, self._answering = 0.0, False, False
        self._wake = self.create_guard_condition(self._on_interpreted)

        self._setups = self.create_publisher(msg.Setup, "setup", LATCHED)
        self._listeners = 0
        self._step = self.output(msg.Step, "step")
        self._reply = self.output(msg.Reply, "reply", needed=True)
        self._speak = self.output(String, SPEECH_TOPIC)
        self._call_staff = self.output(msg.StaffCall, "staff_call")
        self._service = self.output(msg.Service, "service")
        self._served = (False, "")
        self._snapshot = self.output(msg.Snapshot, "snapshot")
        self._shown = Snapshot()
        self._request = self.output(msg.Request, "request", needed=True)
        self.input(msg.Visitor, "visitor", self._on_visitor, needed=True)
        self.input(msg.Utterance, "utterance", self._on_utterance, needed=True)
        self.input(msg.Tap, "tap", self._on_tap)
        self.input(msg.Command, "command", self._on_command)
        self.input(msg.Stock, "stock", lambda stock: self._visits.restock(stock.sold_out))
        self.input(msg.Erased, "erased", self._on_erased)
        self.input(msg.Order, "order", self._on_order)
        self.input(String, "check_in", self._on_check_in)
        if self._study:
            self.input(msg.Answer, "answer", partial(self._on_questionnaire, self._study))
        self.input(msg.Profile, "profile", self._on_profile, needed=True)
        self.input(msg.Receipt, "receipt", self._on_receipt, needed=True)

    def is_matched(self) -> bool:
        recorded = not self.settings["record"] or "recorder" in self.matched_nodes
        return recorded and super().is_matched()

    def on_ready(self) -> None:
        self.get_logger().info("ready")

    def heartbeat(self) -> None:
        self._publish_service(even_if_unchanged=True)
        super().heartbeat()

    def tick(self) -> None:
        self._visits.pass_time(self._journal.tick())
        before, self._listeners = self._listeners, self._setups.get_subscription_count()
        if self._listeners > before:
            self._setups.publish(self._setup)

    def _on_visitor(self, visitor: Any) -> None:
        # Presence is repeated, so an early regular can wait until the memory is there to know them.
        if self.ready:
            self._journal.induced = visitor.induced
            self._visits.see(
                Visitor(visitor.stay, visitor.face, visitor.contested, away=visitor.away)
            )

    def _on_check_in(self, typed: Any) -> None:
        if self._study is None:
            raise BaristaError("there is no study to check in to; start with study:=FILE")
        code = self._study.code(typed.data)
        if self._journal.confirm(code):
            self._publish_steps()
        else:
            self._visits.check_in(code)

    def _on_questionnaire(self, study: Study, answer: Any) -> None:
        take_answer(study, self._journal, self._conversation.visit, answer)
        self._publish_steps()

    def _on_utterance(self, utterance: Any) -> None:
        # A flood has to be taken off the topic at once, or it would outlast its visit.
        stamp = utterance.header.stamp
        self._behind = stamp.sec + stamp.nanosec / 1e9 < self._heard_at
        self._heard_at = self.seconds()
        self._answering = True  # The bag and the screens wait for a quick reply.
        try:
            self._visits.hear(utterance.text, 1 - utterance.doubt, utterance.interrupts)
        finally:
            self._answering = False
            self._publish_steps()
            self._publish_service()

    def _on_tap(self, tap: Any) -> None:
        self._visits.tap(read_tap(tap))

    def _on_command(self, command: Any) -> None:
        match command.kind:
            case command.PAUSE:
                self._visits.pause()
            case command.RESUME:
                self._visits.resume()
            case command.END_VISIT:
                self._visits.end(command.visit)
            case _:
                self._visits.intervene(read_intervention(command))
        self._publish_service()

    def _on_erased(self, erased: Any) -> None:
        visit = self._conversation.visit
        if visit and (customer := visit.identity.customer) and customer.id == erased.customer_id:
            self._handle(Erased(customer.id))

    def _on_order(self, order: Any) -> None:
        visit = self._conversation.visit
        if visit and visit.placement.id == order.id:
            status, lines = Status(order.status), read_lines(order.lines)
            if voided := visit.placement.news(status, lines):
                self._handle(voided)

    def _interpret(self, request: Interpret) -> None:
        """A slow one gets a thread, so that taps, timers and heartbeats go on meanwhile."""
        interpreter = self._conversation.interpreter
        if self._interpreting:
            self._interpreting.cancel()  # Only the latest request's answer is wanted.
        elif is_quick(interpreter) and not self._behind:
            self._take(request.run(interpreter))
            return
        self._interpreting = self._worker.submit(request.run, interpreter)
        self._interpreting.add_done_callback(lambda _: self._wake.trigger())

    def _on_interpreted(self) -> None:
        if self._interpreting and self._interpreting.done():
            answer, self._interpreting = self._interpreting.result(), None
            self._take(answer)

    def _take(self, answer: Interpreted) -> None:
        if answer.fault:
            self.warn(f"the model failed on an utterance: {answer.fault}")
        self._handle(answer)

    def _on_profile(self, profile: Any) -> None:
        self._on_answer(messages.read_profile(profile))

    def _on_receipt(self, receipt: Any) -> None:
        self._on_answer(messages.read_receipt(receipt))

    def _on_answer(self, answer: Answer) -> None:
        if self._outbox.settle(answer):
            self._handle(answer)

    def _handle(self, event: Event) -> None:
        before = self._conversation.visit
        effects = self._journal.handle(event, self._say)
        for effect in effects:
            if isinstance(effect, CallStaff):
                self._call_staff(msg.StaffCall(visit=effect.visit, reason=effect.reason))
                self.get_logger().warning(f"staff are needed at the counter: {effect.reason}")
            elif not isinstance(effect, Say | Interpret):
                self._outbox.add(effect)
        if request := self._outbox.due(self.seconds()):
            self._request(messages.write_request(request))
        serving = self._conversation.visit
        self._outbox_file.keep([*self._outbox, serving.unstored() if serving else None])
        if not self._answering:
            self._publish_steps()
            over = before is not self._conversation.visit
            if effects or over or not isinstance(event, TimePassed):
                self._publish_service()
        for effect in effects:  # Last, or the worker would take turns with the lines above.
            if isinstance(effect, Interpret):
                self._interpret(effect)

    def _publish_service(self, even_if_unchanged: bool = False) -> None:
        visit, before = self._conversation.visit, self._served
        self._served = paused, serving = self._visits.paused, visit.id if visit else ""
        if even_if_unchanged or self._served != before:
            self._service(msg.Service(paused=paused, visit=serving))
        shown, self._shown = self._shown, snapshot(self._conversation, paused, self._run)
        if even_if_unchanged or self._shown != shown:
            self._snapshot(msg.Snapshot(content=SNAPSHOT.dump_json(self._shown).decode()))

    def _publish_steps(self) -> None:
        for visit, step in self._journal.take():
            self._step(
                msg.Step(version=VERSION, run=self._run, visit=visit, content=step.to_json())
            )

    def _say(self, say: Say, visit: Visit) -> None:
        self._reply(messages.write_reply(say, visit))
        if speech := spoken(say.reply.text):
            self._speak(String(data=speech))
