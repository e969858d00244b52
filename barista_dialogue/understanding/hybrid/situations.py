"""Makes up an order, and what was just offered, in which a training sentence could be said."""

import random

from barista_dialogue.domain.acts import Expects
from barista_dialogue.english.reading import Situation, Verb
from barista_dialogue.understanding.units import AMOUNTS, Role, Unit

_ORDERED = {
    Role.OLD_ITEM: 0.93,
    Role.SOURCE: 0.95,
    Role.OLD_OPTION: 0.85,
    Role.NONE: 0.3,
    (Role.ITEM, Verb.KEEP): 0.9,
    (Role.ITEM, Verb.COPY): 0.85,
    (Role.ITEM, Verb.CHANGE): 0.3,
    (Role.NO_OPTION, Verb.CHANGE): 0.75,
    (Role.ITEM, Verb.ASK): 0.25,
}
"""The chance that the order has what a mention names, by its role and its clause's verb."""
_BY_CHANCE = 0.12
_OFFERED = {Expects.OPTION: 0.6, Expects.ORDER: 0.12, Expects.MORE: 0.12}
_WANTED = (Role.ITEM, Role.OPTION)
_UNSEEN = 0.04
"""The share with no situation, so that the words alone still count."""


def situation_for(units: list[Unit], expects: Expects, rng: random.Random) -> Situation:
    if rng.random() < _UNSEEN:
        return Situation()
    ordered, offered, decided, verb = set[str](), set[str](), set[str](), Verb.ORDER
    has_order = expects is not Expects.ORDER or rng.random() < _BY_CHANCE
    for unit in units:
        verb = unit.opens or verb
        names = unit.mention.names if unit.mention else ()
        # The first mention decides: in "a tea, and make the tea large", none was ordered before.
        if names and decided.isdisjoint(names):
            decided.update(names)
            chance = _ORDERED.get((unit.role, verb), _ORDERED.get(unit.role, _BY_CHANCE))
            if has_order and rng.random() < chance:
                ordered.add(rng.choice(names))
            if rng.random() < _OFFERED.get(expects, 0.02) * (1 if unit.role in _WANTED else 0.2):
                offered.add(rng.choice(names))
    recounts = {unit.role for unit in units} & AMOUNTS and verb is Verb.CHANGE
    counted = rng.random() < (0.9 if recounts else _BY_CHANCE * has_order)
    return Situation(None, frozenset(ordered), frozenset(offered), counted)
