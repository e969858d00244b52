"""The lasting memory of customers and orders."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime, timedelta
from pathlib import Path
from typing import Any

import sqlalchemy as sql

from barista_dialogue.domain.customer import Enrolment, OpenOrder, Profile
from barista_dialogue.domain.errors import StorageError
from barista_dialogue.domain.events import (
    Answer,
    Forget,
    Link,
    LookUp,
    Prefer,
    ProfileLoaded,
    Receipt,
    Request,
    StoreOrder,
)
from barista_dialogue.domain.flow import Flow
from barista_dialogue.domain.menu import Menu
from barista_dialogue.domain.order import Order, Status
from barista_dialogue.memory import (
    expiry,
    forgetting,
    ledger,
    people,
    preferring,
    records,
    revising,
    wiping,
)
from barista_dialogue.memory.board import Board
from barista_dialogue.memory.database import Database
from barista_dialogue.memory.ledger import StoredOrder
from barista_dialogue.memory.profiles import Recall
from barista_dialogue.memory.roster import Roster
from barista_dialogue.memory.tables import customers, faces, sold_out
from barista_dialogue.memory.templates import Templates
from barista_dialogue.memory.untold import UntoldOrders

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
        menu: Menu | None = None,
        flow: Flow | None = None,
    ) -> None:
        """Open a database URL or an SQLite file; by default, a file in the user's data folder.

        Face ids mean something only to the `recogniser` that gave them. `clock` tells the café's
        local time, whose midnight restarts the pick-up numbers and ends the day's alerts.

        With `menu`, profiles come in its names, whatever things were called when they were stored.
        `flow` says how the usual is found wherever no `LookUp` does.
        """
        flow = flow or Flow()
        self._recall = Recall(flow.usual_window, flow.whole_usual, menu)
        self._database = Database(url, create)
        self._recogniser = recogniser
        self._clock = clock
        self._currency = menu.currency if menu else ""
        self._day: date | None = None
        self._today()

    def answer(self, request: Request) -> Answer:
        """Carry a request out. What it changes is committed before this returns."""
        if isinstance(request, StoreOrder):
            return self.receipt(request, self.store_order(request)[0])
        if isinstance(request, Link):
            return self.enrol(request)
        if isinstance(request, LookUp):
            profile = self._look_up(request)
        elif isinstance(request, Forget):
            with self._database.writing() as connection:
                forgetting.forget_on_request(connection, request, self._clock().date())
            self._try_to_wipe()
            profile = None
        else:
            with self._database.writing() as connection:
                if isinstance(request, Prefer):
                    customer = preferring.add(connection, request, self._clock())
                else:
                    customer = people.unlink(connection, request)
                profile = self._recall.profile(connection, customer)
        return ProfileLoaded(request.visit, request.request, profile)

    def store_order(
        self, request: StoreOrder, robot: str | None = None, seen: int | None = None
    ) -> tuple[StoredOrder, bool]:
        """The revision as it is stored, and whether this call stored it.

        A cancellation that comes too late gets the revision that stands. With `robot`, lines that
        are newly placed join its `untold_orders`. `seen` is as in `mark`.
        """
        today = self._today()
        with self._database.writing() as connection:
            before = ledger.standing_order(connection, request.id, today)
            if before:
                if revising.was_refused(connection, request):
                    return before, False
                if stored := ledger.find(connection, request, today):
                    return stored, False
                if revising.refuse(connection, request, before):
                    return before, False
            revising.check_unchanged(before, seen)
            if people.outlived_its_customer(connection, request):
                request = forgetting.without_new_notes(request, before)
            people.credit(connection, request, request.customer)
            revising.add(connection, request, before, self._clock(), robot, self._currency)
            stored = ledger.standing_order(connection, request.id, today)
            assert stored is not None
            people.update_seen(connection, stored.customer_id)
        if before and (before.alert not in stored.alert or stored.status is Status.COLLECTED):
            self._try_to_wipe()
        return stored, True

    def receipt(self, request: StoreOrder, stored: StoredOrder) -> Receipt:
        """The answer to a request for which `store_order` has given `stored`."""
        refused = False
        if request.status is Status.CANCELLED:
            with self._database.reading() as connection:
                refused = revising.was_refused(connection, request)
        return Receipt(request.visit, request.request, stored.number, refused)

    def enrol(self, request: Link, has_code: bool = False) -> ProfileLoaded:
        """Answer a `Link`. Whoever has a study's code needs neither a face nor a full name."""
        profile = None
        with self._database.writing() as connection:
            enrolment = None if has_code else people.refusal(connection, request, self._recogniser)
            if enrolment is None:
                customer = people.link(connection, request, self._recogniser, self._clock())
                profile = self._recall.profile(connection, customer)
            if profile and not has_code:
                by_face = people.has_face(connection, profile.id, self._recogniser)
                enrolment = Enrolment.BY_FACE if by_face else Enrolment.BY_NAME
        return ProfileLoaded(request.visit, request.request, profile, enrolment=enrolment)

    def open_order(self, customer_id: str) -> OpenOrder | None:
        """The customer's latest order of today that has yet to be handed over."""
        with self._database.reading() as connection:
            return ledger.open_order(connection, customer_id, self._clock().date())

    def standing(self, order_id: str) -> tuple[Status, Order] | None:
        """The status and the lines of an order's latest revision."""
        with self._database.reading() as connection:
            found = ledger.standing_order(connection, order_id, self._clock().date())
        return (found.status, found.order) if found else None

    def queue(self) -> list[StoredOrder]:
        """Those placed or closed today, and open ones, oldest first. Of too many, the latest."""
        with self._database.reading() as connection:
            return ledger.queue(connection, self._clock().date())

    def mark(self, order_id: str, status: Status, seen: int | None = None) -> StoredOrder:
        """Mark an order made, collected or void, or placed to undo that, in a new revision.

        `seen` is the revision that the staff were looking at. If it no longer stands, or the
        customer has cancelled, this raises `BaristaError`.
        """
        with self._database.writing() as connection:
            marked = revising.mark(connection, order_id, status, seen, self._clock())
        if status is Status.COLLECTED:
            self._try_to_wipe()
        return marked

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
            yield from ledger.standing_orders(connection, self._clock().date())

    def customers(self) -> Iterator[Profile]:
        """Every customer by name, with their usual."""
        by_name = sql.select(customers.c.id).order_by(customers.c.name_key, customers.c.time)
        with self._database.reading() as connection:
            for customer in connection.scalars(by_name).all():
                if profile := self._recall.profile(connection, customer):
                    yield profile

    def find(self, text: str, limit: int = 20) -> list[Profile]:
        """The customer with this id, or those with each of these words somewhere in their name."""
        with self._database.reading() as connection:
            found = records.search(connection, text, limit)
            return [one for each in found if (one := self._recall.profile(connection, each))]

    def identify(self, id_or_name: str) -> Profile:
        """The customer with this id or full name. Unless there is just one: `BaristaError`."""
        with self._database.reading() as connection:
            return records.identify(connection, id_or_name, self._recall)

    def export(self, customer_id: str) -> dict[str, Any]:
        """All that is stored about a customer, ready for JSON."""
        with self._database.reading() as connection:
            return records.export(connection, customer_id, self._clock().date(), self._recall)

    def merge(self, keep_id: str, other_id: str) -> None:
        """Give the other's orders, wishes and faces to the kept customer, and erase their name."""
        with self._database.writing() as connection:
            records.merge(connection, keep_id, other_id)
        self._try_to_wipe()

    def forget(self, customer_id: str) -> bool:
        """Erase a customer, and keep their orders as nobody's. A repeat changes nothing.

        An open order keeps its notes and alert until the hand-over or the end of the day. Returns
        whether the rest has left the files too. If not, a later `wipe` sees to it.
        """
        with self._database.writing() as connection:
            forgetting.forget(connection, customer_id, self._clock().date())
        return self._try_to_wipe()

    def is_forgotten(self, customer_id: str) -> bool:
        """An id that was merged into another is forgotten only once that one is."""
        with self._database.reading() as connection:
            return people.is_forgotten(connection, customer_id)

    def count_unseen(self, days: int) -> int:
        with self._database.reading() as connection:
            return forgetting.count_unseen(connection, self._clock() - timedelta(days))

    def forget_unseen(self, days: int) -> int:
        """Forget whoever has not ordered for so many days, and say how many. Then call `wipe`.

        The notes of nobody's orders go at the same age.
        """
        since = self._clock() - timedelta(days)
        forgetting.sweep_notes(self._database, since)
        return forgetting.sweep(self._database, since, self._clock().date())

    def wipe(self) -> bool:
        """Clear what is erased or expired out of the files. False while a reader holds on to it."""
        expiry.expire(self._database, self._clock().date())
        wiped = wiping.wipe(self._database)
        expiry.erase_unstored_words(self._database, self._clock().date())
        return wiped

    def faces(self) -> list[str]:
        """The enrolled face ids of this recogniser, sorted."""
        query = sql.select(faces.c.id).where(faces.c.recogniser == self._recogniser)
        with self._database.reading() as connection:
            return sorted(connection.scalars(query))

    def templates(self) -> Templates:
        return Templates(self._database, self._recogniser, self._clock)

    def has_name(self, name: str) -> bool:
        with self._database.reading() as connection:
            return bool(people.named(connection, name, limit=1))

    def board(self) -> Board:
        return Board(self._database, self._clock)

    def roster(self, study: str) -> Roster:
        return Roster(self._database, study, self._recall)

    def untold_orders(self, robot: str) -> UntoldOrders:
        return UntoldOrders(self._database, self._clock, robot)

    def close(self) -> None:
        self._today()
        self._database.close()

    def _today(self) -> date:
        """The local day. Its first use clears the last one's words, as no housekeeper may run."""
        if (today := self._clock().date()) != self._day:
            self._day = today
            self._try_to_wipe()
        return today

    def _look_up(self, request: LookUp) -> Profile | None:
        today = self._today()
        with self._database.reading() as connection:
            customer = people.find(connection, request, self._recogniser)
            profile = self._recall.asked_by(request).profile(connection, customer)
            if profile is None or not request.face:  # A name is no proof.
                return profile
            return replace(profile, open_order=ledger.open_order(connection, profile.id, today))

    def _try_to_wipe(self) -> bool:
        """The deletion is committed, so a full disk here must not make it look undone."""
        with suppress(StorageError):
            return self.wipe()
        return False
