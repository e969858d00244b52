"""What a page's editor says that a line should be, and the edits that make it so."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import Field

from barista_dialogue.dialogue.snapshot import Snapshot
from barista_dialogue.dialogue.taps import one_line
from barista_dialogue.domain import limits
from barista_dialogue.domain.draft import Draft
from barista_dialogue.domain.editing import apply
from barista_dialogue.domain.edits import Add, Choose, Edit, Remove, Set
from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.domain.flow import Flow
from barista_dialogue.domain.language import Language
from barista_dialogue.domain.menu import Menu
from barista_dialogue.domain.order import Choice, Line, Order, apart
from barista_dialogue.web.bodies import Body, Text

Chosen = Mapping[str, Mapping[str, int]]
"""For each group, how many of each value."""


class Change(Body):
    """Without an `item`, it is about the options of the whole order."""

    item: Text = ""
    place: Annotated[int, Field(ge=0)] | None = None
    """That of the line which it replaces. None adds one."""
    cups: Annotated[int, Field(ge=1)] | None = None
    """It replaces only so many of that line's cups."""
    quantity: Annotated[int, Field(ge=0, le=limits.QUANTITY)] = 1
    chosen: dict[Text, dict[Text, Annotated[int, Field(ge=1)]]] = Field(default_factory=dict)
    note: Text = ""


def chosen_in(line: Line) -> Chosen:
    return {group: {v: line.count(v) for v in line.values(group)} for group in line.options}


def own_note(menu: Menu, line: Line) -> str:
    """Without the "no milk" that a refused default leaves, which the options show."""
    refused = (group for group in menu.groups_of(line.item) if line.options.get(group.name) == ())
    implied = {f"no {name}" for group in refused for name in (group.name, group.default)}
    return ", ".join(part for part in line.note.split(", ") if part not in implied)


def past_void(change: Change, view: Snapshot) -> Change:
    """A page lists no void cups, so its places and quantities are not those of the order."""
    if change.place is None or not view.void:
        return change
    for place, line in enumerate(view.order):
        shown = apart(view.order[: place + 1], view.void)[1]
        if len(shown) > change.place:
            some = shown[-1].quantity if shown[-1] != line else None
            return change.model_copy(update={"place": place, "cups": change.cups or some})
    raise BaristaError("the order has no such line")


def unveiled(change: Change, view: Snapshot) -> Change:
    """With the line's private notes wherever the customer has left their label standing."""
    line = view.order[change.place : change.place + 1] if change.place is not None else ()
    private = [part for one in line for part in one.note.split(", ") if part in view.private_notes]
    if not private or view.note_label not in change.note:
        return change
    before, _, after = change.note.partition(view.note_label)
    note = ", ".join(filter(None, (before.strip(", "), *private, after.strip(", "))))
    return change.model_copy(update={"note": note})


def edits_for(menu: Menu, order: Order, change: Change) -> tuple[Edit, ...]:
    """They name lines by their places in `order`."""
    if not change.item:
        wanted = ((g, value) for g, values in change.chosen.items() for value in (None, *values))
        return tuple(Choose(Choice(group, value)) for group, value in wanted)
    if change.place is None:
        if change.item not in menu.items:
            raise BaristaError("the menu has no item of that name")
        options, without, note = _style(menu, None, change)
        return (Add(change.item, change.quantity, options=options, without=without, note=note),)
    if change.place >= len(order):
        raise BaristaError("the order has no such line")
    lines, cups, quantity = (change.place,), change.cups, change.quantity
    if not quantity:
        return (Remove(lines, cups),)
    options, without, note = _style(menu, order[change.place], change)
    return (Set(lines, cups, quantity=quantity, options=options, without=without, note=note),)


def check(
    menu: Menu, flow: Flow, words: Language, order: Order, edits: tuple[Edit, ...], placed: bool
) -> None:
    """Raise what the robot would have said, for the staff's edits get no answer from it."""
    edited = apply(Draft().with_order(order), edits, menu, flow)
    if edited.remarks:
        raise BaristaError(words.render(edited.remarks, menu).rstrip("."))
    if edited.doubts:
        raise BaristaError("some of that is not on sale")
    if placed and not edited.draft.lines:
        raise BaristaError("that would leave nothing; void the order on its card instead")


def _style(
    menu: Menu, line: Line | None, change: Change
) -> tuple[tuple[Choice, ...], tuple[Choice, ...], str | None]:
    """A group that differs is cleared and set anew. A new line says all, so no wish fills it."""
    limits.check_length("the note", change.note, limits.NOTE_CHARACTERS)
    before = chosen_in(line) if line else None
    groups = menu.groups_of(line.item if line else change.item)
    wanted = {group.name: change.chosen.get(group.name, {}) for group in groups}
    differing = [name for name in wanted if before is None or before.get(name, {}) != wanted[name]]
    options = tuple(
        Choice(g, value, count) for g in differing for value, count in wanted[g].items()
    )
    without, note = tuple(map(Choice, differing)), one_line(change.note)
    if note == (own_note(menu, line) if line else ""):
        return options, without, None
    refused = [f"no {g.name}" for g in groups if g.default and not (g.required or wanted[g.name])]
    return options, without, ", ".join(filter(None, (note, *refused)))
