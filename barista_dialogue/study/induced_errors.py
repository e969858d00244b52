"""Simulated recognition and recall errors, as defined in "Coffee With a Hint of Data"."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace

from barista_dialogue.domain.customer import Profile
from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.domain.menu import Menu
from barista_dialogue.domain.order import Kind, Line, first_of
from barista_dialogue.domain.trial import DECOY


@dataclass(frozen=True)
class ErrorRates:
    """The defaults make no errors. The paper's data sets use 0.9, 0.1 and 0.3."""

    identification: float = 1.0
    """The share of enrolled faces that are recognised."""
    false_alarm: float = 0.0
    """The share of other faces that are taken for an enrolled one."""
    recall: float = 0.0
    """The share of usuals that are recalled wrongly."""

    def __post_init__(self) -> None:
        check_rates(self)

    @property
    def confuses_faces(self) -> bool:
        return self.identification < 1 or self.false_alarm > 0


def check_rates(rates: object) -> None:
    """Every field must be a probability."""
    for name, rate in vars(rates).items():
        if not 0 <= rate <= 1:
            what = name.replace("_", " ")
            raise BaristaError(f"the {what} rate must be from 0 to 1, not {rate}")


def misrecognise(
    face: str | None, enrolled: Sequence[str], rates: ErrorRates, rng: random.Random
) -> str | None:
    """The id that an erring recogniser gives to one arrival. None is an unknown face, both ways."""
    if face in enrolled:
        return face if rng.random() < rates.identification else None
    if enrolled and rng.random() < rates.false_alarm:
        return f"{DECOY}{rng.randrange(10**6)}"  # never a real customer, who would be given away
    return face


def misremember(profile: Profile, menu: Menu, rate: float, rng: random.Random) -> Profile:
    """With probability `rate`, the profile with another of the menu's drinks as its usual."""
    usual = first_of(profile.usual, Kind.DRINK)
    if usual is None or rng.random() >= rate:
        return profile
    wrong = random_drink(menu, rng, other_than=usual.item)
    if wrong is None:
        return profile
    wrong = replace(wrong, quantity=usual.quantity)
    return replace(profile, usual=tuple(wrong if line is usual else line for line in profile.usual))


def random_drink(menu: Menu, rng: random.Random, other_than: str = "") -> Line | None:
    """A drink that is on sale, filled in as a stored order would be, so that it can be offered."""
    drinks = [
        item
        for item in menu.items.values()
        if item.kind is Kind.DRINK and item.on_sale and item.name != other_than
    ]
    if not drinks:
        return None
    # The memory does not know the visit's time of day.
    line = Line(rng.choice([item for item in drinks if not item.hours] or drinks).name)
    while (group := menu.missing(line)) and group.available:
        value = rng.choice(group.available)
        line = replace(
            line, options={**line.options, group.name: (value,) if group.many else value}
        )
    return menu.with_defaults(line)
