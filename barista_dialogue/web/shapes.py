"""Orders and visits as the pages get them."""

from dataclasses import replace
from typing import Any

from barista_dialogue.dialogue.snapshot import Snapshot
from barista_dialogue.domain.draft import Draft
from barista_dialogue.domain.menu import Menu
from barista_dialogue.domain.order import Line, Options, Order, apart, values_in, veiled
from barista_dialogue.domain.touch import Button, Touch
from barista_dialogue.web.catalogue import item_price, value_price
from barista_dialogue.web.changes import chosen_in, own_note


def lines(menu: Menu, order: Order) -> list[dict[str, Any]]:
    return [
        {
            "item": line.item,
            "quantity": line.quantity,
            "details": _details(menu, line),
            "note": own_note(menu, line),
            "chosen": chosen_in(line),
            "price": menu.written(menu.price(line)),
            "missing": missing.name if (missing := menu.missing(line)) else "",
        }
        for line in order
    ]


def values(options: Options) -> list[str]:
    return [value for group in options for value in values_in(options, group)]


def basket(menu: Menu, order: Order, options: Options, total: str) -> dict[str, Any]:
    """An order that can be edited."""
    unchosen = Draft(options=options).unchosen(menu)
    return {
        "lines": lines(menu, order),
        "options": values(options),
        "chosen": chosen_in(Line("", options=options)),
        "missing": unchosen.name if unchosen else "",
        "total": total,
    }


def for_customer(view: Snapshot) -> Snapshot:
    order, usual = (
        veiled(o, view.private_notes, view.note_label) for o in (view.order, view.usual)
    )
    return replace(view, order=order, usual=usual)


def visit_json(menu: Menu, view: Snapshot) -> dict[str, Any]:
    """What both the tablet and the counter show."""
    plain = ("visit", "turn", "paused", "expects", "number", "settled", "call", "taken_over")
    shown = {name: getattr(view, name) for name in plain}
    _, to_make = apart(view.order, view.void)
    return shown | {"basket": basket(menu, to_make, view.options, view.total)}


def question_json(menu: Menu, view: Snapshot) -> dict[str, Any]:
    """The robot's question, with the price of each answer that has one."""
    total = menu.written(menu.total(view.usual)) if view.usual else ""
    choices = [
        {"kind": one.touch, "value": one.value, "label": one.label}
        | {"price": _price(menu, view, one, total)}
        for one in view.choices
    ]
    return {"asks": view.asks, "choices": choices, "usual": basket(menu, view.usual, {}, total)}


def _price(menu: Menu, view: Snapshot, button: Button, usual: str) -> str:
    if button.touch is Touch.ITEM and button.value in menu.items:
        return item_price(menu, menu.items[button.value])
    if button.touch is Touch.OPTION:
        item = menu.items.get(view.asks_about[0].item) if view.asks_about else None
        groups = menu.groups_of(item.name) if item else menu.order_groups
        group = next((group for group in groups if group.name == view.group), None)
        return value_price(menu, group, button.value, item) if group else ""
    if button.touch is Touch.LAST_ORDER:
        return menu.written(menu.total(view.last_order))
    if button.touch is Touch.USUAL or (button.touch is Touch.YES and view.expects == "usual"):
        return usual
    return view.total if button.touch is Touch.YES and view.asks.startswith("read_back") else ""


def _details(menu: Menu, line: Line) -> list[str]:
    """In the menu's sequence. A default goes without saying, unless others are chosen beside it."""
    defaults = {group.name: group.default for group in menu.groups_of(line.item)}
    return [
        f"{line.counts[value]}\xa0×\xa0{value}" if value in line.counts else value
        for group in {**defaults, **line.options}
        if group in line.options
        for value in line.values(group) or [f"no {group}"]
        if line.values(group) != (defaults.get(group),) or value in line.counts
    ]
