"""Says again what the customer missed. The policy repeats its question, but no statement."""

import re

from barista_dialogue.dialogue.visit import Visit
from barista_dialogue.domain.acts import Expects, Move, Reply
from barista_dialogue.domain.understanding import Intent, Understanding
from barista_dialogue.english.text import plain_words

_NOT_WORTH_REPEATING = (Move.FAREWELL, Move.LOOKING_UP, Move.STILL_THERE, Move.NOT_UNDERSTOOD)
_NUMBER = re.compile(
    r"\b(what|whats|which|repeat|remind|tell|say|forgot|forgotten|missed|catch|have|get)\b"
    r"(?!.*\b(phone|mobile|table|your)\b).*\bnumber\b(?! (\d|one|two|three))|\bnumber again\b"
)
_ANSWERS = {Intent.YES, Intent.NO, Intent.STAFF, Intent.ALLERGY}


def asks_for_number(visit: Visit, text: str, heard: Understanding) -> bool:
    """Whether the pick-up number is all that they ask for, and they have one."""
    names_items = any(clause.items for clause in heard.clauses)
    other_business = heard.intents & _ANSWERS or names_items or "cancel" in heard.words
    has_one = visit.announced and visit.number
    return bool(has_one and not other_business and _NUMBER.search(" ".join(plain_words(text))))


def repeat_statements(visit: Visit) -> None:
    last = next((turn for turn in reversed(visit.transcript) if isinstance(turn, Reply)), None)
    visit.asides += [
        act
        for act in (last.acts if last else ())
        if act.move.expects is Expects.NOTHING and act.move not in _NOT_WORTH_REPEATING
    ]
