"""Customers, and the rule that finds their usual order."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import Enum

from barista_dialogue.domain.order import Choice, Kind, Line, Options, Order, Price, first_of


class Enrolment(str, Enum):
    """What came of enrolling a customer. The last two store nothing."""

    BY_FACE = "by_face"
    BY_NAME = "by_name"
    """They have no face of their own on record, so only their full name finds them."""
    NEEDS_FULL_NAME = "needs_full_name"
    NAME_TAKEN = "name_taken"


@dataclass(frozen=True)
class OpenOrder:
    """An order from an earlier visit today that has not been handed over."""

    id: str
    revision: int
    number: int
    order: Order
    alert: str = ""
    sets_usual: bool = False
    options: Options = field(default_factory=dict)
    total: Price | None = None
    for_others: bool = False


@dataclass(frozen=True)
class Profile:
    """What the robot is told about a customer whom the memory knows."""

    id: str
    name: str
    usual: Order = ()
    orders: int = 0
    """How many of their orders the memory holds."""
    open_order: OpenOrder | None = None
    last_order: Order = ()
    preferences: tuple[Choice, ...] = ()
    """Their standing wishes, such as "always oat milk". A value of None is none of that group."""


def goes_by(known: str | None, said: str) -> bool:
    """A regular may give their first name, their surname or a short form of the first."""
    words, own = _name_words(said), _name_words(known or "")
    if not (words and own):  # a typed name need not have a letter in it
        return said == known
    return set(words) <= set(own) or (len(words) == 1 and own[0].startswith(words[0]))


def _name_words(name: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", name.casefold())
    return re.findall(r"\w+", re.sub("['’\u0300-\u036f]", "", letters))


def is_full_name(name: str) -> bool:
    """Whether a name may find a customer. One word is too easily someone else's."""
    return len(name.split()) > 1


def usual_order(history: Sequence[Order]) -> Order:
    """The most frequent first drink and, counted apart, the most frequent first snack or none.

    `history` runs from oldest to latest, and ties go to the latest. The caller applies the window.
    """
    drinks = [drink for order in history if (drink := first_of(order, Kind.DRINK))]
    snacks = [first_of(order, Kind.SNACK) for order in history]
    favourites = (_most_frequent(drinks), _most_frequent(snacks))
    return tuple(replace(line, quantity=1, note="") for line in favourites if line)


def _most_frequent(lines: Sequence[Line | None]) -> Line | None:
    counts = Counter(line and line.product for line in lines)
    return max(reversed(lines), key=lambda line: counts[line and line.product], default=None)
