"""Gathers a sheet's rows into products: one for each item, with all its variations."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from barista_dialogue.domain.errors import LimitError
from barista_dialogue.domain.hours import Hours
from barista_dialogue.domain.limits import MENU_ITEMS
from barista_dialogue.domain.names import fold
from barista_dialogue.domain.order import Kind
from barista_dialogue.english import sheet_words as words
from barista_dialogue.files.spreadsheet.cells import Cell, keyword
from barista_dialogue.files.spreadsheet.prices import amount_in
from barista_dialogue.files.spreadsheet.rows import ProductRow

_SQUARE_TOKEN = re.compile(r" \([A-Z0-9]{20,}\)")
_SHORTENED_NUMBER = re.compile(r"[0-9][.,]?[0-9]*e\+[0-9]+", re.IGNORECASE)
_HEADING_WORDS = 4


@dataclass
class Product:
    name: str
    cell: Cell
    """Where its name first stands."""
    prices: dict[str, Decimal]
    """By variation. An item without any has its price under the empty name."""
    facts: dict[str, Any] = field(default_factory=dict)
    """By the menu's keys."""
    cells: dict[str, Cell] = field(default_factory=dict)
    """Where each fact stands."""
    kind: Kind | None = None
    modifiers: list[str] = field(default_factory=list)
    group: str | None = None
    """The group whose values its variations are: `size`, or else `kind`."""


def is_open_price(cell: Cell) -> bool:
    return cell.text.lower() in words.OPEN_PRICES


def sold_rows(rows: Iterable[ProductRow], notes: list[str]) -> list[list[ProductRow]]:
    """The rows of each item that is for sale. A variation without a name is of the item above."""
    items: dict[str, list[ProductRow]] = {}
    above = section = None
    for row in rows:
        if _is_heading(row, notes):
            section = row
            continue
        if section and section.sheet == row.sheet and row.prices:
            row.facts.setdefault("category", section.facts["item"])
        if "item" in row.facts:
            above = row
        elif above and "variation" in row.facts and above.sheet == row.sheet:
            row.facts["item"] = above.facts["item"]
        extra = section and section.sheet == row.sheet and words.is_extras(section.text("item"))
        if reason := "it is an extra; add it under `options`" if extra else _why_not_sold(row):
            name = " ".join(filter(None, map(row.text, ("item", "variation")))) or row.first.text
            notes.append(f"{row.first.file}: row {row.first.row}: left out {name[:60]!r}: {reason}")
            continue
        items.setdefault(fold(_name(row)), []).append(row)
        if len(items) > MENU_ITEMS:
            place = row.facts["item"].place
            raise LimitError(f"{place}: there are too many items; the limit is {MENU_ITEMS:,}")
    return list(items.values())


def _is_heading(row: ProductRow, notes: list[str]) -> bool:
    """Whether a name alone in its row heads those below, by its words or by how it is laid out."""
    if row.facts.keys() != {"item"}:
        return False
    name, cell = row.text("item"), row.facts["item"]
    if words.is_section(name):
        return True
    if set_apart := (cell.width > 1 or row.after_gap) and len(name.split()) <= _HEADING_WORDS:
        notes.append(f"{cell.place}: took {name[:60]!r} for a heading")
    return set_apart


def _name(row: ProductRow) -> str:
    """Without a stray full stop, which would make a second item of one row."""
    return row.text("item").rstrip(".") or row.text("item")


def _why_not_sold(row: ProductRow) -> str:
    if "item" not in row.facts:
        if any(words.size_name(cell.text.lower()) for cell in row.prices):
            raise row.prices[0].error("the header has two rows; put the sizes in its first")
        return "the row names no item"
    if row.text("item").lower().rstrip(":") in words.TOTALS:
        return "it is a total"
    if "archived" in row.facts and _yes(row.facts["archived"]):
        return "it is archived"
    if "sellable" in row.facts and not _yes(row.facts["sellable"]):
        return "it is not sellable"
    return "" if len(row.facts) > 1 else "it has no price; if it is a heading, end it with a colon"


def product_of(rows: list[ProductRow], currency: str, notes: list[str]) -> Product:
    first = rows[0]
    product = Product(_name(first), first.facts["item"], _prices(rows, currency, notes))
    for fact, read in _READERS.items():
        cells = [row.facts[fact] for row in rows if fact in row.facts]
        values = list(map(read, cells))
        if not cells:
            continue
        # A description on one row speaks for all, but what one variation holds or lacks does not.
        others = [c for c, v in zip(cells, values, strict=True) if not _same(v, values[0])]
        if None in values:
            cell = cells[values.index(None)]
            notes.append(f"{cell.place}: left out {cell.text[:60]!r}: {_UNREADABLE[fact]}")
        elif fact in _OF_A_VARIATION and (others or len(cells) < len(rows)):
            what = f"`{fact}` of {product.name!r}"
            notes.append(f"{cells[0].place}: left out the {what}: its rows do not all agree")
        else:
            product.facts[fact], product.cells[fact] = values[0], cells[0]
            notes += [f"{c.place}: left out a second `{fact}` of {product.name!r}" for c in others]
    if any(product.prices):
        sized = first.sizes or all(map(words.size_name, product.prices))
        product.group = "size" if sized else "kind"
        product.prices = {v: product.prices[v] for v in sorted(product.prices, key=words.size_rank)}
    product.modifiers = list(dict.fromkeys(name for row in rows for name in row.modifiers))
    hints = (product.facts.get("category", ""), product.name, first.sheet)
    stated = product.facts.pop("kind", None)
    product.kind = stated or next(filter(None, map(words.kind_of, hints)), None)
    return product


def _prices(rows: list[ProductRow], currency: str, notes: list[str]) -> dict[str, Decimal]:
    name = rows[0].text("item")
    cells: dict[str, Cell] = {}
    prices: dict[str, Decimal] = {}
    variations, unpriced = set(), []
    for row in rows:
        for variation, cell in _variations(row).items():
            variations.add(variation)
            if cell is None or is_open_price(cell):
                what = " ".join([name, variation]).strip()
                unpriced.append(((cell or row.first).place, what))
                continue
            amount, twin = amount_in(cell, currency), cells.setdefault(variation, cell)
            if prices.setdefault(variation, amount) != amount:
                raise cell.error(f"{name!r} has another price in {twin.letter}{twin.row}; keep one")
            if not amount:
                notes.append(f"{cell.place}: {name!r} is free at this price of 0")
            if twin is not cell:
                notes.append(f"{cell.place}: left out a repeat of {name!r}")
    for place, what in unpriced:
        fate = f"left out {what!r}: it" if prices or len(variations) > 1 else repr(name)
        notes.append(f"{place}: {fate} has no price")
    if "" in prices and len(prices) > 1:
        raise cells[""].error(f"{name!r} has prices by size too; say which size this one is for")
    if prices and len(variations) == 1 and variations <= words.ONLY_VARIATION:
        return {"": prices[variations.pop()]}
    return prices


def _variations(row: ProductRow) -> dict[str, Cell | None]:
    """The cell with the price of each variation in a row."""
    written = keyword(row.text("variation"))
    if written and row.sizes:
        raise row.facts["variation"].error(
            "this row has a variation and prices by size; add the variation to the item's name"
        )
    own = {words.size_name(written) or written: row.facts.get("price")}
    return {**row.sizes, **(own if "price" in row.facts or not row.sizes else {})}


def _same(one: Any, other: Any) -> bool:
    return set(one) == set(other or ()) if isinstance(one, list) else bool(one == other)


def _line(cell: Cell) -> str:
    return " ".join(cell.text.split())


def _list(cell: Cell) -> list[str]:
    return [entry.strip() for entry in re.split("[,;|\n]", cell.text) if entry.strip()]


def _yes(cell: Cell) -> bool:
    if cell.text.lower() not in words.YES | words.NO:
        raise cell.error(f"{cell.text[:40]!r} is not clear; write yes or no")
    return cell.text.lower() in words.YES


def _category(cell: Cell) -> str:
    """Square lists several, each perhaps with its parents and its token: the first counts."""
    first = _SQUARE_TOKEN.sub("", _line(cell)).partition(",")[0]
    return keyword(first.rpartition(">")[2].replace("-", " ").replace("_", " ").rstrip(":"))


def _hours(cell: Cell) -> list[str]:
    try:
        for span in _list(cell):
            Hours.parse(span)
    except ValueError as error:
        raise cell.error(str(error)) from None
    return _list(cell)


_READERS: dict[str, Callable[[Cell], Any]] = {
    "kind": lambda cell: words.kind_of(cell.text),
    "category": _category,
    "say": _line,
    "aliases": _list,
    "description": _line,
    "tags": lambda cell: list(map(keyword, _list(cell))),
    "contains": lambda cell: words.allergens(keyword(cell.text.replace("\n", ","))),
    "recommended": _yes,
    "hours": _hours,
    "sku": lambda cell: None if _SHORTENED_NUMBER.fullmatch(cell.text) else _line(cell),
    "sold_out": _yes,
}
_OF_A_VARIATION = ("tags", "contains", "sku", "sold_out", "hours")
_UNREADABLE = {
    "kind": "it says neither drink nor snack",
    "contains": "it is no plain list of allergens, so they count as unknown",
    "sku": "the spreadsheet has shortened this code",
}
