"""All that the robot knows of one visit."""

import uuid
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from barista_dialogue.domain.acts import Act, Expects, Move, Reply
from barista_dialogue.domain.customer import Profile
from barista_dialogue.domain.events import Request, StoreOrder
from barista_dialogue.domain.menu import Menu
from barista_dialogue.domain.order import Line, Order, Status, merged
from barista_dialogue.domain.understanding import Clause


@dataclass(eq=False)
class Entry:
    """A place in the order. It keeps its identity while its line changes."""

    line: Line
    """With only the options that were chosen, so that a default conflicts with nothing."""


@dataclass(frozen=True)
class Gap:
    """Something that the robot must ask before a clause is settled."""

    question: Act
    held: Clause | None = None
    """A clause that waits for its item."""
    following: tuple[Clause, ...] = ()
    """The clauses that say more about that item: "one of them decaf"."""
    entry: Entry | None = None
    """A line that waits for an option."""


@dataclass(frozen=True)
class Ticket:
    """What the memory holds, or should hold, of this visit."""

    order: Order = ()
    customer: str | None = None
    sets_usual: bool = False


@dataclass
class Visit:
    id: str
    menu: Menu
    face: str | None = None
    sold_out: tuple[str, ...] = ()
    """The staff's switches, which `menu` already has."""

    # Who it is.
    customer: Profile | None = None
    name: str | None = None
    usual: Order = ()
    mistaken_for: set[str] = field(default_factory=set)
    """The customers whom this person has said they are not."""
    name_settled: bool = False
    """They gave no name when asked, and are not asked again."""
    consent: bool | None = None
    proven: bool = False
    """`customer` was known by their face, or enrolled in this visit."""
    wants_forgetting: bool = False
    interrupted: Act | None = None
    """The question that stood when they asked to be forgotten."""
    forgotten: bool = False
    forgetting_in_doubt: bool = False

    # The order.
    entries: list[Entry] = field(default_factory=list)
    recent: list[Entry] = field(default_factory=list)
    """The entries last spoken of. The last of them is what "it" means."""
    before_edit: Order | None = None
    """The lines as they were before the last turn, if that turn changed them."""
    topic: Clause | None = None
    """What the customer has just asked about."""
    finished: bool = False
    """They want nothing else."""
    read_back: Order | None = None
    confirmed: Order | None = None
    sets_usual: bool = False
    ticket: Ticket = Ticket()
    """The last one sent to the memory."""
    revision: int = 0
    placed: bool = False
    in_doubt: bool = False
    """The last ticket got no receipt."""
    number: int | None = None
    announced: Order | None = None
    """The order that the customer was last told is placed."""

    # The talk.
    transcript: list[str | Reply | Profile | None] = field(default_factory=list)
    """The customer's words, the robot's replies and whom each look-up found, in order."""
    turn: int = 0
    """How many replies there have been."""
    asked: Act | None = None
    """The last act spoken."""
    prompt: Move | None = None
    """A question that goes before the flow's next step, until it is answered."""
    gaps: list[Gap] = field(default_factory=list)
    asides: list[Act] = field(default_factory=list)
    """Statements to make before the next question."""
    errands: list[Request] = field(default_factory=list)
    """Requests to be answered before the next reply."""
    staff_call: str | None = None
    unscripted: bool = False
    """The next reply answers something that no network has learned, such as a tap."""
    failures: int = 0
    requests: int = 0

    @property
    def lines(self) -> Order:
        return tuple(entry.line for entry in self.entries)

    @property
    def order(self) -> Order:
        """The order as it stands, with defaults filled in and equal lines added up."""
        return merged(map(self.menu.with_defaults, self.lines))

    @property
    def expects(self) -> Expects:
        return self.asked.move.expects if self.asked else Expects.ORDER

    def has_asked(self, *moves: Move) -> bool:
        return self.asked is not None and self.asked.move in moves

    def set_lines(self, lines: Iterable[Line]) -> None:
        self.entries = [Entry(line) for line in lines]
        self.recent = list(self.entries)
        self.gaps.clear()

    def drop(self, entry: Entry) -> None:
        self.entries.remove(entry)
        self.gaps = [gap for gap in self.gaps if gap.entry is not entry]

    def unfinished(self) -> list[Entry]:
        """The entries that the next question about a required option covers: one item's."""
        lacking = [(e, group) for e in self.entries if (group := self.menu.missing(e.line))]
        return [
            entry
            for entry, group in lacking
            if (entry.line.item, group) == (lacking[0][0].line.item, lacking[0][1])
        ]

    def remark(self, move: Move, order: Order = (), *choices: str, **details: str) -> None:
        act = Act(move, order, self.name, choices, details)
        if act not in self.asides:
            self.asides.append(act)

    def next_request(self) -> int:
        self.requests += 1
        return self.requests

    def due_ticket(self) -> Ticket:
        """What the memory should hold once the order as it stands is placed."""
        if not self.entries:
            return Ticket()
        return Ticket(self.order, self.customer.id if self.customer else None, self.sets_usual)

    def store(self) -> StoreOrder:
        """The request that stores the due ticket as a new revision. An empty one cancels."""
        earlier, self.ticket = self.ticket, self.due_ticket()
        self.revision += 1
        return StoreOrder(
            self.id,
            self.next_request(),
            str(uuid.uuid5(uuid.NAMESPACE_OID, self.id)),
            self.revision,
            self.ticket.order or earlier.order,
            Status.PLACED if self.ticket.order else Status.CANCELLED,
            self.ticket.customer,
            self.ticket.sets_usual,
        )

    def doubt(self, unanswered: StoreOrder) -> StoreOrder:
        """The request that marks an unanswered one for the staff, should it land after all."""
        self.revision += 1
        self.in_doubt = True
        request = self.next_request()
        return replace(unanswered, request=request, revision=self.revision, status=Status.CHECK)
