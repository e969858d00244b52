"""The staff's routes for orders, stock and customers. Each waits for the database in a thread."""

import threading
from collections.abc import Callable
from datetime import datetime, timezone
from typing import Any, Literal, TypeVar

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from barista_dialogue.domain.errors import StorageError
from barista_dialogue.domain.menu import Menu
from barista_dialogue.domain.order import Status
from barista_dialogue.memory.store import Store, StoredOrder
from barista_dialogue.web import actions, shapes
from barista_dialogue.web.bodies import Body, Id, Text, read

_FOUND = 20
_WAITING = 16
"""So many requests may wait for the database. Any more are refused at once."""
_Result = TypeVar("_Result")


class _Mark(Body):
    id: Id
    status: Literal["placed", "made", "collected", "void"]
    revision: int | None = None
    """The one that the staff saw. If the order has changed since, the mark is refused."""


class _Switch(Body):
    name: Text
    sold_out: bool


class _Search(Body):
    text: Text


class _Customer(Body):
    id: Id


class _Merge(Body):
    keep: Id
    other: Id


class Records:
    def __init__(self, open_store: Callable[[], Store], send: actions.Send, menu: Menu) -> None:
        """The store is opened on first use, so the pages start while a database is down."""
        self._open_store, self._send, self._menu = open_store, send, menu
        self._on_sale = set(menu.items).union(*(group.values for group in menu.groups.values()))
        self._store: Store | None = None
        self._opening = threading.Lock()
        self._waiting = 0

    def routes(self) -> list[Route]:
        return [
            Route("/queue", self._queue),
            Route("/mark", self._mark, methods=["POST"]),
            Route("/sold-out", self._switch, methods=["POST"]),
            Route("/find", self._find, methods=["POST"]),
            Route("/export", self._export, methods=["POST"]),
            Route("/merge", self._merge, methods=["POST"]),
            Route("/forget", self._forget, methods=["POST"]),
        ]

    def close(self) -> None:
        if self._store:
            self._store.close()

    async def _queue(self, _: Request) -> Response:
        def look(store: Store) -> Response:
            orders = [_order(order) for order in store.queue()]
            now = datetime.now(timezone.utc).isoformat(timespec="seconds")
            sold_out = {name for kept in store.sold_out() for name in self._today(kept)}
            return JSONResponse({"orders": orders, "sold_out": sorted(sold_out), "now": now})

        return await self._ask(look)

    async def _mark(self, request: Request) -> Response:
        body = await read(request, _Mark)
        status = Status(body.status)
        order = await self._ask(lambda store: store.mark(body.id, status, body.revision))
        self._send(actions.Announce(order))
        return JSONResponse(_order(order))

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

    async def _find(self, request: Request) -> Response:
        text = (await read(request, _Search)).text
        found = await self._ask(lambda store: store.find(text, _FOUND + 1))
        customers = [
            {"id": one.id, "name": one.name, "orders": one.orders, "usual": shapes.lines(one.usual)}
            for one in found[:_FOUND]
        ]
        return JSONResponse({"customers": customers, "more": len(found) > _FOUND})

    async def _export(self, request: Request) -> Response:
        body = await read(request, _Customer)
        return JSONResponse(await self._ask(lambda store: store.export(body.id)))

    async def _merge(self, request: Request) -> Response:
        body = await read(request, _Merge)
        await self._ask(lambda store: store.merge(body.keep, body.other))
        return JSONResponse({})

    async def _forget(self, request: Request) -> Response:
        body = await read(request, _Customer)
        await self._ask(lambda store: store.forget(body.id))
        return JSONResponse({})

    async def _ask(self, work: Callable[[Store], _Result]) -> _Result:
        # Stuck requests must not take all the threads, which also read the pages' files.
        if self._waiting >= _WAITING:
            raise StorageError("the database is not answering")
        self._waiting += 1
        try:
            return await run_in_threadpool(lambda: work(self._opened()))
        finally:
            self._waiting -= 1

    def _opened(self) -> Store:
        with self._opening:
            self._store = self._store or self._open_store()
            return self._store


def _order(order: StoredOrder) -> dict[str, Any]:
    """`card` has the lines as the page shows them."""
    wish = None if order.wish is None else shapes.lines(order.wish)
    card = {"order": shapes.lines(order.order), "wish": wish}
    return order.to_json() | {"total": order.total.written if order.total else "", "card": card}
