"""Puts the routes, the pages' files and the guard together."""

from collections.abc import Sequence
from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, RedirectResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from barista_dialogue.domain.errors import BaristaError, StorageError
from barista_dialogue.web.bodies import refusal
from barista_dialogue.web.guard import AccessControl
from barista_dialogue.web.tokens import Tokens

STATIC = Path(__file__).with_name("static")


def build_app(
    tablet: Sequence[Route], counter: Sequence[Route], host: str, tokens: Tokens | None
) -> ASGIApp:
    routes = [
        Route("/", _to_tablet),
        Route("/tablet", lambda _: FileResponse(STATIC / "tablet.html")),
        Route("/counter", lambda _: FileResponse(STATIC / "counter.html")),
        Mount("/tablet/api", routes=tablet),
        Mount("/counter/api", routes=counter),
        Mount("/static", StaticFiles(directory=STATIC, follow_symlink=True)),
    ]
    handlers = dict.fromkeys((HTTPException, BaristaError), _explain)
    return AccessControl(Starlette(routes=routes, exception_handlers=handlers), host, tokens)


async def _to_tablet(request: Request) -> Response:
    return RedirectResponse(str(request.url.replace(path="/tablet")))


async def _explain(_: Request, error: Exception) -> Response:
    if not isinstance(error, HTTPException):
        error = HTTPException(503 if isinstance(error, StorageError) else 400, str(error))
    return refusal(error)
