"""Carries a line that was stored under an older menu over to today's."""

from dataclasses import replace

from barista_dialogue.domain.menu import Group, Item, Menu
from barista_dialogue.domain.names import fold
from barista_dialogue.domain.order import Line

# A stored line holds its defaults but does not say which they were. Once their group has left
# the menu, only the names that menus give to the ordinary way of making a thing can tell.
_ORDINARY_FIRST_WORDS = {"regular", "standard", "normal", "ordinary", "plain", "default"}
_ORDINARY = {"hot", "caff", "caffeinated", "single", "single_shot", "whole", "whole_milk"}


def updated(line: Line, menu: Menu) -> Line | None:
    """The line in today's names; None if something chosen would be lost.

    It adds no defaults, and does not ask whether the line is on sale.
    """
    by_sku = menu.item_names.get(fold(line.sku)) if line.sku else None
    names = by_sku or menu.item_names.get(fold(line.item), frozenset())
    return _as_item(line, menu, menu.items[min(names)]) if len(names) == 1 else None


def _as_item(line: Line, menu: Menu, item: Item) -> Line | None:
    """The line as one of `item`, with today's groups and values; None if a choice would be lost."""
    offered = {fold(group.name): group for group in menu.groups_of(item.name)}
    # A group has no aliases, so one that was renamed or split is found by its values.
    stored = set(map(fold, line.options))
    others = [group for name, group in offered.items() if name not in stored or group.many]
    chosen: dict[str, set[str]] = {}
    counts = {}
    for name in line.options:
        same = offered.get(fold(name))
        if same and not line.values(name):
            chosen.setdefault(same.name, set())
        for value in line.values(name):
            places = _places(value, [same] if same else []) or _places(value, others)
            count = line.count(value)
            if len(places) == 1 and places[0][0].allows(count):
                group, today = places[0]
                chosen.setdefault(group.name, set()).add(today)
                counts[today] = count
            elif same or count > 1 or not _goes_without_saying(value, name, menu):
                return None
    options: dict[str, str | tuple[str, ...]] = {}
    for name, values in chosen.items():
        if menu.groups[name].many or not values:
            options[name] = tuple(sorted(values))
        elif len(values) == 1:
            options[name] = min(values)
        else:
            return None
    return replace(line, item=item.name, kind=item.kind, options=options, counts=counts)


def _places(value: str, groups: list[Group]) -> list[tuple[Group, str]]:
    return [(group, today) for group in groups for today in group.value_names.get(fold(value), ())]


def _goes_without_saying(value: str, group_name: str, menu: Menu) -> bool:
    """Whether a value that the item no longer offers was a default, or is now the order's."""
    if _places(value, menu.order_groups):
        return True
    kept = [g for g in menu.groups.values() if g.default and fold(g.name) == fold(group_name)]
    if kept:
        return any(today == group.default for group, today in _places(value, kept))
    return fold(value) in _ORDINARY or fold(value).partition("_")[0] in _ORDINARY_FIRST_WORDS
