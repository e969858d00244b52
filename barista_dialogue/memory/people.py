"""Who a customer is, and whose a visit is."""

import unicodedata
from datetime import datetime
from typing import Any
from uuid import uuid4

import sqlalchemy as sql

from barista_dialogue.domain.customer import Enrolment, is_full_name
from barista_dialogue.domain.events import Link, LookUp, Request, StoreOrder, Unlink
from barista_dialogue.memory import wiping
from barista_dialogue.memory.tables import (
    customers,
    faces,
    former_customers,
    orders,
    preferences,
    visits,
)

SEALED = 2**31 - 1
"""The `link_request` of a forgotten customer's visits: no request is later, so none has a say."""

CUSTOMER = sql.bindparam("customer", type_=customers.c.id.type)
_LAST_ORDERED = (
    sql.select(sql.func.max(orders.c.time))
    .select_from(visits.join(orders))
    .where(visits.c.customer_id == CUSTOMER)
    .scalar_subquery()
)
_UPDATE_SEEN = (
    customers.update()
    .where(customers.c.id == CUSTOMER)
    .values(seen=sql.func.coalesce(_LAST_ORDERED, customers.c.time))
)
_NAME = sql.select(customers.c.name).where(customers.c.id == CUSTOMER)


def name_key(name: str) -> str:
    """A name without regard to letter case, spacing, or how accents and apostrophes are encoded."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return " ".join(folded.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'").split())


def find(connection: sql.Connection, request: LookUp, recogniser: str) -> str | None:
    if request.face:
        return _owner(connection, request.face, recogniser)
    name = request.name or ""
    found = named(connection, name, limit=2) if is_full_name(name) else []
    return found[0] if len(found) == 1 else None


def named(connection: sql.Connection, name: str, limit: int) -> list[str]:
    """The customers with this full name, the longest-standing first."""
    query = sql.select(customers.c.id).where(customers.c.name_key == name_key(name))
    return list(connection.scalars(query.order_by(customers.c.time).limit(limit)))


def current(connection: sql.Connection, customer: str) -> str | None:
    """The customer whom an id means now, which a merge may have changed. None for nobody."""
    if name_of(connection, customer) is not None:
        return customer
    query = sql.select(former_customers.c.heir_id).filter_by(id=customer)
    heir: str | None = connection.scalar(query)
    return heir


def is_forgotten(connection: sql.Connection, customer: str) -> bool:
    query = former_customers.select().filter_by(id=customer, heir_id=None)
    return bool(connection.execute(query).first())


def outlived_its_customer(connection: sql.Connection, request: StoreOrder) -> bool:
    """Whether the order is that of someone who has been forgotten since it was sent."""
    if visit_row(connection, request.visit).link_request == SEALED:
        return True
    return bool(request.customer and is_forgotten(connection, request.customer))


def update_seen(connection: sql.Connection, customer: str | None) -> None:
    if customer:
        connection.execute(_UPDATE_SEEN, {"customer": customer})


def name_of(connection: sql.Connection, customer: str) -> str | None:
    name: str | None = connection.scalar(_NAME, {"customer": customer})
    return name


def credit(connection: sql.Connection, request: Request, customer: str | None) -> bool:
    """Give the visit to a customer, unless they are gone or a later request has had its say."""
    visit = visit_row(connection, request.visit)
    if customer is None or request.request <= visit.link_request:
        return False
    if customer := current(connection, customer):
        _give(connection, request, customer, visit.enrolled and visit.customer_id == customer)
    return customer is not None


def refusal(connection: sql.Connection, request: Link, recogniser: str) -> Enrolment | None:
    """Why the record that `link` would make or rename could never be found again, if so."""
    visit = connection.execute(visits.select().filter_by(id=request.visit)).first()
    if visit and request.request <= visit.link_request:
        return None
    own = visit.customer_id if visit and visit.enrolled else None
    if own and has_face(connection, own, recogniser):
        return None
    if request.face:
        owner = _owner(connection, request.face, recogniser)
        if owner is None or _is_called(connection, owner, request.name):
            return None
    if not is_full_name(request.name):
        return Enrolment.NEEDS_FULL_NAME
    return Enrolment.NAME_TAKEN if set(named(connection, request.name, limit=2)) - {own} else None


def has_face(connection: sql.Connection, customer: str, recogniser: str) -> bool:
    theirs = sql.select(faces.c.recogniser).filter_by(customer_id=customer)
    return recogniser in connection.scalars(theirs).all()


def link(connection: sql.Connection, request: Link, recogniser: str, now: datetime) -> str | None:
    """Return whose the visit is afterwards. A second name in one visit corrects the first."""
    visit = visit_row(connection, request.visit)
    customer: str | None = visit.customer_id
    if request.request <= visit.link_request:
        return customer
    name = {"name": request.name, "name_key": name_key(request.name)}
    owner = _owner(connection, request.face, recogniser) if request.face else None
    if owner and _is_called(connection, owner, request.name):
        # Another robot has enrolled them since this visit's look-up.
        _give(connection, request, owner, visit.enrolled and customer == owner)
        _undo_enrolment(connection, visit)
        return owner
    if customer and visit.enrolled:
        connection.execute(customers.update().where(customers.c.id == customer), name)
        wiping.ask_for(connection)
    else:
        customer = str(uuid4())
        connection.execute(customers.insert(), {"id": customer, "time": now, **name})
    if request.face and not owner:
        face = {"recogniser": recogniser, "id": request.face, "customer_id": customer}
        connection.execute(faces.insert(), face)
    _give(connection, request, customer, enrolled=True)
    return customer


def unlink(connection: sql.Connection, request: Unlink) -> str | None:
    """Return whose the visit is afterwards: nobody's, unless a later request has linked it."""
    visit = visit_row(connection, request.visit)
    customer: str | None = visit.customer_id
    if request.request <= visit.link_request:
        return customer
    _give(connection, request, None, enrolled=False)
    if connection.execute(preferences.delete().filter_by(visit_id=request.visit)).rowcount:
        wiping.ask_for(connection)
    _undo_enrolment(connection, visit)
    return None


def _undo_enrolment(connection: sql.Connection, visit: Any) -> None:
    """A record that only this visit made would keep the face tied to a wrong name."""
    unvisited = ~sql.exists().where(visits.c.customer_id == visit.customer_id)
    removal = customers.delete().where(customers.c.id == visit.customer_id, unvisited)
    if visit.enrolled and connection.execute(removal).rowcount:
        wiping.ask_for(connection)


def _is_called(connection: sql.Connection, customer: str, name: str) -> bool:
    return name_key(connection.scalar(_NAME, {"customer": customer})) == name_key(name)


def _owner(connection: sql.Connection, face: str, recogniser: str) -> str | None:
    query = sql.select(faces.c.customer_id).filter_by(recogniser=recogniser, id=face)
    owner: str | None = connection.scalar(query)
    return owner


def visit_row(connection: sql.Connection, visit: str) -> Any:
    """The visit's row, which is added if it is new."""
    if row := connection.execute(visits.select().where(visits.c.id == visit)).first():
        return row
    connection.execute(visits.insert(), {"id": visit, "enrolled": False, "link_request": -1})
    return visit_row(connection, visit)


def _give(
    connection: sql.Connection, request: Request, customer: str | None, enrolled: bool
) -> None:
    earlier = visit_row(connection, request.visit).customer_id
    link = {"customer_id": customer, "enrolled": enrolled, "link_request": request.request}
    connection.execute(visits.update().where(visits.c.id == request.visit), link)
    if earlier != customer:
        update_seen(connection, earlier)
        update_seen(connection, customer)
