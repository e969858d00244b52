"""The paper's tasks and sizes, and where their files lie."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from barista_dialogue.domain.errors import BaristaError

SPLITS = ("trn", "dev", "tst", "tst-OOV")
MAX_DIALOGUES = 1_000_000


@dataclass(frozen=True)
class Task:
    family: str
    number: int
    slug: str
    greeting: bool = True
    """Whether the robot greets the customer and takes their name."""
    order: bool = True
    snacks: bool = True
    changes: bool = True
    returning: bool = True
    """Whether training customers come back in dev and tst."""
    recognition_errors: bool = False
    recall_errors: bool = False
    declines: bool = False

    @property
    def name(self) -> str:
        return f"{self.family}{self.number}"

    @property
    def personalised(self) -> bool:
        return self.family != "B"

    @property
    def dataset(self) -> str:
        suffixes = {"B": "", "PB": "-personalised", "PBPI": "-personalised-order"}
        return f"barista{suffixes[self.family]}"

    def folder(self, data: Path, size: "Size") -> Path:
        """Where the candidates are, and below it the folder of each task."""
        return data / self.dataset / f"{self.dataset}-dataset" / size.name

    def file(self, data: Path, size: "Size", split: str) -> Path:
        name = f"{self.dataset}-task{self.number}-{self.slug}-{split}.txt"
        return self.folder(data, size) / f"task{self.number}" / name


def _personalised(number: int, slug: str, parts: str = "") -> Task:
    """A task with the difficulties of the tasks whose numbers `parts` lists."""
    errors = {"recognition_errors": "2" in parts, "recall_errors": "3" in parts}
    return Task("PB", number, slug, returning=number > 0, declines="4" in parts, **errors)


_BARISTA = (
    Task("B", 1, "greetings", order=False),
    Task("B", 2, "order-drink-no-greetings", greeting=False, snacks=False, changes=False),
    Task("B", 3, "order-drink-no-greetings-changes", greeting=False, snacks=False),
    Task("B", 4, "order-all-no-greetings", greeting=False, changes=False),
    Task("B", 5, "order-all-no-greetings-changes", greeting=False),
    Task("B", 6, "order-all-with-greetings", changes=False),
    Task("B", 7, "order-all-with-greetings-changes"),
)
_PERSONALISED = (
    _personalised(0, "unknown"),
    _personalised(1, "unknown-known"),
    _personalised(2, "recognition-error", "2"),
    _personalised(3, "incorrect-recall", "3"),
    _personalised(4, "changes-to-preference", "4"),
    _personalised(5, "recognition-recall", "23"),
    _personalised(6, "recognition-changes", "24"),
    _personalised(7, "recall-changes", "34"),
    _personalised(8, "all", "234"),
)
TASKS = {
    task.name: task
    for task in (*_BARISTA, *_PERSONALISED, *(replace(t, family="PBPI") for t in _PERSONALISED))
}


def find_tasks(name: str) -> list[Task]:
    """One task (`PB8`), a family (`PB`) or `all`."""
    wanted = name.strip().upper()
    found = [task for task in TASKS.values() if wanted in (task.name, task.family, "ALL")]
    if not found:
        raise BaristaError(
            f"there is no task {name!r}; choose from B1-B7, PB0-PB8, PBPI0-PBPI8, "
            "or B, PB, PBPI or all"
        )
    return found


@dataclass(frozen=True)
class Size:
    dialogues: int | None
    """How many training dialogues. None is the second interaction: two or three visits each."""

    @property
    def name(self) -> str:
        if self.dialogues is None:
            return "SecondInteraction"
        thousands, rest = divmod(self.dialogues, 1000)
        return f"Task{self.dialogues}" if rest else f"Task{thousands}k"

    @classmethod
    def parse(cls, text: str) -> "Size":
        plain = re.sub(r"[\s_-]", "", text.lower())
        if plain in ("second", "secondinteraction"):
            return cls(None)
        match = re.fullmatch(r"(?:task)?([0-9]{1,12})(k?)", plain)
        dialogues = int(match[1]) * (1000 if match[2] else 1) if match else 0
        if not 0 < dialogues <= MAX_DIALOGUES:
            raise BaristaError(
                f"{text!r} is not a size; write second-interaction, 1k, 10k, "
                f"or a number of dialogues from 1 to {MAX_DIALOGUES:,}"
            )
        return cls(dialogues)
