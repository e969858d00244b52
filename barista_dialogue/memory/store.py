"""The lasting memory of customers and orders."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

import sqlalchemy as sql

from barista_dialogue.domain.customer import Profile
from barista_dialogue.domain.errors import StorageError
from barista_dialogue.domain.events import (
    Answer,
    Forget,
    Link,
    LookUp,
    ProfileLoaded,
    Receipt,
    Request,
    StoreOrder,
)
from barista_dialogue.domain.order import Status
from barista_dialogue.memory import forgetting, ledger, people, records, wiping
from barista_dialogue.memory.database import Database
from barista_dialogue.memory.ledger import StoredOrder
from barista_dialogue.memory.roster import Roster
from barista_dialogue.memory.tables import customers, faces, sold_out

__all__ = ["Store", "StoredOrder"]


class Store:
    """A `Memory` in SQL. Threads and processes may share one; any call may raise `StorageError`."""

    def __init__(
        self,
        url: str | Path | None = None,
        recogniser: str = "default",
        *,
        create: bool = True,
        clock: Callable[[], datetime] = datetime.now,
    ) -> None:
        """Open a database URL or an SQLite file; by default, a file in the user's data folder.

        Face ids mean something only to the `recogniser` that gave them. `clock` tells the café's
        local time, whose midnight restarts the pick-up numbers.
        """
        self._database = Database(url, create)
        self._recogniser = recogniser
        self._clock = clock

    def answer(self, request: Request) -> Answer:
        """Carry a request out. What it changes is committed before this returns."""
        if isinstance(request, StoreOrder):
            return Receipt(request.visit, request.request, self.store_order(request)[0].number)
        if isinstance(request, Forget):
            with self._database.writing() as connection:
                forgetting.forget_on_request(connection, request)
            self._try_to_wipe()
            profile = None
        elif isinstance(request, LookUp):
            with self._database.reading() as connection:
                customer = people.find(connection, request, self._recogniser)
                profile = people.profile(connection, customer, request.window)
        else:
            with self._database.writing() as connection:
                if isinstance(request, Link):
                    customer = people.link(connection, request, self._recogniser, self._clock())
                else:
                    customer = people.unlink(connection, request)
                profile = people.profile(connection, customer, None)
        return ProfileLoaded(request.visit, request.request, profile)

    def store_order(self, request: StoreOrder) -> tuple[StoredOrder, bool]:
        """The revision as it is stored, and whether this call stored it."""
        with self._database.writing() as connection:
            if stored := ledger.find(connection, request):
                return stored, False
            if people.is_forgotten(connection, request):
                request = forgetting.without_notes(request)
            people.credit(connection, request, request.customer)
            ledger.add(connection, request, self._clock())
            stored = ledger.find(connection, request)
            assert stored is not None
            people.update_seen(connection, stored.customer_id)
        return stored, True

    def queue(self) -> list[StoredOrder]:
        """Today's orders and any that are still open, oldest first. Of too many, the latest."""
        with self._database.reading() as connection:
            return ledger.queue(connection, self._clock().date())

    def mark(self, order_id: str, status: Status, seen: int | None = None) -> StoredOrder:
        """Mark an order made, collected or void, or placed to undo that, in a new revision.

        `seen` is the revision that the staff were looking at. If it no longer stands, or the
        customer has cancelled, this raises `BaristaError`.
        """
        with self._database.writing() as connection:
            return ledger.mark(connection, order_id, status, seen, self._clock())

    def sold_out(self) -> frozenset[str]:
        """The items and option values that the staff have switched off."""
        with self._database.reading() as connection:
            return frozenset(connection.scalars(sold_out.select()))

    def set_sold_out(self, name: str, is_sold_out: bool) -> None:
        with self._database.writing() as connection:
            connection.execute(sold_out.delete().filter_by(name=name))
            if is_sold_out:
                connection.execute(sold_out.insert(), {"name": name})

    def orders(self) -> Iterator[StoredOrder]:
        """Every order as it stands, oldest first."""
        with self._database.reading() as connection:
            yield from ledger.standing_orders(connection)

    def customers(self, window: int | None = None) -> Iterator[Profile]:
        """Every customer by name, with their usual over the latest `window` orders."""
        by_name = sql.select(customers.c.id).order_by(customers.c.name_key, customers.c.time)
        with self._database.reading() as connection:
            for customer in connection.scalars(by_name).all():
                if profile := people.profile(connection, customer, window):
                    yield profile

    def find(self, text: str, limit: int = 20, window: int | None = None) -> list[Profile]:
        """The customer with this id, or those with each of these words somewhere in their name."""
        with self._database.reading() as connection:
            found = records.search(connection, text, limit)
            return [one for each in found if (one := people.profile(connection, each, window))]

    def identify(self, id_or_name: str) -> Profile:
        """The customer with this id or full name. Unless there is just one: `BaristaError`."""
        with self._database.reading() as connection:
            return records.identify(connection, id_or_name)

    def export(self, customer_id: str) -> dict[str, Any]:
        """All that is stored about a customer, ready for JSON."""
        with self._database.reading() as connection:
            return records.export(connection, customer_id)

    def merge(self, keep_id: str, other_id: str) -> None:
        """Give the other's orders and faces to the kept customer, and erase the other's name."""
        with self._database.writing() as connection:
            records.merge(connection, keep_id, other_id)
        self._try_to_wipe()

    def forget(self, customer_id: str) -> bool:
        """Erase a customer, and keep their orders as nobody's. A repeat changes nothing.

        Returns whether their bytes have left the files too. If not, a later `wipe` sees to it.
        """
        with self._database.writing() as connection:
            forgetting.forget(connection, customer_id)
        return self._try_to_wipe()

    def count_unseen(self, days: int) -> int:
        with self._database.reading() as connection:
            return forgetting.count_unseen(connection, self._clock() - timedelta(days))

    def forget_unseen(self, days: int) -> int:
        """Forget whoever has not ordered for so many days, and say how many. Then call `wipe`.

        The notes of nobody's orders go at the same age.
        """
        since = self._clock() - timedelta(days)
        forgetting.sweep_notes(self._database, since)
        return forgetting.sweep(self._database, since)

    def wipe(self) -> bool:
        """Clear what is erased out of the files. False while a reader holds on to the old state."""
        return wiping.wipe(self._database)

    def faces(self) -> list[str]:
        """The enrolled face ids of this recogniser, sorted."""
        query = sql.select(faces.c.id).where(faces.c.recogniser == self._recogniser)
        with self._database.reading() as connection:
            return sorted(connection.scalars(query))

    def has_name(self, name: str) -> bool:
        with self._database.reading() as connection:
            return bool(people.named(connection, name, limit=1))

    def roster(self, study: str) -> Roster:
        return Roster(self._database, study)

    def close(self) -> None:
        self._database.close()

    def _try_to_wipe(self) -> bool:
        """The deletion is committed, so a full disk here must not make it look undone."""
        with suppress(StorageError):
            return self.wipe()
        return False
