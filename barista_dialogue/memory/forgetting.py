"""Forgetting customers, on request or when they stay away. Their orders remain, as nobody's."""

import time
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

import sqlalchemy as sql

from barista_dialogue.domain.events import Forget, StoreOrder
from barista_dialogue.domain.order import Status
from barista_dialogue.memory import people, wiping
from barista_dialogue.memory.database import Database
from barista_dialogue.memory.tables import customers, former_customers, notes, orders, visits

_BATCH = 200
_NOTES_BATCH = 2_000
_PAUSE_SECONDS = 0.15
"""Between batches. A writer that waits for SQLite's lock tries it ten times a second."""


def forget(connection: sql.Connection, customer: str) -> None:
    if found := people.current(connection, customer):
        _erase(connection, [found])


def forget_on_request(connection: sql.Connection, request: Forget) -> None:
    """The visit in which they ask is not sealed: they may yet agree to be remembered afresh."""
    latest = max(people.visit_row(connection, request.visit).link_request, request.request)
    forget(connection, request.customer)
    connection.execute(visits.update().filter_by(id=request.visit), {"link_request": latest})


def without_notes(request: StoreOrder) -> StoreOrder:
    """A forgotten customer's late order. If it loses a note, the staff had better ask."""
    bare = tuple(replace(line, note="") for line in request.order)
    ask = bare != request.order and request.status is Status.PLACED
    return replace(request, order=bare, status=Status.CHECK if ask else request.status)


def count_unseen(connection: sql.Connection, since: datetime) -> int:
    query = sql.select(sql.func.count()).where(customers.c.seen < since)
    return connection.execute(query).scalar_one()


def sweep(database: Database, since: datetime) -> int:
    """Forget those unseen `since` then, a few at a time, so that orders get their turn."""
    unseen = sql.select(customers.c.id).where(customers.c.seen < since).limit(_BATCH)
    with database.reading() as connection:
        more = connection.scalar(unseen) is not None
    count = 0
    while more:
        with database.writing() as connection:
            batch = connection.scalars(unseen).all()
            if batch:
                _erase(connection, batch)
        count += len(batch)
        if more := len(batch) == _BATCH:
            time.sleep(_PAUSE_SECONDS)
    return count


def sweep_notes(database: Database, before: datetime) -> None:
    """The words of someone who did not want to be remembered must not outlast a regular's."""
    nobodys = (
        sql.exists()
        .where(orders.c.id == notes.c.order_id, orders.c.time < before)
        .where(visits.c.id == orders.c.visit_id, visits.c.customer_id.is_(None))
    )
    with database.reading() as connection:
        due = connection.scalars(sql.select(notes.c.order_id).where(nobodys)).all()
    for start in range(0, len(due), _NOTES_BATCH):
        with database.writing() as connection:
            batch = due[start : start + _NOTES_BATCH]
            connection.execute(notes.delete().where(notes.c.order_id.in_(batch)))
            wiping.ask_for(connection)
        time.sleep(_PAUSE_SECONDS if len(batch) == _NOTES_BATCH else 0)


def _erase(connection: sql.Connection, ids: Sequence[str]) -> None:
    """Foreign keys take their faces, and their ties to a study's code and to merged ids."""
    theirs = visits.c.customer_id.in_(ids)
    their_orders = sql.select(orders.c.id).select_from(visits.join(orders)).where(theirs)
    connection.execute(notes.delete().where(notes.c.order_id.in_(their_orders)))
    sealed = {"customer_id": None, "enrolled": False, "link_request": people.SEALED}
    connection.execute(visits.update().where(theirs), sealed)
    connection.execute(customers.delete().where(customers.c.id.in_(ids)))
    connection.execute(former_customers.insert(), [{"id": customer} for customer in ids])
    wiping.ask_for(connection)
