"""Finds what may be said to a companion about real things: "get the juice out of the pram"."""

import re
from collections.abc import Iterator

from barista_dialogue.english.words import (
    CAFE_WORDS,
    FUNCTION_WORDS,
    POINTERS,
    POSITIONS,
    VESSELS,
    word_set,
)

PUT_BACK = re.compile(
    r"((?!ill|well|id)\w+ )?put (that|this|those|these|them|it)( \w+){0,3} (back|down)\b"
    r"(?! (to|as|on|in|for|a|an|one)\b)"
)
_PLACE = re.compile(
    r"\b(get|take|grab|fetch|pull|pick|lift|move|keep)( \w+){1,4} (out of|off of|off)"
    r" (the|your|my|his|her|our|their) (?P<place>\w+( \w+)?)"
)
_OF_THE_ORDER = word_set(
    "order list bill total tab ticket basket cart receipt screen check one ones lot whole"
).union(POINTERS, POSITIONS, VESSELS, CAFE_WORDS - {"bag", "bags"})


def places(said: str) -> Iterator[list[str]]:
    """The words for each place that a thing is taken from, unless that is the order."""
    for found in _PLACE.finditer(said):
        words = found["place"].split()
        words = words[:1] if words[-1] in FUNCTION_WORDS - {"one"} else words
        if _OF_THE_ORDER.isdisjoint(word.removesuffix("s") for word in words):
            yield words
