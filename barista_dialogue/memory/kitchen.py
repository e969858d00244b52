"""What a new revision leaves to make: nothing is made twice, and a void stands."""

from dataclasses import replace
from decimal import Decimal

import sqlalchemy as sql

from barista_dialogue.domain import money
from barista_dialogue.domain.events import StoreOrder
from barista_dialogue.domain.order import Order, Price, Status, apart
from barista_dialogue.memory.ledger import StoredOrder
from barista_dialogue.memory.tables import revisions

_FINISHED = (Status.MADE, Status.COLLECTED)


def made_after(connection: sql.Connection, before: StoredOrder, status: Status) -> Order:
    """What counts as made once the order has this status, with the lines that it has."""
    if status in _FINISHED:
        return before.order
    if status is not Status.PLACED or before.status not in (*_FINISHED, Status.VOID):
        return made_so_far(before)
    # The staff take a mark back, which leaves what had been made before it.
    query = sql.select(revisions.c.made).filter_by(order_id=before.id, status=status.value)
    return connection.scalar(query.order_by(revisions.c.revision.desc()).limit(1)) or ()


def made_so_far(before: StoredOrder | None) -> Order:
    return () if before is None else before.order if before.status in _FINISHED else before.made


def without_voided(
    connection: sql.Connection, request: StoreOrder, before: StoredOrder, currency: str
) -> tuple[StoreOrder, Order]:
    """The robot does not hear of a void, so its visit goes on asking for those cups too.

    Returns the request without them, and them.
    """
    struck = before.order if before.status is Status.VOID else ()
    same_visit = (
        bool(struck or before.voided) and _latest_visit(connection, before) == request.visit
    )
    if same_visit:
        struck += before.voided
    voided, rest = apart(request.order, () if request.by_staff and not same_visit else struck)
    if not voided:
        return request, ()
    cancels = request.status is Status.CANCELLED  # The visit then starts afresh.
    if not rest:
        same = replace(request, order=before.order, options=before.options, total=before.total)
        if before.status is not Status.VOID:  # All that followed the void is taken off again.
            same = replace(same, status=Status.CANCELLED)
        return same, () if cancels else before.voided
    voided = () if cancels else voided
    return replace(request, order=rest, total=_total(request, rest, currency)), voided


def _latest_visit(connection: sql.Connection, order: StoredOrder) -> str | None:
    sent = sql.select(revisions.c.visit_id).filter_by(order_id=order.id)
    sent = sent.where(revisions.c.visit_id.is_not(None)).order_by(revisions.c.revision.desc())
    visit: str | None = connection.scalar(sent.limit(1))
    return visit


def _total(request: StoreOrder, rest: Order, currency: str) -> Price | None:
    """Of a part of the request's order, at the prices that were confirmed."""
    if not (request.total and request.total.lines):
        return None
    amounts = list(map(Decimal, request.total.lines))
    each = {
        line.product: amount / line.quantity
        for line, amount in zip(request.order, amounts, strict=True)
    }
    left = [each[line.product] * line.quantity for line in rest]
    amount = Decimal(request.total.amount) - sum(amounts) + sum(left)
    texts = [money.decimal_text(one, currency) for one in (amount, *left)]
    return Price(texts[0], money.written(amount, currency), tuple(texts[1:]))
