"""The routes for the order board, the sold-out switches and the pick-up display."""

from collections import Counter
from dataclasses import replace
from datetime import datetime, timezone
from typing import Any, Literal

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from barista_dialogue.domain.menu import Menu
from barista_dialogue.domain.order import Order, Status, apart
from barista_dialogue.memory.store import Store, StoredOrder
from barista_dialogue.memory.tables import OPEN
from barista_dialogue.web import actions, shapes
from barista_dialogue.web.bodies import Body, Id, Text, read
from barista_dialogue.web.store_access import StoreAccess


class _Mark(Body):
    id: Id
    status: Literal["placed", "made", "collected", "void"]
    revision: int | None = None
    """The one that the staff saw. If the order has changed since, the mark is refused."""


class _Seen(Body):
    id: Id
    revision: int


class _Switch(Body):
    name: Text
    sold_out: bool


class OrderBoard:
    def __init__(self, database: StoreAccess, send: actions.Send, menu: Menu) -> None:
        self._ask, self._send, self._menu = database.ask, send, menu
        self._on_sale = set(menu.items).union(*(group.values for group in menu.groups.values()))

    def routes(self) -> list[Route]:
        return [
            Route("/queue", self._queue),
            Route("/writable", self._writable),
            Route("/mark", self._mark, methods=["POST"]),
            Route("/seen", self._seen, methods=["POST"]),
            Route("/sold-out", self._switch, methods=["POST"]),
        ]

    def pick_up_routes(self) -> list[Route]:
        return [Route("/numbers", self._numbers)]

    async def _queue(self, _: Request) -> Response:
        def look(store: Store) -> Response:
            queue = store.queue()
            seen = store.board().last_seen(one for one in queue if one.status.value in OPEN)
            orders = [self._order(order, seen.get(order.id)) for order in queue]
            now = datetime.now(timezone.utc).isoformat(timespec="seconds")
            sold_out = {name for kept in store.sold_out() for name in self._today(kept)}
            return JSONResponse({"orders": orders, "sold_out": sorted(sold_out), "now": now})

        return await self._ask(look)

    async def _numbers(self, _: Request) -> Response:
        """Nothing but numbers, for anyone may see them. What was made last comes first."""
        queue = await self._ask(Store.queue)
        making = [one.number for one in queue if one.status in (Status.PLACED, Status.CHECK)]
        made = sorted((one.revised, one.number) for one in queue if one.status is Status.MADE)
        return JSONResponse({"making": making, "ready": [number for _, number in reversed(made)]})

    async def _writable(self, _: Request) -> Response:
        await self._ask(lambda store: store.board().check_writable())
        return JSONResponse({})

    async def _mark(self, request: Request) -> Response:
        body = await read(request, _Mark)
        status = Status(body.status)
        order = await self._ask(lambda store: store.mark(body.id, status, body.revision))
        self._send(actions.Announce(order))
        return JSONResponse(self._order(order, None))

    async def _seen(self, request: Request) -> Response:
        body = await read(request, _Seen)
        await self._ask(lambda store: store.board().acknowledge(body.id, body.revision))
        return JSONResponse({})

    async def _switch(self, request: Request) -> Response:
        body = await read(request, _Switch)
        if body.sold_out and body.name not in self._on_sale:
            raise HTTPException(400, "the menu has no item or option value of that name")

        def switch(store: Store) -> None:
            older = [kept for kept in store.sold_out() if body.name in self._today(kept)]
            for name in {body.name} if body.sold_out else {body.name, *older}:
                store.set_sold_out(name, body.sold_out)

        await self._ask(switch)
        return JSONResponse({})

    def _today(self, switch: str) -> frozenset[str]:
        """What a switch, perhaps set under an older menu, is called now."""
        return self._menu.named(switch) or frozenset([switch])

    def _order(self, order: StoredOrder, seen: StoredOrder | None) -> dict[str, Any]:
        total = order.total.written if order.total else ""
        return order.to_json() | {"total": total, "card": self._card(order, seen)}

    def _card(self, order: StoredOrder, seen: StoredOrder | None) -> dict[str, Any]:
        """As the page shows it. `seen` is the revision that the staff know of, if it is another."""
        menu = self._menu
        added = _beyond(order.order, seen.order) if seen else ()
        removed = _beyond(seen.order, order.order + order.voided) if seen else ()
        made, to_make = apart(_beyond(order.order, added), order.made)
        other_options = seen is not None and seen.options != order.options
        kinds = {"lines": order.order, "made": made, "added": added, "removed": removed}
        kinds |= {"to_make": to_make, "voided": order.voided}
        card: dict[str, Any] = {kind: shapes.lines(menu, lines) for kind, lines in kinds.items()}
        return card | {
            "wish": None if order.wish is None else shapes.lines(menu, order.wish),
            "options": shapes.values(order.options),
            "options_before": shapes.values(seen.options) if seen and other_options else None,
            # An alert has no revisions, so a new one shows only as one with nothing else new.
            "changed": bool(added or removed or other_options or (seen and order.alert)),
            "unseen": order.seen not in (None, order.revision),
            "revised": order.revised and order.revised.isoformat(timespec="milliseconds"),
        }


def _beyond(order: Order, other: Order) -> Order:
    """The cups that `other` lacks, or has with another note."""
    left = Counter((line.product, line.note) for line in other for _ in range(line.quantity))
    lines = (replace(one, quantity=one.quantity - left[one.product, one.note]) for one in order)
    return tuple(line for line in lines if line.quantity > 0)
