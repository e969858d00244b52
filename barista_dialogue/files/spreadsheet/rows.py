"""Finds a sheet's header, and reads the rows below it by what each column holds."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from barista_dialogue.english.sheet_words import EMPTY, HEADINGS, size_name
from barista_dialogue.files.spreadsheet.cells import Cell, Sheet, keyword
from barista_dialogue.files.spreadsheet.prices import currency_in

_FACTS = {heading: fact for fact, headings in HEADINGS.items() for heading in headings}
_UNIT = re.compile(r"(.+?) ?(?:[(\[](.{1,4})[)\]]| (\S{1,3}))")
_FAILED_FORMULA = re.compile(r"#N/A|#[A-Z/0]+[!?]|Err:[0-9]+")
_WORDED = ("category", "description", "aliases", "tags", "kind")
_MODIFIERS = "modifier set "
_SIZE = "size "
"""Starts the fact of a column that holds the prices of one size."""


@dataclass(frozen=True)
class ProductRow:
    first: Cell
    """Its first cell that is not empty."""
    facts: dict[str, Cell]
    """The cells that are not empty, by the keys of `HEADINGS`."""
    sizes: dict[str, Cell]
    """The price of each size that has a column."""
    modifiers: list[str]
    """Square's modifier sets that are switched on for it."""
    sheet: str
    after_gap: bool
    """Whether the row above it is empty."""

    def text(self, fact: str) -> str:
        return " ".join(self.facts[fact].text.split()) if fact in self.facts else ""

    @property
    def prices(self) -> list[Cell]:
        return [*self.sizes.values(), *([self.facts["price"]] if "price" in self.facts else [])]


def _heading(text: str) -> tuple[str, str]:
    """A heading in its plain form, and any currency that it names: `Price (£)`."""
    found = _UNIT.fullmatch(text) if len(text) < 100 else None
    currency = found and currency_in(found[2] or found[3])
    name = found[1] if found and currency else text
    name = keyword(re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", name)).strip(":* ")
    return " ".join(re.sub("[-_]", " ", name).split()), currency or ""


def _fact(heading: str) -> str | None:
    if heading in _FACTS:
        return _FACTS[heading]
    bare = re.sub(r"^price \(?(.*?)\)?$|^(.*) price$", r"\1\2", heading)
    if size := size_name(heading) or size_name(bare):
        return _SIZE + size
    return heading if heading.startswith(_SIZE) else None


def _is_price(fact: str) -> bool:
    return fact == "price" or fact.startswith(_SIZE)


def is_header(texts: Sequence[str]) -> bool:
    """Whether a row names the column of the items, and one of prices."""
    facts = {_fact(_heading(text)[0]) or "" for text in texts if text}
    return "item" in facts and any(map(_is_price, facts))


def _hidden_prices(header: list[Cell], sheet: Sheet) -> list[Cell]:
    """Beside others they are old ones. Any other column may be hidden only to save room."""
    prices = [cell for cell in header if _is_price(_fact(_heading(cell.text)[0]) or "")]
    hidden = [cell for cell in prices if any(cell.column in one for one in sheet.hidden_columns)]
    return [] if hidden == prices else hidden


class Table:
    """The rows below one header."""

    def __init__(self, header: list[Cell], sheet: str, hidden: list[Cell]) -> None:
        self.header, self._sheet = [cell for cell in header if cell not in hidden], sheet
        self.rows: list[ProductRow] = []
        self.unread: dict[int, Cell] = {}
        """By column, the first cell of each one that holds something and is not read."""
        self.currencies: list[tuple[Cell, str]] = []
        self._columns: dict[str, list[int]] = {}
        self._modifiers: dict[int, str] = {}
        seen: dict[str, Cell] = {}
        for cell in self.header:
            heading, currency = _heading(cell.text)
            if heading.startswith(_MODIFIERS):
                self._modifiers[cell.column] = heading.removeprefix(_MODIFIERS)
            elif fact := _fact(heading):
                twin = seen.setdefault(heading if fact == "category" else fact, cell)
                if twin is not cell:
                    raise cell.error(
                        f"{cell.text!r} means the same as {twin.text!r} in column {twin.letter}; "
                        "remove or rename one of them"
                    )
                self._columns.setdefault(fact, []).append(cell.column)
                self.currencies += [(cell, currency)] if currency else []
        ranked = [seen[heading].column for heading in HEADINGS["category"] if heading in seen]
        self._columns["category"] = ranked
        facts = {column: fact for fact, columns in self._columns.items() for column in columns}
        self._read = {*facts, *self._modifiers, *(cell.column for cell in hidden)}
        self._priced = {column for column, fact in facts.items() if _is_price(fact)}
        self._worded = {column for column, fact in facts.items() if fact in _WORDED}
        self._worded |= {cell.column for cell in header if not cell.text}

    def add(self, cells: list[Cell], after_gap: bool) -> None:
        filled = {cell.column: cell for cell in cells if cell.text.lower() not in EMPTY}
        if not filled:
            return
        if not self._sheet:
            self._check_commas(cells)
        for column in filled.keys() - self._read:
            self.unread.setdefault(column, filled[column])
        found = {
            fact: filled[column]
            for fact, columns in self._columns.items()
            for column in reversed(columns)
            if column in filled
        }
        for cell in found.values():
            if _FAILED_FORMULA.fullmatch(cell.text):
                raise cell.error(
                    "this formula has no result; mend it and save the file from a spreadsheet "
                    "program, or type the value"
                )
        self._spread_merged_prices(found)
        sizes = {f.removeprefix(_SIZE): cell for f, cell in found.items() if f.startswith(_SIZE)}
        switched_on = {column for column, cell in filled.items() if cell.text.upper() == "Y"}
        modifiers = [name for column, name in self._modifiers.items() if column in switched_on]
        first = filled[min(filled)]
        self.rows.append(ProductRow(first, found, sizes, modifiers, self._sheet, after_gap))

    def _spread_merged_prices(self, found: dict[str, Cell]) -> None:
        """A price that is merged across some sizes is that of each. Across all, it has no size."""
        columns = {f: at[0] for f, at in self._columns.items() if f.startswith(_SIZE)}
        for fact in [fact for fact in columns if fact in found and found[fact].width > 1]:
            cell = found[fact]
            under = [f for f, at in columns.items() if 0 <= at - cell.column < cell.width]
            if len(under) == len(columns) > 1 and "price" not in found:
                found["price"] = found.pop(fact)
            else:
                found |= dict.fromkeys(under, cell)

    def _check_commas(self, cells: list[Cell]) -> None:
        """In a CSV file a comma without quotes cuts a cell in two, and shifts those after it."""
        too_long = len(cells) > len(self.header)
        for cell, after in pairwise(cells):
            if (
                cell.column in self._priced
                and (too_long or after.column in self._worded)
                and re.fullmatch(r"\D{0,4}[0-9]+,[0-9]{1,3}\D{0,4}", f"{cell.text},{after.text}")
            ):
                raise cell.error(f"{cell.text},{after.text} may be one price; use a point")
        if extra := [cell for cell in cells[len(self.header) :] if cell.text]:
            raise extra[0].error(
                "the row has more cells than the header; put quotes round a text with a comma"
            )


def tables_in(sheet: Sheet, notes: list[str]) -> Iterator[Table]:
    """Each header with its rows. What stands above the first is noted as left out."""
    table = None
    above = []
    numbers = {cells[0].row for cells in sheet.rows}
    for cells in sheet.rows:
        row = cells[0].row
        if is_header([cell.text for cell in cells]):
            if table:
                yield table
            hidden = _hidden_prices(cells, sheet)
            notes += [f"{one.place}: left out {one.text!r}, since it is hidden" for one in hidden]
            table = Table(cells, sheet.name, hidden)
        elif table and row in sheet.hidden_rows:
            notes.append(f"{cells[0].file}: row {row}: left out, since it is hidden")
        elif table:
            table.add(cells, after_gap=row - 1 not in numbers)
        else:
            above.append(cells[0])
    if table:
        if above:
            notes.append(f"{above[0].file}: left out what stands above the header")
        yield table
    elif sheet.rows or sheet.hidden:
        reason = "is hidden" if sheet.hidden else "has no header with items and prices"
        notes.append(f"left out the sheet {sheet.name!r}, which {reason}")
