"""Menus, orders and visits as the pages get them."""

from dataclasses import asdict
from typing import Any

from barista_dialogue.domain.menu import Menu
from barista_dialogue.domain.order import Order
from barista_dialogue.web.scene import SceneState


def lines(order: Order) -> list[dict[str, Any]]:
    return [line.to_json() for line in order]


def menu_json(menu: Menu) -> dict[str, Any]:
    """Here `sold_out` is the file's mark, which no switch undoes."""
    items = [
        {
            "name": item.name,
            "kind": item.kind.value,
            "price": menu.written(item.price),
            "groups": item.options,
            "sold_out": item.sold_out,
        }
        for item in menu.items.values()
    ]
    groups = [
        {
            "name": group.name,
            "values": [
                {
                    "name": value,
                    "price": menu.written(group.prices.get(value) or None),
                    "sold_out": value in group.sold_out,
                }
                for value in group.values
            ],
        }
        for group in menu.groups.values()
    ]
    return {"items": items, "groups": groups}


def view_json(view: SceneState) -> dict[str, Any]:
    shaped = asdict(view)
    if view.reply:
        shaped["reply"] |= {"order": lines(view.reply.order), "usual": lines(view.reply.usual)}
    return shaped
