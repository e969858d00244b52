"""Puts a customer's profile together: their usual, their last order and their standing wishes."""

from dataclasses import dataclass, replace
from typing import Any

import sqlalchemy as sql

from barista_dialogue.domain.customer import Profile, usual_order
from barista_dialogue.domain.events import LookUp
from barista_dialogue.domain.menu import Menu
from barista_dialogue.domain.order import ASK, Order, Status
from barista_dialogue.domain.usual import on_todays_menu, whole_usual
from barista_dialogue.memory import people, preferring
from barista_dialogue.memory.tables import (
    expiring_notes,
    notes,
    orders,
    revisions,
    standing,
    visits,
)

_ALL_ORDERS = 2**31 - 1
_COUNTED = (
    visits.c.customer_id == people.CUSTOMER,
    orders.c.status != Status.CANCELLED.value,
    orders.c.status != Status.VOID.value,
)
_SUMMARY = (
    sql.select(sql.func.count(), sql.func.max(sql.case((orders.c.sets_usual, orders.c.position))))
    .select_from(visits.join(orders))
    .where(*_COUNTED)
)
# Notes that outlast a forgetting are only for making that order, even if its customer enrols anew.
_LASTING_NOTES = (
    (notes.c.order_id == orders.c.id)
    & (notes.c.revision == orders.c.revision)
    & ~sql.exists().where(expiring_notes.c.order_id == orders.c.id).correlate(orders)
)
_LATEST_FIRST = (
    sql.select(revisions.c.lines, notes.c.texts)
    .select_from(visits.join(orders).join(revisions, standing).outerjoin(notes, _LASTING_NOTES))
    .where(*_COUNTED, orders.c.position >= sql.bindparam("since"))
    .order_by(orders.c.position.desc())
    .limit(sql.bindparam("most"))
)
_THEIR_OWN = _LATEST_FIRST.where(orders.c.sets_usual | ~orders.c.for_others)


@dataclass(frozen=True)
class Recall:
    """How the usual is found. The first two are as in `LookUp`."""

    window: int | None
    whole_usual: bool
    menu: Menu | None
    """Today's, in whose names lines and wishes are given."""

    def asked_by(self, request: LookUp | None) -> "Recall":
        return Recall(request.window, request.whole_usual, self.menu) if request else self

    def profile(self, connection: sql.Connection, customer: str | None) -> Profile | None:
        if customer is None or (name := people.name_of(connection, customer)) is None:
            return None
        count, set_at = connection.execute(_SUMMARY, {"customer": customer}).one()
        last = _history(connection, _LATEST_FIRST, customer, since=None, most=1)
        return Profile(
            customer,
            name,
            self._usual(connection, customer, set_at),
            count,
            last_order=on_todays_menu(last[0], self.menu) if last else (),
            preferences=preferring.standing(connection, customer, self.menu),
        )

    def _usual(self, connection: sql.Connection, customer: str, set_at: int | None) -> Order:
        if not self.whole_usual:
            history = _history(connection, _LATEST_FIRST, customer, set_at, self.window)
            return usual_order([on_todays_menu(order, self.menu) for order in history])
        # Whether a usual that was set still holds depends on every order since.
        is_set = set_at is not None
        history = _history(
            connection, _THEIR_OWN, customer, set_at, None if is_set else self.window
        )
        return whole_usual(history, self.window, is_set, self.menu)


def _history(
    connection: sql.Connection, query: Any, customer: str, since: int | None, most: int | None
) -> list[Order]:
    """The `most` latest orders from the position `since` on, oldest first."""
    most = _ALL_ORDERS if most is None else min(most, _ALL_ORDERS)
    rows = connection.execute(query, {"customer": customer, "since": since or 0, "most": most})
    return [_noted(lines, texts) for lines, texts in reversed(rows.all())]


def _noted(lines: Order, texts: list[str] | None) -> Order:
    if not texts:
        return lines
    texts = ["" if text == ASK else text for text in texts]
    return tuple(replace(line, note=text) for line, text in zip(lines, texts, strict=False))
