"""Reads a menu file."""

import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from decimal import Decimal
from pathlib import Path

from barista_dialogue.domain import money
from barista_dialogue.domain.errors import LimitError
from barista_dialogue.domain.limits import MENU_ITEMS
from barista_dialogue.domain.menu import Group, Item, Menu
from barista_dialogue.domain.names import fold
from barista_dialogue.domain.order import Kind
from barista_dialogue.english.serving import adds_nothing
from barista_dialogue.files.menu_names import (
    Defined,
    aliased,
    check_clashes,
    distinct,
    with_plain_names,
)
from barista_dialogue.files.menu_schema import (
    GroupEntry,
    ItemEntry,
    MenuFile,
    MenuFile1,
    is_new_key,
    uses_format_2,
)
from barista_dialogue.files.paths import config_file
from barista_dialogue.files.yaml_file import Document, Source, read_versioned, validated

VERSION = 2
_Place = tuple[str, str]
"""An item's section and name."""


def load_menu(path: Path | str | None = None) -> Menu:
    """Read a menu, by default the shipped one. A mistake raises `BaristaError` with its line."""
    return check_menu(path)[0]


def check_menu(path: Path | str | None = None) -> tuple[Menu, list[str]]:
    """The menu, and a warning for each key that was ignored and each picture that is missing."""
    source, data, version = read_versioned(path or config_file("menu.yaml"), VERSION, MENU_ITEMS)
    if version == 1 or (version is None and not uses_format_2(data)):
        old = validated(source, data, MenuFile1)
        return _menu(source, old.data.upgraded()), list(_ignored_in_format_1(old))
    file = validated(source, data, MenuFile)
    currency = file.data.currency or ""
    if money.is_code(currency.upper()):
        file.data.currency = currency.upper()
        _check_decimals(source, file.data, currency.upper())
    menu = _menu(source, file.data)
    return menu, [*file.warnings, *_doubts(source, menu)]


def _ignored_in_format_1(file: Document[MenuFile1]) -> Iterator[str]:
    for keys, unknown in zip(file.unknown_keys, file.warnings, strict=True):
        text = f"{keys[-1]!r} is ignored in a version 1 file; write `version: 2` to use it"
        yield file.message(text, *keys) if is_new_key(keys) else unknown


def _doubts(source: Source, menu: Menu) -> Iterator[str]:
    sign = menu.currency
    if re.fullmatch(r"[^\W\d]{3}\.?", sign) and sign.isupper() and not money.is_code(sign):
        yield source.message(f"{sign!r} is no ISO code, so it is written as a sign", "currency")
    for item in menu.items.values():
        # `Path.is_file` raises for a name that is too long, or a folder that is closed.
        if item.picture and not os.path.isfile(item.picture):  # noqa: PTH113
            text = f"the picture {item.picture} is missing"
            yield source.message(text, f"{item.kind.value}s", item.name, "picture")


def _entries(file: MenuFile) -> dict[_Place, ItemEntry]:
    sections = {"drinks": file.drinks, "snacks": file.snacks}
    return {(key, name): item for key, items in sections.items() for name, item in items.items()}


def _check_decimals(source: Source, file: MenuFile, code: str) -> None:
    """Refuse a price that cannot be paid, and 1.000 where that may mean a thousand."""
    places = {(*keys, "price"): item.price for keys, item in _entries(file).items()}
    places |= {("options", name, "prices"): g.prices for name, g in (file.options or {}).items()}
    decimals = money.decimals_of(code)
    for keys, prices in places.items():
        for value, price in (prices if isinstance(prices, dict) else {"": prices}).items():
            written = f"{price or 0:f}".partition(".")[2]
            if len(written.rstrip("0")) > decimals or (len(written) == 3 and not decimals):
                text = f"{code} has {decimals or 'no'} decimals, so {price} is no price in it"
                raise source.error(text, *keys, value)


def _menu(source: Source, file: MenuFile) -> Menu:
    entries = _entries(file)
    if not entries:
        raise source.error("the menu has no items; add some under `drinks` or `snacks`", "drinks")
    if len(entries) > MENU_ITEMS:
        text = f"the menu has {len(entries):,} items; the limit is {MENU_ITEMS:,}"
        raise LimitError(source.message(text, *list(entries)[MENU_ITEMS]))
    options = file.options or {}
    groups = {name: _group(source, name, entry) for name, entry in options.items()}
    has_contents = any(item.contains is not None for item in entries.values())
    if has_contents or any(entry.contains for entry in options.values()):
        groups = {name: _completed(group, options[name]) for name, group in groups.items()}
    _check_item_names(source, entries)
    categories = aliased(source, file.categories, "categories")
    if not categories:
        used = [entry.category for entry in entries.values() if entry.category]
        categories = dict.fromkeys({fold(name): name for name in used}.values(), ())
    reader = _ItemReader(source, groups, categories)
    items = {keys[1]: reader.item(keys, entry) for keys, entry in entries.items()}
    return with_plain_names(Menu(items, groups, file.currency or "", categories))


def _check_item_names(source: Source, entries: Mapping[_Place, ItemEntry]) -> None:
    words = [(a, keys, (*keys, "aliases", a)) for keys, e in entries.items() for a in e.aliases]
    for key in ("say", "sku"):
        written = {keys: getattr(entry, key) for keys, entry in entries.items()}
        words += [(word, keys, (*keys, key, word)) for keys, word in written.items() if word]
    check_clashes(source, entries, words)


def _group(source: Source, name: str, entry: GroupEntry) -> Group:
    keys = ("options", name)
    if not entry.values:
        raise source.error(f"{name!r} has no values; list at least one", *keys, "values")
    if entry.max and not entry.counted:
        raise source.error("`max` is the most of one value, and needs `counted`", *keys, "max")
    if entry.counted and entry.whole_order:
        raise source.error("a group of the whole order cannot be counted", *keys, "counted")
    values = Defined(source, f"a value of {name!r}", entry.values)
    contains = {values.find(v, *keys, "contains"): c for v, c in (entry.contains or {}).items()}
    return Group(
        name,
        aliased(source, entry.values, *keys, "values"),
        required=entry.required,
        default=entry.default and values.find(entry.default, *keys, "default"),
        many=entry.many,
        prices={values.find(v, *keys, "prices"): p for v, p in (entry.prices or {}).items()},
        sold_out=frozenset(values.find(value, *keys, "sold_out") for value in entry.sold_out),
        counted=bool(entry.counted),
        unit=entry.counted if isinstance(entry.counted, str) else "",
        max=entry.max or Group.max,
        contains={value: tuple(things) for value, things in contains.items() if things is not None},
        whole_order=entry.whole_order,
        question=entry.question or "",
    )


def _completed(group: Group, entry: GroupEntry) -> Group:
    """A size or a temperature needs no entry. Any other value without one stays unknown."""
    written = set(map(fold, entry.contains or ()))
    harmless = [v for v in group.values if fold(v) not in written and adds_nothing(group.name, v)]
    return replace(group, contains={**group.contains, **dict.fromkeys(harmless, ())})


class _ItemReader:
    """Makes items, and checks what they say of groups and categories."""

    def __init__(
        self, source: Source, groups: Mapping[str, Group], categories: Mapping[str, object]
    ) -> None:
        self._source = source
        self._groups = groups
        self._group_names = Defined(source, "a group under `options`", groups)
        self._categories = Defined(source, "under `categories`", categories)
        self._values = {n: {fold(value): value for value in g.values} for n, g in groups.items()}

    def item(self, keys: _Place, entry: ItemEntry) -> Item:
        section, name = keys
        listed = dict.fromkeys(self._group_names.find(g, *keys, "options") for g in entry.options)
        item = Item(
            name,
            Kind.DRINK if section == "drinks" else Kind.SNACK,
            distinct(name, [*entry.aliases, entry.say or name]),
            tuple(group for group in listed if not self._groups[group].whole_order),
            None if isinstance(entry.price, dict) else entry.price,
            entry.description or "",
            entry.sold_out,
            category=entry.category and self._categories.find(entry.category, *keys, "category"),
            tags=tuple(entry.tags),
            recommended=entry.recommended,
            contains=None if entry.contains is None else tuple(entry.contains),
            say=entry.say or "",
            sku=entry.sku or "",
            picture=self._source.path.absolute().parent / entry.picture if entry.picture else None,
            hours=tuple(entry.hours),
        )
        if isinstance(entry.price, dict):
            item = self._priced(item, entry.price, (*keys, "price"))
        if item.price is not None and item.price < 0:
            raise self._source.error(f"the price of {name!r} is below zero", *keys, "price")
        item = replace(item, defaults=self._defaults(item, entry, (*keys, "defaults")))
        groups = [self._groups[group] for group in item.options]
        self._check_counts(groups, (*keys, "options"))
        unmakeable = any(item.needs(group, group.sold_out) for group in groups)
        return replace(item, sold_out=True) if unmakeable else item

    def _priced(self, item: Item, written: Mapping[str, Decimal], keys: tuple[str, ...]) -> Item:
        """With a price for each value. Their group is offered, whether or not it was listed."""
        wanted = set(map(fold, written))
        fits = {
            name: (len(wanted & values.keys()), name in item.options)
            for name, values in self._values.items()
        }
        best = max(fits.values(), default=(0, False))
        names = [name for name, fit in fits.items() if fit == best]
        if not best[0]:
            raise self._source.error(
                f"no group under `options` has the value {next(iter(written))!r}", *keys
            )
        if len(names) > 1:
            text = f"these prices fit both {names[0]!r} and {names[1]!r}"
            raise self._source.error(f"{text}; list just one in the item's `options`", *keys)
        group = self._groups[names[0]]
        if group.many or group.counted or group.whole_order:
            raise self._source.error(
                f"{group.name!r} is not one choice for one item, so it cannot set the full price; "
                "give the group `prices`",
                *keys,
            )
        values = Defined(self._source, f"a value of {group.name!r}", group.values)
        prices = {values.find(value, *keys): price for value, price in written.items()}
        options = item.options if group.name in item.options else (group.name, *item.options)
        lowest = min(prices.values())
        return replace(item, options=options, price=lowest, priced_by=group.name, prices=prices)

    def _defaults(
        self, item: Item, entry: ItemEntry, keys: tuple[str, ...]
    ) -> dict[str, str | None]:
        offered = Defined(self._source, f"in the `options` of {item.name!r}", item.options)
        defaults = {}
        for written, value in (entry.defaults or {}).items():
            group = item.offer(self._groups[offered.find(written, *keys)])
            values = Defined(self._source, f"a {group.name!r} of {item.name!r}", group.values)
            defaults[group.name] = value and values.find(value, *keys, written)
        return defaults

    def _check_counts(self, groups: list[Group], keys: tuple[str, ...]) -> None:
        """A line holds a count by its value's name, which must therefore have one meaning."""
        for group in groups:
            for other in groups if group.counted else ():
                if other is not group and (shared := group.values.keys() & other.values.keys()):
                    raise self._source.error(
                        f"{min(shared)!r} is counted in {group.name!r}, but is also a value of "
                        f"{other.name!r}; rename one of them",
                        *keys,
                    )
