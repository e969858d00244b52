"""Menus, orders and visits as the pages get them."""

import json
from dataclasses import asdict
from typing import Any

from barista_dialogue.domain.menu import Group, Item, Menu
from barista_dialogue.domain.order import Order, options_json
from barista_dialogue.web.scene import SceneState


def lines(order: Order) -> list[dict[str, Any]]:
    """`without` names the groups whose default was refused."""
    return [
        line.to_json() | {"without": [group for group in line.options if not line.values(group)]}
        for line in order
    ]


def menu_json(menu: Menu) -> dict[str, Any]:
    """Here `sold_out` is the file's mark, which no switch undoes.

    An item's `offers` are places in the menu's: groups as items offer them, each sent only once.
    """
    offers: dict[str, int] = {}

    def place(group: Group, item: Item) -> int:
        return offers.setdefault(json.dumps(_group_json(menu, group, item)), len(offers))

    items = [
        {
            "name": item.name,
            "kind": item.kind.value,
            "price": "from " * (len(set(item.prices.values())) > 1) + menu.written(item.price),
            "offers": [place(group, item) for group in menu.groups_of(item.name)],
            "sold_out": item.sold_out,
        }
        for item in menu.items.values()
    ]
    return {
        "items": items,
        "offers": list(map(json.loads, offers)),
        "groups": [_group_json(menu, group) for group in menu.groups.values()],
    }


def _group_json(menu: Menu, group: Group, item: Item | None = None) -> dict[str, Any]:
    def price(value: str) -> str:
        if item and group.name == item.priced_by:
            return menu.written(item.prices.get(value))
        if not (extra := group.prices.get(value)):
            return ""
        return f"+{menu.written(extra)}{' each' if group.counted else ''}"

    values = [
        {"name": value, "price": price(value), "sold_out": value in group.sold_out}
        for value in group.values
    ]
    return {"name": group.name, "whole_order": group.whole_order, "values": values}


def view_json(view: SceneState) -> dict[str, Any]:
    shaped = asdict(view)
    if view.reply:
        shaped["reply"] |= {"order": lines(view.reply.order), "usual": lines(view.reply.usual)}
        shaped["reply"]["order_options"] = options_json(view.reply.order_options)
    return shaped
