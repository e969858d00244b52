"""The labels file: what a listener says really happened, beside what was recorded."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, fields
from difflib import get_close_matches
from pathlib import Path

from barista_dialogue.bags.sheets import read_sheet
from barista_dialogue.bags.steps import RecordedVisit
from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.domain.menu import Group, Menu
from barista_dialogue.domain.names import fold
from barista_dialogue.domain.order import Line, Options, Order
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
        order = (visit.placed.description or NOTHING) if turn is visit.turns[-1] else ""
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


def read_order(label: Label, menu: Menu) -> tuple[Order, Options]:
    """An order as the `order` column writes one. Aliases will do, and defaults may be left out."""
    if is_word(label.right_order, NOTHING):
        return (), {}
    parts = re.sub(r',? ?["“][^"”]*["”]', "", label.right_order).replace("()", "").split(";")
    whole = [part for part in parts if _fitting(part, menu.order_groups)]
    try:
        lines = [_read_line(p.strip(), menu) for p in parts if p.strip() and p not in whole]
        return tuple(lines), _read_options(whole, menu.order_groups, "order")[0]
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
    options, counts = _read_options(listed.split(","), menu.groups_of(item.name), item.name)
    return menu.with_defaults(Line(item.name, item.kind, quantity, options, counts=counts))


def _read_options(
    parts: Iterable[str], groups: list[Group], owner: str
) -> tuple[Options, dict[str, int]]:
    options: dict[str, str | tuple[str, ...]] = {}
    counts = {}
    for part in filter(str.strip, parts):
        several = re.fullmatch(r" *([0-9]{1,2}) ?[x×] (.+)", part)
        count, word = (int(several[1]), several[2]) if several else (1, part)
        free = [g for g in groups if (g.many or g.name not in options) and g.allows(count)]
        if not (fitting := _fitting(word, free)):
            raise BaristaError(f"{part.strip()!r} is not a further option of the {owner}")
        group, value = fitting
        if value is not None:
            chosen = options.get(group.name, ())
            options[group.name] = tuple(sorted({*chosen, value})) if group.many else value
            counts[value] = count
        elif group.default:
            options[group.name] = ()
    return options, counts


def _fitting(word: str, groups: list[Group]) -> tuple[Group, str | None] | None:
    """The value of this name or alias or, as None, the refusal of a group: `no milk`."""
    values = (
        (group, value)
        for group in groups
        for value, aliases in group.values.items()
        if fold(word) in map(fold, (value, *aliases))
    )
    refusals = ((group, None) for group in groups if fold(word) == fold(f"no {group.name}"))
    return next(values, None) or next(refusals, None)
