"""Conversations labelled with their final order: JSON lines, as in Taskmaster-4's orders.jsonl."""

from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, StringConstraints, ValidationError, field_validator

from barista_dialogue.domain import limits
from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.files.text import filled_lines


class LabelledLine(BaseModel):
    item: str
    quantity: Annotated[int, Field(ge=1, le=limits.QUANTITY)] = 1
    options: dict[str, str | list[str]] = {}


class Case(BaseModel, coerce_numbers_to_str=True):
    version: Literal[1] = 1
    id: str = ""
    turns: list[Annotated[str, StringConstraints(max_length=limits.UTTERANCE_CHARACTERS)]]
    """What the customer says."""
    order: list[LabelledLine] | None
    usual: list[LabelledLine] | None = None
    """Makes the customer a recognised regular."""
    menu: Path | None = None
    tags: list[str] = []

    @field_validator("turns", mode="before")
    @classmethod
    def _customer_only(cls, turns: Any) -> Any:
        """A turn is a text, or has a `speaker` and a `text`."""
        if not isinstance(turns, list):
            return turns
        return [
            turn.get("text") if isinstance(turn, dict) else turn
            for turn in turns
            if not isinstance(turn, dict) or str(turn.get("speaker")).lower() != "barista"
        ]


def read_cases(path: Path) -> list[Case]:
    """Every case of a file. A case's menu is found from the file's folder."""
    cases = [_case(text, path, line) for line, text in filled_lines(path)]
    if not cases:
        raise BaristaError(f"{path}: the file holds no conversations")
    return cases


def _case(text: str, path: Path, line: int) -> Case:
    try:
        case = Case.model_validate_json(text)
    except ValidationError as error:
        first = error.errors()[0]
        place = "".join(f"{part}: " for part in first["loc"][:3])
        raise BaristaError(f"{path}:{line}: {place}{first['msg']}") from None
    case.id = case.id or str(line)
    case.menu = case.menu and path.parent / case.menu
    return case
