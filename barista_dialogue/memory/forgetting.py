"""Forgetting customers, on request or when they stay away. Their orders remain, as nobody's."""

import re
import time
from collections.abc import Sequence, Set
from contextlib import closing
from dataclasses import replace
from datetime import date, datetime

import sqlalchemy as sql

from barista_dialogue.domain.errors import StorageError
from barista_dialogue.domain.events import Forget, StoreOrder
from barista_dialogue.domain.order import Order, Status
from barista_dialogue.memory import people, wiping
from barista_dialogue.memory.address import database_url, describe
from barista_dialogue.memory.database import Database
from barista_dialogue.memory.ledger import StoredOrder
from barista_dialogue.memory.tables import (
    OPEN,
    alerts,
    customers,
    expiring_notes,
    former_customers,
    notes,
    orders,
    preferences,
    visits,
)

NAME_MARK = "[name]"
"""Stands for a forgotten customer's name in the words that are kept for their open order."""
_LETTER = "[A-Za-z\u00c0-\u052f]"
"""Of the scripts that put spaces between words. In others, a name may touch its neighbours."""
_BATCH = 200
_NOTES_BATCH = 2_000
_PAUSE_SECONDS = 0.15
"""Between batches. A writer that waits for SQLite's lock tries it ten times a second."""


def forget(connection: sql.Connection, customer: str, today: date) -> None:
    if found := people.current(connection, customer):
        _erase(connection, [found], today)


def forget_on_request(connection: sql.Connection, request: Forget, today: date) -> None:
    """The visit in which they ask is not sealed: they may yet agree to be remembered afresh."""
    latest = max(people.visit_row(connection, request.visit).link_request, request.request)
    forget(connection, request.customer, today)
    connection.execute(visits.update().filter_by(id=request.visit), {"link_request": latest})


def forgotten_by(url: str | None, served: Set[str]) -> set[str]:
    """The ids of all whom a database has forgotten, if it is the one that `served` these ids.

    Another café's, or one made afresh in its place, would only seem to have forgotten nobody.
    """
    with closing(Database(url, create=False)) as database, database.reading() as connection:
        former = connection.execute(former_customers.select()).all()
        known = {one.id for one in former}.union(connection.scalars(sql.select(customers.c.id)))
    if served and served.isdisjoint(known):
        raise StorageError(f"the database {describe(database_url(url))} never had these customers")
    return {one.id for one in former if one.heir_id is None}


def without_new_notes(request: StoreOrder, before: StoredOrder | None) -> StoreOrder:
    """A forgotten customer's late order. If it loses a note, the staff had better ask."""
    kept = {line.note for line in before.order} if before else set()

    def strip(lines: Order) -> Order:
        return tuple(line if line.note in kept else replace(line, note="") for line in lines)

    order, wish = strip(request.order), request.wish and strip(request.wish)
    ask = order != request.order and request.status is Status.PLACED
    return replace(request, order=order, wish=wish, status=Status.CHECK if ask else request.status)


def count_unseen(connection: sql.Connection, since: datetime) -> int:
    query = sql.select(sql.func.count()).where(customers.c.seen < since)
    return connection.execute(query).scalar_one()


def sweep(database: Database, since: datetime, today: date) -> int:
    """Forget those unseen `since` then, a few at a time, so that orders get their turn."""
    unseen = sql.select(customers.c.id).where(customers.c.seen < since).limit(_BATCH)
    with database.reading() as connection:
        more = connection.scalar(unseen) is not None
    count = 0
    while more:
        with database.writing() as connection:
            batch = connection.scalars(unseen).all()
            if batch:
                _erase(connection, batch, today)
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


def _erase(connection: sql.Connection, ids: Sequence[str], today: date) -> None:
    """Foreign keys take their faces, templates, and ties to a study's code and to merged ids."""
    theirs = visits.c.customer_id.in_(ids)
    _erase_words(connection, theirs, today)
    their_visits = sql.select(visits.c.id).where(theirs)
    connection.execute(preferences.delete().where(preferences.c.visit_id.in_(their_visits)))
    sealed = {"customer_id": None, "enrolled": False, "link_request": people.SEALED}
    connection.execute(visits.update().where(theirs), sealed)
    connection.execute(customers.delete().where(customers.c.id.in_(ids)))
    connection.execute(former_customers.insert(), [{"id": customer} for customer in ids])
    wiping.ask_for(connection)


def _erase_words(connection: sql.Connection, theirs: sql.ColumnElement[bool], today: date) -> None:
    """Alerts, and the notes of what is still to hand over today, stay a while without the name."""
    their_orders = sql.select(orders.c.id).select_from(customers.join(visits).join(orders))
    their_orders = their_orders.where(theirs)
    named = their_orders.add_columns(customers.c.name)
    waiting = named.add_columns(notes.c.revision, notes.c.texts).join(
        notes, (notes.c.order_id == orders.c.id) & (notes.c.revision == orders.c.revision)
    )
    kept = connection.execute(waiting.where(orders.c.day == today, orders.c.status.in_(OPEN))).all()
    connection.execute(notes.delete().where(notes.c.order_id.in_(their_orders)))
    for order_id, name, revision, texts in kept:
        nameless = [note_without(name, text) for text in texts]
        key = {"order_id": order_id, "revision": revision}
        connection.execute(notes.insert(), key | {"texts": nameless})
        connection.execute(expiring_notes.delete().filter_by(order_id=order_id))
        connection.execute(expiring_notes.insert(), {"order_id": order_id, "day": today})
    alerted = named.add_columns(alerts.c.text).join(alerts, alerts.c.order_id == orders.c.id)
    for order_id, name, text in connection.execute(alerted).all():
        change = {"text": alert_without(name, text)}
        connection.execute(alerts.update().filter_by(order_id=order_id), change)


def note_without(name: str, note: str) -> str:
    return _without_name(note, name, parts_in_any_case=True)


def alert_without(name: str, alert: str) -> str:
    """Hazel may be allergic to hazel nuts, and that matters more."""
    return _without_name(alert, name, parts_in_any_case=False)


def _without_name(text: str, name: str, parts_in_any_case: bool) -> str:
    """The full name goes in any letter case; its single words, at least where capitalised."""
    words = name.split()
    forms = [word[0].upper() + word[1:] for word in words if len(word) > 1 or not word.isascii()]
    forms = [re.escape(form) for form in forms]
    if len(words) > 1:
        forms.insert(0, "(?i:" + r"\s+".join(map(re.escape, words)) + ")")
    pattern = f"(?<!{_LETTER})(?:{'|'.join(forms)})(?!{_LETTER})"
    flags = re.IGNORECASE if parts_in_any_case else 0
    return re.sub(pattern, NAME_MARK, text, flags=flags) if forms else text
