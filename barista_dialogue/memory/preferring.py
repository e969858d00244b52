"""Standing wishes. Like an order, each belongs to a visit, and so to whoever has that visit."""

from collections.abc import Sequence
from datetime import datetime
from itertools import groupby
from typing import Any

import sqlalchemy as sql

from barista_dialogue.domain.events import Prefer
from barista_dialogue.domain.menu import Menu
from barista_dialogue.domain.order import Choice
from barista_dialogue.domain.preferences import current, replaces
from barista_dialogue.memory import people
from barista_dialogue.memory.tables import preferences, visits

_THEIRS = (
    preferences.select()
    .select_from(visits.join(preferences))
    .where(visits.c.customer_id == people.CUSTOMER)
    .order_by(preferences.c.position)
)


def add(connection: sql.Connection, request: Prefer, now: datetime) -> str | None:
    """Return whose the visit is afterwards. A resent or overtaken request stores nothing."""
    if people.credit(connection, request, request.customer):
        last = connection.scalar(sql.select(sql.func.max(preferences.c.position))) or 0
        said = {"visit_id": request.visit, "request": request.request, "time": now}
        for position, choice in enumerate(request.preferences, last + 1):
            wish = {"group_name": choice.group, "value": choice.value, "how_many": choice.count}
            row = {"position": position, "held_for": choice.within} | said | wish
            connection.execute(preferences.insert(), row)
    customer: str | None = people.visit_row(connection, request.visit).customer_id
    return customer


def standing(connection: sql.Connection, customer: str, menu: Menu | None) -> tuple[Choice, ...]:
    """Oldest first, without those that a later request has replaced."""
    rows = connection.execute(_THEIRS, {"customer": customer}).all()
    return tuple(dict.fromkeys(_standing(rows, menu).values()))


def export(connection: sql.Connection, customer: str, menu: Menu | None) -> list[dict[str, Any]]:
    """Every wish as it was stored, oldest first."""
    rows = connection.execute(_THEIRS, {"customer": customer}).all()
    stands = _standing(rows, menu)
    return [
        {
            "group": row.group_name,
            "value": row.value,
            "count": row.how_many,
            "within": row.held_for or [],
            "visit": row.visit_id,
            "time": row.time.isoformat(timespec="milliseconds"),
            "stands": row.position in stands,
        }
        for row in rows
    ]


def _standing(rows: Sequence[Any], menu: Menu | None) -> dict[int, Choice]:
    """By position. A replaced wish is kept, since "that's not me" may take its successor back."""
    stands: dict[int, Choice] = {}
    for _, said in groupby(rows, lambda row: (row.visit_id, row.request)):
        later = {row.position: _today(row, menu) for row in said}
        gone = {key for key in stands if any(replaces(new, stands[key]) for new in later.values())}
        stands = {key: wish for key, wish in stands.items() if key not in gone} | later
    return stands


def _today(row: Any, menu: Menu | None) -> Choice:
    """In today's names. One that the menu no longer has stays as it was."""
    wish = Choice(row.group_name, row.value, row.how_many, within=tuple(row.held_for or ()))
    return next(iter(current([wish], menu) if menu else ()), wish)
