"""Puts the routes, the pages' files and the guard together."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from barista_dialogue.domain.errors import BaristaError, StorageError
from barista_dialogue.domain.flow import Flow
from barista_dialogue.files.phrasebook import load_phrasebook
from barista_dialogue.study.design import Study
from barista_dialogue.web import actions
from barista_dialogue.web.bodies import refusal
from barista_dialogue.web.counter import CounterPage
from barista_dialogue.web.duties import Duties
from barista_dialogue.web.guard import AccessControl
from barista_dialogue.web.health import Health
from barista_dialogue.web.orders import OrderBoard
from barista_dialogue.web.records import Records
from barista_dialogue.web.scene import Scene
from barista_dialogue.web.store_access import StoreAccess
from barista_dialogue.web.tablet import TabletPage
from barista_dialogue.web.takings import Takings
from barista_dialogue.web.till import Till
from barista_dialogue.web.tokens import Tokens

STATIC = Path(__file__).with_name("static")


@dataclass(frozen=True)
class Backend:
    """All that the routes read and act on."""

    robot: str
    """Its namespace."""
    scene: Scene
    duties: Duties
    health: Health
    database: StoreAccess
    send: actions.Send
    flow: Flow
    study: Study | None
    clock: Callable[[], datetime] = datetime.now


def build_app(backend: Backend, host: str, tokens: Tokens | None) -> ASGIApp:
    routes: list[BaseRoute] = [
        Route("/", _to_tablet),
        Mount("/static", StaticFiles(directory=STATIC, follow_symlink=True)),
    ]
    for page, own in _routes(backend).items():
        routes += [Route(f"/{page}", partial(_page, page)), Mount(f"/{page}/api", routes=own)]
    handlers = dict.fromkeys((HTTPException, BaristaError), _explain)
    return AccessControl(Starlette(routes=routes, exception_handlers=handlers), host, tokens)


def _routes(backend: Backend) -> dict[str, list[Route]]:
    scene, database, send, flow = backend.scene, backend.database, backend.send, backend.flow
    board, words = OrderBoard(database, send, scene.menu), load_phrasebook()
    robot = CounterPage(scene, backend.duties, backend.health, send, flow, words, backend.robot)
    return {
        "tablet": TabletPage(scene, send, backend.study, backend.clock).routes(),
        "counter": [
            *robot.routes(),
            *board.routes(),
            *Till(database, scene, send, flow, words).routes(),
            *Takings(database, scene.menu).routes(),
            *Records(database, scene.menu).routes(),
        ],
        "pickup": board.pick_up_routes(),
    }


async def _page(name: str, _: Request) -> Response:
    return FileResponse(STATIC / f"{name}.html")


async def _to_tablet(request: Request) -> Response:
    return RedirectResponse(str(request.url.replace(path="/tablet")))


async def _explain(_: Request, error: Exception) -> Response:
    if not isinstance(error, HTTPException):
        error = HTTPException(503 if isinstance(error, StorageError) else 400, str(error))
    return refusal(error)
