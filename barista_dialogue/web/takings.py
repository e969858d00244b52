"""A day's orders and its takings by item, as JSON and as CSV. Neither holds a name or a note."""

import csv
import io
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from decimal import Decimal
from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from barista_dialogue.bags.sheets import safe_cell
from barista_dialogue.domain.menu import Menu
from barista_dialogue.domain.order import Status, describe_order
from barista_dialogue.memory.store import StoredOrder
from barista_dialogue.web import shapes
from barista_dialogue.web.store_access import StoreAccess

_SOLD = (Status.PLACED, Status.MADE, Status.COLLECTED)
_OTHER = "(other charges)"
"""What options of the whole order add, and totals that were stored without their lines' prices."""
_Row = tuple[str, int | None, Decimal | None]


class Takings:
    def __init__(self, database: StoreAccess, menu: Menu) -> None:
        self._ask, self._menu = database.ask, menu

    def routes(self) -> list[Route]:
        return [
            Route("/day", self._day),
            Route("/items.csv", self._items),
            Route("/orders.csv", self._orders),
        ]

    async def _day(self, request: Request) -> Response:
        day, orders = await self._read(request)
        menu, sold = self._menu, [order for order in orders if order.status in _SOLD]
        amounts = [Decimal(order.total.amount) for order in sold if order.total]
        items = [(item, count, menu.written(amount)) for item, count, amount in _by_item(orders)]
        listed = [
            {"time": _clock(order), "number": order.number, "status": order.status}
            | {"lines": shapes.lines(menu, order.order), "options": shapes.values(order.options)}
            | {"total": order.total.written if order.total else "", "by_staff": order.by_staff}
            for order in orders
        ]
        total = menu.written(sum(amounts, Decimal(0)))
        summary = {"sold": len(sold), "unpriced": len(sold) - len(amounts), "total": total}
        return JSONResponse({"day": day.isoformat(), "items": items, "orders": listed} | summary)

    async def _items(self, request: Request) -> Response:
        day, orders = await self._read(request)
        rows = [(day, *row) for row in _by_item(orders)]
        return _sheet(f"items-{day}", ("day", "item", "quantity", "takings"), rows)

    async def _orders(self, request: Request) -> Response:
        day, orders = await self._read(request)
        rows = [
            (
                *(day, _clock(one), one.number, one.status.value),
                describe_order(one.order, one.options),
                *(one.total and one.total.amount, one.by_staff),
            )
            for one in orders
        ]
        columns = ("day", "time", "number", "status", "order", "total", "by_staff")
        return _sheet(f"orders-{day}", columns, rows)

    async def _read(self, request: Request) -> tuple[date, list[StoredOrder]]:
        try:
            day = date.fromisoformat(asked) if (asked := request.query_params.get("day")) else None
        except ValueError:
            raise HTTPException(400, "write the day like 2030-05-01") from None
        day = day or await self._ask(lambda store: store.board().today())
        orders = await self._ask(lambda store: store.board().of_day(day))
        plain = (tuple(replace(line, note="") for line in order.order) for order in orders)
        return day, [replace(one, order=lines) for one, lines in zip(orders, plain, strict=True)]


def _by_item(orders: Sequence[StoredOrder]) -> list[_Row]:
    """At the prices that were confirmed, highest takings first. They add up to the day's total."""
    counts: Counter[str] = Counter()
    takings: defaultdict[str, Decimal] = defaultdict(Decimal)
    other = Decimal(0)
    for order in (order for order in orders if order.status in _SOLD):
        for line in order.order:
            counts[line.item] += line.quantity
        if order.total:
            amounts = list(map(Decimal, order.total.lines))
            other += Decimal(order.total.amount) - sum(amounts)
            for line, amount in zip(order.order, amounts, strict=False):
                takings[line.item] += amount
    ranked = sorted(counts, key=lambda item: (-takings.get(item, 0), item))
    rows: list[_Row] = [(item, counts[item], takings.get(item)) for item in ranked]
    return [*rows, (_OTHER, None, other)] if other else rows


def _clock(order: StoredOrder) -> str:
    return f"{order.time.astimezone():%H:%M}"


def _sheet(name: str, columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> Response:
    """The byte order mark tells Excel that this is UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows([columns, *(map(safe_cell, row) for row in rows)])
    headers = {"Content-Disposition": f'attachment; filename="{name}.csv"'}
    return Response(text.getvalue().encode("utf-8-sig"), headers=headers, media_type="text/csv")
