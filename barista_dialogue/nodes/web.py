"""The web node: topics in, the pages out, and the other way round."""

import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, astuple
from functools import partial
from importlib.util import find_spec
from queue import SimpleQueue
from typing import Any

from diagnostic_msgs.msg import DiagnosticArray
from rclpy.logging import get_logger

import barista_dialogue.msg as msg
from barista_dialogue.bags.steps import VERSION
from barista_dialogue.dialogue.snapshot import SNAPSHOT
from barista_dialogue.domain.errors import BaristaError, StorageError
from barista_dialogue.files.flow import load_flow
from barista_dialogue.files.menu import load_menu
from barista_dialogue.memory.store import Store
from barista_dialogue.nodes.runtime import messages
from barista_dialogue.nodes.runtime.base import DIAGNOSTICS_TOPIC, HEARTBEAT_SECONDS, role_of
from barista_dialogue.nodes.runtime.customer_proxy import CustomerProxy
from barista_dialogue.nodes.runtime.graph import ALL_NODES, NODES, SPEECH_TOPIC
from barista_dialogue.study.study_file import load_study
from barista_dialogue.web import actions
from barista_dialogue.web.addresses import PAGES, note_site, page_url
from barista_dialogue.web.duties import Duties
from barista_dialogue.web.health import Health
from barista_dialogue.web.pepper import PepperTablet
from barista_dialogue.web.scene import Scene
from barista_dialogue.web.tokens import load_tokens


class WebNode(CustomerProxy):
    """The server's thread touches no ROS entity but one guard condition."""

    def __init__(self) -> None:
        super().__init__("web")
        self._scene = Scene(load_menu(self.path("menu")), self.settings["speech_rate"])
        self._nodes = Health([*NODES, "web"])
        self._duties = Duties(self.own_file("duties"))
        self._actions: SimpleQueue[actions.Action] = SimpleQueue()
        self._wake = self.create_guard_condition(self._carry_out)
        self._visitor = msg.Visitor()
        self._run = ""
        """The dialogue node's, under which the till's visits are recorded."""
        self._tapped: actions.Tap | None = None
        self._at_a_robot = bool(self.settings["qi_url"]) or self.settings["input"] != "topics"

        self._command = self.output(msg.Command, "command")
        self._order = self.output(msg.Order, "order")
        self._answer = self.output(msg.Answer, "answer")
        self._step = self.output(msg.Step, "step")
        self.input(msg.Snapshot, "snapshot", self._on_snapshot, needed=True)
        self.input(msg.Visitor, "visitor", partial(setattr, self, "_visitor"))
        self.input(msg.Stock, "stock", self._on_stock)
        self.input(DiagnosticArray, DIAGNOSTICS_TOPIC, self._on_diagnostics)
        self._serve()
        self._stopping = threading.Event()
        threading.Thread(target=self._erase_calls, daemon=True).start()

    def _serve(self) -> None:
        if not (find_spec("starlette") and find_spec("uvicorn")):
            raise BaristaError(
                "the pages need the web extra: run `pip install starlette uvicorn`, "
                "or start with web:=false"
            )
        from barista_dialogue.web.app import Backend, build_app
        from barista_dialogue.web.server import Server
        from barista_dialogue.web.store_access import StoreAccess

        settings, namespace = self.settings, self.get_namespace()
        menu, flow = self._scene.menu, load_flow(self.path("flow"))
        study = load_study(path) if (path := self.path("study")) else None
        self._database = StoreAccess(
            partial(
                Store, settings["database"] or None, settings["recogniser"], menu=menu, flow=flow
            )
        )
        self._server = server = Server(settings["web_host"], settings["web_port"])
        tokens = None if server.address.is_loopback else load_tokens(namespace)
        self._pepper = None
        if settings["qi_url"]:
            self._pepper = PepperTablet(
                settings["qi_url"],
                lambda host: page_url(
                    server.origin(host), "tablet", tokens.tablet if tokens else None
                ),
                self._scene.is_watched,
            )
            self._pepper.start()
            if tokens is None:
                self.warn("Pepper's tablet cannot reach a loopback address; set web_host:=0.0.0.0")
        parts = (self._scene, self._duties, self._nodes, self._database, self._send, flow, study)
        server.start(build_app(Backend(namespace, *parts), settings["web_host"], tokens))
        self._keep(partial(note_site, namespace, server.origin(), tokens is not None))
        log = get_logger("screens")
        for page in PAGES:
            log.info(f"{page + ':':9}{page_url(server.origin(), page)}")
        if tokens:
            log.info(f"each needs its token: run `barista screens --namespace {namespace}`")

    def _erase_calls(self) -> None:
        """Any program may forget a customer. This asks the database, so it has its own thread."""
        while not self._stopping.wait(HEARTBEAT_SECONDS):
            with suppress(StorageError):  # The memory node warns of it.
                self._duties.erase(lambda one: self._database.opened().is_forgotten(one))

    def tick(self) -> None:
        self._keep(self._duties.save)

    def heartbeat(self) -> None:
        # Once set it stays, or a recogniser's restart would offer a customer the demo's faces.
        self._at_a_robot = self._at_a_robot or self._sees_a_robot()
        self._scene.demo = self.is_matched() and not self._at_a_robot
        if self._at_a_robot and self._scene.demo_face is not None:
            self._scene.demo_face = self.coming = None
            self.go()
        if self._pepper and self._pepper.problem:
            self.warn(self._pepper.problem)
        super().heartbeat()

    def destroy_node(self) -> None:
        self.go()
        self._stopping.set()
        if self._pepper:
            self._pepper.stop()
        self._server.stop()
        self._keep(self._duties.save)
        self._database.close()
        super().destroy_node()

    def on_reply(self, reply: Any) -> None:
        tap, self._tapped = self._tapped, None
        if tap and tap.then_type and tap.visit == reply.visit:
            self.write(tap.then_type)

    def _on_snapshot(self, message: Any) -> None:
        snapshot = SNAPSHOT.validate_json(message.content)
        self._duties.follow(snapshot)
        self._scene.show(snapshot)
        if snapshot.run != self._run and self._duties.paused and not snapshot.paused:
            self._command(msg.Command(kind=msg.Command.PAUSE))  # A new dialogue does not know yet.
        else:
            self._run = snapshot.run
            self._duties.pause(snapshot.paused)

    def _on_stock(self, stock: Any) -> None:
        self._scene.sold_out = frozenset(stock.sold_out)

    def _on_diagnostics(self, diagnostics: Any) -> None:
        for status in diagnostics.status:
            node = role_of(status)
            if status.hardware_id == self.get_namespace() and node in ALL_NODES:
                self._nodes.report(node, ord(status.level), status.message)

    def _sees_a_robot(self) -> bool:
        return self.sees_a_recogniser() or bool(
            self.count_subscribers(self.resolve_topic_name(SPEECH_TOPIC))
        )

    def _send(self, action: actions.Action) -> None:
        self._actions.put(action)
        self._wake.trigger()

    def _carry_out(self) -> None:
        while not self._actions.empty():
            match action := self._actions.get():
                case actions.Tap():
                    self._tapped = action if action.then_type else self._tapped
                    visit, turn, kind, value, _ = astuple(action)
                    self._tap(msg.Tap(visit=visit, turn=turn, kind=kind, value=value))
                case actions.Command():
                    self._command(msg.Command(**asdict(action)))
                case actions.Typed():
                    self.write(action.text)
                case actions.CheckIn():
                    self.check_in(action.code)
                case actions.GiveAnswer():
                    self._answer(msg.Answer(**asdict(action)))
                case actions.ShowFace():
                    self._swap_face(action.face)
                case actions.Announce():
                    self._order(messages.write_stored_order(action.order))
                case actions.Record():
                    self._record(action)

    def _record(self, record: actions.Record) -> None:
        if not self.settings["study"]:  # A study records its participants alone.
            for step in record.steps:
                about = {"version": VERSION, "run": self._run, "visit": record.visit}
                self._step(msg.Step(content=step.to_json(), **about))

    def _keep(self, write: Callable[[], None]) -> None:
        try:
            write()
        except OSError as error:
            self.warn(f"cannot write {error.filename or 'its files'}: {error.strerror}")

    def _swap_face(self, face: str | None) -> None:
        if self._scene.demo_face is None and self._visitor.stay and not self.leaving:
            # The terminal's face, or one from before a restart, would hold the counter for ever.
            self.identify(self._visitor.face)
        self._scene.demo_face, self.coming = face, None
        self.go()
        if face is not None:
            self.come(face)
