"""From the robot's acts to its words."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from barista_dialogue.domain.acts import MOST_CHOICES, Act, Move
from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.domain.menu import Menu
from barista_dialogue.domain.order import Kind, Options, Order, chosen_options, first_of
from barista_dialogue.english.alternatives import alternatives
from barista_dialogue.english.describing import describe_order, describe_wishes, listed, spoken_name
from barista_dialogue.english.names import familiar
from barista_dialogue.english.serving import is_impersonal
from barista_dialogue.english.text import article

SLOT = re.compile(r"\{(\w+)\}")

_ARTICLE = "\0"


@dataclass(frozen=True)
class Phrasebook:
    wordings: Mapping[str, Sequence[str]]
    """For each move, the first wording whose slots all have values is spoken."""

    def render(self, acts: Sequence[Act], menu: Menu) -> str:
        return " ".join(filter(None, (self._sentence(act, menu) for act in acts)))

    def label(self, button: str) -> str:
        return next(filter(None, self.wordings.get(button, ())), button)

    def is_impersonal(self, note: str, menu: Menu) -> bool:
        return is_impersonal(note, menu)

    def alternatives(self, menu: Menu, wanted: str) -> tuple[str, ...]:
        return alternatives(menu, wanted)

    def _sentence(self, act: Act, menu: Menu) -> str:
        wordings = self.wordings.get(act.key, ())
        slots = _slots(act, menu, priced=any("{total}" in wording for wording in wordings))
        for wording in wordings:
            if all(slots.get(name) for name in SLOT.findall(wording)):
                # One pass, so that braces in a customer's name stay text.
                head, *rest = SLOT.sub(lambda slot: slots[slot[1]], wording).split(_ARTICLE)
                return head + "".join(article(part.lstrip()) + part for part in rest)
        raise BaristaError(f"the phrasebook has no wording of '{act.key}' that fits")


def _slots(act: Act, menu: Menu, priced: bool) -> dict[str, str]:
    drink, snack = first_of(act.order, Kind.DRINK), first_of(act.order, Kind.SNACK)
    required = [g for g in menu.groups_of(drink.item) if g.required] if drink else []
    values = {
        "name": act.name or "",
        "first": familiar(act.name or ""),
        "order": describe_order(act.order, menu, act.options),
        "drink": drink.item if drink else "",
        "snack": snack.item if snack else "",
        "size": " ".join(drink.values(required[0].name)) if drink and required else "",
        "choices": _choices(act, menu),
        "total": price(act.order, menu, chosen_options(act.options)) if priced else "",
        "wishes": describe_wishes(act.options, menu),
        **act.details,
    }
    if act.move is Move.OUT_OF_HOURS:
        values["about"] = listed(
            [f"from {s.replace('-', ' to ')}" for s in values["about"].split(", ")], "and"
        )
    for slot in ("item", "drink", "snack"):
        values[slot] = spoken_name(values.get(slot, ""), menu)
    return {name: text.replace(_ARTICLE, "") for name, text in values.items()} | {"a": _ARTICLE}


def _choices(act: Act, menu: Menu) -> str:
    names = [spoken_name(name, menu) for name in act.choices]
    if act.move in (Move.TELL_MENU, Move.TELL_CONTENTS):
        return listed(names, "and")
    return listed(names[:MOST_CHOICES], "or")


def price(order: Order, menu: Menu, options: Options | None = None) -> str:
    """Empty for an empty order, and if the menu lacks a price for it."""
    return menu.written(menu.total(order, options or {}) if order else None)
