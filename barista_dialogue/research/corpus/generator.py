"""Generates the paper's tasks: who comes when, and what the robot gets wrong."""

import itertools
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TypeVar

from barista_dialogue.domain.customer import Profile, usual_order
from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.domain.menu import Menu
from barista_dialogue.domain.order import Kind, Order
from barista_dialogue.research.corpus.dialogue import Dialogue
from barista_dialogue.research.corpus.menu import order_of, size_group
from barista_dialogue.research.corpus.reader import read_replies
from barista_dialogue.research.corpus.script import Script
from barista_dialogue.research.corpus.tasks import SPLITS, Size, Task
from barista_dialogue.research.corpus.writer import write_candidates, write_dialogues
from barista_dialogue.study.induced_errors import ErrorRates
from barista_dialogue.study.names import invented_names
from barista_dialogue.study.simulated_customer import (
    Habits,
    SimulatedCustomer,
    SimulatedPerson,
    on_sale,
)

PAPER_ERRORS = ErrorRates(identification=0.9, false_alarm=0.1, recall=0.3)
MAX_CUSTOMERS = 50_000
_T = TypeVar("_T")


@dataclass(frozen=True)
class Recipe:
    """A rate applies to the tasks that have its difficulty."""

    menu: Menu
    size: Size = field(default_factory=lambda: Size(1000))
    seed: int = 0
    wordings: int = 1
    """How many wordings the robot has for each act."""
    customers: int | None = None
    """How many people each of the three groups has. By default 100, or fewer in a small corpus."""
    oov_share: float = 0.5
    """The share of drinks, snacks and sizes, from the end of the menu, kept for the OOV split."""
    habits: Habits = field(default_factory=Habits)
    errors: ErrorRates = PAPER_ERRORS

    def __post_init__(self) -> None:
        if not 0 <= self.oov_share < 1:
            raise BaristaError(f"the OOV share must be from 0 to under 1, not {self.oov_share}")
        if not on_sale(self.menu, Kind.DRINK):
            raise BaristaError("the menu needs a drink that is not sold out")
        for group in self.menu.groups.values():
            if not group.available:
                raise BaristaError(f"every value of {group.name!r} is sold out")
        values = [value for group in self.menu.groups.values() for value in group.values]
        if awkward := [name for name in (*self.menu.items, *values) if "," in name]:
            raise BaristaError(f"a corpus cannot hold {awkward[0]!r}: commas separate its fields")


def write_corpus(
    tasks: Sequence[Task], recipe: Recipe, data: Path, force: bool = False
) -> Iterator[Path]:
    """Write the tasks and their candidates, yielding each file when it is done."""
    for task, split in itertools.product(tasks, SPLITS):
        if not force and (path := task.file(data, recipe.size, split)).exists():
            raise BaristaError(f"{path} exists; choose another folder, or add --force")
    for task in tasks:
        for split, dialogues in generate(task, recipe):
            write_dialogues(path := task.file(data, recipe.size, split), dialogues)
            yield path
    for dataset, folder in {task.dataset: task.folder(data, recipe.size) for task in tasks}.items():
        # Candidates pool every task of a size, those of earlier calls included.
        files = [file for split in SPLITS for file in folder.glob(f"task*/*-{split}.txt")]
        replies = (reply for file in files for reply in read_replies(file))
        write_candidates(path := folder / f"{dataset}-candidates.txt", replies)
        yield path


def generate(task: Task, recipe: Recipe) -> Iterator[tuple[str, Iterator[Dialogue]]]:
    """Each split with its dialogues, which must be taken before the next split is."""
    count = recipe.customers or min(100, max(2, (recipe.size.dialogues or 1000) // 10))
    names = invented_names(recipe.menu, random.Random(f"{recipe.seed} names"))
    regulars, newcomers, strangers = (list(itertools.islice(names, count)) for _ in range(3))
    later = regulars if not task.personalised else newcomers + regulars * task.returning
    trained: dict[str, SimulatedPerson] = {}
    for split, crowd in zip(SPLITS, (regulars, later, later, strangers), strict=True):
        # PB and PBPI draw the same numbers, so that they differ only in their recognition lines.
        rng = random.Random(f"{recipe.seed} {task.personalised} {task.number} {split}")
        enrolled = {name: replace(one, history=[*one.history]) for name, one in trained.items()}
        cafe = _SimulatedMemory(task, recipe, _part_of_menu(recipe, split), enrolled, rng)
        yield split, map(cafe.visit, _arrivals(crowd, _length(task, recipe, split, count), rng))
        if split == "trn":
            trained = enrolled


def _length(task: Task, recipe: Recipe, split: str, customers: int) -> int:
    oov = split == "tst-OOV"
    mixed = task.personalised and task.returning
    if recipe.size.dialogues is None:
        return customers * (3 if mixed and not oov else 2)
    return max(1, recipe.size.dialogues // 2) if mixed and oov else recipe.size.dialogues


def _arrivals(crowd: list[str], length: int, rng: random.Random) -> list[str]:
    """Everyone comes equally often, as nearly as the length allows, in a random order."""
    return rng.sample(crowd * -(-length // len(crowd)), length)


def _part_of_menu(recipe: Recipe, split: str) -> Menu:
    def part(names: Sequence[_T]) -> Sequence[_T]:
        kept = int(len(names) * recipe.oov_share)
        # A change needs two to choose from, so a short list is shared by all splits.
        if min(kept, len(names) - kept) < 2:
            return names
        return names[-kept:] if split == "tst-OOV" else names[:-kept]

    menu = recipe.menu
    items = {name: menu.items[name] for kind in Kind for name in part(on_sale(menu, kind))}
    groups = {
        name: replace(group, values=dict.fromkeys(part(group.available), ()))
        for name, group in menu.groups.items()
    }
    return Menu(items, groups)


class _SimulatedMemory:
    """The robot's memory and its errors, through one split."""

    def __init__(
        self,
        task: Task,
        recipe: Recipe,
        menu: Menu,
        enrolled: dict[str, SimulatedPerson],
        rng: random.Random,
    ) -> None:
        self._task, self._recipe, self._menu, self._rng = task, recipe, menu, rng
        self._enrolled, self._gallery = enrolled, list(enrolled.values())
        self._errors = recipe.errors
        if not task.recognition_errors:
            self._errors = replace(self._errors, identification=1.0, false_alarm=0.0)
        if not task.recall_errors:
            self._errors = replace(self._errors, recall=0.0)
        self._habits = replace(
            recipe.habits,
            snack=recipe.habits.snack * task.snacks,
            change=recipe.habits.change * task.changes,
            decline=recipe.habits.decline * task.declines,
        )

    def visit(self, name: str) -> Dialogue:
        known = self._enrolled.get(name)
        person = known or SimulatedPerson(str(len(self._enrolled) + 1), name)
        seen = self._recognise(known)
        record = self._recall(known)
        offered = record if seen is known else self._recall(seen)
        visitor = SimulatedCustomer(person, self._menu, self._habits, self._rng)
        # The whole menu, since an OOV visitor may be taken for a regular and offered their usual.
        script = Script(self._task, visitor, self._recipe.menu, self._recipe.wordings, self._rng)
        dialogue = script.play(offered, record)
        if self._task.personalised and not known:
            self._enrolled[name] = person
            self._gallery.append(person)
        return dialogue

    def _recognise(self, known: SimulatedPerson | None) -> SimulatedPerson | None:
        if known is None:
            alarm = self._gallery and self._rng.random() < self._errors.false_alarm
            return self._rng.choice(self._gallery) if alarm else None
        if self._rng.random() < self._errors.identification:
            return known
        # As in the official files, a missed regular is as likely to be nobody as any one other.
        other = self._rng.choice(self._gallery)
        return None if other is known else other

    def _recall(self, person: SimulatedPerson | None) -> Profile | None:
        if person is None:
            return None
        wrong = self._rng.random() < self._errors.recall
        usual = self._random_order() if wrong else usual_order(person.history)
        return Profile(person.face, person.name, usual)

    def _random_order(self) -> Order:
        slots = {"drink": self._rng.choice(on_sale(self._menu, Kind.DRINK))}
        if group := size_group(slots["drink"], self._menu):
            slots["size"] = self._rng.choice(group.available)
        snacks = on_sale(self._menu, Kind.SNACK)
        if snacks and self._rng.random() < self._habits.snack:
            slots["snack"] = self._rng.choice(snacks)
        return order_of(slots, self._menu)
