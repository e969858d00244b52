"""What the robot says, as structure. The phrasebook turns it into words."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property

from barista_dialogue.domain.order import Choice, Order
from barista_dialogue.domain.touch import Button


class Expects(str, Enum):
    ORDER = "order"
    USUAL = "usual"
    OPTION = "option"
    MORE = "more"
    CONFIRMATION = "confirmation"
    NAME = "name"
    CONSENT = "consent"
    NOTHING = "nothing"
    CHECK = "check"
    """A yes or a no to anything but the read-back, the usual, consent and erasing."""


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
    ASK_FORGET = "ask_forget"
    ASK_FULL_NAME = "ask_full_name"
    CHECK = "check"
    """Any question of dialogue/checks.py. Its act names its own entry in the phrasebook."""
    RELAY = "relay"
    """Whatever the staff have it say once they have taken over, which may be nothing."""

    # Statements, which come before the turn's question.
    HELLO = "hello"
    CHANGE_PLACED = "change_placed"
    NOT_SURE_PLACED = "not_sure_placed"
    CANCELLED = "cancelled"
    ORDER_STANDS = "order_stands"
    ORDER_UNCHANGED = "order_unchanged"
    ALREADY_MADE = "already_made"
    EARLIER_ORDER = "earlier_order"
    LAST_CALL = "last_call"
    ORDER_DROPPED = "order_dropped"
    STARTING_OVER = "starting_over"
    WILL_REMEMBER = "will_remember"
    WILL_REMEMBER_NAME = "will_remember_name"
    NAME_TAKEN = "name_taken"
    NEEDS_FULL_NAME = "needs_full_name"
    WILL_NOT_REMEMBER = "will_not_remember"
    CANNOT_REMEMBER = "cannot_remember"
    TELL_PRIVACY = "tell_privacy"
    FORGOTTEN = "forgotten"
    NOT_FORGOTTEN = "not_forgotten"
    NOT_SURE_FORGOTTEN = "not_sure_forgotten"
    FORGET_NEEDS_STAFF = "forget_needs_staff"
    USUAL_SET = "usual_set"
    USUAL_NEEDS_CONSENT = "usual_needs_consent"
    TELL_LAST_ORDER = "tell_last_order"
    NO_LAST_ORDER = "no_last_order"
    WILL_PREFER = "will_prefer"
    PREFER_NEEDS_CONSENT = "prefer_needs_consent"
    PREFER_THIS_ORDER = "prefer_this_order"
    TELL_PREFERENCES = "tell_preferences"
    NO_USUAL = "no_usual"
    SORRY = "sorry"
    TELL_PROFILE = "tell_profile"
    TELL_NO_PROFILE = "tell_no_profile"
    TELL_MENU = "tell_menu"
    ADVISE = "advise"
    TELL_CONTENTS = "tell_contents"
    TELL_OPTIONS = "tell_options"
    TELL_ITEM = "tell_item"
    TELL_AVAILABLE = "tell_available"
    TELL_PRICE = "tell_price"
    TELL_ORDER = "tell_order"
    TELL_NUMBER = "tell_number"
    NO_PRICE = "no_price"
    NO_EXTRA_CHARGE = "no_extra_charge"
    NOTHING_ORDERED = "nothing_ordered"
    NOT_ON_MENU = "not_on_menu"
    NOT_FOR_ITEM = "not_for_item"
    NOT_IN_ORDER = "not_in_order"
    SOLD_OUT = "sold_out"
    OUT_OF_HOURS = "out_of_hours"
    TOO_MANY = "too_many"
    OVER_LIMIT = "over_limit"
    TAKE_YOUR_TIME = "take_your_time"
    SMALL_TALK = "small_talk"
    CANNOT_HELP = "cannot_help"
    NOT_UNDERSTOOD = "not_understood"
    STAFF_CALLED = "staff_called"
    ALLERGY = "allergy"
    ALERT = "alert"
    TOO_MANY_TURNS = "too_many_turns"
    HANDED_OVER = "handed_over"

    # The words on buttons, which are never spoken.
    BUTTON_YES = "button_yes"
    BUTTON_NO = "button_no"
    BUTTON_USUAL = "button_usual"
    BUTTON_NOT_USUAL = "button_not_usual"
    BUTTON_DONE = "button_done"
    BUTTON_NOTHING = "button_nothing"
    BUTTON_NONE = "button_none"
    BUTTON_PLACE = "button_place"
    BUTTON_CHANGE = "button_change"
    BUTTON_NO_NAME = "button_no_name"
    BUTTON_CONSENT = "button_consent"
    BUTTON_NO_CONSENT = "button_no_consent"
    BUTTON_NOT_ME = "button_not_me"
    BUTTON_FORGET_ME = "button_forget_me"
    BUTTON_FORGET = "button_forget"
    BUTTON_KEEP = "button_keep"
    BUTTON_CANCEL = "button_cancel"
    BUTTON_STAFF = "button_staff"
    BUTTON_START = "button_start"
    BUTTON_BACK = "button_back"
    BUTTON_UNDO = "button_undo"
    BUTTON_ADD_USUAL = "button_add_usual"
    BUTTON_LAST_ORDER = "button_last_order"
    BUTTON_SET_USUAL = "button_set_usual"

    @cached_property
    def expects(self) -> Expects:
        return _EXPECTS.get(self, Expects.NOTHING)


READ_BACKS = (Move.READ_BACK, Move.READ_BACK_CHANGE)
BINDING = (Expects.CONFIRMATION, Expects.USUAL, Expects.CONSENT, Expects.CHECK)
"""The questions to which a yes commits the customer."""
MOST_CHOICES = 8
"""The longest list that is read aloud."""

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
    Move.ASK_FORGET: Expects.CONFIRMATION,
    Move.ASK_NAME: Expects.NAME,
    Move.APOLOGISE_ASK_NAME: Expects.NAME,
    Move.ASK_NAME_FOR_USUAL: Expects.NAME,
    Move.ASK_FULL_NAME: Expects.NAME,
    Move.ASK_CONSENT: Expects.CONSENT,
    Move.CHECK: Expects.CHECK,
    Move.RELAY: Expects.ORDER,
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
    options: tuple[Choice, ...] = ()
    """Those of the whole order, or standing wishes."""
    entry: str = ""
    """Its entry in the phrasebook, where that is not the move's own."""

    @property
    def key(self) -> str:
        return self.entry or self.move.value

    @property
    def expects(self) -> Expects:
        offers_one = self.move is Move.SUGGEST and len(self.choices) == 1
        return Expects.CHECK if offers_one else self.move.expects


@dataclass(frozen=True)
class Reply:
    """One turn of the robot: any statements, then at most one question."""

    text: str
    acts: tuple[Act, ...]
    expects: Expects
    reason: str = ""
    """Why this reply was chosen."""
    turn: int = 0
    """Counts the visit's replies from 1. A tap repeats it."""
    choices: tuple[Button, ...] = ()
