"""The memory node: answers the dialogue's requests, and announces each stored order."""

from typing import Any

import barista_dialogue.msg as msg
from barista_dialogue.corpus.errors import ErrorRates
from barista_dialogue.domain.errors import StorageError
from barista_dialogue.domain.events import (
    Answer,
    LookUp,
    Memory,
    Receipt,
    Request,
    StoreOrder,
)
from barista_dialogue.files.menu import load_menu
from barista_dialogue.memory.store import Store
from barista_dialogue.nodes import messages
from barista_dialogue.nodes.shell import Shell
from barista_dialogue.study.design import load_study
from barista_dialogue.study.experimenter import Experimenter
from barista_dialogue.study.faulty import FaultyMemory


class MemoryNode(Shell):
    def __init__(self) -> None:
        super().__init__("memory")
        settings = self.settings
        self._rates = ErrorRates(
            settings["identification_rate"],
            settings["false_alarm_rate"],
            settings["recall_error_rate"],
        )
        self._store = Store(settings["database"] or None, settings["recogniser"])
        self._memory: Memory = self._store
        if study := self.path("study"):
            self._memory = Experimenter(
                self._store, load_menu(self.path("menu")), load_study(study)
            )
        elif self._rates != ErrorRates():
            menu = load_menu(self.path("menu"))
            self._memory = FaultyMemory(self._store, menu, self._rates.recall, settings["seed"])
        self._last: tuple[Request, Answer] | None = None

        self._gallery = self.output(msg.Gallery, "gallery", needed=True)
        self._order = self.output(msg.Order, "order")
        self._stock = self.output(msg.Stock, "stock")
        self._profile = self.output(msg.Profile, "profile", needed=True)
        self._receipt = self.output(msg.Receipt, "receipt", needed=True)
        # Only one request is out at a time, so all but the latest message are resends.
        self.input(msg.Request, "request", self._on_request, needed=True, depth=1)

    def heartbeat(self) -> None:
        self._share_faces()
        try:
            self._stock(msg.Stock(sold_out=sorted(self._store.sold_out())))
        except StorageError as error:
            self.warn(f"stock: {error}")
        super().heartbeat()

    def destroy_node(self) -> None:
        self._store.close()
        super().destroy_node()

    def _on_request(self, message: Any) -> None:
        """On a `StorageError` nothing is answered, and the dialogue asks again."""
        request = messages.read_request(message)
        if self._last is None or self._last[0] != request:
            self._last = (request, self._carry_out(request))
        answer = self._last[1]
        if isinstance(answer, Receipt):
            self._receipt(messages.write_receipt(answer))
        else:
            self._profile(messages.write_profile(answer))

    def _carry_out(self, request: Request) -> Answer:
        if isinstance(request, StoreOrder):
            # Announced even if it was stored before: a crash may have come between the two.
            stored, _ = self._store.store_order(request)
            self._order(messages.write_stored_order(stored))
            return Receipt(request.visit, request.request, stored.number)
        answer = self._memory.answer(request)
        if not isinstance(request, LookUp):
            self._share_faces()
        return answer

    def _share_faces(self) -> None:
        """Simulated recognition errors depend on who is enrolled, in this run or an earlier one."""
        if self._rates.confuses_faces:
            try:
                self._gallery(msg.Gallery(faces=self._store.faces()))
            except StorageError as error:
                self.warn(f"gallery: {error}")
