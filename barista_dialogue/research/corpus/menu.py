"""Menus and orders as a corpus has room for them: a size, a drink and a snack."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from barista_dialogue.domain.menu import Group, Item, Menu
from barista_dialogue.domain.order import Kind, Line, Order, first_of
from barista_dialogue.files.menu import load_menu
from barista_dialogue.files.paths import config_file

Slots = Mapping[str, str]
"""Any of `size`, `drink` and `snack`, in the menu's names."""


def datasets_menu(path: Path | None = None) -> Menu:
    """A menu cut down to what a corpus can hold. By default, the data sets' own two as one."""
    menu = load_menu(path or config_file("datasets_menu.yaml"))
    items, groups = {}, {}
    for name, item in menu.items.items():
        size = _size_group(item, menu)
        options, price = (size.name,) if size else (), None if item.prices else item.price
        items[name] = Item(
            name, item.kind, item.aliases, options, price, item.description, item.sold_out
        )
        if size:
            every_size = menu.groups[size.name]
            groups[size.name] = replace(every_size, required=True, default=None, many=False)
    return Menu(items, groups, menu.currency)


def order_of(slots: Slots, menu: Menu) -> Order:
    lines = []
    if drink := slots.get("drink"):
        group = size_group(drink, menu)
        lines.append(
            Line(drink, options={group.name: slots["size"]} if group and "size" in slots else {})
        )
    if snack := slots.get("snack"):
        lines.append(Line(snack, Kind.SNACK))
    return tuple(lines)


def slots_of(order: Order, menu: Menu) -> dict[str, str]:
    """The slots of an order, in the order of a recognition line."""
    slots = {}
    if drink := first_of(order, Kind.DRINK):
        if (group := size_group(drink.item, menu)) and drink.values(group.name):
            slots["size"] = drink.values(group.name)[0]
        slots["drink"] = drink.item
    if snack := first_of(order, Kind.SNACK):
        slots["snack"] = snack.item
    return slots


def size_group(drink: str, menu: Menu) -> Group | None:
    return _size_group(menu.items[drink], menu) if drink in menu.items else None


def _size_group(item: Item, menu: Menu) -> Group | None:
    """A drink's first required group or, failing that, the one called size."""
    groups = menu.groups_of(item.name) if item.kind is Kind.DRINK else []
    fitting = [group for group in groups if group.required]
    fitting += [group for group in groups if group.name.casefold() == "size"]
    return next(iter(fitting), None)
