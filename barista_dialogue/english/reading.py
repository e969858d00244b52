"""What a sentence says, as clauses and cues, before it is resolved against the order."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple, Protocol

from barista_dialogue.domain.acts import Expects
from barista_dialogue.domain.order import Choice


class Cue(str, Enum):
    """What an utterance does apart from editing the order. It may do several of these."""

    YES = "yes"
    NO = "no"
    UNSURE = "unsure"
    DONE = "done"
    GREET = "greet"
    BYE = "bye"
    WAIT = "wait"
    USUAL = "usual"
    SET_USUAL = "set_usual"
    WRONG_USUAL = "wrong_usual"
    NOT_ME = "not_me"
    REPEAT = "repeat"
    UNDO = "undo"
    START_OVER = "start_over"
    CANCEL = "cancel"
    ASK_MENU = "ask_menu"
    ASK_PRICE = "ask_price"
    ASK_ORDER = "ask_order"
    ASK_PROFILE = "ask_profile"
    ALLERGY = "allergy"
    STAFF = "staff"
    REMARK = "remark"
    OVERHEARD = "overheard"
    """Said to someone else: a child, a companion, or whoever is on the phone."""
    EAT_IN = "eat_in"
    """Without the stock words for it: "I'll find a table". So is `TAKE_AWAY`."""
    TAKE_AWAY = "take_away"
    ASK_ADVICE = "ask_advice"
    ASK_CONTENTS = "ask_contents"
    ASK_USUAL = "ask_usual"
    ASK_LAST_ORDER = "ask_last_order"
    ASK_CANCELLING = "ask_cancelling"


TAKING_BACK = frozenset({Cue.UNDO, Cue.START_OVER, Cue.CANCEL})


class Verb(str, Enum):
    """What one clause does."""

    ORDER = "order"
    """Names something wanted. If the order already has it, it is a restatement."""
    ADD = "add"
    """Asks for something on top of what the order has: "also a latte"."""
    COPY = "copy"
    """Asks for more of a line: "the same again, but decaf"."""
    CHANGE = "change"
    REMOVE = "remove"
    KEEP = "keep"
    """Drops all else: "just the latte"."""
    ASK = "ask"


class Pointer(str, Enum):
    """A way to pick lines out other than by name or position."""

    ALL = "all"
    THEM = "them"
    """The drinks last spoken of."""
    OTHER = "other"
    HALF = "half"
    BUT = "but"
    """All of a line but its `count`."""
    THEIRS = "theirs"
    """What is ordered for someone else."""
    MINE = "mine"
    DRINK = "drink"
    SNACK = "snack"


Readings = tuple[Choice, ...]
"""All that one mention of an option could mean. The item decides among them."""


class Signs(NamedTuple):
    """What speaks for or against a line of the order as the one that a clause means."""

    any: bool
    named: bool
    shares_word: bool
    in_focus: bool
    recent: bool
    first: bool
    last: bool
    snack: bool
    several: bool
    for_other: bool
    counted: bool
    offers_wish: bool
    has_wish: bool
    has_rival: bool
    """Another value has been chosen in the group of what is wished."""
    has_old: bool
    same_kind: bool
    same_item: bool
    """As the item that the clause brings in."""
    described: bool
    """The clause has words for its line, which name none exactly."""


Aim = Callable[[str, Sequence[str], Sequence[Signs]], list[float]]
"""From a clause's words for its line, and the lines' names and signs, each line's probability."""


@dataclass(frozen=True)
class Amount:
    """Of a counted option: so many, so many more, or so many times as much."""

    count: int | None = None
    more: int = 0
    times: float = 1


@dataclass(frozen=True)
class Target:
    """How a clause picks out what the order already has. Empty means the line in focus."""

    items: tuple[str, ...] = ()
    options: tuple[Readings, ...] = ()
    position: int | None = None
    """From 0; -1 is the last."""
    pointer: Pointer | None = None
    count: int | None = None
    """How many of a line's quantity: "one of them"."""
    noun: str = ""
    """The word for the item, if it was only one. "The tea" may be any tea in the order."""
    every: bool = False
    """All that the pointer fits: "both drinks"."""
    lines: tuple[int, ...] = ()
    """Their ids, where an earlier turn has already picked them out."""
    words: str = field(default="", compare=False)
    """What the line is called: "sandwich"."""
    aim: Aim | None = field(default=None, compare=False)
    """Without one, the line last spoken of is the likeliest."""

    def __bool__(self) -> bool:
        return self != Target()


@dataclass(frozen=True)
class Clause:
    """One edit of the order, or one question about the menu."""

    verb: Verb = Verb.ORDER
    items: tuple[str, ...] = ()
    """The item wanted; several if the words fit several."""
    quantity: int | None = None
    wanted: tuple[Readings, ...] = ()
    refused: tuple[Readings, ...] = ()
    target: Target = Target()
    note: str = ""
    unknown_item: str = ""
    """Words for an item that the menu lacks."""
    unknown_option: str = ""
    """Words for an option that the menu lacks."""
    instead: bool = False
    """Said to replace something, so it may replace a drink with a snack."""
    noun: str = ""
    """As in `Target`."""

    for_other: bool = False
    each: bool = False
    """The quantity is for each person in the party."""
    amount: Amount | None = None
    """Of the counted options that are wanted or, with none, of the one that the line has."""
    source: tuple[str, ...] = ()
    """The items from which what is wanted moves away."""
    listed: bool = False
    """It is joined to the item before by "and", so it does not correct that."""
    only: bool = field(default=False, compare=False)
    """Nothing but the target has what is wanted: "only one of them is decaf"."""
    same: bool = field(default=False, compare=False)
    """It asks for "the same", which may be more than "another one"."""

    @property
    def names_item(self) -> bool:
        return bool(self.items or self.unknown_item)


@dataclass(frozen=True)
class Reading:
    intents: frozenset[Cue] = frozenset()
    clauses: tuple[Clause, ...] = ()
    name: str | None = None
    words: tuple[str, ...] = ()
    """The utterance's words, folded for comparison."""
    order_options: tuple[Choice, ...] = ()
    order_note: str = ""
    """Such as "to go", on a menu that has no such option."""
    preferences: tuple[Choice, ...] = ()
    party: int | None = None
    """How many people they say that they are."""
    confidence: float = 1.0
    asks_nothing: bool = False
    """The reader is sure that there is no question in it."""
    runner_up: "Reading | None" = None
    """A reading that is nearly as likely. Its `confidence` is its probability."""


@dataclass(frozen=True)
class Situation:
    """What a reader is shown of the visit, beside the kind of question."""

    name: str | None = None
    """The one by which the robot knows the customer."""
    ordered: frozenset[str] = frozenset()
    """The items and values in the order, or in the usual that is on offer."""
    offered: frozenset[str] = frozenset()
    """Those that the robot has just listed, or been asked about."""
    counted: bool = False
    """A line that was just spoken of has several of some option."""
    chosen: tuple[Choice, ...] = ()
    """For the whole order."""

    def overturns(self, choice: Choice) -> bool:
        return any(one.group == choice.group and one != choice for one in self.chosen)


BLANK = Situation()


class Reader(Protocol):
    def read(self, text: str, expects: Expects, situation: Situation = BLANK) -> Reading: ...
