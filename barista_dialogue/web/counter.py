"""The staff's routes for the robot itself. None touches the database, so none waits for it."""

import uuid
from typing import Literal

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from barista_dialogue.web import actions, shapes
from barista_dialogue.web.alerts import Alerts
from barista_dialogue.web.bodies import Body, Id, read
from barista_dialogue.web.scene import Scene


class _Command(Body):
    kind: Literal["pause", "resume", "end_visit"]
    visit: Id = ""


class _Call(Body):
    id: Id


class CounterPage:
    def __init__(self, scene: Scene, alerts: Alerts, send: actions.Send, robot: str) -> None:
        self._scene, self._alerts, self._send, self._robot = scene, alerts, send, robot
        self._run = str(uuid.uuid4())
        """A page that sees this change fetches the menu again."""

    def routes(self) -> list[Route]:
        return [
            Route("/state", self._state),
            Route("/command", self._command, methods=["POST"]),
            Route("/answer", self._answer, methods=["POST"]),
        ]

    async def _state(self, _: Request) -> Response:
        return JSONResponse(
            shapes.view_json(self._scene.view())
            | {
                "run": self._run,
                "robot": self._robot,
                "calls": self._alerts.calls(),
                "health": self._alerts.health(),
            }
        )

    async def _command(self, request: Request) -> Response:
        body = await read(request, _Command)
        if body.kind == "end_visit" and not body.visit:
            raise HTTPException(400, "name the visit to end")
        if not self._scene.view().online:
            raise HTTPException(409, "the robot is not responding")
        self._send(actions.Command(body.kind, body.visit))
        return JSONResponse({}, 202)

    async def _answer(self, request: Request) -> Response:
        self._alerts.answer((await read(request, _Call)).id)
        return JSONResponse({})
