"""Writes orders: the robot's revisions and the staff's."""

from dataclasses import replace
from datetime import date, datetime
from typing import Any

import sqlalchemy as sql

from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.domain.events import StoreOrder
from barista_dialogue.domain.order import ASK, Order, Status, apart
from barista_dialogue.memory import expiry, kitchen, ledger, numbering
from barista_dialogue.memory.ledger import StoredOrder
from barista_dialogue.memory.tables import OPEN, notes, orders, refusals, revisions, untold

_STAFF_ONLY = (Status.MADE, Status.COLLECTED, Status.VOID)


def was_refused(connection: sql.Connection, request: StoreOrder) -> bool:
    query = refusals.select().filter_by(visit_id=request.visit, request=request.request)
    return request.status is Status.CANCELLED and bool(connection.execute(query).first())


def refuse(connection: sql.Connection, request: StoreOrder, before: StoredOrder) -> bool:
    """Whether the request would cancel what is made or collected. If so, that is written down."""
    made, _ = apart(before.order, kitchen.made_so_far(before))
    late = request.status is Status.CANCELLED and before.status is not Status.VOID and bool(made)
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
    currency: str,
) -> None:
    """Add a revision of the robot's, numbered after any that the staff have made meanwhile."""
    number, status = request.revision, request.status
    voided: Order = ()
    if before:
        request, voided = kitchen.without_voided(connection, request, before, currency)
        request = _with_stored_words(request, before)
        number, status = max(number, before.revision + 1), request.status
        # One more of a void cup leaves the same lines, but it is to be made.
        adds_to_void = before.status is Status.VOID and voided not in ((), before.voided)
        if not adds_to_void and _leaves_the_mark(connection, request, before):
            status = before.status
        if _is_unchanged(request, before):
            by_staff = request.by_staff or before.by_staff
            request = replace(request, total=request.total or before.total, by_staff=by_staff)
        _keep_number_apart(connection, before, status, now)
    else:
        _open(connection, request, now)
    if request.alert:
        text = "" if status is Status.COLLECTED else request.alert
        expiry.set_alert(connection, request.id, text, now.date())
    made = kitchen.made_so_far(before)
    if before and before.status is Status.VOID and status is not Status.VOID:
        made = apart(made, voided)[1]  # or a new cup would pass for the void one that was made
    _revise(connection, request, number, status, now, made, voided)
    if before and status is before.status and _is_unchanged(request, before):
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
    check_unchanged(before, seen)
    connection.execute(untold.delete().filter_by(order_id=order_id))
    after = restate(connection, before, status, now)
    acknowledge(connection, after, now.date())
    return after


def check_unchanged(order: StoredOrder | None, seen: int | None) -> None:
    if order and seen not in (None, order.revision):
        raise BaristaError(f"order {order.number} has just changed; look at it again")


def acknowledge(connection: sql.Connection, order: StoredOrder, today: date) -> None:
    """The staff know of this revision."""
    known = {"seen": order.revision, "listed_until": today}
    connection.execute(orders.update().filter_by(id=order.id), known)


def restate(
    connection: sql.Connection, before: StoredOrder, status: Status, now: datetime
) -> StoredOrder:
    """Add a revision with the same lines and total in another status, and without any wish."""
    _keep_number_apart(connection, before, status, now)
    plain, made = replace(before, wish=None), kitchen.made_after(connection, before, status)
    _revise(connection, plain, before.revision + 1, status, now, made, before.voided)
    after = ledger.standing_order(connection, before.id, now.date())
    assert after is not None
    return after


def _with_stored_words(request: StoreOrder, before: StoredOrder) -> StoreOrder:
    """A request that has outlasted a crash has lost its words, which the memory may still have."""
    known = {line.product: line.note for line in before.order if line.note}

    def noted(lines: Order) -> Order:
        return tuple(
            replace(line, note=known.get(line.product, ASK)) if line.note == ASK else line
            for line in lines
        )

    alert = request.alert  # It is sent only when it changes, so the staff must still ask.
    if alert == ASK and before.alert:
        alert = before.alert if ASK in before.alert else f"{before.alert}; {ASK}"
    wish = request.wish and noted(request.wish)
    return replace(request, order=noted(request.order), wish=wish, alert=alert)


def _is_unchanged(request: StoreOrder, before: StoredOrder) -> bool:
    return (request.order, request.options) == (before.order, before.options)


def _keep_number_apart(
    connection: sql.Connection, before: StoredOrder, status: Status, now: datetime
) -> None:
    if status.value in OPEN and before.status.value not in OPEN:
        numbering.reopen(connection, before.id, before.number, now.date())


def _leaves_the_mark(connection: sql.Connection, request: StoreOrder, before: StoredOrder) -> bool:
    """An alert, or "make that my usual", must not have an order made or asked about again."""
    if not _is_unchanged(request, before) or request.status is Status.CANCELLED:
        return False
    if before.status is not Status.PLACED or request.wish is not None:
        return before.status in _STAFF_ONLY
    key = {"order_id": before.id, "revision": before.revision}
    return connection.scalar(sql.select(revisions.c.robot_revision).filter_by(**key)) is None


def _open(connection: sql.Connection, request: StoreOrder, now: datetime) -> None:
    order = {
        "id": request.id,
        "visit_id": request.visit,
        "time": now,
        "day": now.date(),
        "number": numbering.next_number(connection, now.date()),
        "revision": request.revision,
        "seen": request.revision,
        "sets_usual": request.sets_usual,
    }
    connection.execute(orders.insert(), order)


def _revise(
    connection: sql.Connection,
    order: StoreOrder | StoredOrder,
    number: int,
    status: Status,
    now: datetime,
    made: Order,
    voided: Order,
) -> None:
    """Store a revision and let it stand. Only the robot's come as a request."""
    key = {"order_id": order.id, "revision": number}
    wish = order.wish if status.value in OPEN else None
    revision: dict[str, Any] = {"time": now, "status": status.value, "lines": order.order}
    revision |= {"wish": wish, "options": order.options, "total": order.total}
    revision |= {"by_staff": order.by_staff, "made": made or None, "voided": voided or None}
    changes: dict[str, Any] = {"revision": number, "status": status.value}
    # A cancellation is listed until the staff acknowledge it.
    changes["listed_until"] = date.max if status is Status.CANCELLED else now.date()
    if isinstance(order, StoreOrder):
        revision |= {"robot_revision": order.revision, "visit_id": order.visit}
        changes |= {"sets_usual": order.sets_usual, "for_others": order.for_others}
    connection.execute(revisions.insert(), key | revision)
    connection.execute(orders.update().where(orders.c.id == order.id), changes)
    if any(texts := [line.note for line in (*order.order, *(wish or ()))]):
        connection.execute(notes.insert(), key | {"texts": texts})
    if status is Status.COLLECTED:
        expiry.hand_over(connection, order.id, now.date())
    elif status.value not in OPEN:
        expiry.expire_nobodys_notes(connection, order.id, now.date())
