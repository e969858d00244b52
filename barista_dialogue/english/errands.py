"""Finds what may be said to a companion about real things: "get the juice out of the pram"."""

import re
from collections.abc import Iterator

from barista_dialogue.english.patterns import OTHERS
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
    r"(?! (to|by|as|on|in|for|a|an|one)\b)"
)
_TOLD = re.compile(
    r"\b((i|we|they|you)(ve)?|s?hes?|someone|my \w+)( just| nearly| once)? "
    r"(\w+(?<!e)ed|spilt|had|ate|drank|got|left|threw|gave|took|broke|burnt|saw|bought)\b"
)
_REMOVING = re.compile(
    r"\b(no|not|nah|nope|never|\w*(do|did|does|wo|ca|is|are|ld)nt|without|minus|less|fewer|off|out"
    r"|away|back|remov|delet|cancel|drop|los[ei]|skip|scrap|scratch|ditch|forget|rid|hold|leave"
    r"|bin|cut|kill|pull|strike|void|erase|nix|axe|pass|only|just|actually|instead|rather|sorry"
    r"|wait|mean|said|mind|mistake|wrong|too|enough|keep|make|change|swap|switch|replace|thought"
    r"|can go|against)(e?[ds]?|\w?ing)\b"
)
"""A word of removing, refusing or correcting."""
_THE = "(the|your|my|his|her|our|their)"
_ENDS = "end|top|bottom|start|beginning"
_PLACE = re.compile(
    r"\b(get|take|grab|fetch|pull|pick|lift|move|keep)( \w+){1,4} (out of|off of|off)"
    rf"( the ({_ENDS}) of)? {_THE} (?P<place>\w+( \w+)?)"
)
_PART_OF_THE_ORDER = re.compile(rf"({_ENDS}|({OTHERS})s)( please| thanks| then| too)?")
"""With no noun after it: "the end" and "my wife's", but not "the end table"."""
_OF_THE_ORDER = word_set(
    "order list bill total tab ticket basket cart receipt screen check one ones lot whole"
).union(POINTERS, POSITIONS, VESSELS, CAFE_WORDS - {"bag", "bags"})


def is_story(said: str) -> bool:
    """Whether it only tells what happened: "I spilt the last one"."""
    return bool(_TOLD.search(said) and not _REMOVING.search(said))


def places(said: str) -> Iterator[list[str]]:
    """The words for each place that a thing is taken from, unless that is the order."""
    for found in _PLACE.finditer(said):
        words = found["place"].split()
        words = words[:1] if words[-1] in FUNCTION_WORDS - {"one"} else words
        if _PART_OF_THE_ORDER.fullmatch(" ".join(words)):
            continue
        if _OF_THE_ORDER.isdisjoint(word.removesuffix("s") for word in words):
            yield words
