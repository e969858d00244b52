"""Makes a checked menu file from a spreadsheet."""

import re
import tempfile
from pathlib import Path

from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.domain.menu import Menu
from barista_dialogue.domain.order import Kind
from barista_dialogue.files.menu import load_menu
from barista_dialogue.files.spreadsheet.cells import Cell, read_sheets
from barista_dialogue.files.spreadsheet.menu_text import menu_lines
from barista_dialogue.files.spreadsheet.prices import currency_in, currency_of
from barista_dialogue.files.spreadsheet.products import (
    Product,
    is_open_price,
    product_of,
    sold_rows,
)
from barista_dialogue.files.spreadsheet.rows import Table, is_header, tables_in
from barista_dialogue.files.text import write_new

_NAMES_SHOWN = 10


def import_menu(path: Path, out: Path, currency: str = "") -> tuple[Menu, list[str]]:
    """Write the new file `out`. Returns its menu, and notes on what was left out or guessed."""
    if currency and not currency_in(currency):
        raise BaristaError(f"{currency!r} is no currency; name an ISO code, such as GBP")
    notes: list[str] = []
    tables = [table for sheet in read_sheets(path, is_header) for table in tables_in(sheet, notes)]
    if not tables:
        raise BaristaError(
            f"{path} has no header: one row must name the columns, with Item and either Price or "
            "sizes such as Small and Large; `barista menu blank FILE` writes such a sheet"
        )
    items = sold_rows((row for table in tables for row in table.rows), notes)
    if not items:
        raise BaristaError(f"{path} has no items for sale{f' ({notes[-1]})' if notes else ''}")
    prices = [c for rows in items for row in rows for c in row.prices if not is_open_price(c)]
    headings = [heading for table in tables for heading in table.currencies]
    currency = currency_of(currency_in(currency) or "", headings, prices)
    products = [product_of(rows, currency, notes) for rows in items]
    notes += [_unread(table) for table in tables if table.unread]
    notes += _guess_kinds(products)
    if modifiers := list(dict.fromkeys(name for p in products for name in p.modifiers)):
        notes.append(
            f"left out the modifier sets {_some(modifiers)}: the export has no values or prices "
            "for them; add them under `options`"
        )
    if not currency:
        notes.append("the sheet shows no currency; set `currency` in the menu")
    lines = list(menu_lines(products, currency))
    content = "".join(f"{text}\n" for text, _ in lines).encode(errors="replace")
    menu = _checked(path, content, [cell for _, cell in lines])
    write_new(out, content)
    return menu, notes


def _unread(table: Table) -> str:
    headings = {cell.column: cell.text for cell in table.header}
    columns = [
        f"{cell.letter} ({headings.get(column) or 'no heading'})"
        for column, cell in sorted(table.unread.items())
    ]
    return (
        f"{table.header[0].file}: left out the column{'s' * (len(columns) > 1)} "
        f"{', '.join(columns)}; to read one as a size's prices, head it `Size NAME`"
    )


def _guess_kinds(products: list[Product]) -> list[str]:
    """Where no word tells, take what comes in sizes for a drink."""
    guessed: dict[Kind, list[str]] = {}
    for product in products:
        if product.kind is None:
            product.kind = Kind.DRINK if product.group == "size" else Kind.SNACK
            guessed.setdefault(product.kind, []).append(product.name)
    return [
        f"put {_some(names)} under `{kind.value}s` by a guess; a Kind column would settle it"
        for kind, names in guessed.items()
    ]


def _some(names: list[str]) -> str:
    more = f" and {len(names) - _NAMES_SHOWN:,} more" if len(names) > _NAMES_SHOWN else ""
    return ", ".join(map(repr, names[:_NAMES_SHOWN])) + more


def _checked(sheet: Path, content: bytes, origins: list[Cell | None]) -> Menu:
    """Read the menu as the robot will, and blame a mistake on the cell that it comes from."""
    with tempfile.TemporaryDirectory(prefix="barista-") as folder:
        draft = Path(folder, "menu.yaml")
        draft.write_bytes(content)
        try:
            return load_menu(draft)
        except BaristaError as error:
            line, _, text = str(error).removeprefix(f"{draft}:").partition(" ")
    cells = {str(number): cell for number, cell in enumerate(origins, 1) if cell}
    text = re.sub(
        r"on line (\d+)", lambda at: f"in row {cells[at[1]].row}" if at[1] in cells else "", text
    )
    cell = cells.get(line.rstrip(":"))
    raise cell.error(text) if cell else BaristaError(f"{sheet}: as a menu, {text}")
