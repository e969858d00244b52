"""What the robot says, as structure. The phrasebook turns it into words."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum

from barista_dialogue.domain.order import Order


class Expects(str, Enum):
    ORDER = "order"
    USUAL = "usual"
    OPTION = "option"
    MORE = "more"
    CONFIRMATION = "confirmation"
    NAME = "name"
    CONSENT = "consent"
    NOTHING = "nothing"


class Move(str, Enum):
    """A kind of thing to say. The value is its key in the phrasebook."""

    # The moves of the paper's tasks.
    GREET = "greet"
    OFFER_USUAL = "offer_usual"
    ASK_ORDER_AFRESH = "ask_order_afresh"
    ASK_OPTION = "ask_option"
    ASK_MORE = "ask_more"
    READ_BACK = "read_back"
    READ_BACK_CHANGE = "read_back_change"
    ASK_NAME = "ask_name"
    PICK_UP = "pick_up"
    FAREWELL = "farewell"
    APOLOGISE_ASK_NAME = "apologise_ask_name"
    LOOKING_UP = "looking_up"
    OFFER_FOUND_USUAL = "offer_found_usual"
    WELCOME_NEWCOMER = "welcome_newcomer"

    # A café's further questions.
    ASK_ORDER = "ask_order"
    ASK_WHAT_ELSE = "ask_what_else"
    ASK_CHANGE = "ask_change"
    ASK_WHICH = "ask_which"
    SUGGEST = "suggest"
    ASK_NAME_FOR_USUAL = "ask_name_for_usual"
    ASK_CONSENT = "ask_consent"

    # Statements, which come before the turn's question.
    HELLO = "hello"
    CHANGE_PLACED = "change_placed"
    NOT_SURE_PLACED = "not_sure_placed"
    CANCELLED = "cancelled"
    STARTING_OVER = "starting_over"
    WILL_REMEMBER = "will_remember"
    WILL_NOT_REMEMBER = "will_not_remember"
    CANNOT_REMEMBER = "cannot_remember"
    USUAL_SET = "usual_set"
    USUAL_NEEDS_CONSENT = "usual_needs_consent"
    NO_USUAL = "no_usual"
    SORRY = "sorry"
    TELL_PROFILE = "tell_profile"
    TELL_NO_PROFILE = "tell_no_profile"
    TELL_MENU = "tell_menu"
    TELL_OPTIONS = "tell_options"
    TELL_ITEM = "tell_item"
    TELL_AVAILABLE = "tell_available"
    TELL_PRICE = "tell_price"
    TELL_ORDER = "tell_order"
    NO_PRICE = "no_price"
    NO_EXTRA_CHARGE = "no_extra_charge"
    NOTHING_ORDERED = "nothing_ordered"
    NOT_ON_MENU = "not_on_menu"
    NOT_FOR_ITEM = "not_for_item"
    NOT_IN_ORDER = "not_in_order"
    SOLD_OUT = "sold_out"
    OVER_LIMIT = "over_limit"
    TAKE_YOUR_TIME = "take_your_time"
    SMALL_TALK = "small_talk"
    CANNOT_HELP = "cannot_help"
    NOT_UNDERSTOOD = "not_understood"
    STAFF_CALLED = "staff_called"
    ALLERGY = "allergy"
    STILL_THERE = "still_there"
    TOO_MANY_TURNS = "too_many_turns"

    @property
    def expects(self) -> Expects:
        return _EXPECTS.get(self, Expects.NOTHING)


_EXPECTS = {
    Move.GREET: Expects.ORDER,
    Move.ASK_ORDER: Expects.ORDER,
    Move.ASK_ORDER_AFRESH: Expects.ORDER,
    Move.ASK_WHAT_ELSE: Expects.MORE,
    Move.ASK_CHANGE: Expects.ORDER,
    Move.SUGGEST: Expects.ORDER,
    Move.WELCOME_NEWCOMER: Expects.ORDER,
    Move.OFFER_USUAL: Expects.USUAL,
    Move.OFFER_FOUND_USUAL: Expects.USUAL,
    Move.ASK_OPTION: Expects.OPTION,
    Move.ASK_WHICH: Expects.OPTION,
    Move.ASK_MORE: Expects.MORE,
    Move.READ_BACK: Expects.CONFIRMATION,
    Move.READ_BACK_CHANGE: Expects.CONFIRMATION,
    Move.ASK_NAME: Expects.NAME,
    Move.APOLOGISE_ASK_NAME: Expects.NAME,
    Move.ASK_NAME_FOR_USUAL: Expects.NAME,
    Move.ASK_CONSENT: Expects.CONSENT,
}


@dataclass(frozen=True)
class Act:
    """A move, with what it speaks of."""

    move: Move
    order: Order = ()
    name: str | None = None
    """The customer's full name."""
    choices: tuple[str, ...] = ()
    """Items or option values to list."""
    details: Mapping[str, str] = field(default_factory=dict)
    """Further phrasebook slots, such as `number` or `group`."""


@dataclass(frozen=True)
class Reply:
    """One turn of the robot: any statements, then at most one question."""

    text: str
    acts: tuple[Act, ...]
    expects: Expects
    reason: str = ""
    """Why this reply was chosen."""
