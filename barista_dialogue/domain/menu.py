"""What the café sells."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal

from barista_dialogue.domain.order import Kind, Line, Order


@dataclass(frozen=True)
class Group:
    """One choice that an item offers, such as size or milk."""

    name: str
    values: Mapping[str, tuple[str, ...]]
    """Each value's name, with its aliases."""
    required: bool = False
    default: str | None = None
    many: bool = False
    prices: Mapping[str, Decimal] = field(default_factory=dict)
    """What a value adds to the item's price."""
    sold_out: frozenset[str] = frozenset()

    @property
    def available(self) -> tuple[str, ...]:
        return tuple(value for value in self.values if value not in self.sold_out)


@dataclass(frozen=True)
class Item:
    name: str
    kind: Kind
    aliases: tuple[str, ...] = ()
    options: tuple[str, ...] = ()
    """The names of the groups that it offers."""
    price: Decimal | None = None
    description: str = ""
    sold_out: bool = False


@dataclass(frozen=True)
class Menu:
    items: Mapping[str, Item]
    groups: Mapping[str, Group] = field(default_factory=dict)
    currency: str = ""
    """The sign written before a price."""

    def without(self, names: Collection[str]) -> "Menu":
        """With these items and values sold out, and any item that cannot be made without them."""
        if not (gone := frozenset(names)):
            return self
        groups = {
            name: replace(group, sold_out=group.sold_out | gone.intersection(group.values))
            for name, group in self.groups.items()
        }
        empty = {g.name for g in groups.values() if (g.required or g.default) and not g.available}
        items = {
            name: replace(item, sold_out=True)
            if name in gone or empty.intersection(item.options)
            else item
            for name, item in self.items.items()
        }
        return Menu(items, groups, self.currency)

    def lacks(self, line: Line) -> list[str]:
        """The line's item if that is sold out, and any of its values or defaults that are."""
        item, full = self.items.get(line.item), self.with_defaults(line)
        groups = self.groups_of(line.item)
        values = [v for group in groups for v in full.values(group.name) if v in group.sold_out]
        return [line.item, *values] if item and item.sold_out else values

    def groups_of(self, item: str) -> list[Group]:
        """The groups that an item offers; none for an item that is not on this menu."""
        names = self.items[item].options if item in self.items else ()
        return [self.groups[name] for name in names]

    def with_defaults(self, line: Line) -> Line:
        defaults = {
            group.name: (group.default,) if group.many else group.default
            for group in self.groups_of(line.item)
            if group.default and group.name not in line.options
        }
        options = {name: value for name, value in {**line.options, **defaults}.items() if value}
        return replace(line, options=options)

    def missing(self, line: Line) -> Group | None:
        """The first group that the customer still has to choose from."""
        for group in self.groups_of(line.item):
            needed = group.default in group.sold_out if group.default else group.required
            if needed and not line.values(group.name):
                return group
        return None

    def serves(self, line: Line) -> bool:
        """Whether the line, perhaps from an older menu, can be made today just as it is."""
        item = self.items.get(line.item)
        if item is None or item.sold_out:
            return False
        return all(
            name in item.options
            and isinstance(line.options[name], str) != self.groups[name].many
            and set(line.values(name)) <= set(self.groups[name].available)
            for name in line.options
        )

    def written(self, amount: Decimal | None) -> str:
        """Such as `£3.20`; empty for no price."""
        return "" if amount is None else f"{self.currency}{amount:.2f}"

    def total(self, order: Order) -> Decimal | None:
        """The price of an order, or None if any item has no price."""
        total = Decimal(0)
        for line in map(self.with_defaults, order):
            price = self.items[line.item].price if line.item in self.items else None
            if price is None:
                return None
            for group in self.groups_of(line.item):
                price += sum(group.prices.get(value, 0) for value in line.values(group.name))
            total += price * line.quantity
        return total
