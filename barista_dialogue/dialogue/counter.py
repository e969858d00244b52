"""The driver without ROS: a conversation whose requests go straight to a memory."""

import uuid
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import datetime
from typing import Protocol, runtime_checkable

from barista_dialogue.dialogue.conversation import Conversation
from barista_dialogue.dialogue.receipts import RECEIPT_SECONDS
from barista_dialogue.domain import limits
from barista_dialogue.domain.acts import Expects, Reply
from barista_dialogue.domain.errors import StorageError
from barista_dialogue.domain.events import (
    Arrived,
    CallStaff,
    Erased,
    Event,
    Heard,
    Left,
    Memory,
    Restocked,
    Say,
    TimePassed,
    Voided,
    Write,
)
from barista_dialogue.domain.order import Order, Status


@runtime_checkable
class _Shared(Protocol):
    """A memory in which others may erase customers and void orders."""

    def is_forgotten(self, customer_id: str) -> bool: ...

    def standing(self, order_id: str) -> tuple[Status, Order] | None: ...


class Counter:
    """Each method returns the robot's reply, or None if it stays silent."""

    def __init__(
        self,
        conversation: Conversation,
        memory: Memory,
        stock: Callable[[], Iterable[str]] = tuple,
        clock: Callable[[], datetime] | None = datetime.now,
    ) -> None:
        """`stock` gives the names that the staff have switched to sold out.

        `clock` tells the café's local time. Without one, every item is within its hours.
        """
        self._clock = clock
        self.conversation, self._memory, self._stock = conversation, memory, stock
        self._sold_out: tuple[str, ...] = ()
        self._failed: deque[Write] = deque()
        self.trouble: StorageError | None = None
        """Why the memory failed during the last call, if it did."""
        self.staff_call: CallStaff | None = None
        """The call for staff that the last call made, if any."""

    def arrive(self, face: str | None = None) -> Reply | None:
        return self._open(face)

    def hear(self, text: str, confidence: float = 1.0, interrupts: bool = False) -> Reply | None:
        """The customer speaks. If no visit is open, this opens one. The rest is as in `Heard`."""
        limits.check_length("the utterance", text, limits.UTTERANCE_CHARACTERS)
        visit, sold_out = self.conversation.visit, self._read_stock()
        if voided := self._voided():
            self.handle(voided)
        if visit and (erased := self._erased()):
            asked, news = visit.expects, self.handle(erased)
            if asked is Expects.USUAL or visit.expects is not asked:
                return news  # They were answering a question that no longer stands.
        if visit is None:
            self._open(None, speaking=True)
        elif visit.sold_out != sold_out and (news := self.handle(Restocked(sold_out))):
            return news  # They were answering a question that no longer stands.
        return self.handle(Heard(text, confidence, interrupts))

    def wait(self, seconds: float) -> Reply | None:
        return self.handle(TimePassed(seconds))

    def leave(self) -> Reply | None:
        with suppress(StorageError):
            self._catch_up()
        return self.handle(Left())

    def _open(self, face: str | None, speaking: bool = False) -> Reply | None:
        now = self._clock().time() if self._clock else None
        return self.handle(
            Arrived(str(uuid.uuid4()), face, speaking, None, self._read_stock(), now)
        )

    def _erased(self) -> Erased | None:
        """The news that the staff have forgotten this visit's customer, if they have."""
        visit = self.conversation.visit
        if visit and (customer := visit.identity.customer) and isinstance(self._memory, _Shared):
            with suppress(StorageError):
                return Erased(customer.id) if self._memory.is_forgotten(customer.id) else None
        return None

    def _catch_up(self) -> None:
        while self._failed:
            self._memory.answer(self._failed[0])
            self._failed.popleft()

    def _voided(self) -> Voided | None:
        visit = self.conversation.visit
        if visit and visit.placed and isinstance(self._memory, _Shared):
            with suppress(StorageError):
                stored = self._memory.standing(visit.placement.id)
                return visit.placement.news(*stored) if stored else None
        return None

    def _read_stock(self) -> tuple[str, ...]:
        with suppress(StorageError):  # The last reading stands.
            self._sold_out = tuple(sorted(self._stock()))
        return self._sold_out

    def handle(self, event: Event) -> Reply | None:
        self.trouble = self.staff_call = reply = None
        effects = deque(self.conversation.handle(event))
        while effects:
            effect = effects.popleft()
            if isinstance(effect, Say):
                reply = effect.reply
            elif isinstance(effect, CallStaff):
                self.staff_call = effect
            else:
                try:
                    self._catch_up()
                    outcome: Event = self._memory.answer(effect)
                except StorageError as error:
                    self.trouble, outcome = error, TimePassed(RECEIPT_SECONDS)
                    if isinstance(effect, Write):
                        self._failed.append(effect)
                effects += self.conversation.handle(outcome)
        return reply
