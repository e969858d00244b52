"""The customer's routes. None touches the database, so none waits for it."""

import uuid
from collections.abc import Callable
from datetime import datetime, time
from functools import lru_cache, partial

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Route

from barista_dialogue.dialogue.snapshot import Snapshot
from barista_dialogue.domain import limits
from barista_dialogue.domain.acts import Expects
from barista_dialogue.domain.edits import write_edits
from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.domain.menu import Menu
from barista_dialogue.domain.touch import Touch
from barista_dialogue.english import diet
from barista_dialogue.study.design import Study
from barista_dialogue.web import actions, catalogue, shapes
from barista_dialogue.web.bodies import Body, Id, Text, Turn, read
from barista_dialogue.web.changes import Change, edits_for, past_void, unveiled
from barista_dialogue.web.questions import Questions
from barista_dialogue.web.scene import Scene

DEMO_FACES = {f"demo-{letter.lower()}": f"Face {letter}" for letter in "ABCD"} | {"": "Unknown"}
"""The only ids that a page can show the robot, with their labels."""


class _Tap(Body):
    visit: Id = ""
    turn: Turn = 0
    kind: Touch
    value: Text = ""


class _CustomerChange(Body):
    visit: Id
    turn: Turn
    change: Change


class _NewLine(Body):
    item: Text
    visit: Id = ""
    """Its customer's standing wishes are chosen from the start."""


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
        study: Study | None,
        clock: Callable[[], datetime],
    ) -> None:
        self._scene, self._send, self._study, self._clock = scene, send, study, clock
        self._questions = Questions(scene, send, study)
        menu = scene.menu
        self._menu = catalogue.menu_json(menu)
        self._sold_out = lru_cache(maxsize=1)(partial(_sold_out, menu))
        self._out_of_hours = lru_cache(maxsize=1)(partial(_out_of_hours, menu))
        self._run = str(uuid.uuid4())
        """A page that sees this change fetches the menu again."""

    def routes(self) -> list[Route]:
        return [
            Route("/state", self._state),
            Route("/menu", self._show_menu),
            Route("/picture", self._picture),
            Route("/new-line", self._new_line, methods=["POST"]),
            Route("/quote", self._quote, methods=["POST"]),
            Route("/change", self._change, methods=["POST"]),
            Route("/tap", self._tap, methods=["POST"]),
            Route("/say", self._say, methods=["POST"]),
            Route("/check-in", self._check_in, methods=["POST"]),
            Route("/finish", self._finish, methods=["POST"]),
            Route("/face", self._face, methods=["POST"]),
            self._questions.route(),
        ]

    async def _state(self, request: Request) -> Response:
        self._scene.watch()
        minute = self._clock().time().replace(second=0, microsecond=0)
        demo = {"faces": list(DEMO_FACES.items()), "face": self._scene.demo_face}
        view, menu = shapes.for_customer(self._scene.view()), self._scene.on_sale
        said = (text for speaker, text in reversed(view.captions) if speaker == "robot")
        heard = (text for speaker, text in reversed(view.captions[-2:]) if speaker == "customer")
        return JSONResponse(
            shapes.visit_json(menu, view)
            | shapes.question_json(menu, view)
            | {
                "online": self._scene.online,
                "said": next(said, ""),
                "heard": next(heard, ""),
                "activity": self._scene.activity(),
                "run": self._run,
                "sold_out": self._sold_out(self._scene.sold_out),
                "out_of_hours": self._out_of_hours(minute),
                "study": self._study is not None,
                "questions": self._questions.shown(view),
                "recorded": view.recorded,
                "demo": demo if self._is_demo(request) else None,
            }
        )

    async def _show_menu(self, _: Request) -> Response:
        return JSONResponse(self._menu)

    async def _picture(self, request: Request) -> Response:
        item = self._scene.menu.items.get(request.query_params.get("item", ""))
        if not (item and item.picture and item.picture.is_file()):
            raise HTTPException(404, "there is no such picture")
        return FileResponse(item.picture, headers={"Cache-Control": "private, max-age=600"})

    async def _new_line(self, request: Request) -> Response:
        body, view = await read(request, _NewLine), self._scene.view()
        wishes = view.preferences if view.visit == body.visit else ()
        return JSONResponse(catalogue.first_choices(self._scene.on_sale, body.item, wishes))

    async def _quote(self, request: Request) -> Response:
        change = await read(request, Change)
        return JSONResponse(catalogue.quote(self._scene.menu, self._scene.on_sale, change))

    async def _change(self, request: Request) -> Response:
        body, view = await read(request, _CustomerChange), self._serving()
        if (body.visit, body.turn) != (view.visit, view.turn):
            raise HTTPException(409, "the order has just changed; please try again")
        change = unveiled(past_void(body.change, view), view)
        edits = write_edits(edits_for(self._scene.menu, view.order, change))
        # An allergy that is typed as a note has to raise the alert, as it would if it were said.
        note = body.change.note[: limits.UTTERANCE_CHARACTERS]
        allergy = diet.split(note, lambda _: False)[0] if note not in view.alert else ""
        return self._accept(actions.Tap(body.visit, body.turn, Touch.EDIT.value, edits, allergy))

    async def _tap(self, request: Request) -> Response:
        body = await read(request, _Tap)
        kind = body.kind.value
        value = _checked("the name", body.value) if body.kind is Touch.NAME else body.value
        limits.check_length("the value", value, limits.UTTERANCE_CHARACTERS)
        self._serving()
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
        return self._accept(actions.CheckIn(self._study.to_type(code)))

    async def _finish(self, request: Request) -> Response:
        """Without a recogniser, nothing else would clear the screen for a whole minute."""
        body = await read(request, _Visit)
        if self._serving().expects is not Expects.NOTHING:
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

    def _serving(self) -> Snapshot:
        view = self._scene.view()
        if not self._scene.online or view.paused:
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
