"""The customer's routes. None touches the database, so none waits for it."""

import uuid
from collections.abc import Callable
from datetime import datetime, time
from functools import lru_cache, partial
from typing import Annotated

from pydantic import Field
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from barista_dialogue.domain import limits
from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.domain.menu import Menu
from barista_dialogue.domain.touch import Touch
from barista_dialogue.study.design import Study
from barista_dialogue.web import actions, shapes
from barista_dialogue.web.bodies import Body, Id, Text, read
from barista_dialogue.web.scene import Scene, SceneState

DEMO_FACES = {f"demo-{letter.lower()}": f"Face {letter}" for letter in "ABCD"} | {"": "Unknown"}
"""The only ids that a page can show the robot, with their labels."""


class _Tap(Body):
    visit: Id = ""
    turn: Annotated[int, Field(ge=0, lt=2**32)] = 0
    kind: Touch
    value: Text = ""


class _TypedText(Body):
    text: Text


class _Visit(Body):
    visit: Id


class _Face(Body):
    face: Id | None


class TabletPage:
    def __init__(
        self,
        scene: Scene,
        send: actions.Send,
        menu: Menu,
        study: Study | None,
        clock: Callable[[], datetime] = datetime.now,
    ) -> None:
        self._scene, self._send, self._study, self._clock = scene, send, study, clock
        self._menu = shapes.menu_json(menu)
        self._sold_out = lru_cache(maxsize=1)(partial(_sold_out, menu))
        self._out_of_hours = lru_cache(maxsize=1)(partial(_out_of_hours, menu))
        self._run = str(uuid.uuid4())
        """A page that sees this change fetches the menu again."""

    def routes(self) -> list[Route]:
        return [
            Route("/state", self._state),
            Route("/menu", self._show_menu),
            Route("/tap", self._tap, methods=["POST"]),
            Route("/say", self._say, methods=["POST"]),
            Route("/check-in", self._check_in, methods=["POST"]),
            Route("/finish", self._finish, methods=["POST"]),
            Route("/face", self._face, methods=["POST"]),
        ]

    async def _state(self, request: Request) -> Response:
        self._scene.watch()
        minute = self._clock().time().replace(second=0, microsecond=0)
        demo = {"faces": list(DEMO_FACES.items()), "face": self._scene.demo_face}
        return JSONResponse(
            shapes.view_json(self._scene.view())
            | {
                "run": self._run,
                "sold_out": self._sold_out(self._scene.sold_out),
                "out_of_hours": self._out_of_hours(minute),
                "study": self._study is not None,
                "demo": demo if self._is_demo(request) else None,
            }
        )

    async def _show_menu(self, _: Request) -> Response:
        return JSONResponse(self._menu)

    async def _tap(self, request: Request) -> Response:
        body = await read(request, _Tap)
        kind = body.kind.value
        value = _checked("the name", body.value) if body.kind is Touch.NAME else body.value
        limits.check_length("the value", value, limits.UTTERANCE_CHARACTERS)
        reply = self._serving().reply
        if reply and (reply.visit, reply.turn) == (body.visit, body.turn):
            labels = {(one.kind, one.value): one.label for one in reply.choices}
            self._scene.hear(labels.get((kind, value), "" if body.kind is Touch.REMOVE else value))
        return self._accept(actions.Tap(body.visit, body.turn, kind, value))

    async def _say(self, request: Request) -> Response:
        body = await read(request, _TypedText)
        text = _checked("the message", body.text, limits.UTTERANCE_CHARACTERS)
        self._serving()
        return self._accept(actions.Typed(text))

    async def _check_in(self, request: Request) -> Response:
        body = await read(request, _TypedText)
        if self._study is None:
            raise HTTPException(404, "there is no study to check in to")
        try:
            code = self._study.code(body.text)
        except BaristaError:
            raise HTTPException(400, "that code is not known; please try again") from None
        self._serving()
        return self._accept(actions.CheckIn(code))

    async def _finish(self, request: Request) -> Response:
        """Without a recogniser, nothing else would clear the screen for a whole minute."""
        body = await read(request, _Visit)
        reply = self._serving().reply
        if reply and reply.expects != "nothing":
            raise HTTPException(409, "the robot is still waiting for an answer")
        return self._accept(actions.Command("end_visit", body.visit))

    async def _face(self, request: Request) -> Response:
        body = await read(request, _Face)
        if not self._is_demo(request):
            raise HTTPException(403, "faces can be chosen only in the demo")
        if body.face is not None and body.face not in DEMO_FACES:
            raise HTTPException(400, "that is not one of the demo's faces")
        return self._accept(actions.ShowFace(body.face))

    def _is_demo(self, request: Request) -> bool:
        return self._scene.demo and bool(request.state.staff)

    def _serving(self) -> SceneState:
        view = self._scene.view()
        if not view.online or view.paused:
            raise HTTPException(409, "the robot is not taking orders just now")
        return view

    def _accept(self, action: actions.Action) -> Response:
        self._send(action)
        return JSONResponse({}, 202)


def _sold_out(menu: Menu, switches: frozenset[str]) -> list[str]:
    """An item is also sold out if it cannot be made without something that is."""
    items = menu.without(switches).items.values()
    renamed = map(menu.named, switches)
    return sorted(switches.union(*renamed, (item.name for item in items if item.sold_out)))


def _out_of_hours(menu: Menu, time_of_day: time) -> list[str]:
    return [item.name for item in menu.at(time_of_day).items.values() if item.out_of_hours]


def _checked(what: str, text: str, limit: int = limits.NAME_CHARACTERS) -> str:
    limits.check_length(what, text, limit)
    if not text.strip():
        raise HTTPException(400, f"{what} is empty")
    return text.strip()
