"""The memory node: answers the dialogue's requests, and announces each stored order."""

import random
from dataclasses import replace
from typing import Any

import barista_dialogue.msg as msg
from barista_dialogue.corpus.errors import ErrorRates, misremember
from barista_dialogue.domain.errors import StorageError
from barista_dialogue.domain.events import (
    Answer,
    LookUp,
    ProfileLoaded,
    Receipt,
    Request,
    StoreOrder,
)
from barista_dialogue.files.menu import load_menu
from barista_dialogue.memory.store import Store
from barista_dialogue.nodes import messages
from barista_dialogue.nodes.shell import Shell


class MemoryNode(Shell):
    def __init__(self) -> None:
        super().__init__("memory")
        settings = self.settings
        self._rng = random.Random(f"recall {settings['seed']}")
        self._rates = ErrorRates(
            settings["identification_rate"],
            settings["false_alarm_rate"],
            settings["recall_error_rate"],
        )
        self._menu = load_menu(self.path("menu")) if self._rates.recall else None
        self._store = Store(settings["database"] or None)
        self._last: tuple[Request, Answer] | None = None

        self._gallery = self.output(msg.Gallery, "gallery", needed=True)
        self._order = self.output(msg.Order, "order")
        self._profile = self.output(msg.Profile, "profile", needed=True)
        self._receipt = self.output(msg.Receipt, "receipt", needed=True)
        # Only one request is out at a time, so all but the latest message are resends.
        self.input(msg.Request, "request", self._on_request, needed=True, depth=1)

    def heartbeat(self) -> None:
        self._share_faces()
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
        answer = self._store.answer(request)
        if not isinstance(request, LookUp):
            self._share_faces()
        elif self._menu and isinstance(answer, ProfileLoaded) and answer.profile:
            recalled = misremember(answer.profile, self._menu, self._rates.recall, self._rng)
            return replace(answer, profile=recalled)
        return answer

    def _share_faces(self) -> None:
        """Simulated recognition errors depend on who is enrolled, in this run or an earlier one."""
        if self._rates.confuses_faces:
            try:
                self._gallery(msg.Gallery(faces=self._store.faces()))
            except StorageError as error:
                self.warn(f"gallery: {error}")
