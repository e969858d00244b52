"""Keeps a rare full name whole. The tagger sees it in pieces, and may label only one word."""

import re

from barista_dialogue.english.text import PUNCTUATION
from barista_dialogue.english.words import ENDEARMENTS, FUNCTION_WORDS, common_words
from barista_dialogue.understanding.matcher import Fit
from barista_dialogue.understanding.units import Role, Unit

_NO_NAMES = FUNCTION_WORDS | ENDEARMENTS | {"cheers", "here", "again"}
_INTRODUCTION = re.compile(r"(im|i am|its|it is|this is|((my|the) )?(names|name is))?")


def label_full_name(text: str, units: list[Unit]) -> bool:
    """Whether the answer is just an introduction and a full name, which is then labelled so."""

    def belongs(unit: Unit) -> bool:
        written = text[unit.words[0].start : unit.words[-1].end]
        spelt = unit.mention and unit.mention.fit in (Fit.EXACT, Fit.PART)
        rare = not spelt and len(unit.words) == 1 and unit.text not in common_words()
        surname = unit is words[-1] and not spelt and unit.text not in _NO_NAMES
        return written.istitle() and (rare or surname or unit.role is Role.NAME)

    words = units[:-1] if units and units[-1].text in PUNCTUATION else units
    for length in (3, 2):
        lead, name = " ".join(unit.text for unit in words[:-length]), words[-length:]
        if len(name) == length and _INTRODUCTION.fullmatch(lead) and all(map(belongs, name)):
            for unit in units:
                unit.role, unit.opens = Role.NONE, None
            for unit in name:
                unit.role = Role.NAME
            return True
    return False
