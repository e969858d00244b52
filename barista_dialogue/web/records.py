"""The staff's routes for customers' records."""

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from barista_dialogue.domain.menu import Menu
from barista_dialogue.memory.store import Store
from barista_dialogue.web import shapes
from barista_dialogue.web.bodies import Body, Id, Text, read
from barista_dialogue.web.store_access import StoreAccess

_FOUND = 20


class _Search(Body):
    text: Text


class _Customer(Body):
    """As the staff saw them."""

    id: Id
    orders: int

    def unchanged_in(self, store: Store) -> str:
        """Their id. After a merge it would mean someone whom the staff were not asked about."""
        if [(one.id, one.orders) for one in store.find(self.id, 1)] != [(self.id, self.orders)]:
            raise HTTPException(409, "that record has just changed; look at it again")
        return self.id


class _Merge(Body):
    keep: _Customer
    other: _Customer


class Records:
    def __init__(self, database: StoreAccess, menu: Menu) -> None:
        self._ask, self._menu = database.ask, menu

    def routes(self) -> list[Route]:
        return [
            Route("/find", self._find, methods=["POST"]),
            Route("/export", self._export, methods=["POST"]),
            Route("/merge", self._merge, methods=["POST"]),
            Route("/forget", self._forget, methods=["POST"]),
        ]

    async def _find(self, request: Request) -> Response:
        text = (await read(request, _Search)).text
        found = await self._ask(lambda store: store.find(text, _FOUND + 1))
        customers = [
            {"id": one.id, "name": one.name, "orders": one.orders}
            | {"usual": shapes.lines(self._menu, one.usual)}
            for one in found[:_FOUND]
        ]
        return JSONResponse({"customers": customers, "more": len(found) > _FOUND})

    async def _export(self, request: Request) -> Response:
        body = await read(request, _Customer)
        return JSONResponse(await self._ask(lambda store: store.export(body.unchanged_in(store))))

    async def _merge(self, request: Request) -> Response:
        body = await read(request, _Merge)
        await self._ask(
            lambda store: store.merge(body.keep.unchanged_in(store), body.other.unchanged_in(store))
        )
        return JSONResponse({})

    async def _forget(self, request: Request) -> Response:
        body = await read(request, _Customer)
        await self._ask(lambda store: store.forget(body.unchanged_in(store)))
        return JSONResponse({})
