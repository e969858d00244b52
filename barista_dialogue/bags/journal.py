"""Stands between a driver and the conversation, and writes down each step."""

from collections.abc import Callable
from typing import Any

from pydantic import TypeAdapter

from barista_dialogue.bags.steps import Spoken, Step, Stored, event_fields
from barista_dialogue.dialogue.conversation import Conversation
from barista_dialogue.dialogue.visit import Visit
from barista_dialogue.domain.acts import Act
from barista_dialogue.domain.events import (
    Arrived,
    CallStaff,
    Effect,
    Event,
    Interpret,
    Interpreted,
    Intervened,
    Left,
    NextCustomer,
    Receipt,
    Say,
    StoreOrder,
    TimePassed,
)
from barista_dialogue.domain.order import Status
from barista_dialogue.domain.touch import Lead
from barista_dialogue.domain.trial import Trial

ACT = TypeAdapter(Act)
_TICKS_A_SECOND = 1024
"""A power of two, so that a sum of ticks is exact and replays as one."""


class Journal:
    """With `participants_only`, a visit's steps are held until it is known to be one of theirs."""

    def __init__(
        self,
        conversation: Conversation,
        clock: Callable[[], float],
        participants_only: bool = False,
    ) -> None:
        self._conversation, self._clock = conversation, clock
        self._participants_only = participants_only
        self._ticks = round(clock() * _TICKS_A_SECOND)
        self._written: list[tuple[str, Step]] = []
        self.induced = ""
        """The error that the recogniser is making on purpose, if any."""
        self._begin()

    def _begin(self) -> None:
        self._held: list[Step] = []
        self._index, self._waited, self._noted = 0, 0.0, ""
        self._storing: StoreOrder | None = None
        self._asked: int | None = None
        self._participant: str | None = None
        self._checked_in = self._spoken = False
        self._lead = Lead.ROBOT

    def tick(self) -> TimePassed:
        """The time since the last tick, as an event to handle."""
        before, self._ticks = self._ticks, round(self._clock() * _TICKS_A_SECOND)
        return TimePassed(max(self._ticks - before, 0) / _TICKS_A_SECOND)

    def handle(
        self, event: Event, say: Callable[[Say, Visit], None] = lambda *_: None
    ) -> list[Effect | Interpret]:
        """As `Conversation.step`, but that it opens the next customer's visit by itself.

        `say` gets each reply before its step is written down, which takes time.
        """
        effects = self.handle(Left(), say) if isinstance(event, Arrived) else []
        if isinstance(event, Arrived):
            self._begin()
        visit, began = self._conversation.visit, self._clock()
        outputs = self._conversation.step(event)
        own = [output for output in outputs if not isinstance(output, NextCustomer)]
        opening = [one for out in outputs if isinstance(out, NextCustomer) for one in out.events]
        visit = visit or self._conversation.visit
        for output in own:
            if visit and isinstance(output, Say):
                say(output, visit)
        if visit and getattr(event, "visit", visit.id) == visit.id:
            successor = next((one.visit for one in opening if isinstance(one, Arrived)), "")
            self._note(visit, event, own, began, successor)
        return [*effects, *own, *(effect for one in opening for effect in self.handle(one, say))]

    def _note(
        self,
        visit: Visit,
        event: Event,
        effects: list[Effect | Interpret],
        began: float,
        successor: str,
    ) -> None:
        over = self._conversation.visit is None
        if isinstance(event, TimePassed) and not (effects or over):
            self._waited += event.seconds
            return
        if isinstance(event, Interpreted) and event.revision != self._asked:
            return  # A replay would take it for the answer to the latest request.
        fields = event_fields(event) | self._outcome(visit, event, effects)
        before, self._lead = self._lead, visit.lead
        fields["lead"] = visit.lead if before is Lead.ROBOT else before
        if self.induced != self._noted and not over and not fields.get("trial"):
            self._noted, fields["trial"] = self.induced, Trial(induced=self.induced)
        self._write(visit, began, over=over, successor=successor, **fields)

    def confirm(self, code: str) -> bool:
        """Whether the open visit is this participant's already. If so, their check-in is noted."""
        visit = self._conversation.visit
        if visit is None or code != self._participant:
            return False
        if not self._checked_in:
            trial = Trial(recogniser="right")
            self._write(visit, self._clock(), kind="check_in", code=code, trial=trial)
        return True

    def answer(self, item: str, point: int, text: str) -> None:
        """Note an answer to a study's question in the open visit."""
        if visit := self._conversation.visit:
            self._write(visit, self._clock(), kind="answered", item=item, point=point, text=text)

    def take(self) -> list[tuple[str, Step]]:
        """The steps since the last call, each with its visit's id."""
        written, self._written = self._written, []
        return written

    def _outcome(
        self, visit: Visit, event: Event, effects: list[Effect | Interpret]
    ) -> dict[str, Any]:
        replies, staff, requests, stored = [], [], {}, None
        if isinstance(event, Receipt) and self._storing and self._storing.request == event.request:
            stored = Stored.of(
                self._storing, Status.PLACED if event.refused else self._storing.status
            )
        for effect in effects:
            if isinstance(effect, Say):
                replies.append(_spoken(effect))
            elif isinstance(effect, CallStaff):
                staff.append(effect.reason)
            elif isinstance(effect, Interpret):
                self._asked = effect.revision
            else:
                requests[effect.request] = type(effect).__name__
            if isinstance(effect, StoreOrder):
                self._storing, stored = effect, Stored.of(effect, Status.CHECK)
        state: dict[str, Any] = {}
        if replies or isinstance(event, Intervened):
            state = {"name": visit.name, "order": visit.order}
            state |= {"order_options": visit.options, "total": visit.total}
        state["interpreting"] = any(isinstance(effect, Interpret) for effect in effects)
        return {"replies": replies, "staff": staff, "requests": requests, "stored": stored, **state}

    def _write(self, visit: Visit, began: float, **fields: Any) -> None:
        took = round(max(self._clock() - began, 0.0), 6)
        step = Step(index=self._index, time=began, took=took, waited=self._waited, **fields)
        self._index, self._waited = self._index + 1, 0.0
        self._held.append(step)
        if self._participants_only:
            if not self._is_participant(visit, step) or self._conversation.speaker_in_doubt:
                return
            if step.successor:
                self._held = _without_words(self._held)
        self._written += [(visit.id, step) for step in self._held]
        self._held = []

    def _is_participant(self, visit: Visit, step: Step) -> bool:
        """A code settles it. A face counts once they have answered, unless they deny being it."""
        self._checked_in |= step.code is not None
        self._spoken |= bool(step.interpretation or step.touch)
        looked_up = step.trial.participant if step.trial else None
        self._participant = step.code or self._participant or looked_up
        if not self._checked_in and visit.identity.denies_face:
            self._participant = None
        return bool(self._participant) and (self._checked_in or self._spoken)


def _without_words(steps: list[Step]) -> list[Step]:
    """The last steps of a visit that the next customer's words ended, as if it had been left."""
    *earlier, last = steps
    kept = [step for step in earlier if step.kind not in ("heard", "interpreted")]
    kept.append(last.model_copy(update={"kind": "left", "interpretation": None}))
    return [step.model_copy(update={"index": at}) for at, step in enumerate(kept, steps[0].index)]


def _spoken(say: Say) -> Spoken:
    reply = say.reply
    last = (
        ACT.dump_python(reply.acts[-1], mode="json", exclude_defaults=True) if reply.acts else None
    )
    moves = tuple(act.key for act in reply.acts)
    return Spoken(text=reply.text, expects=reply.expects.value, moves=moves, act=last)
