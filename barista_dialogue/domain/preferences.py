"""What a customer's standing wishes mean on today's menu."""

from collections.abc import Iterable
from dataclasses import replace

from barista_dialogue.domain.editing import with_value, without
from barista_dialogue.domain.menu import Menu
from barista_dialogue.domain.names import fold
from barista_dialogue.domain.order import Choice, Line


def later_wins(earlier: Iterable[Choice], later: tuple[Choice, ...]) -> tuple[Choice, ...]:
    replaced = {fold(wish.group) for wish in later}
    return (*(wish for wish in earlier if fold(wish.group) not in replaced), *later)


def current(wishes: Iterable[Choice], menu: Menu) -> tuple[Choice, ...]:
    """In today's names, without any that the menu no longer has."""
    return tuple(
        replace(wish, group=group.name, value=value)
        for wish in wishes
        for group in menu.groups.values()
        for value in (
            sorted(menu.named(wish.value).intersection(group.values))[:1]
            if wish.value
            else [None] * (fold(wish.group) == fold(group.name))
        )
        if fold(wish.group) == fold(group.name) or fold(wish.group) not in map(fold, menu.groups)
    )


def suiting(wishes: Iterable[Choice], line: Line | str, menu: Menu) -> tuple[Choice, ...]:
    """Those that apply to a line or an item. "Always oat milk" puts none in a black coffee."""
    item, chosen = (line, {}) if isinstance(line, str) else (line.item, line.options)
    groups = {group.name: group for group in menu.groups_of(item)}

    def suits(wish: Choice) -> bool:
        group = groups.get(wish.group)
        if group is None or wish.value not in (None, *group.values) or chosen.get(group.name) == ():
            return False
        if group.name in chosen or (wish.value and (group.default or group.required)):
            return bool(wish.value) or not (group.default or group.required)
        comes_with_some = (other.defaults.get(group.name) for other in menu.items.values())
        return bool(wish.value) and not any(comes_with_some)

    return tuple(filter(suits, wishes))


def as_wished(line: Line, wishes: Iterable[Choice], menu: Menu) -> Line:
    """A line of the usual, with the wishes in place of what it had in their groups."""
    fitting = suiting(wishes, line, menu)
    for wish in fitting:
        line = without(line, Choice(wish.group))
    for wish in fitting:
        if wish.value:
            line = with_value(line, menu.groups[wish.group], wish.value, wish.count)
    return line
