"""The memory node: answers the dialogue's requests, and announces each stored order."""

import socket
import time
from collections.abc import Callable
from typing import Any, TypeVar

import barista_dialogue.msg as msg
from barista_dialogue.domain.acts import Move
from barista_dialogue.domain.errors import StorageError
from barista_dialogue.domain.events import (
    Answer,
    Forget,
    LookUp,
    Memory,
    ProfileLoaded,
    Receipt,
    Request,
    StoreOrder,
    Unlink,
)
from barista_dialogue.files.flow import load_flow
from barista_dialogue.files.menu import load_menu
from barista_dialogue.memory.failures import UnavailableError
from barista_dialogue.memory.housekeeping import Housekeeper
from barista_dialogue.memory.store import Store, StoredOrder
from barista_dialogue.nodes.runtime import messages
from barista_dialogue.nodes.runtime.base import HEARTBEAT_SECONDS, BaristaNode
from barista_dialogue.study.faulty import FaultyMemory
from barista_dialogue.study.induced_errors import ErrorRates

UNTOLD_SECONDS = 10
"""An order becomes `check` if the dialogue has not called it placed after this long."""
_TELLING = {Move.PICK_UP.value, Move.CHANGE_PLACED.value}
_T = TypeVar("_T")


class MemoryNode(BaristaNode):
    def __init__(self) -> None:
        super().__init__("memory")
        settings = self.settings
        self._rates = ErrorRates(
            settings["identification_rate"],
            settings["false_alarm_rate"],
            settings["recall_error_rate"],
        )
        self._study = None
        if study := self.path("study"):  # Its modules would slow every start and respawn.
            from barista_dialogue.study.study_file import load_study

            self._study = load_study(study)
        self._menu, flow = load_menu(self.path("menu")), load_flow(self.path("flow"))
        database, recogniser = settings["database"] or None, settings["recogniser"]
        self._store = self._patiently(
            lambda: Store(database, recogniser, menu=self._menu, flow=flow)
        )
        self._memory = self._patiently(self._with_induced_errors)
        self._housekeeper = Housekeeper(self._store, settings["retention"], self.warn)
        self._housekeeper.start()
        self._last: tuple[Request, Answer] | None = None
        self._visit, self._customer = "", ""
        """The latest visit, and the id by which it knows its customer."""
        # What tells this robot from the others on a database, and is the same after a restart.
        domain = self.context.get_domain_id()
        self._robot = f"{socket.gethostname()} {domain} {self.get_namespace()}"
        self._untold = self._store.untold_orders(self._robot)

        self._erased = self.output(msg.Erased, "erased")
        # Before `request`, so that a dialogue which gets a receipt has found this too.
        self.input(msg.Reply, "reply", self._on_reply)
        self._gallery = self.output(msg.Gallery, "gallery", needed=True)
        self._order = self.output(msg.Order, "order")
        self._stock = self.output(msg.Stock, "stock")
        self._profile = self.output(msg.Profile, "profile", needed=True)
        self._receipt = self.output(msg.Receipt, "receipt", needed=True)
        # Only one request is out at a time, so all but the latest message are resends.
        self.input(msg.Request, "request", self._on_request, needed=True, depth=1)

    def heartbeat(self) -> None:
        try:
            self._stock(msg.Stock(sold_out=sorted(self._store.sold_out())))
            self._share_faces()
            if self._customer and self._store.is_forgotten(self._customer):
                self._erased(msg.Erased(customer_id=self._customer))
            self._untold.sweep(round(UNTOLD_SECONDS / HEARTBEAT_SECONDS), self._announce)
        except StorageError as error:
            self.warn(str(error))
        super().heartbeat()

    def destroy_node(self) -> None:
        self._housekeeper.stop()
        self._store.close()
        super().destroy_node()

    def _patiently(self, attempt: Callable[[], _T]) -> _T:
        """Waiting may mend a lock or a server that is down. Any other fault ends the node."""
        while True:
            try:
                return attempt()
            except UnavailableError as error:
                self.warn(f"waiting to start: {error}")
                time.sleep(HEARTBEAT_SECONDS)

    def _with_induced_errors(self) -> Memory:
        if self._study is None and self._rates == ErrorRates():
            return self._store
        if self._study:
            from barista_dialogue.study.experimenter import Experimenter

            return Experimenter(self._store, self._menu, self._study)
        return FaultyMemory(self._store, self._menu, self._rates.recall, self.settings["seed"])

    def _on_reply(self, reply: Any) -> None:
        if any(act.move in _TELLING for act in reply.acts):
            try:
                self._untold.tell(reply.visit)
            except StorageError as error:
                self.warn(str(error))

    def _on_request(self, message: Any) -> None:
        """While the database fails nothing is answered, and the dialogue asks again."""
        request = messages.read_request(message)
        try:
            if self._last is None or self._last[0] != request:
                self._last = (request, self._carry_out(request))
                self._note_customer(*self._last)
        except StorageError as error:
            self.warn(str(error))  # In the heartbeat's words, so that the log has it once.
            return
        answer = self._last[1]
        if isinstance(answer, Receipt):
            self._receipt(messages.write_receipt(answer))
        else:
            self._profile(messages.write_profile(answer))

    def _carry_out(self, request: Request) -> Answer:
        if isinstance(request, StoreOrder):
            self._untold.flush()
            # Announced even if it was stored before: a crash may have come between the two.
            stored, is_new = self._store.store_order(request, self._robot)
            self.counts["revisions stored"] += is_new
            self._announce(stored)
            return self._store.receipt(request, stored)
        answer = self._memory.answer(request)
        if not isinstance(request, LookUp):
            self._share_faces()
        return answer

    def _note_customer(self, request: Request, answer: Answer) -> None:
        if request.visit != self._visit or isinstance(request, Forget | Unlink):
            self._visit, self._customer = request.visit, ""
        if isinstance(request, StoreOrder):
            self._customer = request.customer or self._customer
        elif isinstance(answer, ProfileLoaded) and answer.profile:
            self._customer = answer.profile.id

    def _announce(self, order: StoredOrder) -> None:
        self._order(messages.write_stored_order(order))

    def _share_faces(self) -> None:
        """Simulated recognition errors depend on who is enrolled, in this run or an earlier one."""
        if self._rates.confuses_faces:
            self._gallery(msg.Gallery(faces=self._store.faces()))
