"""Orders, their revisions and their pick-up numbers."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import sqlalchemy as sql

from barista_dialogue.domain.events import StoreOrder
from barista_dialogue.domain.order import Order, Status
from barista_dialogue.memory.tables import customers, orders, revisions, standing, visits


@dataclass(frozen=True)
class StoredOrder:
    """One revision of an order."""

    id: str
    visit: str
    revision: int
    status: Status
    number: int
    """The pick-up number: from 1 each day, and the same in every revision."""
    time: datetime
    """When the order was first stored, in UTC."""
    order: Order
    customer: str | None
    """The name of the customer to whom the visit belongs now."""
    customer_id: str | None


_REVISIONS = sql.select(
    orders.c.id,
    orders.c.visit_id.label("visit"),
    revisions.c.revision,
    revisions.c.status,
    orders.c.number,
    orders.c.time,
    revisions.c.lines.label("order"),
    customers.c.name.label("customer"),
    visits.c.customer_id,
).select_from(orders.join(revisions).join(visits).outerjoin(customers))


def find(connection: sql.Connection, request: StoreOrder) -> StoredOrder | None:
    query = _REVISIONS.where(orders.c.id == request.id, revisions.c.revision == request.revision)
    row = connection.execute(query).first()
    return _stored(row) if row else None


def standing_orders(connection: sql.Connection) -> Iterator[StoredOrder]:
    query = _REVISIONS.where(standing).order_by(orders.c.position)
    with connection.execute(query.execution_options(yield_per=500)) as rows:
        yield from map(_stored, rows)


def add(connection: sql.Connection, request: StoreOrder, now: datetime) -> None:
    """Add a revision. One that arrives after a higher one is kept, but does not stand."""
    this_order = orders.c.id == request.id
    if order := connection.execute(orders.select().where(this_order)).first():
        if request.revision > order.revision:
            changes = {"revision": request.revision, "sets_usual": request.sets_usual}
            connection.execute(orders.update().where(this_order), changes)
    else:
        _open(connection, request, now)
    revision = {
        "order_id": request.id,
        "revision": request.revision,
        "time": now,
        "status": request.status.value,
        "lines": request.order,
    }
    connection.execute(revisions.insert(), revision)


def _open(connection: sql.Connection, request: StoreOrder, now: datetime) -> None:
    highest = sql.select(sql.func.max(orders.c.number)).where(orders.c.day == now.date())
    order = {
        "id": request.id,
        "visit_id": request.visit,
        "time": now,
        "day": now.date(),
        "number": (connection.scalar(highest) or 0) + 1,
        "revision": request.revision,
        "sets_usual": request.sets_usual,
    }
    connection.execute(orders.insert(), order)


def _stored(row: Any) -> StoredOrder:
    return StoredOrder(**row._asdict() | {"status": Status(row.status)})
