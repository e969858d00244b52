"""The staff enter an order, or change one whose customer has left the robot.

Each is a visit of its own with a conversation of its own, so the robot serves on meanwhile.
"""

import time
import uuid
from functools import partial
from typing import Annotated, Any

from pydantic import Field
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from barista_dialogue.bags.journal import Journal
from barista_dialogue.dialogue.conversation import Conversation
from barista_dialogue.domain.customer import OpenOrder
from barista_dialogue.domain.events import Arrived, Intervened, Left, StoreOrder
from barista_dialogue.domain.flow import Flow
from barista_dialogue.domain.interpretation import Context, Interpretation
from barista_dialogue.domain.language import Language
from barista_dialogue.domain.touch import Help, Lead
from barista_dialogue.memory.store import Store
from barista_dialogue.web import actions, changes, shapes
from barista_dialogue.web.bodies import Body, Id, Text, read
from barista_dialogue.web.scene import Scene
from barista_dialogue.web.store_access import StoreAccess

_MOST_CHANGES = 200


class _Entry(Body):
    """The page keeps the changes so far, and sends them all each time."""

    visit: uuid.UUID = Field(default_factory=uuid.uuid4)
    """As an earlier answer gave it, so that placing twice stores one order."""
    id: Id = ""
    revision: int | None = None
    """Those of the order to change."""
    changes: Annotated[list[changes.Change], Field(max_length=_MOST_CHANGES)]
    place: bool = False
    alert: Text = ""


class _Deaf:
    def interpret(self, text: str, context: Context) -> Interpretation:
        return Interpretation(addressed=False)


class Till:
    def __init__(
        self,
        database: StoreAccess,
        scene: Scene,
        send: actions.Send,
        flow: Flow,
        words: Language,
    ) -> None:
        self._ask, self._scene, self._send = database.ask, scene, send
        self._flow, self._words = flow, words

    def routes(self) -> list[Route]:
        return [Route("/till", self._till, methods=["POST"])]

    async def _till(self, request: Request) -> Response:
        entry = await read(request, _Entry)
        return JSONResponse(await self._ask(partial(self._run, entry)))

    def _run(self, entry: _Entry, store: Store) -> dict[str, Any]:
        conversation = Conversation(self._scene.menu, self._flow, self._words, _Deaf())
        journal, act = Journal(conversation, time.time), partial(Intervened, str(entry.visit), 0)
        sold_out = tuple(sorted(store.sold_out()))
        journal.handle(Arrived(str(entry.visit), speaking=True, sold_out=sold_out))
        journal.handle(act(Help.OPEN_TILL, earlier=self._earlier(entry, store)))
        visit = conversation.visit
        assert visit is not None
        for change in entry.changes:
            edits = changes.edits_for(visit.menu, visit.order, change)
            changes.check(visit.menu, self._flow, self._words, visit.order, edits, bool(entry.id))
            journal.handle(act(Help.EDIT, edits=edits))
        total = visit.total.written if visit.total else ""
        basket = shapes.basket(visit.menu, visit.order, visit.options, total)
        if not entry.place:
            return {"visit": visit.id, "basket": basket}
        effects = journal.handle(act(Help.PLACE, entry.alert))
        if (request := next((one for one in effects if isinstance(one, StoreOrder)), None)) is None:
            raise HTTPException(400, "the order is not complete")
        stored, is_new = store.store_order(request, seen=entry.revision)
        journal.handle(store.receipt(request, stored))
        journal.handle(Left())
        if is_new:
            steps = (step.model_copy(update={"lead": Lead.TILL}) for _, step in journal.take())
            self._send(actions.Announce(stored))
            self._send(actions.Record(visit.id, tuple(steps)))
        return {"number": stored.number}

    def _earlier(self, entry: _Entry, store: Store) -> OpenOrder | None:
        if not entry.id:
            return None
        order = store.board().reopen(entry.id, entry.revision)
        if order.number == self._scene.view().number:
            raise HTTPException(409, "that customer is at the robot; take over to change it")
        return order
