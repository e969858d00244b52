"""Reads orders and their revisions."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from typing import Any

import sqlalchemy as sql

from barista_dialogue.domain.customer import OpenOrder
from barista_dialogue.domain.events import StoreOrder
from barista_dialogue.domain.order import Options, Order, Price, Status, options_json
from barista_dialogue.memory.tables import (
    OPEN,
    alerts,
    customers,
    expiring_notes,
    notes,
    orders,
    revisions,
    standing,
    visits,
)

QUEUE_LENGTH = 200


@dataclass(frozen=True)
class StoredOrder:
    """One revision of an order."""

    id: str
    visit: str
    """The one in which it was first stored."""
    revision: int
    status: Status
    number: int
    """The pick-up number: from 1 each day, and never that of another open order."""
    time: datetime
    """When the order was first stored, in UTC."""
    order: Order
    customer: str | None
    """The name of the customer to whom the visit belongs now."""
    customer_id: str | None
    alert: str = ""
    alert_erased: bool = False
    """It had an alert, whose words went at the hand-over or at the end of their day."""
    wish: Order | None = None
    """This and the rest are as in `StoreOrder`."""
    options: Options = field(default_factory=dict)
    total: Price | None = None
    for_others: bool = False
    by_staff: bool = False
    made: Order = ()
    """What has been made of it, under this revision or an earlier one."""
    voided: Order = ()
    """What the staff voided before the customer added to it. `order` leaves that out."""
    revised: datetime | None = field(default=None, compare=False)
    seen: int | None = field(default=None, compare=False)
    """The revision that the staff know of."""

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
            "order_options": options_json(self.options),
            "total": self.total.amount if self.total else None,
            "for_others": self.for_others,
            "by_staff": self.by_staff,
            "number": self.number,
            "revision": self.revision,
            "alert": self.alert or None,
            "alert_erased": self.alert_erased,
            "wish": None if self.wish is None else [line.to_json() for line in self.wish],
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
    revisions.c.wish,
    revisions.c.options,
    revisions.c.total,
    orders.c.for_others,
    revisions.c.by_staff,
    revisions.c.made,
    revisions.c.voided,
    revisions.c.time.label("revised"),
    orders.c.seen,
    notes.c.texts,
    expiring_notes.c.day.label("notes_day"),
    alerts.c.text.label("alert"),
    alerts.c.day.label("alert_day"),
).select_from(
    orders.join(revisions)
    .join(visits)
    .outerjoin(customers)
    .outerjoin(
        notes, (notes.c.order_id == orders.c.id) & (notes.c.revision == revisions.c.revision)
    )
    .outerjoin(expiring_notes, expiring_notes.c.order_id == orders.c.id)
    .outerjoin(alerts, alerts.c.order_id == orders.c.id)
)
_STANDING = _REVISIONS.where(standing).order_by(orders.c.position)
_OPEN_ORDER = (
    sql.select(orders.c.id)
    .select_from(visits.join(orders))
    .where(visits.c.customer_id == sql.bindparam("customer"))
    # As an expression, so that no planner reads the whole day's orders, or all the open ones.
    .where(sql.case((orders.c.day == sql.bindparam("today"), orders.c.status)).in_(OPEN))
    .order_by(orders.c.position.desc())
    .limit(1)
)


def find(connection: sql.Connection, request: StoreOrder, today: date) -> StoredOrder | None:
    """The revision that this request stored or, if a later one of its visit overtook it, that."""
    query = _REVISIONS.where(
        orders.c.id == request.id,
        revisions.c.robot_revision >= request.revision,
        sql.func.coalesce(revisions.c.visit_id, orders.c.visit_id) == request.visit,
    )
    row = connection.execute(query.order_by(revisions.c.revision).limit(1)).first()
    return _stored(row, today) if row else None


def standing_order(connection: sql.Connection, order_id: str, today: date) -> StoredOrder | None:
    row = connection.execute(_STANDING.where(orders.c.id == order_id)).first()
    return _stored(row, today) if row else None


def standing_orders(connection: sql.Connection, today: date) -> Iterator[StoredOrder]:
    with connection.execute(_STANDING.execution_options(yield_per=500)) as rows:
        yield from (_stored(row, today) for row in rows)


def open_order(connection: sql.Connection, customer: str, today: date) -> OpenOrder | None:
    """The customer's latest order of today that has yet to be handed over."""
    order_id = connection.scalar(_OPEN_ORDER, {"customer": customer, "today": today})
    return reopened(connection, order_id, today) if order_id else None


def reopened(connection: sql.Connection, order_id: str, today: date) -> OpenOrder | None:
    """An order as a conversation takes it up again, unless it is closed."""
    one = standing_order(connection, order_id, today)
    if one is None or one.status.value not in OPEN:
        return None
    sets_usual = connection.scalar(sql.select(orders.c.sets_usual).filter_by(id=order_id))
    details = (one.alert, bool(sets_usual), one.options, one.total, one.for_others)
    return OpenOrder(one.id, one.revision, one.number, one.order, *details)


def last_seen(connection: sql.Connection, order: StoredOrder, today: date) -> StoredOrder | None:
    """The revision that the staff know of, if there has been another since."""
    if order.seen in (None, order.revision):
        return None
    query = _REVISIONS.where(orders.c.id == order.id, revisions.c.revision == order.seen)
    return _stored(connection.execute(query).one(), today)


def of_day(connection: sql.Connection, day: date, today: date) -> list[StoredOrder]:
    return [_stored(row, today) for row in connection.execute(_STANDING.where(orders.c.day == day))]


def history(connection: sql.Connection, customer: str, today: date) -> list[StoredOrder]:
    """Every revision of a customer's orders, oldest first."""
    query = _REVISIONS.where(visits.c.customer_id == customer)
    rows = connection.execute(query.order_by(orders.c.position, revisions.c.revision))
    return [_stored(row, today) for row in rows]


def queue(connection: sql.Connection, today: date) -> list[StoredOrder]:
    """The latest of today's orders, of those in each open status and of others still listed."""
    positions = sql.select(orders.c.position).limit(QUEUE_LENGTH)
    parts = [
        positions.filter_by(day=today).order_by(orders.c.number.desc()),
        positions.where(orders.c.listed_until >= today, orders.c.day != today),
        *(positions.filter_by(status=status).order_by(orders.c.position.desc()) for status in OPEN),
    ]
    wanted = {position for part in parts for position in connection.scalars(part)}
    rows = connection.execute(_STANDING.where(orders.c.position.in_(wanted)))
    return [_stored(row, today) for row in rows]


def _stored(row: Any, today: date) -> StoredOrder:
    """Words that are past their day are left out, even if they have not been erased yet."""
    fields = row._asdict() | {"status": Status(row.status)}
    fields |= {"made": row.made or (), "voided": row.voided or ()}
    texts, notes_day, alert_day = map(fields.pop, ("texts", "notes_day", "alert_day"))
    if texts and (notes_day is None or notes_day >= today):
        noted = zip(row.order + (row.wish or ()), texts, strict=True)
        lines = tuple(replace(line, note=text) for line, text in noted)
        fields["order"], fields["wish"] = (
            lines[: len(row.order)],
            row.wish and lines[len(row.order) :],
        )
    alert = row.alert if alert_day and alert_day >= today else ""
    return StoredOrder(**fields | {"alert": alert, "alert_erased": bool(alert_day) and not alert})
