"""What the café sells."""

from collections.abc import Mapping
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
