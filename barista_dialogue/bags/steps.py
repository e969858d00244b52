"""The stored form of one event that the conversation consumed, and of what came of it."""

import datetime
import json
from dataclasses import dataclass, field
from functools import cached_property
from itertools import takewhile
from typing import Any, Literal

from pydantic import BaseModel, Field, field_serializer

from barista_dialogue.domain.customer import Enrolment, OpenOrder, Profile
from barista_dialogue.domain.edits import Edit, write_edits
from barista_dialogue.domain.events import (
    Arrived,
    Browsed,
    Crowded,
    Ended,
    Erased,
    Event,
    Heard,
    Identified,
    Interpreted,
    Intervened,
    Left,
    ProfileLoaded,
    Receipt,
    Restocked,
    StoreOrder,
    Tapped,
    TimePassed,
    Voided,
)
from barista_dialogue.domain.order import Options, Order, Price, Status, describe_order
from barista_dialogue.domain.touch import Help, Lead, Touch
from barista_dialogue.domain.trial import DECOY, Trial
from barista_dialogue.understanding.validation import INTERPRETATION

VERSION = 2
"""Of the content of Step.msg and Setup.msg. Adding a field does not change it.

Version 1 is read too. It has no `interpreted` steps, but the model's readings in `understood`.
"""

Kind = Literal[
    "arrived",
    "identified",
    "crowded",
    "heard",
    "interpreted",
    "tapped",
    "browsed",
    "intervened",
    "stock",
    "time",
    "profile",
    "receipt",
    "left",
    "ended",
    "erased",
    "voided",
    "check_in",
    "answered",
    "output",
]
"""The last three are no events: a code confirms a face, a participant answers a study's question,
or a bag without steps shows an output.
"""


_BARE: dict[str, Event] = {
    "browsed": Browsed(),
    "crowded": Crowded(),
    "ended": Ended(),
    "left": Left(),
}


class Spoken(BaseModel):
    text: str
    expects: str
    moves: tuple[str, ...] = ()
    act: dict[str, Any] | None = None
    """The last act in full."""


class Stored(BaseModel):
    status: Status
    """`check` until the memory's receipt."""
    order: Order
    options: Options = {}
    total: Price | None = None

    @classmethod
    def of(cls, request: StoreOrder, status: Status) -> "Stored":
        return cls(status=status, order=request.order, options=request.options, total=request.total)

    @property
    def description(self) -> str:
        return describe_order(self.order, self.options)

    @property
    def amount(self) -> str:
        return self.total.amount if self.total else ""


NOTHING_PLACED = Stored(status=Status.CANCELLED, order=())


class Step(BaseModel):
    kind: Kind
    index: int
    """Counts the visit's steps from 0, so that a lost one shows."""
    time: float
    """When the event was taken up, in seconds since 1970."""
    took: float = 0.0
    waited: float = 0.0
    """The seconds that the conversation was told of since the last step, to no effect."""

    # The event.
    face: str | None = None
    speaking: bool = False
    code: str | None = None
    sold_out: tuple[str, ...] = ()
    time_of_day: datetime.time | None = None
    turn: int = 0
    touch: Touch | None = None
    help: Help | None = None
    edits: tuple[Edit, ...] = ()
    earlier: OpenOrder | None = None
    text: str = ""
    confidence: float = 1.0
    interrupts: bool = False
    seconds: float = 0.0
    request: int = 0
    profile: Profile | None = None
    number: int | None = None
    refused: bool = False
    enrolment: Enrolment | None = None
    customer: str = ""
    cups: Order = ()
    interpretation: dict[str, Any] | None = None
    """As data, so that a step stays readable if a later release cannot use this part."""
    failure: str = ""
    fallback: str = ""
    """Why `hybrid` read the utterance in an LLM's place."""
    trial: Trial | None = None
    item: str = ""
    point: int = 0
    """The question that is `answered`, and the point or option, from 1. Free text is `text`."""

    # What came of it.
    understood: tuple[dict[str, Any], ...] = ()
    interpreting: bool = False
    """An utterance went to the interpreter, whose answer is a later step."""
    requests: dict[int, str] = Field(default_factory=dict)
    """The kind of each request to the memory, by its number."""
    replies: tuple[Spoken, ...] = ()
    staff: tuple[str, ...] = ()
    stored: Stored | None = None
    name: str | None = None
    order: Order = ()
    order_options: Options = Field(default_factory=dict)
    total: Price | None = None
    """The customer's name and the order with its price, as they stood after any reply."""
    lead: Lead = Lead.ROBOT
    """Who conducted the visit: the staff, if they did so before or after this step."""
    over: bool = False
    successor: str = ""
    """The visit that was opened because the last words of this one were the next customer's."""

    def event(self, visit: str) -> Event | None:
        """None for `interpreted` too, which answers whatever the replay has asked."""
        match self.kind:
            case "heard":
                return Heard(self.text, self.confidence, self.interrupts)
            case "arrived":
                return Arrived(
                    visit, self.face, self.speaking, self.code, self.sold_out, self.time_of_day
                )
            case "tapped" if self.touch:
                return Tapped(visit, self.turn, self.touch, self.text, self.edits)
            case "intervened" if self.help:
                return Intervened(visit, self.turn, self.help, self.text, self.edits, self.earlier)
            case "stock":
                return Restocked(self.sold_out)
            case "erased":
                return Erased(self.customer)
            case "voided":
                return Voided(self.cups)
            case "identified":
                return Identified(self.face or "")
            case "time":
                return TimePassed(self.seconds)
            case "profile":
                return ProfileLoaded(visit, self.request, self.profile, self.trial, self.enrolment)
            case "receipt":
                return Receipt(visit, self.request, self.number, self.refused)
        return _BARE.get(self.kind)

    @property
    def is_customers(self) -> bool:
        return self.kind in ("heard", "tapped")

    @property
    def is_wizards(self) -> bool:
        return self.help not in (None, Help.ANSWER)

    @property
    def erases(self) -> bool:
        return self.kind == "erased" or "Forget" in self.requests.values()

    @field_serializer("edits")
    def _in_full(self, edits: tuple[Edit, ...]) -> Any:
        """An edit's `op` is a default, and must not be left out with the others."""
        return json.loads(write_edits(edits))

    def to_json(self) -> str:
        return self.model_dump_json(exclude_defaults=True)


def event_fields(event: Event) -> dict[str, Any]:
    """The inverse of `Step.event`."""
    if isinstance(event, Interpreted):
        found = event.interpretation
        data = found and INTERPRETATION.dump_python(found, mode="json", exclude_none=True)
        faults = {"failure": event.failure, "fallback": data.pop("fallback", "") if data else ""}
        return {"kind": "interpreted", "interpretation": data, **faults}
    kinds = {
        Arrived: "arrived",
        Identified: "identified",
        Crowded: "crowded",
        Heard: "heard",
        Tapped: "tapped",
        Browsed: "browsed",
        Intervened: "intervened",
        Restocked: "stock",
        Ended: "ended",
        Erased: "erased",
        Voided: "voided",
        TimePassed: "time",
        ProfileLoaded: "profile",
        Receipt: "receipt",
        Left: "left",
    }
    return {"kind": kinds[type(event)], **{k: v for k, v in vars(event).items() if k != "visit"}}


@dataclass
class Turn:
    """An arrival, utterance, tap, silence or act of the staff, and all until the next."""

    number: int
    steps: list[Step]

    @property
    def heard(self) -> str | None:
        return next((step.text for step in self.steps if step.kind == "heard"), None)

    @property
    def said(self) -> str | None:
        """The customer's words, or their tap, such as `[yes]` or `[item] latte`."""
        step = self.trigger
        return f"[{step.touch.value}] {step.text}".strip() if step.touch else self.heard

    @property
    def replies(self) -> list[Spoken]:
        return [reply for step in self.steps for reply in step.replies]

    @property
    def reply(self) -> str:
        return " ".join(reply.text for reply in self.replies if reply.text)

    @property
    def fallback(self) -> str:
        """Of the reading that counted, which is the last."""
        return next((s.fallback for s in reversed(self.steps) if s.kind == "interpreted"), "")

    @property
    def by_wizard(self) -> bool:
        """Whether the staff stood in for the robot in any of it."""
        return any(step.lead is not Lead.ROBOT for step in self.steps)

    @property
    def last_said(self) -> Step:
        """The step whose order stood at the end of the turn."""
        return next(
            (step for step in reversed(self.steps) if step.replies or step.help), self.steps[-1]
        )

    @property
    def trigger(self) -> Step:
        firsts = (step for step in self.steps if step.is_customers or step.is_wizards)
        return next(firsts, self.steps[0])


@dataclass
class RecordedVisit:
    id: str
    run: str
    steps: list[Step] = field(default_factory=list)
    rebuilt: bool = False
    """The bag had no steps, so these were made from its faces and texts."""

    @cached_property
    def turns(self) -> list[Turn]:
        """A stretch in which neither side said anything is part of a neighbouring turn."""
        stretches: list[list[Step]] = []
        answered = True
        for step in self.steps:
            by_staff = step.kind in ("stock", "ended", "erased") and bool(step.replies)
            by_staff = by_staff or step.is_wizards
            unprompted = answered and (by_staff or step.kind in ("identified", "time"))
            if step.is_customers or unprompted or not stretches:
                stretches.append([])
                answered = False
            stretches[-1].append(step)
            answered = answered or any(reply.text for reply in step.replies)
        turns: list[Turn] = []
        before: list[Step] = []
        for steps in stretches:
            if self._is_turn(steps):
                turns.append(Turn(len(turns) + 1, before + steps))
                before = []
            else:
                (turns[-1].steps if turns else before).extend(steps)
        return turns

    def _is_turn(self, steps: list[Step]) -> bool:
        first = steps[0]
        unheard_greeting = self.rebuilt and first.kind == "arrived" and not first.speaking
        acted = any(step.replies or step.is_wizards for step in steps)
        return first.is_customers or unheard_greeting or acted

    @property
    def trial(self) -> Trial:
        """Of each label, the first that was given."""
        trials = [vars(step.trial) for step in reversed(self.steps) if step.trial]
        return Trial(**{name: value for trial in trials for name, value in trial.items() if value})

    @property
    def stored(self) -> Stored | None:
        return next((step.stored for step in reversed(self.steps) if step.stored), None)

    @property
    def placed(self) -> Stored:
        stored = self.stored
        return stored if stored and stored.status is Status.PLACED else NOTHING_PLACED

    @property
    def look_ups(self) -> list[Step]:
        """The memory's answers to look-ups, by face or by name."""
        asked = {n for step in self.steps for n, kind in step.requests.items() if kind == "LookUp"}
        return [step for step in self.steps if step.kind == "profile" and step.request in asked]

    @property
    def greeted(self) -> Profile | None:
        """For whom the robot took them on sight."""
        for step in self.steps:
            if step.kind == "profile":
                return step.profile
            if step.requests and step.kind not in ("arrived", "identified"):
                break
        return None

    @property
    def name(self) -> str | None:
        """What the robot called them in the end, or before it forgot them."""
        return next((step.name for step in reversed(self._remembered) if step.replies), None)

    @property
    def forgotten(self) -> bool:
        """They had their record erased. The bag still has it."""
        return len(self._remembered) < len(self.steps)

    @property
    def _remembered(self) -> list[Step]:
        return list(takewhile(lambda step: not step.erases, self.steps))

    @property
    def customer(self) -> Profile | None:
        """Whose record the visit ended with."""
        profile = next((s.profile for s in reversed(self._remembered) if s.kind == "profile"), None)
        real = profile and not profile.id.startswith(DECOY)
        return profile if profile and real and profile.name == self.name else None

    @property
    def person(self) -> str:
        """A participant's code, failing that a customer's id, or else nothing."""
        customer = None if self.rebuilt else self.customer
        return self.trial.participant or (customer.id if customer else "")

    @property
    def intact_steps(self) -> int:
        """How many steps there are before the first that was lost."""
        lost = (place for place, step in enumerate(self.steps) if step.index != place)
        return next(lost, len(self.steps))
