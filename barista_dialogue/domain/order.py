"""Orders. A line holds its own text, so it outlives the menu that it came from."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum
from typing import Any

ASK = "[ask the customer]"
"""Stands for the words of a note or an alert."""


class Kind(str, Enum):
    DRINK = "drink"
    SNACK = "snack"


class Status(str, Enum):
    PLACED = "placed"
    CANCELLED = "cancelled"
    CHECK = "check"
    """Stored after the robot had said that it was not sure: the staff should ask the customer."""
    MADE = "made"
    COLLECTED = "collected"
    VOID = "void"
    """Struck out by the staff. It does not shape the usual."""


Options = Mapping[str, str | tuple[str, ...]]
"""Group name to value, or to a sorted tuple for a `many` group. Unset groups are absent.

An empty tuple is a default that was refused.
"""


def values_in(options: Options, group: str) -> tuple[str, ...]:
    """The values chosen in a group, whether or not it is a `many` group."""
    chosen = options.get(group) or ()
    return (chosen,) if isinstance(chosen, str) else chosen


def options_json(options: Options) -> dict[str, str | list[str]]:
    return {group: v if isinstance(v, str) else list(v) for group, v in options.items() if v}


@dataclass(frozen=True)
class Choice:
    """One option."""

    group: str
    value: str | None = None
    """None where only the group was named: "with syrup", "no milk"."""
    count: int | None = None
    """How many of a counted value. None is one, or as many as there are."""
    more: int = 0
    """Raises the count, or lowers it if negative."""
    within: tuple[str, ...] = ()
    """The items or categories that a standing wish holds for. Empty for all."""


def chosen_options(choices: Iterable[Choice]) -> Options:
    options: dict[str, tuple[str, ...]] = {}
    for choice in choices:
        options[choice.group] = (*options.get(choice.group, ()), *filter(None, [choice.value]))
    return options


@dataclass(frozen=True)
class Line:
    item: str
    kind: Kind = Kind.DRINK
    quantity: int = 1
    options: Options = field(default_factory=dict)
    note: str = ""
    """A special request in the customer's own words."""
    counts: Mapping[str, int] = field(default_factory=dict)
    """How many of a value that `options` names, by its name. Only counts above one are kept."""

    sku: str = field(default="", compare=False)
    """The till's code for the item, by which a stored line outlives a change of name."""

    def __post_init__(self) -> None:
        if self.counts and any(count < 2 for count in self.counts.values()):
            object.__setattr__(self, "counts", {v: n for v, n in self.counts.items() if n > 1})

    def values(self, group: str) -> tuple[str, ...]:
        """The values chosen in a group, whether or not it is a `many` group."""
        return values_in(self.options, group)

    def count(self, value: str) -> int:
        """How many it has of one of its values."""
        return self.counts.get(value, 1)

    @property
    def product(self) -> tuple[Any, ...]:
        """What is made, apart from how many and any note. Hashable."""
        return (self.item, *sorted(self.options.items()), *sorted(self.counts.items()))

    def to_json(self) -> dict[str, Any]:
        """The form that `barista chat --json` and `barista orders list --json` print."""
        extras = {"counts": dict(self.counts), "note": self.note}
        always = {
            "item": self.item,
            "quantity": self.quantity,
            "options": options_json(self.options),
        }
        return always | {key: value for key, value in extras.items() if value}


Order = tuple[Line, ...]


@dataclass(frozen=True)
class Price:
    """What an order came to when it was confirmed."""

    amount: str
    """A decimal, such as `7.40`."""
    written: str
    """Such as `£7.40`."""
    lines: tuple[str, ...] = field(default=(), compare=False)
    """What each line came to, as a decimal. Options of the whole order make up any rest."""


def merged(lines: Iterable[Line]) -> Order:
    """Add up the lines that differ only in quantity, keeping the order of first mention."""
    totals: dict[tuple[Any, ...], Line] = {}
    for line in lines:
        key = (line.product, line.note)
        earlier = totals.get(key)
        totals[key] = replace(line, quantity=earlier.quantity + line.quantity) if earlier else line
    return tuple(totals.values())


def cups(order: Iterable[Line]) -> Counter[tuple[Any, ...]]:
    """How many of each product, whatever their sequence and notes. Compare orders by this."""
    return Counter(line.product for line in order for _ in range(line.quantity))


def apart(order: Order, other: Order) -> tuple[Order, Order]:
    """The cups of `order` that `other` has too, and the rest, whatever their notes."""
    left, shared, rest = cups(other), [], []
    for line in order:
        both = min(line.quantity, left[line.product])
        left[line.product] -= both
        shared += [replace(line, quantity=both)] * bool(both)
        rest += [replace(line, quantity=line.quantity - both)] * (both < line.quantity)
    return tuple(shared), tuple(rest)


def veiled(order: Order, private: Collection[str], label: str) -> Order:
    """With the label in place of these parts of its notes."""

    def shown(note: str) -> str:
        return ", ".join(dict.fromkeys(label if p in private else p for p in note.split(", ")))

    return tuple(replace(line, note=shown(line.note)) for line in order) if private else order


def first_of(order: Iterable[Line], kind: Kind) -> Line | None:
    return next((line for line in order if line.kind is kind), None)


def describe_order(order: Order, options: Options | None = None) -> str:
    """Such as `2 latte (large, 2 x sugar); 1 tea (no milk); take away`."""
    whole = _describe_options(Line("", options=options or {})) if order else []
    return "; ".join([*map(_describe_line, order), *whole])


def _describe_line(line: Line) -> str:
    details = _describe_options(line)
    if line.note and line.note not in details:
        details.append(f'"{line.note}"')
    return f"{line.quantity} {line.item}" + (f" ({', '.join(details)})" if details else "")


def _describe_options(line: Line) -> list[str]:
    return [
        f"{line.counts[value]} x {value}" if value in line.counts else value
        for group in line.options
        for value in line.values(group) or [f"no {group}"]
    ]
