"""Orders, their revisions and their pick-up numbers."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date, datetime
from typing import Any

import sqlalchemy as sql

from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.domain.events import StoreOrder
from barista_dialogue.domain.order import Order, Status
from barista_dialogue.memory.tables import customers, notes, orders, revisions, standing, visits

QUEUE_LENGTH = 200
_OPEN = (Status.PLACED, Status.CHECK, Status.MADE)
_STAFF_ONLY = (Status.MADE, Status.COLLECTED, Status.VOID)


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

    def to_json(self) -> dict[str, Any]:
        """The form that `barista orders list --json` prints."""
        return {
            "id": self.id,
            "visit": self.visit,
            "customer": self.customer,
            "customer_id": self.customer_id,
            "time": self.time.isoformat(timespec="milliseconds"),
            "status": self.status.value,
            "order": [line.to_json() for line in self.order],
            "number": self.number,
            "revision": self.revision,
        }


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
    notes.c.texts,
).select_from(
    orders.join(revisions)
    .join(visits)
    .outerjoin(customers)
    .outerjoin(
        notes, (notes.c.order_id == orders.c.id) & (notes.c.revision == revisions.c.revision)
    )
)
_STANDING = _REVISIONS.where(standing).order_by(orders.c.position)


def find(connection: sql.Connection, request: StoreOrder) -> StoredOrder | None:
    """The revision that this request stored or, if a later request overtook it, that one's."""
    query = _REVISIONS.where(
        orders.c.id == request.id, revisions.c.robot_revision >= request.revision
    )
    row = connection.execute(query.order_by(revisions.c.revision).limit(1)).first()
    return _stored(row) if row else None


def standing_order(connection: sql.Connection, order_id: str) -> StoredOrder | None:
    row = connection.execute(_STANDING.where(orders.c.id == order_id)).first()
    return _stored(row) if row else None


def standing_orders(connection: sql.Connection) -> Iterator[StoredOrder]:
    with connection.execute(_STANDING.execution_options(yield_per=500)) as rows:
        yield from map(_stored, rows)


def history(connection: sql.Connection, customer: str) -> list[StoredOrder]:
    """Every revision of a customer's orders, oldest first."""
    query = _REVISIONS.where(visits.c.customer_id == customer)
    rows = connection.execute(query.order_by(orders.c.position, revisions.c.revision))
    return list(map(_stored, rows))


def queue(connection: sql.Connection, today: date) -> list[StoredOrder]:
    """The latest of today's orders and the latest in each open status, oldest first."""
    positions = sql.select(orders.c.position).limit(QUEUE_LENGTH)
    parts = [positions.filter_by(day=today).order_by(orders.c.number.desc())] + [
        positions.filter_by(status=status.value).order_by(orders.c.position.desc())
        for status in _OPEN
    ]
    wanted = {position for part in parts for position in connection.scalars(part)}
    return list(map(_stored, connection.execute(_STANDING.where(orders.c.position.in_(wanted)))))


def add(connection: sql.Connection, request: StoreOrder, now: datetime) -> None:
    """Add a revision of the robot's, numbered after any that the staff have made meanwhile."""
    number, status = request.revision, request.status
    if before := standing_order(connection, request.id):
        number = max(number, before.revision + 1)
        unchanged = request.order == before.order and status is not Status.CANCELLED
        if unchanged and before.status in _STAFF_ONLY:
            status = before.status  # "Make that my usual" must not have it made again.
    else:
        _open(connection, request, now)
    _revise(connection, request.id, number, status, request.order, now, request)


def mark(
    connection: sql.Connection, order_id: str, status: Status, seen: int | None, now: datetime
) -> StoredOrder:
    """Add a revision of the staff's, unless the order has that status already."""
    if status not in (*_STAFF_ONLY, Status.PLACED):
        raise BaristaError(
            f"an order is marked made, collected, void or placed, not {status.value}"
        )
    before = standing_order(connection, order_id)
    if before is None:
        raise BaristaError("there is no such order")
    if before.status is status:
        return before
    if before.status is Status.CANCELLED:
        raise BaristaError(f"the customer has cancelled order {before.number}")
    if seen is not None and seen != before.revision:
        raise BaristaError(f"order {before.number} has just changed; look at it again")
    _revise(connection, order_id, before.revision + 1, status, before.order, now)
    return replace(before, revision=before.revision + 1, status=status)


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


def _revise(
    connection: sql.Connection,
    order_id: str,
    number: int,
    status: Status,
    lines: Order,
    now: datetime,
    request: StoreOrder | None = None,
) -> None:
    """Store a revision and let it stand. The staff's come with no request."""
    key = {"order_id": order_id, "revision": number}
    revision: dict[str, Any] = {"time": now, "status": status.value, "lines": lines}
    changes: dict[str, Any] = {"revision": number, "status": status.value}
    if request:
        revision["robot_revision"], changes["sets_usual"] = request.revision, request.sets_usual
    connection.execute(revisions.insert(), key | revision)
    connection.execute(orders.update().where(orders.c.id == order_id), changes)
    if any(texts := [line.note for line in lines]):
        connection.execute(notes.insert(), key | {"texts": texts})


def _stored(row: Any) -> StoredOrder:
    fields = row._asdict() | {"status": Status(row.status)}
    if texts := fields.pop("texts"):
        noted = zip(row.order, texts, strict=True)
        fields["order"] = tuple(replace(line, note=text) for line, text in noted)
    return StoredOrder(**fields)
