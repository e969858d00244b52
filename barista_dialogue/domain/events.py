"""What goes into a conversation, and what comes out of it."""

from dataclasses import dataclass, field
from datetime import time
from typing import Protocol

from barista_dialogue.domain.acts import Act, Reply
from barista_dialogue.domain.customer import Enrolment, OpenOrder, Profile
from barista_dialogue.domain.edits import Edit
from barista_dialogue.domain.interpretation import Context, Fallback, Interpretation, Interpreter
from barista_dialogue.domain.order import Choice, Options, Order, Price, Status
from barista_dialogue.domain.touch import Help, Touch
from barista_dialogue.domain.trial import Trial


@dataclass(frozen=True)
class Arrived:
    """A new visit begins, and any open one ends."""

    visit: str
    """A fresh UUID, from the driver."""
    face: str | None = None
    speaking: bool = False
    """The visit opens because someone spoke: `Heard` follows, and the robot lets them go first."""
    code: str | None = None
    """A study's participant has checked in. The memory trusts this over any face."""
    sold_out: tuple[str, ...] = ()
    """As in `Restocked`."""
    time_of_day: time | None = None
    """The café's local time, which decides what is sold during this visit. None sells all."""


@dataclass(frozen=True)
class Identified:
    """A face turns up in a visit that began without one, or the recogniser corrects its id."""

    face: str


@dataclass(frozen=True)
class Crowded:
    """Another face is at the counter, and the words or the tap that follow may be theirs."""


@dataclass(frozen=True)
class Left:
    pass


@dataclass(frozen=True)
class Heard:
    text: str
    confidence: float = 1.0
    """The recogniser's, from 0 to 1, that the customer said these words."""
    interrupts: bool = False
    """The robot's last reply was not heard to its end, so this cannot agree to it."""


@dataclass(frozen=True)
class Tapped:
    """An answer by touch. One to any reply but the latest, or a second one, is dropped."""

    visit: str
    turn: int
    """That of the reply which it answers."""
    touch: Touch
    text: str = ""
    """The item, the option value, the line's place from 0, or the typed name."""
    edits: tuple[Edit, ...] = ()
    """For `edit`. Their `lines` are places in the reply's order, from 0."""


@dataclass(frozen=True)
class Browsed:
    """The customer has touched the screen without answering, so they are still there."""


@dataclass(frozen=True)
class Intervened:
    """An act of the staff in a visit. `turn` and `edits` are as in `Tapped`."""

    visit: str
    turn: int
    help: Help
    text: str = ""
    """What the robot is to say or, with `place`, an allergy to add to the alert."""
    edits: tuple[Edit, ...] = ()
    earlier: OpenOrder | None = None
    """With `open_till`: the order to change."""


@dataclass(frozen=True)
class Restocked:
    """The staff's sold-out switches have changed during a visit."""

    sold_out: tuple[str, ...]
    """All the items and option values that are now switched off."""


@dataclass(frozen=True)
class Ended:
    """The staff end the visit. An order that is on its way to the memory is seen through first."""


@dataclass(frozen=True)
class Erased:
    """A customer's record has been erased from outside the visit, as by the staff."""

    customer: str
    """Their id."""


@dataclass(frozen=True)
class Voided:
    """The staff have voided this visit's order, or undone that."""

    cups: Order
    """All that is now void, without notes."""


@dataclass(frozen=True)
class TimePassed:
    seconds: float


@dataclass(frozen=True)
class Said:
    """The robot's last turn was in fact this act, as in a recorded dialogue."""

    act: Act


@dataclass(frozen=True)
class ProfileLoaded:
    """The answer to every request but `StoreOrder`. The profile is None for nobody."""

    visit: str
    request: int
    profile: Profile | None
    trial: Trial | None = None
    enrolment: Enrolment | None = None
    """In answer to `Link`, from a memory that can tell."""


@dataclass(frozen=True)
class Receipt:
    """The answer to `StoreOrder`, sent after the commit."""

    visit: str
    request: int
    number: int | None
    """The pick-up number."""
    refused: bool = False
    """A cancellation came too late: the order is made or collected, and stays so."""


@dataclass(frozen=True)
class Interpreted:
    """The answer to `Interpret`. One for a revision that no longer stands is asked for again."""

    visit: str
    revision: int
    interpretation: Interpretation | None
    """None if the interpreter failed."""
    failure: str = ""
    """The kind of error, which holds none of the customer's words."""

    @property
    def fallback(self) -> Fallback | None:
        return self.interpretation.fallback if self.interpretation else None

    @property
    def fault(self) -> str:
        """What to warn of, if anything."""
        if self.fallback and self.fallback is not Fallback.PRIVATE:
            return f"{self.fallback.value}, so hybrid read it"
        return self.failure


Answer = ProfileLoaded | Receipt
Event = (
    Arrived
    | Identified
    | Crowded
    | Left
    | Heard
    | Tapped
    | Browsed
    | Intervened
    | Restocked
    | Ended
    | Erased
    | Voided
    | TimePassed
    | Said
    | Answer
    | Interpreted
)


@dataclass(frozen=True)
class Say:
    visit: str
    reply: Reply


@dataclass(frozen=True)
class CallStaff:
    visit: str
    reason: str
    """As in StaffCall.msg."""


@dataclass(frozen=True)
class LookUp:
    """Find a customer by face or, failing a face, the only customer with a full name."""

    visit: str
    request: int
    """Counts the visit's requests. The answer repeats it."""
    face: str | None = None
    name: str | None = None
    window: int | None = None
    """How many of the latest orders count towards the usual; None for all."""
    code: str | None = None
    """As in `Arrived`."""
    whole_usual: bool = True
    """As in the flow."""


@dataclass(frozen=True)
class StoreOrder:
    """Store one revision of the visit's order. One that is already stored changes nothing."""

    visit: str
    request: int
    id: str
    revision: int
    order: Order
    """With defaults filled in. A cancellation repeats the lines that it cancels."""
    status: Status = Status.PLACED
    customer: str | None = None
    """The id of the known customer to whom the visit belongs. None leaves any link as it is."""
    sets_usual: bool = False
    """The count of the usual starts afresh at this order."""
    alert: str = ""
    """What the customer said that they must avoid. Empty leaves any alert as it is."""
    wish: Order | None = None
    """With `check`: what they were changing the order to when they left. Empty for cancelling."""
    options: Options = field(default_factory=dict)
    """Those of the whole order, such as eat in or take away."""
    total: Price | None = None
    for_others: bool = False
    """Nothing in it is for the customer, so it does not shape their usual."""
    by_staff: bool = False
    """The staff placed these lines, so the robot had no yes to them."""


@dataclass(frozen=True)
class Link:
    """Enrol a customer who has said yes, and give them the visit. A repeat changes nothing.

    A face that already belongs to someone stays theirs.
    """

    visit: str
    request: int
    name: str
    face: str | None = None


@dataclass(frozen=True)
class Unlink:
    """Take the visit away from the customer whom it was wrongly given to."""

    visit: str
    request: int


@dataclass(frozen=True)
class Forget:
    """Erase a customer. A repeat changes nothing, and no earlier request can bring them back."""

    visit: str
    request: int
    customer: str
    """Their id."""


@dataclass(frozen=True)
class Prefer:
    """Store standing wishes. Each replaces those of its group, and `Unlink` takes it back."""

    visit: str
    request: int
    customer: str
    """Their id."""
    preferences: tuple[Choice, ...]


Request = LookUp | StoreOrder | Link | Unlink | Forget | Prefer
"""The effects that go to the memory. A driver delivers them in order."""
Write = StoreOrder | Forget | Unlink
"""The requests that must be carried out however late."""
Effect = Say | CallStaff | Request


@dataclass(frozen=True)
class Interpret:
    """Asks what an utterance means. Only `Conversation.step` gives these out."""

    visit: str
    revision: int
    """Counts the changes to all that `context` shows."""
    text: str
    context: Context

    def run(self, interpreter: Interpreter) -> Interpreted:
        try:
            found = interpreter.interpret(self.text, self.context)
        except Exception as error:  # noqa: BLE001 (a model's fault costs one turn)
            return Interpreted(self.visit, self.revision, None, type(error).__name__)
        return Interpreted(self.visit, self.revision, found)


@dataclass(frozen=True)
class NextCustomer:
    """The words were someone else's, so the visit is over. From `Conversation.step` too."""

    events: tuple[Event, ...]
    """To be fed back: they open that person's visit."""


class Memory(Protocol):
    def answer(self, request: Request) -> Answer:
        """Carry a request out, or raise `StorageError`."""
