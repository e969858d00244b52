"""Writes products as a menu file, with comments on what to add by hand."""

import json
import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from barista_dialogue.domain import money
from barista_dialogue.domain.order import Kind
from barista_dialogue.english.sheet_words import size_rank
from barista_dialogue.files.menu import VERSION
from barista_dialogue.files.spreadsheet.cells import Cell
from barista_dialogue.files.spreadsheet.products import Product

_PLAIN = re.compile(r"(?!null$)\w[\w '.%/&()-]*", re.IGNORECASE)
_TOP = f"""\
# Made from a spreadsheet by `barista menu import`. After an edit, run `barista menu check FILE`.
version: {VERSION}"""
_OPTIONS = """
# The choices that items offer. A sheet of prices says nothing of milk, syrup or sugar: add such
# groups here, as in these examples, and name them in the `options` of each item that has them.
options:
  # milk:
  #   values: {whole milk: [], oat milk: [oat]}
  #   prices: {oat milk: 0.40}
  #   contains: {whole milk: [milk], oat milk: [gluten]}
  # sweetening: {counted: true, max: 5, values: [sugar, sweetener]}
  # service: {whole_order: true, required: true, values: {eat in: [], take away: [to go]}}"""
_ITEMS = """
# `contains` is what is in an item apart from its options, and [] is nothing of note. Where it is
# absent, the robot says that it does not know. `aliases` are the other words that customers use."""


def menu_lines(products: list[Product], currency: str) -> Iterator[tuple[str, Cell | None]]:
    """Each line of the file, with the cell that it comes from."""
    sign = f"currency: {_text(currency)}" if currency else "# currency: GBP  # an ISO code"
    yield from _fixed(f"{_TOP}\n{sign}")
    categories = {
        p.facts["category"]: p.cells["category"] for p in products if p.facts.get("category")
    }
    if categories:
        yield from _fixed("\n# In the tablet's order, each with its other names.\ncategories:")
        yield from ((f"  {_text(name)}: []", cell) for name, cell in categories.items())
    yield from _fixed(_OPTIONS)
    for group in ("size", "kind"):
        if values := _values([product for product in products if product.group == group]):
            yield from _fixed(f"  {group}:\n    required: true\n    values:")
            yield from ((f"      {_text(value)}: []", cell) for value, cell in values.items())
    yield from _fixed(_ITEMS)
    for kind in Kind:
        yield f"{kind.value}s:", None
        for product in products:
            if product.kind is kind:
                yield from _item(product, currency)


def _fixed(text: str) -> Iterator[tuple[str, None]]:
    return ((line, None) for line in text.split("\n"))


def _values(products: list[Product]) -> dict[str, Cell]:
    """Every variation, with the sizes from small to large."""
    cells = {value: product.cell for product in products for value in product.prices}
    return {value: cells[value] for value in sorted(cells, key=size_rank)}


def _item(product: Product, currency: str) -> Iterator[tuple[str, Cell | None]]:
    yield f"  {_text(product.name)}:", product.cell
    prices = {name: Decimal(money.decimal_text(p, currency)) for name, p in product.prices.items()}
    if prices:
        yield f"    price: {_text(prices if product.group else prices[''])}", product.cell
    if product.group:
        yield f"    options: [{product.group}]", product.cell
    if product.modifiers:
        yield f"    # The till's modifier sets: {_text(product.modifiers)}", product.cell
    for key, value in product.facts.items():
        if value or key == "contains":
            yield f"    {key}: {_text(value)}", product.cells[key]


def _text(value: Any) -> str:
    """A value on one line of YAML, in quotes where it needs them."""
    if isinstance(value, dict):
        return f"{{{', '.join(f'{_text(key)}: {_text(one)}' for key, one in value.items())}}}"
    if isinstance(value, list):
        return f"[{', '.join(map(_text, value))}]"
    if isinstance(value, Decimal) or (isinstance(value, str) and _PLAIN.fullmatch(value)):
        return str(value)
    return json.dumps(value, ensure_ascii=False)
