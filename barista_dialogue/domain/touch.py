"""What customers and staff do by touch, which no model has to understand."""

from dataclasses import dataclass
from enum import Enum


class Touch(str, Enum):
    """What a tap means, as in Tap.msg."""

    YES = "yes"
    NO = "no"
    ITEM = "item"
    OPTION = "option"
    REMOVE = "remove"
    NAME = "name"
    NOT_ME = "not_me"
    FORGET_ME = "forget_me"
    CANCEL = "cancel"
    STAFF = "staff"
    START = "start"
    EDIT = "edit"
    UNDO = "undo"
    BACK = "back"
    USUAL = "usual"
    LAST_ORDER = "last_order"
    SET_USUAL = "set_usual"
    BROWSE = "browse"


@dataclass(frozen=True)
class Button:
    touch: Touch
    label: str
    value: str = ""


class Help(str, Enum):
    """What the staff do in a visit. All but the last are as in Command.msg."""

    ANSWER = "answer"
    TAKE_OVER = "take_over"
    HAND_BACK = "hand_back"
    SAY = "say"
    EDIT = "edit"
    PLACE = "place"
    OPEN_TILL = "open_till"
    """The visit is the staff's own, to enter or change an order. The robot has no part in it."""


class Lead(str, Enum):
    """Who conducts a visit."""

    ROBOT = "robot"
    STAFF = "staff"
    """They have taken over."""
    TILL = "till"
