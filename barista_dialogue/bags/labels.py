"""The labels file: what a listener says really happened, beside what was recorded."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, fields
from difflib import get_close_matches
from pathlib import Path

from barista_dialogue.bags.sheets import read_sheet
from barista_dialogue.bags.steps import RecordedVisit
from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.domain.menu import Menu
from barista_dialogue.domain.names import fold
from barista_dialogue.domain.order import Line, Order, describe_order
from barista_dialogue.english.text import plural
from barista_dialogue.files.yaml_file import suggestion

SAME, WRONG, NOBODY, NOTHING = "same", "wrong", "nobody", "nothing"
COLUMNS = (
    *("visit", "turn", "heard", "right_words", "reply", "right_reply"),
    *("person", "right_person", "order", "right_order"),
)


@dataclass(frozen=True)
class Label:
    """One row. An empty cell is not scored."""

    where: str = ""
    right_words: str = ""
    right_reply: str = ""
    right_person: str = ""
    right_order: str = ""


Labels = dict[str, dict[int, Label]]
"""By visit and turn."""
_TO_FILL = [field.name for field in fields(Label)][1:]


def is_word(cell: str, word: str) -> bool:
    """Whether the cell holds just this keyword, however it is typed: `Same.` is `same`."""
    return fold(cell.rstrip(".!")) == word


def blank_rows(visit: RecordedVisit) -> Iterator[tuple[object, ...]]:
    """The person stands in a visit's first row, and the order in its last."""
    for turn in visit.turns:
        person = (visit.greeted.name if visit.greeted else NOBODY) if turn.number == 1 else ""
        order = (describe_order(visit.placed_order) or NOTHING) if turn is visit.turns[-1] else ""
        yield visit.id, turn.number, turn.said, "", turn.reply, "", person, "", order, ""


def read_labels(path: Path) -> Labels:
    labels: Labels = {}
    for line, row in read_sheet(path, ("visit", "turn")):
        where = f"{path}:{line}"
        if not labels:
            _check_columns(path, row)
        label = Label(where, *(row.get(column, "") for column in _TO_FILL))
        if label == Label(where):
            continue
        if not row.get("visit"):
            raise BaristaError(f"{where}: a labelled row needs its visit")
        turns = labels.setdefault(row["visit"].lower(), {})
        earlier = turns.setdefault(_turn_number(row.get("turn", ""), where), label)
        if vars(earlier) | {"where": where} != vars(label):
            raise BaristaError(f"{where}: this turn is labelled differently at {earlier.where}")
    if not labels:
        raise BaristaError(f"{path} has no labels yet; fill in any of {', '.join(_TO_FILL)}")
    return labels


def _turn_number(cell: str, where: str) -> int:
    with suppress(ValueError):
        if (number := float(cell.replace(",", "."))).is_integer():
            return int(number)
    raise BaristaError(f"{where}: a labelled row needs its turn's number, not {cell[:20]!r}")


def _check_columns(path: Path, row: dict[str, str]) -> None:
    for column in row.keys() - set(COLUMNS):
        if near := get_close_matches(column, [one for one in _TO_FILL if one not in row], 1, 0.8):
            raise BaristaError(f"{path}: unknown column {column!r}; did you mean {near[0]!r}?")


def read_order(label: Label, menu: Menu) -> Order:
    """An order as the `order` column writes one. Aliases will do, and defaults may be left out."""
    if is_word(label.right_order, NOTHING):
        return ()
    parts = re.sub(r',? ?["“][^"”]*["”]', "", label.right_order).replace("()", "").split(";")
    try:
        return tuple(_read_line(part.strip(), menu) for part in parts if part.strip())
    except BaristaError as error:
        raise BaristaError(
            f"{label.where}: {error}. Write an order like 2 latte (large, oat milk); 1 croissant"
        ) from None


def _read_line(text: str, menu: Menu) -> Line:
    names = {
        fold(form): item
        for item in menu.items.values()
        for name in (*item.aliases, item.name)
        for form in (plural(name), name)
    }
    quantity, name, listed = 1, text, ""
    if fold(name) not in names and (counted := re.fullmatch(r"([0-9]{1,3}) ?[x×]? (.+)", text)):
        quantity, name = int(counted[1]), counted[2]
    if fold(name) not in names and name.endswith(")"):
        name, _, listed = name[:-1].rpartition("(")
    if fold(name) not in names:
        raise BaristaError(f"{name.strip()!r} is not on the menu; {suggestion(name, menu.items)}")
    item = names[fold(name)]
    options: dict[str, str | tuple[str, ...]] = {}
    counts = {}
    for part in filter(str.strip, listed.split(",")):
        several = re.fullmatch(r" *([0-9]{1,2}) ?[x×] (.+)", part)
        count, word = (int(several[1]), several[2]) if several else (1, part)
        fitting = [
            (group, value)
            for group in menu.groups_of(item.name)
            if (group.many or group.name not in options) and group.allows(count)
            for value, aliases in group.values.items()
            if fold(word) in map(fold, (value, *aliases))
        ]
        if not fitting:
            raise BaristaError(f"{part.strip()!r} is not a further option of the {item.name}")
        group, value = fitting[0]
        chosen = options.get(group.name, ())
        options[group.name] = tuple(sorted({*chosen, value})) if group.many else value
        counts[value] = count
    return menu.with_defaults(Line(item.name, item.kind, quantity, options, counts=counts))
