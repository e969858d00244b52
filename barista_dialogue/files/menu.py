"""Reads a menu file."""

import re
from collections.abc import Iterable, Mapping
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from barista_dialogue.domain.errors import LimitError
from barista_dialogue.domain.limits import MENU_ITEMS, NAME_CHARACTERS
from barista_dialogue.domain.menu import Group, Item, Menu
from barista_dialogue.domain.order import Kind
from barista_dialogue.files.paths import config_file
from barista_dialogue.files.yaml_file import (
    BadKeyError,
    Document,
    Section,
    Source,
    as_list,
    one_line,
    read_yaml,
    suggestion,
)
from barista_dialogue.files.yaml_tree import Keys, fold


def _name(written: str) -> str:
    if len(written) > NAME_CHARACTERS:
        raise ValueError(f"a name has {len(written):,} characters; the limit is {NAME_CHARACTERS}")
    if not any(character.isalnum() for character in written):
        raise ValueError(f"{written!r} cannot be said; a name needs a letter or a digit")
    return one_line(written)


def _amount(written: Any) -> Any:
    if not isinstance(written, str) or not re.fullmatch(r"[+-]?\d{0,9}\.?\d{1,4}", written):
        raise ValueError(
            "write a price as a plain number with a point, such as 3.20; "
            "the sign goes under `currency`"
        )
    return written


def _names(written: Any) -> Any:
    if isinstance(written, str) and "," in written:
        raise ValueError("put square brackets round a list, such as [one, two]")
    return as_list(written)


def _by_name(written: Any) -> Any:
    """Let a map whose entries need no details be written as a list of names."""
    if not isinstance(written, list):
        return {} if written is None else written
    entries, seen = {}, set()
    for entry in written:
        if isinstance(entry, list):
            raise ValueError("expected names, but found a list inside the list")
        for name, details in entry.items() if isinstance(entry, dict) else [(entry, None)]:
            if fold(name) in seen:
                raise BadKeyError(name, f"{name!r} is listed twice; keep only one")
            seen.add(fold(name))
            entries[name] = details
    return entries


_Text = Annotated[str, AfterValidator(one_line)]
_Name = Annotated[str, AfterValidator(_name)]
_Names = Annotated[list[_Name], BeforeValidator(_names)]
_Amount = Annotated[Decimal, BeforeValidator(_amount)]


class _Group(Section):
    values: Annotated[dict[_Name, _Names], BeforeValidator(_by_name)]
    required: bool = False
    default: _Name | None = None
    many: bool = False
    prices: dict[_Name, _Amount] | None = None
    sold_out: _Names = Field(default_factory=list)


class _Item(Section):
    aliases: _Names = Field(default_factory=list)
    options: _Names = Field(default_factory=list)
    price: _Amount | None = None
    description: _Text | None = None
    sold_out: bool = False


class _Menu(Section):
    currency: _Text | None = None
    options: dict[_Name, _Group] | None = None
    drinks: Annotated[dict[_Name, _Item], BeforeValidator(_by_name)] = Field(default_factory=dict)
    snacks: Annotated[dict[_Name, _Item], BeforeValidator(_by_name)] = Field(default_factory=dict)


def load_menu(path: Path | str | None = None) -> Menu:
    """Read a menu, by default the shipped one. A mistake raises `BaristaError` with its line."""
    return check_menu(path)[0]


def check_menu(path: Path | str | None = None) -> tuple[Menu, list[str]]:
    """The menu, and a warning for each key that was ignored."""
    file = read_yaml(path or config_file("menu.yaml"), _Menu, max_entries=MENU_ITEMS)
    groups = {name: _group(file, name, group) for name, group in (file.data.options or {}).items()}
    return Menu(_items(file, groups), groups, file.data.currency or ""), file.warnings


class _Defined:
    """Names that other parts of the file refer to, in any letter case."""

    def __init__(self, source: Source, what: str, names: Iterable[str]) -> None:
        self._source = source
        self._what = what
        self._names = {fold(name): name for name in names}

    def find(self, name: str, *keys: str | int) -> str:
        if fold(name) not in self._names:
            advice = suggestion(name, self._names.values())
            raise self._source.error(f"{name!r} is not {self._what}; {advice}", *keys, name)
        return self._names[fold(name)]


def _group(source: Source, name: str, group: _Group) -> Group:
    keys = ("options", name)
    if not group.values:
        raise source.error(f"{name!r} has no values; list at least one", *keys, "values")
    _check_clashes(source, {(*keys, "values", v): aliases for v, aliases in group.values.items()})
    values = _Defined(source, f"a value of {name!r}", group.values)
    prices = group.prices or {}
    return Group(
        name,
        {value: _distinct(value, aliases) for value, aliases in group.values.items()},
        required=group.required,
        default=group.default and values.find(group.default, *keys, "default"),
        many=group.many,
        prices={values.find(value, *keys, "prices"): price for value, price in prices.items()},
        sold_out=frozenset(values.find(value, *keys, "sold_out") for value in group.sold_out),
    )


def _items(file: Document[_Menu], groups: Mapping[str, Group]) -> dict[str, Item]:
    written = [(Kind.DRINK, ("drinks", name), item) for name, item in file.data.drinks.items()]
    written += [(Kind.SNACK, ("snacks", name), item) for name, item in file.data.snacks.items()]
    if not written:
        raise file.error("the menu has no items; add some under `drinks` or `snacks`", "drinks")
    if len(written) > MENU_ITEMS:
        text = f"the menu has {len(written):,} items; the limit is {MENU_ITEMS:,}"
        raise LimitError(file.message(text, *written[MENU_ITEMS][1]))
    _check_clashes(file, {keys: item.aliases for _, keys, item in written}, "aliases")
    defined = _Defined(file, "a group under `options`", groups)
    items = {}
    for kind, keys, item in written:
        name = keys[-1]
        if item.price is not None and item.price < 0:
            raise file.error(f"the price of {name!r} is below zero", *keys, "price")
        options = dict.fromkeys(defined.find(group, *keys, "options") for group in item.options)
        items[name] = Item(
            name,
            kind,
            _distinct(name, item.aliases),
            tuple(options),
            item.price,
            item.description or "",
            item.sold_out,
        )
    return items


def _distinct(name: str, aliases: list[str]) -> tuple[str, ...]:
    return tuple(alias for alias in dict.fromkeys(aliases) if alias != name)


def _check_clashes(source: Source, aliases: Mapping[Keys, list[str]], *under: str) -> None:
    """Refuse words that would stand for two things. Each thing's last key is its name."""
    words = [(str(owner[-1]), owner, owner) for owner in aliases]
    words += [(word, owner, (*owner, *under, word)) for owner in aliases for word in aliases[owner]]
    owners: dict[str, Keys] = {}
    for word, owner, keys in words:
        first = owners.setdefault(fold(word), owner)
        if first != owner:
            raise source.error(
                f"{word!r} already stands for {first[-1]!r} on line {source.line(*first)}; "
                "remove or rename one of them",
                *keys,
            )
