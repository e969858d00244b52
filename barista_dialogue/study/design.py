"""A study's design: who meets which condition when, and what they are asked."""

import hashlib
import random
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from barista_dialogue.domain import limits
from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.domain.flow import Flow
from barista_dialogue.files.codes import code_key
from barista_dialogue.study.induced_errors import ErrorRates
from barista_dialogue.study.questionnaire import QuestionnaireItem

_PIN_DIGITS = 4


class Design(str, Enum):
    BETWEEN = "between"
    WITHIN = "within"


@dataclass(frozen=True)
class Condition:
    personalised: bool
    errors: ErrorRates
    model: str = ""
    """As it is written. Empty leaves the launch's."""
    files: Mapping[str, Path] = field(default_factory=dict)
    """Its own flow, phrasebook and small talk."""
    flow: Flow | None = None


class Outline(BaseModel):
    """The part of a study that a bag keeps: no codes, and no paths."""

    name: str
    seed: int = 0
    conditions: dict[str, Any]
    design: Design = Design.BETWEEN
    visits_per_condition: int = 1
    questions: tuple[QuestionnaireItem, ...] = ()

    @property
    def groups(self) -> dict[str, tuple[str, ...]]:
        """What a participant can be assigned to, each with its conditions in their order."""
        names = list(self.conditions)
        if self.design is Design.BETWEEN:
            return {name: (name,) for name in names}
        orders = [tuple(names[place] for place in row) for row in williams_square(len(names))]
        return {" > ".join(order): order for order in orders}


@dataclass(frozen=True)
class Study:
    name: str
    seed: int
    conditions: Mapping[str, Condition]
    codes: Mapping[str, str]
    """Each code as the file has it, by its `code_key`."""
    decoys: tuple[str, ...] = ()
    design: Design = Design.BETWEEN
    visits_per_condition: int = 1
    questions: tuple[QuestionnaireItem, ...] = ()
    folder: Path = Path()
    """That of its file."""
    has_pins: bool = False
    """A PIN follows each code at check-in, so that no slip or guess gives another's."""

    @cached_property
    def outline(self) -> Outline:
        return Outline(
            name=self.name,
            seed=self.seed,
            conditions={
                name: {"personalised": one.personalised, "errors": vars(one.errors)}
                for name, one in self.conditions.items()
            },
            design=self.design,
            visits_per_condition=self.visits_per_condition,
            questions=self.questions,
        )

    @cached_property
    def groups(self) -> dict[str, tuple[str, ...]]:
        return self.outline.groups

    @property
    def has_schedule(self) -> bool:
        """Whether anything depends on a visit's number. Then only visits with an order count."""
        return self.design is Design.WITHIN or bool(self.questions)

    def to_type(self, code: str) -> str:
        """What the participant checks in with."""
        digest = hashlib.sha256(f"{self.name} {self.seed} {code_key(code)}".encode()).hexdigest()
        pin = int(digest, 16) % 10**_PIN_DIGITS
        return f"{code}-{pin:0{_PIN_DIGITS}}" if self.has_pins else code

    def code(self, typed: str) -> str:
        """Whose check-in this is. The error holds none of it, for it may be anything."""
        key = code_key(typed[: 2 * limits.NAME_CHARACTERS])
        code = self.codes.get(key[:-_PIN_DIGITS] if self.has_pins else key)
        if code and key == code_key(self.to_type(code)):
            return code
        raise BaristaError("that code is not in the study file")

    def assign(self, sizes: Mapping[str, int]) -> str:
        """The next participant's group: by lot, among those with the fewest so far."""
        fewest = min(sizes.get(name, 0) for name in self.groups)
        smallest = sorted(name for name in self.groups if sizes.get(name, 0) == fewest)
        return random.Random(f"{self.seed} assignment {sum(sizes.values())}").choice(smallest)

    def condition_at(self, group: str, visit: int) -> str:
        """Visits count from 1. After the last condition, the order begins again."""
        order = self.groups[group]
        return order[(visit - 1) // self.visits_per_condition % len(order)]

    def asked_after(self, visit: int) -> tuple[QuestionnaireItem, ...]:
        """Visit 0 is that of someone who takes no part."""
        return tuple(one for one in self.questions if visit and one.follows(visit))


def williams_square(size: int) -> list[tuple[int, ...]]:
    """Orders in which each of `size` things takes each place, and follows each other, as often."""
    first = [(step + 1) // 2 if step % 2 else -(step // 2) for step in range(size)]
    rows = [tuple((one + shift) % size for one in first) for shift in range(size)]
    return rows + [row[::-1] for row in rows] if size % 2 else rows
