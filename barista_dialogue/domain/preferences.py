"""What a customer's standing wishes mean on today's menu."""

from collections.abc import Iterable
from dataclasses import replace

from barista_dialogue.domain.editing import with_value, without
from barista_dialogue.domain.menu import Menu
from barista_dialogue.domain.names import fold, name_index
from barista_dialogue.domain.order import Choice, Line


def later_wins(earlier: Iterable[Choice], later: tuple[Choice, ...]) -> tuple[Choice, ...]:
    return (*(wish for wish in earlier if not any(replaces(new, wish) for new in later)), *later)


def replaces(later: Choice, earlier: Choice) -> bool:
    """Whether it leaves nothing of the earlier wish."""
    covers = not later.within or (earlier.within and set(earlier.within) <= set(later.within))
    return bool(covers) and fold(later.group) == fold(earlier.group)


def items_of(name: str, menu: Menu) -> frozenset[str]:
    """What a name in a wish's `within` stands for: an item, else a category, else an older name."""
    if name in menu.items:
        return frozenset({name})
    sorts = name_index(menu.categories.items()).get(fold(name), ())
    of_sort = frozenset(item.name for item in menu.items.values() if item.category in sorts)
    return of_sort or menu.item_names.get(fold(name), frozenset())


def as_it_comes(group: str, within: tuple[str, ...], menu: Menu) -> Choice:
    """The wish that undoes others for these items or, without any, for all."""
    plain = any(_come_without(group, name, menu) for name in within)
    return Choice(group, None if plain else menu.ordinary(group), within=within)


def _come_without(group: str, name: str, menu: Menu) -> bool:
    """Whether at least half of what the name stands for has no default in the group."""
    offers = (g for item in items_of(name, menu) for g in menu.groups_of(item) if g.name == group)
    defaults = [offer.default for offer in offers]
    return 2 * defaults.count(None) >= len(defaults)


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


def holding(wishes: Iterable[Choice], item: str, menu: Menu) -> list[Choice]:
    """For each group, the latest that holds for the item."""
    held = [wish for wish in wishes if not wish.within or _naming(wish, item, menu)]
    latest = {wish.group: wish.within for wish in held}
    return [wish for wish in held if wish.within == latest[wish.group]]


def _naming(wish: Choice, item: str, menu: Menu) -> list[str]:
    return [name for name in wish.within if item in items_of(name, menu)]


def suiting(wishes: Iterable[Choice], line: Line | str, menu: Menu) -> tuple[Choice, ...]:
    """Those that apply to a line or an item."""
    item, chosen = (line, {}) if isinstance(line, str) else (line.item, line.options)
    groups = {group.name: group for group in menu.groups_of(item)}

    def suits(wish: Choice) -> bool:
        group = groups.get(wish.group)
        if group is None or wish.value not in (None, *group.values) or chosen.get(group.name) == ():
            return False
        if group.name in chosen or (wish.value and (group.default or group.required)):
            return bool(wish.value) or not (group.default or group.required)
        # Oat milk "in my tea" adds milk. "In my coffee", or in all, puts none in a black coffee.
        adds = any(_come_without(group.name, name, menu) for name in _naming(wish, item, menu))
        return bool(wish.value) and (adds or not menu.ordinary(group.name))

    return tuple(filter(suits, holding(wishes, item, menu)))


def as_wished(line: Line, wishes: Iterable[Choice], menu: Menu) -> Line:
    """A line of the usual, with the wishes in place of what it had in their groups."""
    fitting = suiting(wishes, line, menu)
    for wish in fitting:
        line = without(line, Choice(wish.group))
    for wish in fitting:
        if wish.value:
            line = with_value(line, menu.groups[wish.group], wish.value, wish.count)
    return line
