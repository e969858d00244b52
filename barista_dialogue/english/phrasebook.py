"""From the robot's acts to its words."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from barista_dialogue.domain.acts import MOST_CHOICES, Act, Move
from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.domain.menu import Menu
from barista_dialogue.domain.order import Kind, Line, Order, first_of
from barista_dialogue.english.alternatives import alternatives
from barista_dialogue.english.text import article, plural
from barista_dialogue.english.words import WHOLE_ORDER_VALUES, word_set

SLOT = re.compile(r"\{(\w+)\}")

_ARTICLE = "\0"
_QUANTITIES = "two three four five six seven eight nine ten".split()  # noqa: SIM905
_ADJECTIVES = word_set("small medium large iced hot decaf single double triple quadruple skinny")
_ADVERBS = WHOLE_ORDER_VALUES | {"here", "for here", "eat in", "drink in"}


@dataclass(frozen=True)
class Phrasebook:
    wordings: Mapping[str, Sequence[str]]
    """For each move, the first wording whose slots all have values is spoken."""

    def render(self, acts: Sequence[Act], menu: Menu) -> str:
        return " ".join(filter(None, (self._sentence(act, menu) for act in acts)))

    def label(self, button: str) -> str:
        return next(filter(None, self.wordings.get(button, ())), button)

    def alternatives(self, menu: Menu, wanted: str) -> tuple[str, ...]:
        return alternatives(menu, wanted)

    def _sentence(self, act: Act, menu: Menu) -> str:
        slots = _slots(act, menu)
        for wording in self.wordings.get(act.key, ()):
            if all(slots.get(name) for name in SLOT.findall(wording)):
                # One pass, so that braces in a customer's name stay text.
                head, *rest = SLOT.sub(lambda slot: slots[slot[1]], wording).split(_ARTICLE)
                return head + "".join(article(part.lstrip()) + part for part in rest)
        raise BaristaError(f"the phrasebook has no wording of '{act.key}' that fits")


def _slots(act: Act, menu: Menu) -> dict[str, str]:
    drink, snack = first_of(act.order, Kind.DRINK), first_of(act.order, Kind.SNACK)
    required = [g for g in menu.groups_of(drink.item) if g.required] if drink else []
    values = {
        "name": act.name or "",
        "first": (act.name or "").partition(" ")[0],
        "order": listed([describe(line, menu) for line in act.order], "and"),
        "drink": drink.item if drink else "",
        "snack": snack.item if snack else "",
        "size": " ".join(drink.values(required[0].name)) if drink and required else "",
        "choices": _choices(act),
        "total": price(act.order, menu),
        **act.details,
    }
    return {name: text.replace(_ARTICLE, "") for name, text in values.items()} | {"a": _ARTICLE}


def _choices(act: Act) -> str:
    if act.move in (Move.TELL_MENU, Move.TELL_CONTENTS):
        return listed(act.choices, "and")
    return listed(act.choices[:MOST_CHOICES], "or")


def price(order: Order, menu: Menu) -> str:
    """Empty for an empty order, and if the menu lacks a price for it."""
    return menu.written(menu.total(order) if order else None)


def listed(parts: Sequence[str], conjunction: str) -> str:
    if len(parts) < 2:
        return "".join(parts)
    # Without the comma, "a latte with oat milk and a brownie" puts the brownie in the cup.
    comma = "," if " with " in parts[-2] else ""
    return f"{', '.join(parts[:-1])}{comma} {conjunction} {parts[-1]}"


def _is_adjective(value: str) -> bool:
    return value.lower() in _ADJECTIVES or value.lower().endswith(("ed", "sweet", "caf"))


def describe(line: Line, menu: Menu) -> str:
    """A line as it is read back: "two large lattes with oat milk". Defaults go without saying."""
    before: list[str] = []
    extras: list[str] = []
    after: list[str] = []
    for group in menu.groups_of(line.item):
        for value in line.values(group.name):
            if value == group.default and not group.required:
                continue
            if value.lower() in _ADVERBS:
                after.append(value)
            elif _is_adjective(value) or {"size", "cup"}.intersection(group.name.lower().split()):
                before.append(value)
            else:
                extras.append(value)
    words = " ".join([*before, line.item if line.quantity == 1 else plural(line.item)])
    if extras:
        words += f" with {listed(extras, 'and')}"
    counts = [article(words), *_QUANTITIES]
    count = counts[line.quantity - 1] if line.quantity <= len(counts) else str(line.quantity)
    return " ".join([count, words, *after, *([f"({line.note})"] if line.note else [])])
