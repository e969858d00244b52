"""The staff's routes for the robot itself. None touches the database, so none waits for it."""

import uuid
from typing import Any, Literal

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from barista_dialogue.dialogue.snapshot import Snapshot
from barista_dialogue.domain import limits
from barista_dialogue.domain.edits import write_edits
from barista_dialogue.domain.flow import Flow
from barista_dialogue.domain.language import Language
from barista_dialogue.web import actions, changes, shapes
from barista_dialogue.web.bodies import Body, Id, Text, Turn, read
from barista_dialogue.web.duties import Duties, OpenCall
from barista_dialogue.web.health import Health
from barista_dialogue.web.scene import Scene


class _Command(Body):
    kind: Literal["pause", "resume", "end_visit", "take_over", "hand_back", "say", "place"]
    visit: Id = ""
    turn: Turn = 0
    value: Text = ""


class _StaffChange(Body):
    visit: Id
    turn: Turn
    change: changes.Change


class _Answer(Body):
    visit: Id
    count: int


class CounterPage:
    def __init__(
        self,
        scene: Scene,
        duties: Duties,
        health: Health,
        send: actions.Send,
        flow: Flow,
        words: Language,
        robot: str,
    ) -> None:
        self._scene, self._duties, self._health, self._send = scene, duties, health, send
        self._flow, self._words, self._robot = flow, words, robot
        self._run = str(uuid.uuid4())
        """A page that sees this change fetches the menu again."""

    def routes(self) -> list[Route]:
        return [
            Route("/state", self._state),
            Route("/command", self._command, methods=["POST"]),
            Route("/change", self._change, methods=["POST"]),
            Route("/answer", self._answer, methods=["POST"]),
        ]

    async def _state(self, _: Request) -> Response:
        view = self._scene.view()
        return JSONResponse(
            self._visit(view)
            | {
                "online": self._scene.online,
                "suggestions": view.suggestions,
                "run": self._run,
                "robot": self._robot,
                "calls": [self._call(*call) for call in self._duties.calls()],
                "health": self._health.nodes(),
            }
        )

    async def _command(self, request: Request) -> Response:
        body = await read(request, _Command)
        limits.check_length("the text", body.value, limits.UTTERANCE_CHARACTERS)
        if not self._scene.online:
            raise HTTPException(409, "the robot is not responding")
        if body.kind in ("say", "place"):
            self._taken_over(body.visit, body.turn if body.kind == "place" else None)
        elif body.kind not in ("pause", "resume") and not body.visit:
            raise HTTPException(400, "name the visit")
        self._send(actions.Command(body.kind, body.visit, body.turn, body.value))
        return JSONResponse({}, 202)

    async def _change(self, request: Request) -> Response:
        body = await read(request, _StaffChange)
        view, menu = self._taken_over(body.visit, body.turn), self._scene.on_sale
        if view.time_of_day:
            menu = menu.at(view.time_of_day)
        edits = changes.edits_for(menu, view.order, changes.past_void(body.change, view))
        changes.check(menu, self._flow, self._words, view.order, edits, bool(view.number))
        self._send(actions.Command("edit", body.visit, body.turn, write_edits(edits)))
        return JSONResponse({}, 202)

    async def _answer(self, request: Request) -> Response:
        body = await read(request, _Answer)
        if self._duties.answer(body.visit, body.count):
            self._send(actions.Command("answer", body.visit))
        return JSONResponse({})

    def _taken_over(self, visit: str, turn: int | None) -> Snapshot:
        view = self._scene.view()
        if view.visit != visit or not view.taken_over:
            raise HTTPException(409, "that visit has ended, or the robot has it back")
        if turn not in (None, view.turn):
            raise HTTPException(409, "the order has just changed; look at it again")
        return view

    def _visit(self, view: Snapshot) -> dict[str, Any]:
        private = {"customer": view.customer, "alert": view.alert, "captions": view.captions}
        return shapes.visit_json(self._scene.on_sale, view) | private

    def _call(self, call: OpenCall, seconds: int) -> dict[str, Any]:
        details = {"count": call.count, "reasons": call.reasons, "minutes": seconds // 60}
        return self._visit(call.whole or call.kept) | details
