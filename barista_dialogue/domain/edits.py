"""Changes to an order. Speech and taps both end as these, and `editing.apply` carries them out."""

from dataclasses import dataclass, field, replace
from typing import Annotated, Literal

from pydantic import Discriminator, TypeAdapter, ValidationError

from barista_dialogue.domain import limits
from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.domain.order import Choice

UNNAMED = "?"
"""In place of the item, in an edit that waits for the customer to pick one."""


@dataclass(frozen=True, kw_only=True)
class _Edit:
    confidence: float = 1.0
    """Under one half, the robot asks first."""


@dataclass(frozen=True, kw_only=True)
class _Styling(_Edit):
    options: tuple[Choice, ...] = ()
    without: tuple[Choice, ...] = ()
    """Taken off before `options` are set. A default that is refused becomes a note."""
    note: str | None = None
    """The line's whole note, in the customer's words. None leaves it as it is."""


@dataclass(frozen=True)
class Add(_Styling):
    """A new line, at the end. It takes the draft's `next_id`."""

    item: str
    quantity: int = 1
    for_other: bool = False
    """It is for someone else, so the customer's standing wishes do not apply to it."""
    op: Literal["add"] = field(default="add", repr=False)


@dataclass(frozen=True)
class Set(_Styling):
    """Changes some lines. With nothing to change, it only says that they were spoken of."""

    lines: tuple[int, ...]
    cups: int | None = None
    """Only the first so many of their cups, which split off as a new line. None for all."""
    item: str | None = None
    """Another item, which keeps the options that it offers."""
    quantity: int | None = None
    more: int = 0
    """Raises the quantity, or lowers it if negative."""
    for_other: bool = False
    """They turn out to be for someone else."""
    op: Literal["set"] = field(default="set", repr=False)


@dataclass(frozen=True)
class Copy(_Styling):
    """A new line for each of these, made the same way but for what is given here."""

    lines: tuple[int, ...]
    quantity: int = 1
    op: Literal["copy"] = field(default="copy", repr=False)


@dataclass(frozen=True)
class Remove(_Edit):
    lines: tuple[int, ...]
    cups: int | None = None
    """As in `Set`."""
    op: Literal["remove"] = field(default="remove", repr=False)


@dataclass(frozen=True)
class Choose(_Edit):
    """Sets an option of the whole order, such as take away. A value of None unsets its group."""

    choice: Choice
    op: Literal["choose"] = field(default="choose", repr=False)


Edit = Annotated[Add | Set | Copy | Remove | Choose, Discriminator("op")]
_EDITS = TypeAdapter(tuple[Edit, ...])


def write_edits(edits: tuple[Edit, ...]) -> str:
    return _EDITS.dump_json(edits, exclude_none=True).decode()


def read_edits(text: str) -> tuple[Edit, ...]:
    """From the JSON of a tap or a command."""
    limits.check_length("the list of edits", text, limits.JSON_LINE_BYTES)
    try:
        return _EDITS.validate_json(text)
    except ValidationError:  # Its message would quote the customer's words.
        raise BaristaError("the value is not a JSON list of edits") from None


def with_item(waiting: tuple[Edit, ...], item: str) -> tuple[Edit, ...]:
    """The edits, with this item wherever one is `UNNAMED`."""
    return tuple(
        replace(edit, item=item) if isinstance(edit, Add | Set) and edit.item == UNNAMED else edit
        for edit in waiting
    )


@dataclass(frozen=True)
class WhichItem:
    """Edits that wait for their item, since the words fit several, or none that is on sale."""

    waiting: tuple[Edit, ...]
    choices: tuple[str, ...] = ()
    lacking: str = ""
    """What was asked for and cannot be had. The robot then offers the nearest items."""
    op: Literal["which_item"] = field(default="which_item", repr=False)


@dataclass(frozen=True)
class WhichValue:
    """A line that waits for one of its options."""

    line: int
    group: str
    """Empty if what is `lacking` belongs to no group, so that there is nothing to ask."""
    choices: tuple[str, ...] = ()
    """Empty for all that are on sale."""
    lacking: str = ""
    op: Literal["which_value"] = field(default="which_value", repr=False)


@dataclass(frozen=True)
class NoSuchLine:
    """The customer spoke of something that the order does not have."""

    item: str = ""
    op: Literal["no_such_line"] = field(default="no_such_line", repr=False)


Doubt = Annotated[WhichItem | WhichValue | NoSuchLine, Discriminator("op")]
