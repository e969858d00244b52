"""The lasting memory of customers and orders."""

from collections.abc import Callable, Iterator
from datetime import datetime
from pathlib import Path

import sqlalchemy as sql

from barista_dialogue.domain.customer import Profile
from barista_dialogue.domain.events import (
    Answer,
    Link,
    LookUp,
    ProfileLoaded,
    Receipt,
    Request,
    StoreOrder,
)
from barista_dialogue.memory import ledger, people
from barista_dialogue.memory.database import Database
from barista_dialogue.memory.ledger import StoredOrder
from barista_dialogue.memory.roster import Roster
from barista_dialogue.memory.tables import customers, faces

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
        if isinstance(request, LookUp):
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
            people.credit(connection, request, request.customer)
            ledger.add(connection, request, self._clock())
            stored = ledger.find(connection, request)
        assert stored is not None
        return stored, True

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

    def faces(self) -> list[str]:
        """The enrolled face ids of this recogniser, sorted."""
        query = sql.select(faces.c.id).where(faces.c.recogniser == self._recogniser)
        with self._database.reading() as connection:
            return sorted(connection.scalars(query))

    def has_name(self, name: str) -> bool:
        query = sql.select(customers.c.id).filter_by(name_key=people.name_key(name))
        with self._database.reading() as connection:
            return connection.scalar(query.limit(1)) is not None

    def roster(self, study: str) -> Roster:
        return Roster(self._database, study)

    def close(self) -> None:
        self._database.close()
