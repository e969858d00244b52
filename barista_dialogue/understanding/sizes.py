"""Sizes that are asked for by rank, by number or by price."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from decimal import Decimal

from barista_dialogue.domain.menu import Group, Menu
from barista_dialogue.domain.order import Choice
from barista_dialogue.english.text import plain_words
from barista_dialogue.english.words import SIZE_RANKS, SYNONYMS, number

_MEASURE = re.compile(r"\b(\d+) (?:fl )?(?:oz|ounces?|ml|cl|inch)\b")
_PRICE = re.compile(
    r"\b(?:the|an?) (?:(?P<for>one|size) (?:for|at|thats|that costs) )?(?P<whole>\w+) "
    r"(?:(?P<sign>\.|pounds?|quid|dollars?|bucks?|euros?) )?"
    r"(?:(?P<cents>\d\d|\w+ty(?: five| nine)?|\w+teen|ten|oh five) )?(?P<noun>(?:one|size|cup) )?"
)


def _size_groups(menu: Menu) -> Iterator[Group]:
    for group in menu.groups.values():
        words = {word for names in _names(group).values() for name in names for word in name}
        named = plain_words(group.name)[-1:] in (("size",), ("sizes",))
        if len(group.values) > 1 and (named or {"small", "large"} <= words):
            yield group


def _names(group: Group) -> dict[str, list[tuple[str, ...]]]:
    return {v: [plain_words(name) for name in (v, *more)] for v, more in group.values.items()}


def by_rank(menu: Menu) -> Iterator[tuple[tuple[str, ...], Choice]]:
    """Whatever a café calls its sizes, and in whatever order it lists those that have a price."""
    for group in _size_groups(menu):
        full = (i.prices for i in menu.items.values() if i.prices.keys() == group.values.keys())
        prices = next(full, group.prices)
        values = sorted(group.values, key=lambda value: prices.get(value, 0))
        ranks = {"small": values[0], "large": values[-1]}
        ranks |= {"medium": values[1]} if len(values) == 3 else {}
        own = {word for names in _names(group).values() for name in names for word in name}
        for rank, value in ranks.items():
            for words in (*SIZE_RANKS[rank], *(() if rank in own else (rank, *SYNONYMS[rank]))):
                yield plain_words(words), Choice(group.name, value)
        if len(values) > 2:
            for words, place in (("smallest", 1), ("biggest", -2), ("largest", -2)):
                yield ("second", words), Choice(group.name, values[place])


def by_number(menu: Menu) -> dict[str, Choice]:
    """By the digits of their measure: "16" for 16 oz."""
    return {
        found[1]: Choice(group.name, value)
        for group in menu.groups.values()
        for value, names in _names(group).items()
        for name in names
        if (found := _MEASURE.search(" ".join(name)))
    }


def by_price(menu: Menu) -> dict[Decimal, dict[str, Choice]]:
    """For each price, the size that it buys of each item."""
    found: dict[Decimal, dict[str, Choice]] = defaultdict(dict)
    sizes = {group.name for group in _size_groups(menu)}
    for item in menu.items.values():
        for group in menu.groups_of(item.name):
            if (
                item.price
                and group.prices
                and (group.name in sizes or group.name == item.priced_by)
            ):
                for value in group.values:
                    price = item.price + group.prices.get(value, 0)
                    found[price][item.name] = Choice(group.name, value)
    return dict(found)


def prices_in(texts: Sequence[str], items: Collection[int]) -> Iterator[tuple[int, int, Decimal]]:
    """Where words pick a size by its price: "the three fifty one", "the three fifty latte".

    `items` are the places at which the name of an item begins.
    """
    said = " ".join(texts) + " "
    for found in _PRICE.finditer(said):
        if not (found["cents"] or found["sign"] not in (None, ".")):
            continue
        start, end = (said.count(" ", 0, at) for at in found.span())
        whole = number([found["whole"]])
        cents = number((found["cents"] or "0").removeprefix("oh ").split())
        picks = found["for"] or found["noun"] or end in items or (start, end) == (0, len(texts))
        if whole and cents is not None and picks:
            yield start + 1, end, whole + Decimal(cents) / 100
