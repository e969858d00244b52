"""What the counter's order board asks of the database, besides the queue and the marks."""

from collections.abc import Callable, Iterable
from datetime import date, datetime

from barista_dialogue.domain.customer import OpenOrder
from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.memory import ledger, revising
from barista_dialogue.memory.database import Database
from barista_dialogue.memory.ledger import StoredOrder


class Board:
    def __init__(self, database: Database, clock: Callable[[], datetime]) -> None:
        self._database, self._clock = database, clock

    def today(self) -> date:
        return self._clock().date()

    def last_seen(self, orders: Iterable[StoredOrder]) -> dict[str, StoredOrder]:
        """By id, the revision that the staff know of, for those that have had another since."""
        with self._database.reading() as connection:
            found = (ledger.last_seen(connection, order, self.today()) for order in orders)
            return {order.id: order for order in found if order}

    def acknowledge(self, order_id: str, seen: int) -> None:
        """The staff have seen this revision's change or cancellation."""
        with self._database.writing() as connection:
            if (order := ledger.standing_order(connection, order_id, self.today())) is None:
                raise BaristaError("there is no such order")
            revising.check_unchanged(order, seen)
            revising.acknowledge(connection, order, self.today())

    def reopen(self, order_id: str, seen: int | None) -> OpenOrder:
        """An order for the staff to change, unless it has changed since they saw it."""
        with self._database.reading() as connection:
            revising.check_unchanged(
                ledger.standing_order(connection, order_id, self.today()), seen
            )
            if order := ledger.reopened(connection, order_id, self.today()):
                return order
        raise BaristaError("that order is no longer open")

    def of_day(self, day: date) -> list[StoredOrder]:
        """Every order that was placed on this local day, oldest first."""
        with self._database.reading() as connection:
            return ledger.of_day(connection, day, self.today())

    def check_writable(self) -> None:
        """Raise `StorageError` while the write lock cannot be had, which no read would notice."""
        with self._database.writing():
            pass
