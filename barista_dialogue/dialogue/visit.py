"""One visit: its four states, and what the next reply has to say and do."""

from collections import deque
from dataclasses import dataclass, field, replace
from datetime import time
from enum import Enum
from typing import Literal, NamedTuple

from barista_dialogue.dialogue.agenda import Agenda
from barista_dialogue.dialogue.identity import Identity
from barista_dialogue.dialogue.placement import Basket, Placement, Ticket, order_id
from barista_dialogue.domain import limits
from barista_dialogue.domain.acts import Act, Expects, Move, Reply
from barista_dialogue.domain.criteria import Refusal, Trait
from barista_dialogue.domain.customer import Profile
from barista_dialogue.domain.draft import Draft
from barista_dialogue.domain.events import Request, StoreOrder
from barista_dialogue.domain.flow import Flow
from barista_dialogue.domain.interpretation import OPENING, Context, Query
from barista_dialogue.domain.language import Language
from barista_dialogue.domain.menu import Menu
from barista_dialogue.domain.older_line import updated
from barista_dialogue.domain.order import (
    Choice,
    Line,
    Options,
    Order,
    Price,
    apart,
    merged,
    values_in,
)
from barista_dialogue.domain.preferences import as_wished, current, later_wins, suiting
from barista_dialogue.domain.touch import Lead

Transcript = list[str | Reply | Profile | None]
"""The customer's words, the robot's replies and whom each look-up found, in order."""
_CAPTIONS = 12


class Caption(NamedTuple):
    speaker: Literal["customer", "robot"]
    text: str


class _Carried(NamedTuple):
    stored: Order
    wishes: tuple[Choice, ...]
    menu: Menu
    today: list[Line | None]


class Call(str, Enum):
    """How the visit's latest call for the staff stands."""

    NONE = "none"
    OPEN = "open"
    ANSWERED = "answered"


@dataclass
class Due:
    """What the next reply has to carry."""

    asides: list[Act] = field(default_factory=list)
    """Statements to make before the question."""
    staff_call: str | None = None
    unscripted: bool = False
    """It answers something that no network has learned, such as a tap."""
    words: str = ""
    """The staff's, once they have taken over."""


@dataclass
class Diet:
    """What the customer has said about what is in their food."""

    avoided: list[Trait] = field(default_factory=list)
    refused: list[Refusal] = field(default_factory=list)
    told: set[tuple[int, str, str]] = field(default_factory=set)
    """Each line's id and item, with an avoided thing in it that has been pointed out."""
    accepted: set[tuple[str, str]] = field(default_factory=set)
    """The items, each with its note, that they want although these contain what it refuses."""


@dataclass
class Visit:
    id: str
    menu: Menu
    flow: Flow
    language: Language
    sold_out: tuple[str, ...] = ()
    """The staff's switches, which `menu` already has."""
    time_of_day: time | None = None
    recorded: bool = False
    study_visit: int = 0
    """Which of a participant's visits it is, from 1."""

    identity: Identity = field(default_factory=Identity)
    draft: Draft = field(default_factory=Draft)
    placement: Placement = field(init=False)
    agenda: Agenda = field(default_factory=Agenda)

    basket: Basket = field(default_factory=Basket)
    """The draft's, with defaults filled in."""
    alert: str = ""
    private_notes: tuple[str, ...] = ()
    """The parts of a profile's notes that may tell of health. They outlast "that's not me"."""
    diet: Diet = field(default_factory=Diet)
    sets_usual: bool = False
    topic: Query | None = None
    failures: float = 0
    """The turns in a row that were not understood. A remark that was declined counts half."""
    call: Call = Call.NONE
    calls: list[str] = field(default_factory=list)
    """The reason for each."""
    lead: Lead = Lead.ROBOT
    taken_over: bool = False
    """The staff have led it at some point."""

    transcript: Transcript = field(default_factory=list)
    captions: deque[Caption] = field(default_factory=lambda: deque(maxlen=_CAPTIONS))
    """The last few turns, as a screen shows them."""
    turn: int = 0
    """How many replies there have been."""
    due: Due = field(default_factory=Due)
    errands: list[Request] = field(default_factory=list)
    """Requests to be answered before the next reply."""
    requests: int = 0
    _carried: deque[_Carried] = field(
        default_factory=lambda: deque(maxlen=2), repr=False, compare=False
    )
    """The usual and the last order on today's menu, which a turn asks for several times."""

    def __post_init__(self) -> None:
        self.placement = Placement(order_id(self.id))

    def begin_again(self) -> None:
        """Let go of an order from an earlier visit. What they added to its alert stays theirs."""
        if earlier := self.placement.earlier:
            self.alert = self.alert.removeprefix(earlier.alert).removeprefix("; ")
        self.__post_init__()
        self.revise(Draft(next_id=self.draft.next_id))

    @property
    def name(self) -> str | None:
        return self.identity.name

    @property
    def expects(self) -> Expects:
        return self.agenda.expects

    @property
    def rated_visit(self) -> int:
        """`study_visit`, once an order of this visit's own gives a questionnaire its subject."""
        return self.study_visit if self.placed and not self.placement.resumed else 0

    @property
    def placed(self) -> bool:
        return self.placement.placed

    @property
    def order(self) -> Order:
        return self.basket.order

    @property
    def to_make(self) -> Order:
        """The order without the cups that the staff have voided."""
        return apart(self.order, self.placement.void)[1]

    @property
    def options(self) -> Options:
        return self.basket.options

    @property
    def chosen(self) -> tuple[Choice, ...]:
        """The options of the whole order, one by one."""
        return tuple(Choice(g, v) for g in self.options for v in values_in(self.options, g))

    @property
    def total(self) -> Price | None:
        """An order that is placed keeps the price that was confirmed. A void cup is not charged."""
        if self.placement.void:
            return self.basket_of(self.draft.with_order(self.to_make)).total
        stored = self.placement.ticket.basket
        return stored.total if stored and stored == self.basket else self.basket.total

    @property
    def preferences(self) -> tuple[Choice, ...]:
        customer = self.identity.customer
        stored = current(customer.preferences, self.menu) if customer else ()
        return later_wins(stored, self.identity.wishes)

    @property
    def listed_preferences(self) -> tuple[Choice, ...]:
        """For a name alone, stored wishes show only in the drinks that they fill in."""
        return self.identity.wishes if self.identity.only_named else self.preferences

    @property
    def usual(self) -> Order:
        """Without its first line it is no usual, and nothing is swapped in."""
        lines = self._today(self.identity.usual, self.preferences) if self.identity.usual else []
        if not (lines and lines[0] and self.menu.serves(lines[0])):
            return ()
        return merged(line for line in lines if line and self.menu.serves(line))

    @property
    def last_order(self) -> Order:
        customer = None if self.identity.only_named else self.identity.customer
        return tuple(filter(None, self._today(customer.last_order, ()))) if customer else ()

    @property
    def ticket(self) -> Ticket:
        """What the memory should hold once the order as it stands is placed."""
        customer = self.identity.customer
        return Ticket(self.basket, customer.id if customer else None, self.sets_usual, self.alert)

    @property
    def last_reply(self) -> Reply | None:
        return next((turn for turn in reversed(self.transcript) if isinstance(turn, Reply)), None)

    def context(self) -> Context:
        last, placement = self.last_reply, self.placement
        return Context(
            self.menu,
            self.agenda.asked or OPENING,
            last.text if last else "",
            self.draft,
            self.topic,
            self.name,
            self.identity.customer is not None,
            self.usual,
            self.last_order,
            self.preferences,
            placement.number if placement.announced else None,
            bool(last and any(act.move is Move.ALERT for act in last.acts)),
        )

    def basket_of(self, draft: Draft) -> Basket:
        menu = self.menu
        order, options = draft.order(menu), draft.order_options(menu)
        amount, total = menu.total(order, options) if order else None, None
        if amount is not None:
            each = tuple(
                menu.decimal_text(one) for one in map(menu.price, order) if one is not None
            )
            total = Price(menu.decimal_text(amount), menu.written(amount), each)
        return Basket(order, options, total, bool(order) and draft.lines.keys() <= draft.for_others)

    def revise(self, draft: Draft) -> None:
        """Every change of the draft comes through here, so that the other states follow it."""
        if draft.lines is not self.draft.lines or draft.options is not self.draft.options:
            self.basket = self.basket_of(draft)
        self.draft = draft
        self.placement.follow(self.basket)
        self.agenda.keep(lambda question: draft.lines.keys() >= set(question.lines))

    def add_alert(self, avoid: str) -> bool:
        """Returns whether there was room for it."""
        alert = "; ".join(filter(None, (self.alert, avoid)))
        if has_room := len(alert) <= limits.ALERT_CHARACTERS:
            self.alert = alert
        return has_room

    def remark(self, move: Move, order: Order = (), *choices: str, **details: str) -> None:
        self.tell(Act(move, order, None, choices, details))

    def tell(self, act: Act) -> None:
        if (named := replace(act, name=self.name)) not in self.due.asides:
            self.due.asides.append(named)

    def call_staff(self, reason: str, move: Move) -> None:
        """Call them, and say so. The call for an allergy yields to no other."""
        self.remark(move)
        if self.due.staff_call != "allergy":
            self.due.staff_call = reason
        self.due.unscripted |= reason != "not_understood"

    def unstored(self) -> StoreOrder | None:
        """What has had its yes but waits for a name or the like, as leaving now would store it."""
        if self.placement.confirmed == self.placement.ticket.basket:
            return None
        return replace(self.placement).abandon(self.id, self.requests + 1, self.ticket)

    def next_request(self) -> int:
        self.requests += 1
        return self.requests

    def _today(self, order: Order, wishes: tuple[Choice, ...]) -> list[Line | None]:
        """Stored lines on today's menu, with None for each that it no longer has."""
        for one in self._carried:
            if one.stored is order and one.menu is self.menu and one.wishes == wishes:
                return one.today
        menu, lines = self.menu, [updated(line, self.menu) for line in order]
        # Where one line has the wish already, what the others have was chosen beside it.
        held = ((w, line) for line in lines if line for w in suiting(wishes, line, menu))
        met = {wish for wish, line in held if wish.value in line.values(wish.group)}

        def wished(line: Line) -> Line:
            unmet = (w for w in suiting(wishes, line, menu) if w not in met or w.count)
            return menu.with_defaults(as_wished(line, unmet, menu))

        self._carried.append(_Carried(order, wishes, menu, [one and wished(one) for one in lines]))
        return self._carried[-1].today
