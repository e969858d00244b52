"""Reads a study file."""

import os
import re
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from barista_dialogue.domain import limits
from barista_dialogue.domain.language import Language
from barista_dialogue.domain.names import fold
from barista_dialogue.files.codes import code_key
from barista_dialogue.files.flow import load_flow
from barista_dialogue.files.phrasebook import load_phrasebook
from barista_dialogue.files.yaml_file import (
    Document,
    OneOrMore,
    Section,
    one_line,
    read_versioned,
    validated,
)
from barista_dialogue.study.design import Condition, Design, Study
from barista_dialogue.study.induced_errors import ErrorRates
from barista_dialogue.study.questionnaire_file import QuestionnaireSection, read_questions

VERSION = 2
MAX_PARTICIPANTS = 10_000
_OWN_FILES = ("flow", "phrasebook", "small_talk")
_MOST_WITHIN = 12


def numbered_codes(count: int) -> list[str]:
    return [f"P{number:0{max(2, len(str(count)))}}" for number in range(1, count + 1)]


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
    return numbered_codes(int(written))


def _design(written: Any) -> Any:
    return re.sub(r"_(subject|participant)s?$", "", fold(str(written)))


_Name = Annotated[str, AfterValidator(_name)]
_Rate = Annotated[float, Field(ge=0, le=1)]
_Line = Annotated[str, Field(min_length=1, max_length=1000), AfterValidator(one_line)]


class _Condition(Section):
    personalised: bool | None = None
    identification_rate: _Rate = 1.0
    false_alarm_rate: _Rate = 0.0
    recall_error_rate: _Rate = 0.0
    model: _Line = ""
    flow: _Line = ""
    phrasebook: _Line = ""
    small_talk: _Line = ""


class _Study(Section):
    name: _Name
    seed: int = Field(0, ge=0)
    design: Annotated[Design, BeforeValidator(_design)] = Design.BETWEEN
    visits_per_condition: int = Field(1, ge=1, le=1000)
    conditions: dict[_Name, _Condition] = Field(min_length=1)
    participants: Annotated[list[_Name], BeforeValidator(_codes), Field(min_length=1)]
    decoys: OneOrMore[_Name] = Field(default_factory=list)
    questionnaires: dict[_Name, QuestionnaireSection] = Field(default_factory=dict)


def load_study(path: Path | str) -> Study:
    """Read a study file. A mistake raises `BaristaError` with its line."""
    source, written, version = read_versioned(path, VERSION, MAX_PARTICIPANTS)
    file = validated(source, written, _Study)
    file.refuse_unknown_keys()  # Ignoring one could spoil weeks of data.
    _check_design(file)
    data, codes = file.data, dict[str, str]()
    for position, code in enumerate(data.participants):
        if code_key(code) in codes:
            text = f"{code!r} is listed twice; letter case, spaces and hyphens do not count"
            raise file.error(text, "participants", position)
        codes[code_key(code)] = code
    return Study(
        data.name,
        data.seed,
        {name: _condition(file, name, version or 1) for name in data.conditions},
        codes,
        tuple(data.decoys),
        data.design,
        data.visits_per_condition,
        read_questions(file, data.questionnaires),
        file.path.parent,
        has_pins=(version or 1) > 1,
    )


def _check_design(file: Document[_Study]) -> None:
    data = file.data
    if data.design is Design.WITHIN and not 2 <= len(data.conditions) <= _MOST_WITHIN:
        raise file.error(f"within subjects there are 2 to {_MOST_WITHIN} conditions", "design")
    if data.design is Design.BETWEEN and "visits_per_condition" in data.model_fields_set:
        text = "between subjects, everyone stays in one condition; add `design: within`"
        raise file.error(text, "visits_per_condition")


def _condition(file: Document[_Study], name: str, version: int) -> Condition:
    written, keys = file.data.conditions[name], ("conditions", name)
    errors = ErrorRates(
        written.identification_rate, written.false_alarm_rate, written.recall_error_rate
    )
    files = {key: _path(file, own, *keys, key) for key in _OWN_FILES if (own := vars(written)[key])}
    if written.personalised is None and version == 1 and not (written.model or files):
        raise file.error(f"conditions > {name} > personalised: this key is missing; add it", *keys)
    if written.personalised is False and errors != ErrorRates():
        text = f"{name!r} greets everyone as a stranger, so it can have no error rates"
        raise file.error(text, *keys)
    flow = load_flow(files["flow"]) if "flow" in files else None
    return Condition(written.personalised is not False, errors, written.model, files, flow)


def _path(file: Document[_Study], written: str, *keys: str) -> Path:
    path = file.path.parent / os.path.expanduser(written)  # noqa: PTH111 (it never raises)
    if not os.path.isfile(path):  # noqa: PTH113 (nor does this)
        raise file.error(f"there is no file {path}; a path starts at the study file", *keys)
    return path


def phrasebooks_in_use(launched: Path | None, study: Path | None) -> list[Language]:
    """The launch's phrasebook, and those of the study's conditions."""
    conditions = load_study(study).conditions.values() if study else ()
    paths = {launched, *(one.files.get("phrasebook", launched) for one in conditions)}
    return [load_phrasebook(path) for path in paths]
