"""The web node: topics in, the tablet and counter pages out, and the other way round."""

from dataclasses import asdict
from functools import partial
from importlib.util import find_spec
from queue import SimpleQueue
from typing import Any

from diagnostic_msgs.msg import DiagnosticArray
from rclpy.logging import get_logger

import barista_dialogue.msg as msg
from barista_dialogue.bags.lines import read_lines, read_options
from barista_dialogue.domain.acts import Move
from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.files.flow import load_flow
from barista_dialogue.files.menu import load_menu
from barista_dialogue.memory.store import Store
from barista_dialogue.nodes.runtime import messages
from barista_dialogue.nodes.runtime.base import DIAGNOSTICS_TOPIC, role_of
from barista_dialogue.nodes.runtime.customer_proxy import CustomerProxy
from barista_dialogue.nodes.runtime.graph import ALL_NODES, NODES, SPEECH_TOPIC
from barista_dialogue.study.design import load_study
from barista_dialogue.web import actions
from barista_dialogue.web.alerts import Alerts
from barista_dialogue.web.pepper import PepperTablet
from barista_dialogue.web.scene import Scene, ShownChoice, ShownReply
from barista_dialogue.web.tokens import load_tokens

_NO_RECOGNISERS = ("web", "console", "_NODE_NAME_UNKNOWN_")
"""The demo's own sources of faces, and what DDS calls any node until it has learned the name."""


class WebNode(CustomerProxy):
    """The server's thread touches no ROS entity but one guard condition."""

    def __init__(self) -> None:
        super().__init__("web")
        self._scene, self._alerts = Scene(), Alerts([*NODES, "web"])
        self._actions: SimpleQueue[actions.Action] = SimpleQueue()
        self._wake = self.create_guard_condition(self._carry_out)
        self._visitor = msg.Visitor()
        self._keep_paused: bool | None = None
        """The staff's wish, which a respawned dialogue does not know. None until it is heard."""
        self._at_a_robot = bool(self.settings["qi_url"]) or self.settings["input"] == "ros4hri"

        self._command = self.output(msg.Command, "command")
        self._order = self.output(msg.Order, "order")
        self.input(msg.Service, "service", self._on_service, needed=True)
        self.input(msg.Utterance, "utterance", self._on_utterance, needed=True)
        self.input(msg.StaffCall, "staff_call", self._on_staff_call, needed=True)
        self.input(msg.Visitor, "visitor", partial(setattr, self, "_visitor"))
        self.input(msg.Command, "command", self._on_command)
        self.input(msg.Receipt, "receipt", self._on_receipt)
        self.input(msg.Stock, "stock", self._on_stock)
        self.input(DiagnosticArray, DIAGNOSTICS_TOPIC, self._on_diagnostics)
        self._serve()

    def _serve(self) -> None:
        if not (find_spec("starlette") and find_spec("uvicorn")):
            raise BaristaError(
                "the pages need the web extra: run `pip install starlette uvicorn`, "
                "or start with web:=false"
            )
        from barista_dialogue.web.app import build_app
        from barista_dialogue.web.counter import CounterPage
        from barista_dialogue.web.records import Records
        from barista_dialogue.web.server import Server
        from barista_dialogue.web.tablet import TabletPage

        settings, namespace = self.settings, self.get_namespace()
        menu, flow = load_menu(self.path("menu")), load_flow(self.path("flow"))
        study = load_study(path) if (path := self.path("study")) else None
        open_store = partial(
            Store, settings["database"] or None, settings["recogniser"], menu=menu, flow=flow
        )
        self._records = Records(open_store, self._send, menu)
        tablet = TabletPage(self._scene, self._send, menu, study)
        counter = CounterPage(self._scene, self._alerts, self._send, namespace)

        self._server = server = Server(settings["web_host"], settings["web_port"])
        tokens = None if server.address.is_loopback else load_tokens(namespace)
        tablet_url = partial(server.url, "tablet", tokens.tablet if tokens else None)
        self._pepper = None
        if settings["qi_url"]:
            self._pepper = PepperTablet(settings["qi_url"], tablet_url, self._scene.is_watched)
            self._pepper.start()
            if tokens is None:
                self.warn("Pepper's tablet cannot reach a loopback address; set web_host:=0.0.0.0")
        staff = [*counter.routes(), *self._records.routes()]
        server.start(build_app(tablet.routes(), staff, settings["web_host"], tokens))
        # The node's own logger would also publish the tokens, on /rosout.
        log = get_logger("screens")
        log.info(f"tablet:  {tablet_url()}")
        log.info(f"counter: {server.url('counter', tokens.counter if tokens else None)}")

    def heartbeat(self) -> None:
        # Once set it stays, or a recogniser's restart would offer a customer the demo's faces.
        self._at_a_robot = self._at_a_robot or self._sees_a_robot()
        self._scene.demo = self.is_matched() and not self._at_a_robot
        if self._at_a_robot and self._scene.demo_face is not None:
            self._scene.demo_face = self.coming = None
            self.go()
        if self._keep_paused and not self._scene.view().paused:
            self._command(msg.Command(kind=msg.Command.PAUSE))
        if self._pepper and self._pepper.problem:
            self.warn(self._pepper.problem)
        super().heartbeat()

    def destroy_node(self) -> None:
        self.go()
        if self._pepper:
            self._pepper.stop()
        self._server.stop()
        self._records.close()
        super().destroy_node()

    def on_reply(self, reply: Any) -> None:
        for act in reply.acts:  # The robot may tell an earlier order's number, and store nothing.
            number = dict(zip(act.slots, act.values, strict=False)).get("number", "")
            if act.move == Move.TELL_NUMBER.value and number.isdecimal():
                self._scene.number(reply.visit, int(number))
        self._scene.say(
            ShownReply(
                reply.visit,
                reply.turn,
                reply.text,
                reply.expects,
                reply.customer,
                read_lines(reply.order),
                read_lines(reply.usual),
                reply.placed,
                tuple(ShownChoice(one.kind, one.value, one.label) for one in reply.choices),
                reply.total,
                read_options(reply.order_options),
            )
        )

    def _on_service(self, service: Any) -> None:
        self._scene.serve(service.visit, service.paused)
        if self._keep_paused is None:
            self._keep_paused = service.paused

    def _on_command(self, command: Any) -> None:
        """Another program may resume the robot too."""
        if command.kind == command.RESUME:
            self._keep_paused = False

    def _on_utterance(self, utterance: Any) -> None:
        self._scene.hear(utterance.text)

    def _on_staff_call(self, call: Any) -> None:
        self._alerts.call(call.visit, call.reason)

    def _on_receipt(self, receipt: Any) -> None:
        """Unlike `order`, it names the open visit when that revises an earlier visit's order."""
        self._scene.number(receipt.visit, receipt.number)
        self._alerts.number(receipt.visit, receipt.number)

    def _on_stock(self, stock: Any) -> None:
        self._scene.sold_out = frozenset(stock.sold_out)

    def _on_diagnostics(self, diagnostics: Any) -> None:
        for status in diagnostics.status:
            node = role_of(status)
            if status.hardware_id == self.get_namespace() and node in ALL_NODES:
                self._alerts.report(node, ord(status.level), status.message)

    def _sees_a_robot(self) -> bool:
        sources = self.get_publishers_info_by_topic(self.resolve_topic_name("face"))
        return any(source.node_name not in _NO_RECOGNISERS for source in sources) or bool(
            self.count_subscribers(self.resolve_topic_name(SPEECH_TOPIC))
        )

    def _send(self, action: actions.Action) -> None:
        self._actions.put(action)
        self._wake.trigger()

    def _carry_out(self) -> None:
        while not self._actions.empty():
            match action := self._actions.get():
                case actions.Tap():
                    self._tap(msg.Tap(**asdict(action)))
                case actions.Command():
                    self._command(msg.Command(**asdict(action)))
                    if action.kind != "end_visit":
                        self._keep_paused = action.kind == "pause"
                case actions.Typed():
                    self.write(action.text)
                case actions.CheckIn():
                    self.check_in(action.code)
                case actions.ShowFace():
                    self._swap_face(action.face)
                case actions.Announce():
                    self._order(messages.write_stored_order(action.order))

    def _swap_face(self, face: str | None) -> None:
        if self._scene.demo_face is None and self._visitor.stay and not self.leaving:
            # The terminal's face, or one from before a restart, would hold the counter for ever.
            self.identify(self._visitor.face)
        self._scene.demo_face, self.coming = face, None
        self.go()
        if face is not None:
            self.come(face)
