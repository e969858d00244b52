"""Who a customer is, what they usually have, and whose a visit is."""

import unicodedata
from datetime import datetime
from typing import Any
from uuid import uuid4

import sqlalchemy as sql

from barista_dialogue.domain.customer import Profile, usual_order
from barista_dialogue.domain.events import Link, LookUp, Request, Unlink
from barista_dialogue.domain.order import Status
from barista_dialogue.memory.tables import customers, faces, orders, revisions, standing, visits

_CUSTOMER = sql.bindparam("customer", type_=sql.Text)
_COUNTED = (
    sql.select(revisions.c.lines, orders.c.sets_usual)
    .select_from(visits.join(orders).join(revisions, standing))
    .where(visits.c.customer_id == _CUSTOMER, revisions.c.status != Status.CANCELLED.value)
)
_LATEST_FIRST = _COUNTED.order_by(orders.c.position.desc())
_COUNT = _COUNTED.with_only_columns(sql.func.count())
_NAME = sql.select(customers.c.name).where(customers.c.id == _CUSTOMER)


def name_key(name: str) -> str:
    """A name without regard to letter case, spacing, or how accents and apostrophes are encoded."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return " ".join(folded.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'").split())


def find(connection: sql.Connection, request: LookUp, recogniser: str) -> str | None:
    if request.face:
        return _owner(connection, request.face, recogniser)
    named = sql.select(customers.c.id).where(customers.c.name_key == name_key(request.name or ""))
    found = connection.scalars(named.limit(2)).all()
    return found[0] if len(found) == 1 else None


def profile(connection: sql.Connection, customer: str | None, window: int | None) -> Profile | None:
    who = {"customer": customer}
    if customer is None or (name := connection.scalar(_NAME, who)) is None:
        return None
    history = []
    for lines, sets_usual in connection.execute(_LATEST_FIRST.limit(window), who).all():
        history.append(lines)
        if sets_usual:
            break
    count = connection.execute(_COUNT, who).scalar_one()
    return Profile(customer, name, usual_order(history[::-1]), count)


def credit(connection: sql.Connection, request: Request, customer: str | None) -> None:
    """Give the visit to a customer. If they are gone, its order is still taken."""
    visit = _visit(connection, request.visit)
    if customer is None or request.request <= visit.link_request:
        return
    if connection.scalar(_NAME, {"customer": customer}) is not None:
        enrolled = visit.enrolled and visit.customer_id == customer
        _give(connection, request, customer, enrolled)


def link(connection: sql.Connection, request: Link, recogniser: str, now: datetime) -> str | None:
    """Return whose the visit is afterwards. A second name in one visit corrects the first."""
    visit = _visit(connection, request.visit)
    customer: str | None = visit.customer_id
    if request.request <= visit.link_request:
        return customer
    name = {"name": request.name, "name_key": name_key(request.name)}
    if customer and visit.enrolled:
        connection.execute(customers.update().where(customers.c.id == customer), name)
    else:
        customer = str(uuid4())
        connection.execute(customers.insert(), {"id": customer, "time": now, **name})
    if request.face and not _owner(connection, request.face, recogniser):
        face = {"recogniser": recogniser, "id": request.face, "customer_id": customer}
        connection.execute(faces.insert(), face)
    _give(connection, request, customer, enrolled=True)
    return customer


def unlink(connection: sql.Connection, request: Unlink) -> str | None:
    """Return whose the visit is afterwards: nobody's, unless a later request has linked it."""
    visit = _visit(connection, request.visit)
    customer: str | None = visit.customer_id
    if request.request <= visit.link_request:
        return customer
    _give(connection, request, None, enrolled=False)
    if visit.enrolled:
        # A record that only this visit made would keep the face tied to a wrong name.
        unvisited = ~sql.exists().where(visits.c.customer_id == customer)
        connection.execute(customers.delete().where(customers.c.id == customer, unvisited))
    return None


def _owner(connection: sql.Connection, face: str, recogniser: str) -> str | None:
    query = sql.select(faces.c.customer_id).filter_by(recogniser=recogniser, id=face)
    owner: str | None = connection.scalar(query)
    return owner


def _visit(connection: sql.Connection, visit: str) -> Any:
    """The visit's row, which is added if it is new."""
    if row := connection.execute(visits.select().where(visits.c.id == visit)).first():
        return row
    connection.execute(visits.insert(), {"id": visit, "enrolled": False, "link_request": -1})
    return _visit(connection, visit)


def _give(
    connection: sql.Connection, request: Request, customer: str | None, enrolled: bool
) -> None:
    link = {"customer_id": customer, "enrolled": enrolled, "link_request": request.request}
    connection.execute(visits.update().where(visits.c.id == request.visit), link)
