"""Pick-up numbers: from 1 each day, passing over those that open orders still have."""

from datetime import date, timedelta
from itertools import count

import sqlalchemy as sql

from barista_dialogue.memory.ledger import QUEUE_LENGTH
from barista_dialogue.memory.tables import OPEN, orders

_NUMBERS = sql.select(orders.c.number)
_HIGHEST = sql.select(sql.func.max(orders.c.number)).where(orders.c.day == sql.bindparam("today"))
# An order that is older than yesterday and has also dropped off the counter's queue gives its
# number up. Otherwise a café that never marks its orders would count up for ever.
_RECENT = _NUMBERS.where(
    orders.c.day.in_([sql.bindparam("yesterday"), sql.bindparam("today")]),
    orders.c.number >= sql.bindparam("least"),
    # As an expression, so that no planner reads all the open orders.
    sql.func.coalesce(orders.c.status, "").in_(OPEN),
)
_LATEST_FIRST = _NUMBERS.order_by(orders.c.position.desc())


def next_number(connection: sql.Connection, today: date) -> int:
    least = (connection.scalar(_HIGHEST, {"today": today}) or 0) + 1
    held = _held(connection, today, least)
    return next(number for number in count(least) if number not in held)


def reopen(connection: sql.Connection, order_id: str, number: int, today: date) -> None:
    """Before a closed order opens again: if another has its number by now, it gets a new one."""
    if number in _held(connection, today, number):
        anew = {"day": today, "number": next_number(connection, today)}
        connection.execute(orders.update().filter_by(id=order_id), anew)


def _held(connection: sql.Connection, today: date, least: int) -> set[int]:
    days = {"today": today, "yesterday": today - timedelta(1)}
    recent = connection.scalars(_RECENT, days | {"least": least}).all()
    queued = (_LATEST_FIRST.filter_by(status=status).limit(QUEUE_LENGTH) for status in OPEN)
    return set(recent).union(*(connection.scalars(query).all() for query in queued))
