"""The plain ways of refusing a food: "no nuts", "hold the onions", "egg free"."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from barista_dialogue.english.contents import INGREDIENTS, singular
from barista_dialogue.english.text import plain_words
from barista_dialogue.english.words import FAMILIES, word_set

_BEFORE = re.compile(
    r"\b(?P<lead>no|without|w o|sans|minus|hold|skip|omit|lose|leave (out|off)|none of|not with"
    r"|free (of|from)|nothing with|(dont|do not|doesnt) (want|put|add|include|need|use)"
    r"|(anything|everything|any \w+) (but|except|apart from|other than)|never"
    r"|(rather|better) not have|take (out|off)|(?P<split>leave|take|keep))"
    r"( (any|the|that|added))* "
)
_PRODUCTS = frozenset().union(*FAMILIES[:8]) - word_set("chocolate cocoa water")
REFUSABLE = INGREDIENTS - _PRODUCTS - {"food", "ingredient"}
"""What goes into an item. "No muffin" takes one off the order."""
PREPARING = word_set(
    """make cut slice warm heat toast grill stir fill overfill butter seal burn shake blend squash
    steam froth foam ice sweeten wrap"""
)
"""What one may be asked not to do to an item."""


class Refused(NamedTuple):
    """Places among the words."""

    start: int
    thing: int
    """The first word of what is refused."""
    split: bool = False
    """It is a refusal only if "out" or "off" follows the thing."""


def leads(words: Sequence[str]) -> Iterator[Refused]:
    """Where words refuse whatever comes next."""
    said = " ".join(words) + " "
    for found in _BEFORE.finditer(said):
        start, thing = (said.count(" ", 0, place) for place in found.span())
        if thing < len(words):
            yield Refused(start, thing, bool(found["split"]))


def is_refusable(word: str) -> bool:
    return singular(word) in REFUSABLE


def plainly(note: str) -> str:
    """With "no" for any other way of refusing, so that a glance at the ticket cannot miss it."""
    words = plain_words(note)
    lead = next(leads(words), None)
    if not lead or lead.start or words[0] in ("no", "without"):
        return note
    things = words[lead.thing : len(words) - lead.split]
    whole = not lead.split or words[-1] in ("out", "off")
    return " ".join(("no", *things)) if whole and any(map(is_refusable, things)) else note


def refused_in(note: str) -> list[str]:
    """The foods that a note asks to leave out."""
    things: list[str] = []
    for words in map(plain_words, note.split(",")):
        for lead in leads(words):
            rest = words[lead.thing :] if not lead.split else ()
            things += rest[: next((n for n, w in enumerate(rest) if not _goes_on(w)), len(rest))]
        things += [word for word, after in pairwise(words) if after == "free"]
    return things


def _goes_on(word: str) -> bool:
    return word in ("or", "and", "nor", "any") or is_refusable(word)
