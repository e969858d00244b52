"""Simulated recognition and recall errors, as defined in "Coffee With a Hint of Data"."""

import random
from dataclasses import dataclass, replace

from barista_dialogue.domain.customer import Profile
from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.domain.menu import Menu
from barista_dialogue.domain.order import Kind, Line, first_of


@dataclass(frozen=True)
class ErrorRates:
    """The defaults make no errors. The paper's data sets use 0.9, 0.1 and 0.3."""

    identification: float = 1.0
    """The share of faces seen before that are recognised."""
    false_alarm: float = 0.0
    """The share of new faces that are taken for one seen before."""
    recall: float = 0.0
    """The share of usuals that are recalled wrongly."""

    def __post_init__(self) -> None:
        for name, rate in vars(self).items():
            if not 0 <= rate <= 1:
                what = name.replace("_", " ")
                raise BaristaError(f"the {what} rate must be from 0 to 1, not {rate}")


class FaceErrors:
    """Turns a faultless recogniser into one that errs at the given rates."""

    def __init__(self, rates: ErrorRates, rng: random.Random) -> None:
        self._rates = rates
        self._rng = rng
        # The same faces twice: a set to look one up, and a list to draw one.
        self._known: set[str] = set()
        self._gallery: list[str] = []

    def recognise(self, face: str | None) -> str | None:
        """The id to report for one arrival. None is an unknown face, both ways."""
        if face in self._known:
            return face if self._rng.random() < self._rates.identification else None
        if self._gallery and self._rng.random() < self._rates.false_alarm:
            return self._rng.choice(self._gallery)
        if face is not None:
            self._known.add(face)
            self._gallery.append(face)
        return face


def misremember(profile: Profile, menu: Menu, rate: float, rng: random.Random) -> Profile:
    """With probability `rate`, the profile with another of the menu's drinks as its usual."""
    usual = first_of(profile.usual, Kind.DRINK)
    if usual is None or rng.random() >= rate:
        return profile
    others = [
        item.name
        for item in menu.items.values()
        if item.kind is Kind.DRINK and not item.sold_out and item.name != usual.item
    ]
    if not others:
        return profile
    wrong = _complete(Line(rng.choice(others)), menu, rng)
    return replace(profile, usual=tuple(wrong if line is usual else line for line in profile.usual))


def _complete(line: Line, menu: Menu, rng: random.Random) -> Line:
    """Fill a line in as a stored order would be, so that the robot can offer it."""
    while (group := menu.missing(line)) and group.available:
        value = rng.choice(group.available)
        line = replace(
            line, options={**line.options, group.name: (value,) if group.many else value}
        )
    return menu.with_defaults(line)
