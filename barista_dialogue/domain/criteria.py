"""What a customer looks for, in the menu's own terms, and whether the menu says a line has it."""

from dataclasses import dataclass, replace
from decimal import Decimal
from enum import Enum
from typing import NamedTuple

from barista_dialogue.domain.menu import Group, Item, Menu
from barista_dialogue.domain.order import Choice, Kind, Line


class Form(str, Enum):
    IS = "is"
    """A quality, such as sweet."""
    IS_NOT = "is_not"
    DIET = "diet"
    """Such as vegan. Unlike a quality, an option can undo it."""
    WITH = "with"
    """A thing in it, such as egg."""
    WITHOUT = "without"


@dataclass(frozen=True)
class Trait:
    """An interpreter need give only `words` and `form`. The guard looks the rest up on the menu."""

    words: str
    form: Form = Form.IS
    allergen: bool = False
    """Only of an allergen does a `contains` that leaves it out say that it is not there."""
    tags: tuple[str, ...] = ()
    """Those which say that an item has the quality, suits the diet or is free of the thing."""
    contrary: tuple[str, ...] = ()
    """The tags which say the opposite."""
    things: tuple[str, ...] = ()
    """The entries of `contains`, and the values, which are the thing or break the diet."""
    hinted: tuple[str, ...] = ()
    """The items and values whose own words suggest the quality, or such a thing."""
    remedies: tuple[Choice, ...] = ()
    """The options that give the quality or take the thing out: iced, decaf."""

    @property
    def dietary(self) -> bool:
        return self.form not in (Form.IS, Form.IS_NOT)


@dataclass(frozen=True)
class Refusal:
    """A thing that a line's note asks to leave out."""

    note: str
    thing: Trait


class Rank(str, Enum):
    RECOMMENDED = "recommended"
    """They ask what is good."""
    CHEAP = "cheap"
    CHEAPEST = "cheapest"
    DEAREST = "dearest"


@dataclass(frozen=True)
class Criteria:
    """Which items a request for advice is about, apart from their traits."""

    among: tuple[str, ...] | None = None
    """None for the whole menu."""
    kind: Kind | None = None
    below: Decimal | None = None
    """The lowest price that is too much."""
    rank: Rank | None = None
    besides: tuple[str, ...] = ()
    """What they have heard of already, or do not want."""


class Finding(NamedTuple):
    holds: bool | None
    """None if the menu does not say."""
    found: tuple[str, ...] = ()
    """What is in it of the trait's `things`."""


def examine(menu: Menu, line: Line, trait: Trait) -> Finding:
    """Whether a line has the trait, with its options as chosen or by default."""
    item = menu.items[line.item]
    if not trait.dietary:
        holds = _has_quality(item, trait)
        return Finding(holds if trait.form is Form.IS or holds is None else not holds)
    free = _is_free(menu, line, trait)
    if trait.form is Form.WITH and free.holds is not None:
        return Finding(not free.holds, free.found)
    return free


def examine_value(group: Group, value: str, trait: Trait) -> Finding:
    """Whether an option's value is free of a thing, or of all that breaks a diet."""
    within = group.contains.get(value)
    if found := tuple(thing for thing in (*(within or ()), value) if thing in trait.things):
        return Finding(False, found[:1] if found[-1] == value else found)
    speaks = trait.allergen or (trait.form is Form.DIET and trait.things)
    return Finding(True if speaks and within is not None and value not in trait.hinted else None)


def lowest_price(menu: Menu, name: str) -> Decimal | None:
    """What an item costs with its defaults, and the cheapest on sale of what must be chosen."""
    item, options = menu.items[name], dict[str, str]()
    for group in menu.groups_of(name):
        if group.available and (group.name == item.priced_by or _is_open(group)):
            options[group.name] = min((group.prices.get(v, 0), v) for v in group.available)[1]
    return menu.total((Line(name, item.kind, options=options),))


def _is_open(group: Group) -> bool:
    return group.required and group.default is None


def _has_quality(item: Item, trait: Trait) -> bool | None:
    if not set(trait.tags).isdisjoint(item.tags):
        return True
    if not set(trait.contrary).isdisjoint(item.tags):
        return False
    if item.name in trait.hinted:
        return True
    # A café that calls some items sweet, and this one other things, does not find it sweet.
    return False if trait.form is Form.IS_NOT and trait.tags and item.tags else None


def _is_free(menu: Menu, line: Line, trait: Trait) -> Finding:
    # A default that was refused leaves a note, which tells nothing that the options do not.
    refused = (g for g in menu.groups_of(line.item) if line.options.get(g.name) == ())
    plain = {f"no {name}" for group in refused for name in (group.name, group.default)}
    line = replace(line, note="") if plain.issuperset(line.note.split(", ")) else line
    item, contents, groups = menu.items[line.item], menu.contents(line), menu.groups_of(line.item)
    chosen = [(group, value) for group in groups for value in group.chosen(line.options)]
    if any(Choice(group.name, value) in trait.remedies for group, value in chosen):
        return Finding(None)  # Decaf has less, and the menu does not say how much.
    within = contents.known.union(value for _, value in chosen)
    if found := tuple(thing for thing in trait.things if thing in within):
        return Finding(False, found)
    if not set(trait.contrary).isdisjoint(item.tags):
        return Finding(False)
    possible = [(group, v) for group in groups if _is_open(group) for v in group.values]
    possible = chosen + [(group, v) for group, v in possible if group.name not in line.options]
    if line.note or any(
        value in trait.hinted or examine_value(group, value, trait).found
        for group, value in possible
    ):
        return Finding(None)
    if not set(trait.tags).isdisjoint(item.tags):
        # A tag speaks for the item as it comes. What is added must be known by itself.
        added = [(g, v) for g, v in chosen if not (g.required or v == g.default)]
        known = all(value in g.contains or g.name == item.priced_by for g, value in added)
        return Finding(True if known else None)
    listed = trait.allergen and contents.complete and item.name not in trait.hinted
    return Finding(True if listed else None)
