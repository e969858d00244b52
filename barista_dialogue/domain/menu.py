"""What the café sells."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import time
from decimal import Decimal
from functools import cached_property
from pathlib import Path
from types import MappingProxyType
from typing import Any, NamedTuple

from barista_dialogue.domain import money
from barista_dialogue.domain.hours import Hours
from barista_dialogue.domain.limits import QUANTITY
from barista_dialogue.domain.names import fold, name_index
from barista_dialogue.domain.order import Kind, Line, Options, Order, values_in


@dataclass(frozen=True)
class Group:
    """One choice that an item or the whole order offers, such as size or milk."""

    name: str
    values: Mapping[str, tuple[str, ...]]
    """Each value's name, with its aliases."""
    required: bool = False
    default: str | None = None
    many: bool = False
    prices: Mapping[str, Decimal] = field(default_factory=dict)
    """What one of a value adds to the price."""
    sold_out: frozenset[str] = frozenset()
    counted: bool = False
    unit: str = ""
    """What is counted, such as `pump`; empty if it is the value itself."""
    max: int = QUANTITY
    """The most of one value, if the group is counted."""
    contains: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """What is in each value. For one that is absent, that is not known."""
    whole_order: bool = False
    question: str = ""

    @property
    def available(self) -> tuple[str, ...]:
        return tuple(value for value in self.values if value not in self.sold_out)

    @cached_property
    def value_names(self) -> dict[str, frozenset[str]]:
        return name_index(self.values.items())

    def allows(self, count: int) -> bool:
        """Whether a line may have so many of one value."""
        return 1 <= count <= (self.max if self.counted else 1)

    def chosen(self, options: Options) -> tuple[str, ...]:
        """Its values among these options or, if they do not mention it, its default."""
        if self.name not in options and self.default:
            return (self.default,)
        return values_in(options, self.name)


@dataclass(frozen=True)
class Item:
    name: str
    kind: Kind
    aliases: tuple[str, ...] = ()
    options: tuple[str, ...] = ()
    """The names of the groups that it offers."""
    price: Decimal | None = None
    """Before any option. If it has `prices`, the lowest of them."""
    description: str = ""
    sold_out: bool = False
    priced_by: str | None = None
    prices: Mapping[str, Decimal] = field(default_factory=dict)
    """The full price for each value of the group `priced_by` in which it comes."""
    defaults: Mapping[str, str | None] = field(default_factory=dict)
    """By group, in place of the group's own default."""
    category: str | None = None
    tags: tuple[str, ...] = ()
    recommended: bool = False
    contains: tuple[str, ...] | None = None
    """What is in it apart from its options; None if that is not known."""
    say: str = ""
    sku: str = ""
    picture: Path | None = field(default=None, compare=False)
    """The file may be missing. A copy of the menu in another folder is still the same menu."""
    hours: tuple[Hours, ...] = ()
    """When it is sold; empty for all day."""
    out_of_hours: bool = False
    """Set by `Menu.at`."""

    @property
    def spoken(self) -> str:
        return self.say or self.name

    @property
    def on_sale(self) -> bool:
        return not (self.sold_out or self.out_of_hours)

    def offer(self, group: Group) -> Group:
        """The group with this item's default, and only the values in which the item comes."""
        default = self.defaults.get(group.name, group.default)
        if group.name != self.priced_by or self.price is None:
            return group if default == group.default else replace(group, default=default)
        values = {value: group.values[value] for value in group.values if value in self.prices}
        if default not in values:
            default = next(iter(values)) if len(values) == 1 else None
        return replace(
            group,
            values=values,
            required=group.required or default is None,
            default=default,
            prices={value: self.prices[value] - self.price for value in values},
            sold_out=group.sold_out.intersection(values),
        )

    def needs(self, group: Group, gone: frozenset[str]) -> bool:
        """Whether it cannot be made without these values of one of its groups."""
        if group.name == self.priced_by:
            return gone.issuperset(self.prices)
        essential = group.required or self.defaults.get(group.name, group.default)
        return bool(essential) and gone.issuperset(group.values)


class Contents(NamedTuple):
    known: frozenset[str]
    complete: bool
    """False if there may be more in it than the menu says."""


@dataclass(frozen=True)
class Menu:
    items: Mapping[str, Item]
    groups: Mapping[str, Group] = field(default_factory=dict)
    """All of them, as the file defines them. For an item's own, see `groups_of`."""
    currency: str = ""
    """An ISO code, or the sign written before a price."""
    categories: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """Each category's name, with its aliases, in the tablet's order."""

    def __deepcopy__(self, memo: dict[int, Any]) -> "Menu":
        """Nothing in a menu changes, so copies of a visit share it."""
        return self

    def ordinary(self, group: str) -> str | None:
        """The group's default, or else the one that some item has."""
        defaults = (item.defaults.get(group) for item in self.items.values())
        return self.groups[group].default or next(filter(None, defaults), None)

    def groups_of(self, item: str) -> list[Group]:
        """The groups as an item offers them; none for an item that is not on this menu."""
        if item not in self._offers and (found := self.items.get(item)):
            groups = (self.groups[name] for name in found.options)
            self._offers[item] = [found.offer(g) for g in groups if not g.whole_order]
        return list(self._offers.get(item, ()))

    @property
    def order_groups(self) -> list[Group]:
        """The groups that belong to the whole order, and to no line."""
        return [group for group in self.groups.values() if group.whole_order]

    def named(self, name: str) -> frozenset[str]:
        """The items and values of this name in any spelling or, if none, of this alias or sku."""
        return self._names.get(fold(name), frozenset())

    def without(self, names: Collection[str]) -> "Menu":
        """With what is `named` so sold out, and any item that cannot be made without it."""
        if not (gone := frozenset[str]().union(*map(self.named, names))):
            return self
        groups = {
            name: replace(group, sold_out=group.sold_out | gone.intersection(group.values))
            for name, group in self.groups.items()
            if not gone.isdisjoint(group.values)
        }
        items = {
            name: replace(item, sold_out=True)
            for name, item in self.items.items()
            if name in gone
            or any(item.needs(groups[g], groups[g].sold_out) for g in item.options if g in groups)
        }
        return self._changed(items, groups)

    def at(self, time_of_day: time) -> "Menu":
        """With just those items `out_of_hours` that are not sold at this local time."""
        items = {
            name: replace(item, out_of_hours=not item.out_of_hours)
            for name, item in self.items.items()
            if item.hours and item.out_of_hours == any(time_of_day in span for span in item.hours)
        }
        return self._changed(items, {}) if items else self

    def lacks(self, line: Line) -> list[str]:
        """The line's item if that is not on sale, and its values and defaults that are sold out."""
        item = self.items.get(line.item)
        values = [value for group, value in self._chosen(line) if value in group.sold_out]
        return [line.item, *values] if item and not item.on_sale else values

    def with_defaults(self, line: Line) -> Line:
        """The line as it is made. A default that was refused stays so."""
        defaults = {
            group.name: (group.default,) if group.many else group.default
            for group in self.groups_of(line.item)
            if group.default and group.name not in line.options
        }
        options = {**line.options, **defaults}
        chosen = {value for name in options for value in values_in(options, name)}
        counts = {value: count for value, count in line.counts.items() if value in chosen}
        sku = self.items[line.item].sku if line.item in self.items else line.sku
        return replace(line, options=options, counts=counts, sku=sku)

    def missing(self, line: Line) -> Group | None:
        """The first group that the customer still has to choose from."""
        for group in self.groups_of(line.item):
            needed = group.default in group.sold_out if group.default else group.required
            if needed and not line.values(group.name):
                return group
        return None

    def serves(self, line: Line) -> bool:
        """Whether the line can be made now just as it is. For a stored one, see `current`."""
        item, groups = self.items.get(line.item), {g.name: g for g in self.groups_of(line.item)}
        if item is None or not item.on_sale:
            return False
        return all(
            name in groups
            and (not chosen or isinstance(chosen, str) != groups[name].many)
            and set(line.values(name)) <= set(groups[name].available)
            for name, chosen in line.options.items()
        ) and all(
            any(value in group.values and group.allows(count) for group in groups.values())
            for value, count in line.counts.items()
        )

    def contents(self, line: Line) -> Contents:
        """What the menu says is in a line, with its options as chosen or by default."""
        item, groups = self.items.get(line.item), self.groups_of(line.item)
        if item is None:
            return Contents(frozenset(), False)
        known = set(item.contains or ())
        complete = item.contains is not None and not line.note
        complete &= {name for name in line.options if line.values(name)} <= set(item.options)
        for group in groups:
            # An item's own contents speak for every size in which it comes.
            sizes = dict.fromkeys(item.prices, ()) if group.name == item.priced_by else {}
            within = {**sizes, **group.contains}
            chosen = group.chosen(line.options)
            known.update(thing for value in chosen for thing in within.get(value, ()))
            complete &= all(value in within for value in chosen)
            if group.required and not chosen:
                complete &= all(within.get(value) == () for value in group.values)
        return Contents(frozenset(known), complete)

    def total(self, order: Order, order_options: Options = MappingProxyType({})) -> Decimal | None:
        """The price of an order; None if an item has none, or none until its size is chosen."""
        total = Decimal(0)
        for line in order:
            if (price := self.price(line)) is None:
                return None
            total += price
        for group in self.order_groups if order else ():
            total += sum(group.prices.get(value, 0) for value in group.chosen(order_options))
        return total

    def price(self, line: Line) -> Decimal | None:
        """Of all its cups, without what the options of the whole order add."""
        each = self._price_of_one(line)
        return None if each is None else each * line.quantity

    def written(self, amount: Decimal | None) -> str:
        """Such as `£3.20` or `¥600`; empty for no price."""
        return "" if amount is None else money.written(amount, self.currency)

    def decimal_text(self, amount: Decimal) -> str:
        """Such as `7.40` or `600`."""
        return money.decimal_text(amount, self.currency)

    def _price_of_one(self, line: Line) -> Decimal | None:
        item, chosen = self.items.get(line.item), list(self._chosen(line))
        if item is None or item.price is None:
            return None
        sizes = [value for group, value in chosen if group.name == item.priced_by]
        possible = {item.prices.get(size) for size in sizes or item.prices}
        if len(possible) > 1 or None in possible:
            return None
        return item.price + sum(
            group.prices.get(value, 0) * (line.count(value) if group.counted else 1)
            for group, value in chosen
        )

    def _chosen(self, line: Line) -> Iterator[tuple[Group, str]]:
        groups = self.groups_of(line.item)
        return ((group, value) for group in groups for value in group.chosen(line.options))

    def _changed(self, items: Mapping[str, Item], groups: Mapping[str, Group]) -> "Menu":
        """With other marks on these items and groups. No name changes, so the indexes are kept."""
        menu = replace(self, items={**self.items, **items}, groups={**self.groups, **groups})
        vars(menu).update(_names=self._names, item_names=self.item_names)
        return menu

    @cached_property
    def _offers(self) -> dict[str, list[Group]]:
        return {}

    @cached_property
    def item_names(self) -> dict[str, frozenset[str]]:
        return name_index((item.name, (*item.aliases, item.sku)) for item in self.items.values())

    @cached_property
    def _names(self) -> dict[str, frozenset[str]]:
        items = [(item.name, (*item.aliases, item.sku)) for item in self.items.values()]
        return name_index([*items, *(v for g in self.groups.values() for v in g.values.items())])
