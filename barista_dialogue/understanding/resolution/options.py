"""Setting and clearing the options of one line."""

from dataclasses import replace
from math import ceil

from barista_dialogue.domain.criteria import Form, examine
from barista_dialogue.domain.editing import (
    as_item,
    count_after,
    refuse_default,
    with_note,
    with_value,
    without,
)
from barista_dialogue.domain.menu import Group, Menu
from barista_dialogue.domain.order import Choice, Line
from barista_dialogue.domain.preferences import holding
from barista_dialogue.english.advice import MADE_SO_BY
from barista_dialogue.english.reading import Clause, Readings
from barista_dialogue.english.refusals import is_refusable
from barista_dialogue.english.text import plain_words
from barista_dialogue.english.words import ORDINARY, WHOLE_ORDER_VALUES
from barista_dialogue.understanding.resolution.sketch import Entry, Sketch, ValueGap
from barista_dialogue.understanding.resolution.traits import trait_of


def fitting(menu: Menu, item: str, readings: Readings) -> list[Choice]:
    """The readings that the item offers."""
    offered = {group.name for group in menu.groups_of(item)}
    return [choice for choice in readings if choice.group in offered]


def has(menu: Menu, line: Line, readings: Readings) -> bool:
    full = menu.with_defaults(line)
    return any(
        choice.value in full.values(choice.group) if choice.value else choice.group in line.options
        for choice in readings
    )


def conflicts(menu: Menu, line: Line, readings: Readings) -> bool:
    """Whether choosing this would overwrite something that the customer chose for the line."""
    choices = [choice for choice in fitting(menu, line.item, readings) if choice.value]
    return bool(choices) and all(
        not menu.groups[choice.group].many
        and line.options.get(choice.group, choice.value) != choice.value
        for choice in choices
    )


def countable(menu: Menu, line: Line) -> list[Choice]:
    """The line's counted values, the one that it has most of first."""
    groups = (group for group in menu.groups_of(line.item) if group.counted)
    values = [Choice(group.name, value) for group in groups for value in line.values(group.name)]
    return sorted(values, key=lambda choice: -line.count(choice.value or ""))


def variant(menu: Menu, item: str, words: str) -> str | None:
    """The item on sale whose name is this one's and these words: "iced latte"."""
    wanted = {*plain_words(item), *plain_words(words)}
    return next(
        (
            other.name
            for other in menu.items.values()
            if other.name != item and other.on_sale and set(plain_words(other.name)) == wanted
        ),
        None,
    )


def apply_options(sketch: Sketch, entry: Entry, clause: Clause) -> None:
    """Apply a clause's options and note. What cannot be done is left for the robot to raise."""
    said = clause.unknown_option or clause.note
    if said and (item := variant(sketch.menu, entry.line.item, said)):
        entry.line = as_item(sketch.menu, entry.line, item)
        clause = replace(clause, unknown_option="", note="" if said == clause.note else clause.note)
    clause = _with_amount(sketch.menu, entry.line, clause)
    wanted = [_offers(sketch.menu, entry.line.item, readings) for readings in clause.wanted]
    groups = {choice.group for choices in wanted for choice in choices if choice.value}
    wanted = _in_place_of_old(sketch.menu, entry, clause, wanted)
    # With nothing to put in its place, "not decaf" is a refusal.
    bare = not (
        wanted or clause.refused or clause.names_item or clause.quantity or clause.target.items
    )
    for readings in clause.target.options if bare and not clause.note else clause.refused:
        _refuse(sketch, entry, readings, replaced=groups)
    for readings, choices in zip(clause.wanted, wanted, strict=True):
        if not choices and (item := _flavoured(sketch.menu, entry.line.item, readings[0])):
            entry.line = as_item(sketch.menu, entry.line, item)
        elif not choices:
            entry.unserved.append(readings[0])
        elif any(_part_of(choices[0], other[0]) for other in wanted if other):
            continue
        elif choices[0].value or choices[0].count or groups.isdisjoint(c.group for c in choices):
            _choose(sketch, entry, choices)
    if clause.unknown_option:
        group = group_for(sketch.menu.groups_of(entry.line.item), clause.unknown_option)
        sketch.open_values.append(
            ValueGap(entry, group.name if group else "", lacking=clause.unknown_option)
        )
    _add_note(entry, clause.note)


def _with_amount(menu: Menu, line: Line, clause: Clause) -> Clause:
    """With "double it" or "make it two" worked out, for the option named or that the line has."""
    if (amount := clause.amount) is None:
        return clause
    had = countable(menu, line)
    named = [one for one in clause.wanted if menu.groups[one[0].group].counted][-1:]
    if named:
        wish = named[0][0]
        had = [one for one in had if one.group == wish.group and wish.value in (None, one.value)]
    meant = [*had, *(named[0] if named else ())]
    if not meant and amount.count:  # "Milk and two" means sugars.
        groups = (group for group in menu.groups_of(line.item) if group.counted)
        meant = [Choice(g.name, v) for g in groups for v in g.values if "sugar" in plain_words(v)]
    if not meant:
        return clause
    scaled = ceil(line.count(meant[0].value or "") * amount.times)
    wish = replace(meant[0], count=amount.count if amount.times == 1 else scaled, more=amount.more)
    return replace(clause, wanted=(*(one for one in clause.wanted if one not in named), (wish,)))


def _flavoured(menu: Menu, item: str, choice: Choice) -> str | None:
    """ "A croissant with almonds" is the almond croissant, since it takes no almond milk."""
    return variant(menu, item, (choice.value or "").partition(" ")[0]) if choice.value else None


def _in_place_of_old(
    menu: Menu, entry: Entry, clause: Clause, wanted: list[list[Choice]]
) -> list[list[Choice]]:
    """Take off what the wishes replace. Caramel for three pumps of vanilla is three pumps too."""
    before, wishes = entry.line, [choice for choices in wanted for choice in choices]
    groups = {wish.group for wish in wishes if wish.value}
    for readings in clause.target.options:
        if any(choice.group in groups for choice in readings):
            _clear(entry, readings)
    if any(wish.count or wish.more for wish in wishes):
        return wanted
    if clause.instead and not (clause.names_item or clause.target.options):
        _clear(entry, tuple(map(Choice, groups)))  # "caramel instead" is not on top of the vanilla
    left = countable(menu, entry.line)
    gone = {o.group: before.count(o.value or "") for o in countable(menu, before) if o not in left}
    return [[replace(one, count=gone.get(one.group)) for one in choices] for choices in wanted]


def _offers(menu: Menu, item: str, readings: Readings) -> list[Choice]:
    """The readings that fit, or else the item's own word for them: a hot wrap is warmed."""
    ways = MADE_SO_BY.get(readings[0].value or "", frozenset())
    alike = [Choice(g.name, v) for g in menu.groups_of(item) for v in g.values if v in ways]
    return fitting(menu, item, readings) or alike[:1]


def _part_of(choice: Choice, other: Choice) -> bool:
    """True of "vanilla" beside "sugar free vanilla": one value, said in pieces."""
    words, others = (set(plain_words(one.value or "")) for one in (choice, other))
    return bool(words) and choice.group == other.group and words < others


def _choose(sketch: Sketch, entry: Entry, choices: list[Choice]) -> None:
    menu = sketch.menu
    # "Regular" may be a size or a milk: it answers what is still open, if it can.
    choices.sort(key=lambda c: (c.group in entry.line.options, not menu.groups[c.group].required))
    group = _offered(menu, entry.line, choices[0].group)
    values = [choice.value for choice in choices if choice.group == group.name and choice.value]
    if choices[0].more and not group.counted:  # "up a size"
        _step(entry, sketch.menu, group, choices[0].more)
        return
    if values:
        shortest = min(value.count(" ") for value in values)
        values = [value for value in values if value.count(" ") == shortest]
    else:
        values = _meant_by_name(sketch, entry.line, group, choices[0])
    if len(values) > 1:
        sketch.open_values.append(ValueGap(entry, group.name, tuple(values)))
    elif values:
        _set(sketch, entry, group, replace(choices[0], value=values[0]))


def _step(entry: Entry, menu: Menu, group: Group, by: int) -> None:
    values = list(group.available)
    for now in set(menu.with_defaults(entry.line).values(group.name)) & set(values):
        place = min(max(values.index(now) + by, 0), len(values) - 1)
        entry.line = with_value(entry.line, group, values[place])


def _meant_by_name(sketch: Sketch, line: Line, group: Group, choice: Choice) -> list[str]:
    """The values that a group's bare name may mean, as in "with milk" or "two pumps"."""
    if choice.count or choice.more:
        return list(line.values(group.name) or group.available)
    others = [value for value in group.available if value != group.default]
    if line.values(group.name) or group.required:
        return []
    wishes = holding(sketch.preferences, line.item, sketch.menu)
    if wished := [one.value for one in wishes if one.group == group.name and one.value]:
        return wished[:1]
    if group.default and len(others) > 1:
        return [group.default] if group.name in line.options else []
    ordinary = None if group.default else sketch.menu.ordinary(group.name)
    if ordinary or group.default or group.many:
        return [ordinary] if ordinary else others
    return others[:1] if "milk" in plain_words(group.name) else others


def _set(sketch: Sketch, entry: Entry, group: Group, choice: Choice) -> None:
    count = count_after(entry.line, choice)
    if count < 1:
        entry.line = without(entry.line, choice)
    elif choice.value not in group.available or not group.allows(count):
        entry.unserved.append(choice)
    else:
        # In a format 1 menu, "to go" is an option of each line.
        shared = WHOLE_ORDER_VALUES.intersection(map(str.lower, group.values))
        for other in sketch.entries if shared else ():
            offers = group in sketch.menu.groups_of(other.line.item)
            if offers and group.name not in other.line.options:
                other.line = with_value(other.line, group, choice.value)
        entry.line = with_value(entry.line, group, choice.value, count)


def _offered(menu: Menu, line: Line, name: str) -> Group:
    return next(group for group in menu.groups_of(line.item) if group.name == name)


def _clear(entry: Entry, readings: Readings) -> None:
    for choice in readings:
        entry.line = without(entry.line, choice)


def _refuse(sketch: Sketch, entry: Entry, readings: Readings, replaced: set[str]) -> None:
    choices = fitting(sketch.menu, entry.line.item, readings)
    _clear(entry, readings)
    if not choices:
        _refuse_in_recipe(sketch.menu, entry, readings[0])
    if not choices or choices[0].group in replaced:
        return
    group, value = _offered(sketch.menu, entry.line, choices[0].group), choices[0].value
    if value not in (None, group.default) or not group.default:
        entry.refused.append(Choice(group.name, value))
    if value not in (None, group.default):
        return
    others = [other for other in group.values if other != group.default]
    nothing = [o for o, aliases in group.values.items() if any(map(_means_none, (o, *aliases)))]
    if nothing or (value and len(others) == 1 and not group.many):
        entry.line = with_value(entry.line, group, (nothing or others)[0])
    elif ORDINARY.intersection(plain_words(group.default or "")):
        return  # "No shot" leaves the standard ones in.
    elif group.many or value or len(others) > 1:
        entry.line = refuse_default(entry.line, group, value)
        if value and not group.many:
            sketch.open_values.append(ValueGap(entry, group.name, tuple(others)))


def _refuse_in_recipe(menu: Menu, entry: Entry, choice: Choice) -> None:
    """A croissant has no option of milk to unset, and may be made with milk all the same."""
    name = choice.value or choice.group
    if not any(map(is_refusable, plain_words(name))) or entry.line.item not in menu.items:
        return
    if not examine(menu, entry.line, trait_of(name, Form.WITHOUT, menu)).holds:
        _add_note(entry, f"no {name}")


def _means_none(name: str) -> bool:
    return plain_words(name)[:1] in (("no",), ("none",), ("without",))


def group_for(groups: list[Group], unknown: str) -> Group | None:
    """The group in which an option that the menu lacks would belong, by its last word."""
    noun = plain_words(unknown)[-1:]
    for group in groups:
        if any(plain_words(name)[-1:] == noun for name in (group.name, *group.values)):
            return group
    return None


def _add_note(entry: Entry, note: str) -> None:
    """ "Not extra hot" takes that note back."""
    notes = entry.line.note.split(", ")
    left = [old for old in notes if note.lower() != f"not {old.lower()}"]
    withdrawn = replace(entry.line, note=", ".join(left))
    entry.line = with_note(entry.line, note) if left == notes else withdrawn
