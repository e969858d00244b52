"""Writes orders: the robot's revisions, the staff's, and the pick-up numbers."""

from datetime import datetime
from typing import Any

import sqlalchemy as sql

from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.domain.events import StoreOrder
from barista_dialogue.domain.order import Order, Status
from barista_dialogue.memory import expiry, ledger
from barista_dialogue.memory.ledger import StoredOrder
from barista_dialogue.memory.tables import OPEN, notes, orders, refusals, revisions, untold

_STAFF_ONLY = (Status.MADE, Status.COLLECTED, Status.VOID)


def was_refused(connection: sql.Connection, request: StoreOrder) -> bool:
    query = refusals.select().filter_by(visit_id=request.visit, request=request.request)
    return request.status is Status.CANCELLED and bool(connection.execute(query).first())


def refuse(connection: sql.Connection, request: StoreOrder, before: StoredOrder) -> bool:
    """Whether the request would cancel what is made or collected. If so, that is written down."""
    late = request.status is Status.CANCELLED and before.status in (Status.MADE, Status.COLLECTED)
    if late:
        refusal = {"visit_id": request.visit, "request": request.request}
        connection.execute(refusals.insert(), refusal)
    return late


def add(
    connection: sql.Connection,
    request: StoreOrder,
    before: StoredOrder | None,
    now: datetime,
    robot: str | None,
) -> None:
    """Add a revision of the robot's, numbered after any that the staff have made meanwhile."""
    number, status = request.revision, request.status
    if before:
        number = max(number, before.revision + 1)
        if _leaves_the_mark(connection, request, before):
            status = before.status
    else:
        _open(connection, request, now)
    if request.alert:
        text = "" if status is Status.COLLECTED else request.alert
        expiry.set_alert(connection, request.id, text, now.date())
    wish = request.wish if status.value in OPEN else None
    _revise(connection, request.id, number, status, request.order, now, request, wish)
    if before and (status, request.order) == (before.status, before.order):
        return  # There is nothing new to tell the customer.
    connection.execute(untold.delete().filter_by(order_id=request.id))
    if robot and status is Status.PLACED:
        row = {"order_id": request.id, "revision": number, "visit_id": request.visit}
        connection.execute(untold.insert(), row | {"robot": robot})


def mark(
    connection: sql.Connection, order_id: str, status: Status, seen: int | None, now: datetime
) -> StoredOrder:
    """Add a revision of the staff's, unless the order has that status already."""
    if status not in (*_STAFF_ONLY, Status.PLACED):
        raise BaristaError(
            f"an order is marked made, collected, void or placed, not {status.value}"
        )
    before = ledger.standing_order(connection, order_id, now.date())
    if before is None:
        raise BaristaError("there is no such order")
    if before.status is status:
        return before
    if before.status is Status.CANCELLED:
        raise BaristaError(f"the customer has cancelled order {before.number}")
    if seen is not None and seen != before.revision:
        raise BaristaError(f"order {before.number} has just changed; look at it again")
    connection.execute(untold.delete().filter_by(order_id=order_id))
    return restate(connection, before, status, now)


def restate(
    connection: sql.Connection, before: StoredOrder, status: Status, now: datetime
) -> StoredOrder:
    """Add a revision with the same lines in another status, and without any wish."""
    _revise(connection, before.id, before.revision + 1, status, before.order, now)
    after = ledger.standing_order(connection, before.id, now.date())
    assert after is not None
    return after


def _leaves_the_mark(connection: sql.Connection, request: StoreOrder, before: StoredOrder) -> bool:
    """An alert, or "make that my usual", must not have an order made or asked about again."""
    if request.order != before.order or request.status is Status.CANCELLED:
        return False
    if before.status is not Status.PLACED or request.wish is not None:
        return before.status in _STAFF_ONLY
    key = {"order_id": before.id, "revision": before.revision}
    return connection.scalar(sql.select(revisions.c.robot_revision).filter_by(**key)) is None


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
    wish: Order | None = None,
) -> None:
    """Store a revision and let it stand. Only the robot's come with a request."""
    key = {"order_id": order_id, "revision": number}
    revision: dict[str, Any] = {"time": now, "status": status.value, "lines": lines, "wish": wish}
    changes: dict[str, Any] = {"revision": number, "status": status.value}
    if request:
        revision |= {"robot_revision": request.revision, "visit_id": request.visit}
        changes["sets_usual"] = request.sets_usual
    connection.execute(revisions.insert(), key | revision)
    connection.execute(orders.update().where(orders.c.id == order_id), changes)
    if any(texts := [line.note for line in (*lines, *(wish or ()))]):
        connection.execute(notes.insert(), key | {"texts": texts})
    if status is Status.COLLECTED:
        expiry.hand_over(connection, order_id, now.date())
