"""The menu as the pages browse it, and what a line would cost and contain before it is ordered."""

import json
from dataclasses import replace
from decimal import Decimal
from typing import Any

from barista_dialogue.domain.criteria import Form, Trait, examine
from barista_dialogue.domain.draft import Draft
from barista_dialogue.domain.editing import apply, without
from barista_dialogue.domain.flow import Flow
from barista_dialogue.domain.interpretation import About, Interpretation, Query
from barista_dialogue.domain.menu import Group, Item, Menu
from barista_dialogue.domain.order import Choice, Kind, Line
from barista_dialogue.domain.preferences import as_wished
from barista_dialogue.understanding.diet_guard import with_facts
from barista_dialogue.web.changes import Change, chosen_in, edits_for

_DIETS = {
    **{diet: Trait(diet, Form.DIET) for diet in ("vegan", "vegetarian", "halal", "kosher")},
    **{
        f"no {thing}": Trait(thing, Form.WITHOUT)
        for thing in ("gluten", "milk", "nuts", "egg", "soya", "sesame", "caffeine")
    },
}
_KINDS = {Kind.DRINK: "drinks", Kind.SNACK: "snacks"}


def menu_json(menu: Menu) -> dict[str, Any]:
    """Here `sold_out` is the file's mark, which no switch undoes.

    An item's `offers` are places in the menu's: groups as items offer them, each sent only once.
    """
    offers: dict[str, int] = {}

    def place(group: Group, item: Item) -> int:
        return offers.setdefault(json.dumps(_group_json(menu, group, item)), len(offers))

    diets = _diets(menu)
    items = [
        {
            "name": item.name,
            "aliases": [item.spoken, *item.aliases],
            "category": _category(item),
            "price": item_price(menu, item),
            "picture": bool(item.picture and item.picture.is_file()),
            "description": item.description,
            "tags": item.tags,
            "recommended": item.recommended,
            "diets": [label for label, suited in diets.items() if item.name in suited],
            "offers": [place(group, item) for group in menu.groups_of(item.name)],
            "sold_out": item.sold_out,
        }
        for item in menu.items.values()
    ]
    used = dict.fromkeys(map(_category, menu.items.values()))
    return {
        "categories": [name for name in {**menu.categories, **used} if name in used],
        "diets": [label for label, suited in diets.items() if suited],
        "items": items,
        "offers": list(map(json.loads, offers)),
        "groups": [_group_json(menu, group) for group in menu.groups.values()],
    }


def item_price(menu: Menu, item: Item) -> str:
    sizes = _sizes(menu, item)
    varies = sizes and len({sizes.prices.get(value, 0) for value in sizes.values}) > 1
    return "from " * bool(varies) + menu.written(item.price)


def value_price(menu: Menu, group: Group, value: str, item: Item | None = None) -> str:
    """A size shows the item's full price, and any other value what it adds."""
    extra, sizes = group.prices.get(value, Decimal(0)), item and _sizes(menu, item)
    if item and item.price is not None and sizes and sizes.name == group.name:
        return menu.written(item.price + extra)
    if extra:
        return f"+{menu.written(extra)}{' each' * group.counted}"
    return "no charge" if any(group.prices.values()) else ""


def first_choices(menu: Menu, item: str, wishes: tuple[Choice, ...]) -> dict[str, Any]:
    """How an editor shows a new line: with defaults and wishes, but nothing that is sold out."""
    line = menu.with_defaults(as_wished(Line(item), wishes, menu))
    for group in menu.groups_of(item):
        for value in group.sold_out:
            line = without(line, Choice(group.name, value))
    return {"chosen": chosen_in(line)}


def quote(menu: Menu, on_sale: Menu, change: Change) -> dict[str, Any]:
    """What the line would cost and contain, and the first group that it still has to choose."""
    edits = edits_for(menu, (), change.model_copy(update={"place": None}))
    lines = apply(Draft(), edits, menu, Flow()).draft.lines
    if not lines:
        return {"price": "", "contains": [], "complete": False, "missing": ""}
    [line] = lines.values()
    contents, missing = menu.contents(replace(line, note="")), on_sale.missing(line)
    return {
        "price": menu.written(menu.price(line)),
        "contains": sorted(contents.known),
        "complete": contents.complete,
        "missing": missing.name if missing else "",
    }


def _category(item: Item) -> str:
    return item.category or _KINDS[item.kind]


def _sizes(menu: Menu, item: Item) -> Group | None:
    """The group that the item is priced by or, failing that, the first that it must have one of."""
    groups = menu.groups_of(item.name)
    if item.priced_by:
        return next((group for group in groups if group.name == item.priced_by), None)
    return next((g for g in groups if g.required and g.prices and not (g.many or g.counted)), None)


def _diets(menu: Menu) -> dict[str, set[str]]:
    """For each diet, the items that suit it as they come, by the rules of the robot's answers."""
    asked = Interpretation(queries=(Query(About.ADVICE, traits=tuple(_DIETS.values())),))
    traits = with_facts(asked, menu).queries[0].traits
    return {
        label: {name for name in menu.items if examine(menu, Line(name), trait).holds}
        for label, trait in zip(_DIETS, traits, strict=True)
    }


def _group_json(menu: Menu, group: Group, item: Item | None = None) -> dict[str, Any]:
    values = [
        {
            "name": value,
            "aliases": aliases,
            "price": value_price(menu, group, value, item),
            "sold_out": value in group.sold_out,
        }
        for value, aliases in group.values.items()
    ]
    flags = {name: getattr(group, name) for name in ("name", "whole_order", "required", "many")}
    most = group.max if group.counted and not group.whole_order else 1
    return flags | {"default": group.default, "most": most, "values": values}
