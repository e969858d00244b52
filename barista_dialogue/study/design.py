"""A study's design, and the file that holds it."""

import random
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from barista_dialogue.domain import limits
from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.domain.names import fold
from barista_dialogue.files.yaml_file import Document, OneOrMore, Section, one_line, read_yaml
from barista_dialogue.study.induced_errors import ErrorRates

MAX_PARTICIPANTS = 10_000


@dataclass(frozen=True)
class Condition:
    personalised: bool
    errors: ErrorRates


@dataclass(frozen=True)
class Study:
    name: str
    seed: int
    conditions: Mapping[str, Condition]
    codes: Mapping[str, str]
    """Each code as the file has it, by its `code_key`."""
    decoys: tuple[str, ...] = ()

    def code(self, typed: str) -> str:
        """The code that was meant. The error holds none of it, for it may be anything."""
        if code := self.codes.get(code_key(typed[: 2 * limits.NAME_CHARACTERS])):
            return code
        raise BaristaError("that code is not in the study file")

    def assign(self, sizes: Mapping[str, int]) -> str:
        """The next participant's condition: by lot, among those with the fewest so far."""
        fewest = min(sizes.get(name, 0) for name in self.conditions)
        smallest = sorted(name for name in self.conditions if sizes.get(name, 0) == fewest)
        return random.Random(f"{self.seed} assignment {sum(sizes.values())}").choice(smallest)


def code_key(code: str) -> str:
    """A code without regard to letter case, spaces and hyphens."""
    return fold(code).replace("_", "")


def _name(written: str) -> str:
    name = one_line(written)
    if not code_key(name) or len(name) > limits.NAME_CHARACTERS:
        raise ValueError(f"this must have from 1 to {limits.NAME_CHARACTERS} characters")
    return name


def _codes(written: Any) -> Any:
    """A number stands for that many codes: P01, P02 and so on."""
    if not isinstance(written, str):
        return written
    if not re.fullmatch(r"[0-9]{1,5}", written) or not 1 <= int(written) <= MAX_PARTICIPANTS:
        raise ValueError(
            f"give their number, from 1 to {MAX_PARTICIPANTS:,}, or their codes in square brackets"
        )
    width = max(2, len(str(int(written))))
    return [f"P{number:0{width}}" for number in range(1, int(written) + 1)]


_Name = Annotated[str, AfterValidator(_name)]
_Rate = Annotated[float, Field(ge=0, le=1)]


class _Condition(Section):
    personalised: bool
    identification_rate: _Rate = 1.0
    false_alarm_rate: _Rate = 0.0
    recall_error_rate: _Rate = 0.0


class _Study(Section):
    name: _Name
    seed: int = Field(0, ge=0)
    conditions: dict[_Name, _Condition] = Field(min_length=1)
    participants: Annotated[list[_Name], BeforeValidator(_codes), Field(min_length=1)]
    decoys: OneOrMore[_Name] = Field(default_factory=list)


def load_study(path: Path | str) -> Study:
    """Read a study file. A mistake raises `BaristaError` with its line."""
    file = read_yaml(path, _Study, max_entries=MAX_PARTICIPANTS)
    file.refuse_unknown_keys()  # Ignoring one could spoil weeks of data.
    codes: dict[str, str] = {}
    for position, code in enumerate(file.data.participants):
        if code_key(code) in codes:
            text = f"{code!r} is listed twice; letter case, spaces and hyphens do not count"
            raise file.error(text, "participants", position)
        codes[code_key(code)] = code
    conditions = {name: _condition(file, name) for name in file.data.conditions}
    return Study(file.data.name, file.data.seed, conditions, codes, tuple(file.data.decoys))


def _condition(file: Document[_Study], name: str) -> Condition:
    written = file.data.conditions[name]
    errors = ErrorRates(
        written.identification_rate, written.false_alarm_rate, written.recall_error_rate
    )
    if not written.personalised and errors != ErrorRates():
        text = f"{name!r} greets everyone as a stranger, so it can have no error rates"
        raise file.error(text, "conditions", name)
    return Condition(written.personalised, errors)
