"""How far the order is on its way to the counter.

Every `StoreOrder` is made here, and one that says `placed` holds only what a yes confirmed,
or else is marked as the staff's.
"""

import uuid
from dataclasses import dataclass, field, replace
from enum import Enum
from typing import Any

from barista_dialogue.domain.customer import OpenOrder
from barista_dialogue.domain.events import StoreOrder, Voided
from barista_dialogue.domain.machine import Machine
from barista_dialogue.domain.order import Options, Order, Price, Status, apart, cups

_WITHDRAWN = "[withdrawn: said by someone else]"
"""Overwrites an alert, for an empty one would leave it unchanged."""


class Stage(str, Enum):
    OPEN = "open"
    READ_BACK = "read_back"
    CONFIRMED = "confirmed"
    STORING = "storing"
    PLACED = "placed"
    AMENDING = "amending"
    IN_DOUBT = "in_doubt"
    """The memory gave no receipt."""
    CANCELLED = "cancelled"


OPEN, READ_BACK, CONFIRMED, STORING, PLACED, AMENDING, IN_DOUBT, CANCELLED = Stage
PLACEMENT = Machine(
    OPEN,
    {
        "edit": ((READ_BACK, CONFIRMED, CANCELLED), OPEN),
        "amend": ((READ_BACK, CONFIRMED, PLACED, IN_DOUBT), AMENDING),
        "read back": ((OPEN, AMENDING), READ_BACK),
        "yes": ((READ_BACK,), CONFIRMED),
        "back to what was confirmed": ((OPEN, READ_BACK, AMENDING), CONFIRMED),
        "store": ((READ_BACK, CONFIRMED, PLACED, AMENDING, IN_DOUBT), STORING),
        "receipt": ((STORING,), PLACED),
        "receipt of cancelling": ((STORING,), CANCELLED),
        "no receipt": ((STORING,), IN_DOUBT),
        "back to what was placed": ((READ_BACK, CONFIRMED, AMENDING), PLACED),
        "back to what is in doubt": ((READ_BACK, CONFIRMED, AMENDING), IN_DOUBT),
        "resume": ((OPEN,), PLACED),
    },
)


def order_id(visit: str) -> str:
    """Of the order that this visit is the first to store."""
    return str(uuid.uuid5(uuid.NAMESPACE_OID, visit))


@dataclass(frozen=True)
class Basket:
    """What a yes is said to: the lines, and the options of the whole order."""

    order: Order = ()
    options: Options = field(default_factory=dict)
    total: Price | None = field(default=None, compare=False)
    for_others: bool = field(default=False, compare=False)
    by_staff: bool = field(default=False, compare=False)

    def __bool__(self) -> bool:
        return bool(self.order)


@dataclass(frozen=True)
class Ticket:
    """What the memory holds, or should hold, of this visit's order."""

    basket: Basket = field(default_factory=Basket)
    customer: str | None = None
    sets_usual: bool = False
    alert: str = ""

    @property
    def order(self) -> Order:
        return self.basket.order


@dataclass
class Placement:
    id: str
    """The order's."""
    stage: Stage = PLACEMENT.start
    read: Basket | None = None
    """What was last read back."""
    confirmed: Basket = field(default_factory=Basket)
    ticket: Ticket = field(default_factory=Ticket)
    """The last one sent to the memory."""
    stored_alert: str = ""
    revision: int = 0
    number: int | None = None
    placed: bool = False
    """It has been stored. This stays true for the rest of the visit."""
    earlier: OpenOrder | None = None
    """As this visit found it, if it was placed in an earlier one."""
    void: Order = ()
    """The cups that the staff have voided. They stay in the draft, and the memory drops them."""
    in_doubt: bool = False
    announced: Basket | None = None
    """The order that the customer was last told is placed."""

    @property
    def agreed(self) -> bool:
        """Whether the draft, as it stands, has had its yes."""
        return self.stage in (CONFIRMED, STORING, PLACED, IN_DOUBT)

    @property
    def resumed(self) -> bool:
        return self.earlier is not None

    def news(self, status: Status, stored: Order) -> Voided | None:
        """What it means that the memory holds the order so, if that changes what is void."""
        if status is Status.CANCELLED:
            return None
        if status is Status.VOID:
            void = (*self.ticket.order, *apart(stored, self.ticket.order)[1])
        else:
            void = apart(self.void, apart(self.ticket.order, stored)[1])[0]
        same = cups(void) == cups(self.void)
        return None if same else Voided(tuple(replace(line, note="") for line in void))

    def follow(self, basket: Basket) -> None:
        """Take the draft's basket, changed or not."""
        if self.stage is STORING or (self.stage is CANCELLED and not basket):
            return
        if basket and basket == self.ticket.basket:
            self.confirmed = self.ticket.basket
            self._go("back to what is in doubt" if self.in_doubt else "back to what was placed")
        elif basket and basket == self.confirmed:
            self._go("back to what was confirmed")
        elif self.stage is not READ_BACK or basket != self.read:
            self._go("amend" if self.ticket.basket else "edit")

    def read_back(self, basket: Basket) -> None:
        self.read = basket
        if not self.agreed:
            self._go("read back")

    def confirm(self) -> None:
        if self.stage is READ_BACK and self.read:
            self.confirmed = self.read
            self._go("yes")

    def withdraw(self) -> None:
        """The customer has called off what is not yet stored."""
        self.read, self.confirmed = None, self.ticket.basket

    def store(self, visit: str, request: int, wanted: Ticket) -> StoreOrder:
        """A new revision: with `wanted`'s details, but only ever with lines that were confirmed."""
        basket = self.confirmed if self.stage is CONFIRMED else self.ticket.basket
        self.ticket = replace(wanted, basket=basket)
        self._go("store")
        return self._revise(visit, request, Status.PLACED)

    def cancel(self, visit: str, request: int) -> StoreOrder:
        self._go("store")
        return self._revise(visit, request, Status.CANCELLED)

    def take_receipt(self, number: int | None, cancelled: bool) -> None:
        self._go("receipt of cancelling" if cancelled else "receipt")
        self.placed, self.in_doubt, self.number = True, False, number
        self.stored_alert = "" if cancelled else self.ticket.alert
        if cancelled:
            self.ticket, self.confirmed, self.read, self.announced = Ticket(), Basket(), None, None
            self.void = ()

    def doubt(self, request: int, unanswered: StoreOrder) -> StoreOrder:
        """Mark an unanswered request for the staff, should it land after all."""
        self._go("no receipt")
        self.in_doubt, self.announced = True, None
        wish = () if unanswered.status is Status.CANCELLED else None
        return self._revise(unanswered.visit, request, Status.CHECK, wish=wish)

    def abandon(self, visit: str, request: int, wanted: Ticket) -> StoreOrder | None:
        """The visit is over. What was confirmed but not stored, or was to change, is `check`."""
        settled = wanted.basket == self.ticket.basket and wanted.alert == self.ticket.alert
        if settled or not self.confirmed:
            return None
        self.ticket = replace(wanted, basket=self.confirmed)
        wish = None if wanted.basket == self.confirmed else wanted.order
        return self._revise(visit, request, Status.CHECK, wish=wish)

    def resume(self, earlier: OpenOrder, basket: Basket, customer: str | None) -> None:
        self._go("resume")
        self.id, self.revision, self.number = earlier.id, earlier.revision, earlier.number
        self.ticket = Ticket(basket, customer, earlier.sets_usual, earlier.alert)
        self.confirmed = self.announced = basket
        self.placed, self.earlier = True, earlier

    def restore(self, visit: str, request: int) -> StoreOrder | None:
        """Take back what the wrong person has done to an earlier order, for the staff to check."""
        if (found := self.earlier) is None or self.revision == found.revision:
            return None
        basket = Basket(found.order, found.options, found.total, found.for_others)
        alert = found.alert or (self.ticket.alert and _WITHDRAWN)
        self.ticket = Ticket(basket, None, found.sets_usual, alert)
        return self._revise(visit, request, Status.CHECK)

    def announce(self, basket: Basket) -> None:
        self.announced = basket

    def credit(self, customer: str | None) -> None:
        """The memory has given the visit to this customer, or to nobody, by another request."""
        sets_usual = self.ticket.sets_usual and customer is not None
        self.ticket = replace(self.ticket, customer=customer, sets_usual=sets_usual)

    def assume(self, ticket: Ticket, confirmed: bool, placed: bool) -> None:
        """Go along with a recorded reply, which need follow no table."""
        self.confirmed = ticket.basket if confirmed else Basket()
        self.ticket, self.announced = (ticket, ticket.basket) if placed else (Ticket(), None)
        self.stage = OPEN if not self.confirmed else PLACED if placed else CONFIRMED

    def _revise(self, visit: str, request: int, status: Status, **more: Any) -> StoreOrder:
        self.revision += 1
        details = vars(self.ticket) | vars(self.ticket.basket) | more
        del details["basket"]
        if self.ticket.alert == self.stored_alert:
            details["alert"] = ""  # The memory has it, and may have taken a name out of it.
        return StoreOrder(visit, request, self.id, self.revision, status=status, **details)

    def _go(self, event: str) -> None:
        self.stage = PLACEMENT.after(self.stage, event)
