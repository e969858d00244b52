"""Answers by touch, which no model has to understand."""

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


@dataclass(frozen=True)
class Button:
    touch: Touch
    label: str
    value: str = ""
