"""Takes words that the tagger finds to be on no menu for a name that they sound like."""

from dataclasses import replace
from itertools import groupby

from barista_dialogue.domain.interpretation import SURE
from barista_dialogue.understanding.matcher import Matcher
from barista_dialogue.understanding.units import Role, Unit

_UNKNOWN = (Role.UNKNOWN_ITEM, Role.UNKNOWN_OPTION)


def with_guesses(units: list[Unit], matcher: Matcher) -> tuple[list[Unit], float]:
    """The units, and a confidence at which the robot asks about a guess that is only near."""
    result, confidence = list[Unit](), 1.0
    for role, same in groupby(units, lambda unit: unit.role):
        run = list(same)
        words = [word for unit in run for word in unit.words]
        mentions = matcher.guess(words) if role in _UNKNOWN else []
        if not mentions or (role is Role.UNKNOWN_ITEM) != any(m.items for m in mentions):
            result += run
            continue
        guessed = [
            Unit(words[m.start : m.end], m, Role.ITEM if m.items else Role.OPTION) for m in mentions
        ]
        result += [replace(guessed[0], opens=run[0].opens), *guessed[1:]]
        if (likeness := min(mention.likeness for mention in mentions)) < 1:
            confidence = min(confidence, SURE * likeness)
    return result, confidence
