"""An order in words, as a barista reads it back."""

from collections.abc import Sequence
from dataclasses import replace

from barista_dialogue.domain.menu import Group, Menu
from barista_dialogue.domain.order import Choice, Line, Order
from barista_dialogue.english.foods import is_common
from barista_dialogue.english.ordering import SERVICES
from barista_dialogue.english.text import article, plain_words, plural
from barista_dialogue.english.words import VESSELS, WHOLE_ORDER_VALUES, word_set

_NUMBERS = "one two three four five six seven eight nine ten".split()  # noqa: SIM905
_ADJECTIVES = word_set("small medium large iced hot decaf single double triple quadruple skinny")
_ADVERBS = WHOLE_ORDER_VALUES | {"here", "for here", "eat in", "drink in"}


def describe_order(order: Order, menu: Menu, options: Sequence[Choice] = ()) -> str:
    """Such as "five large mochas, three of them with cream, and a brownie, to take away"."""
    by_item: dict[str, list[Line]] = {}
    for line in order:
        by_item.setdefault(line.item, []).append(line)
    parts = [part for lines in by_item.values() for part in _of_one_item(lines, menu)]
    whole = [
        _of_whole_order(choice.value)
        for choice in options
        if parts and choice.value and choice.group in menu.groups
        if choice.value != menu.groups[choice.group].default
    ]
    return ", ".join([listed(parts, "and"), *whole])


def describe_wishes(wishes: Sequence[Choice], menu: Menu) -> str:
    """Such as "decaf, and oat milk and two sugars in your tea"."""
    by_items: dict[tuple[str, ...], list[str]] = {}
    for wish in wishes:
        if group := menu.groups.get(wish.group):
            said = _counted(wish.value, wish.count or 1, group) if wish.value else ""
            by_items.setdefault(wish.within, []).append(said or f"no {_whole_group(group)}")
    parts = []
    for within, all_said in by_items.items():
        names = listed([spoken_name(name, menu) for name in within], "or")
        parts.append(listed(all_said, "and") + f" in your {names}" * bool(within))
    return ", and ".join(parts)


def _whole_group(group: Group) -> str:
    """A group with one value goes by it: "no decaf" is not "no caffeine"."""
    return next(iter(group.values)) if len(group.values) == 1 else group.name


def spoken_name(name: str, menu: Menu) -> str:
    """A price list's capitals go only where every word is known to be a common noun."""
    item = menu.items.get(name)
    if item is None or item.say:
        return item.say if item else name
    return name.lower() if all(map(is_common, plain_words(name))) else name


def listed(parts: Sequence[str], conjunction: str) -> str:
    if len(parts) < 2:
        return "".join(parts)
    # Without the comma, "a latte with oat milk and a brownie" puts the brownie in the cup.
    comma = "," if " with " in parts[-2] or ", " in parts[-2] else ""
    return f"{', '.join(parts[:-1])}{comma} {conjunction} {parts[-1]}"


def _of_one_item(lines: list[Line], menu: Menu) -> list[str]:
    """What the lines share is said once. Lines that share nothing are said one by one."""
    details = [_details(line, menu) for line in lines]
    shared = [detail for detail in details[0] if all(detail in other for other in details)]
    own = [[detail for detail in theirs if detail not in shared] for theirs in details]
    if len(lines) == 1 or not (shared or [] in own):
        return [_phrase(line, theirs, menu) for line, theirs in zip(lines, details, strict=True)]
    whole = replace(lines[0], quantity=sum(line.quantity for line in lines))
    shares = [(line.quantity, theirs) for line, theirs in zip(lines, own, strict=True) if theirs]
    said = [
        f"{_number(quantity)}{' of them' * (not place)} {_arranged('', theirs)}"
        for place, (quantity, theirs) in enumerate(shares)
    ]
    return [", ".join(filter(None, [_phrase(whole, shared, menu), listed(said, "and")]))]


def _details(line: Line, menu: Menu) -> list[tuple[str, str]]:
    """Each thing to say of a line, with where it goes. Defaults go without saying."""
    details = []
    for group in menu.groups_of(line.item):
        sizes = {"size", "cup"}.intersection(group.name.lower().split())
        for value in line.values(group.name):
            if line.count(value) > 1:
                details.append(("with", _counted(value, line.count(value), group)))
            elif value == group.default:
                continue
            elif value.lower() in VESSELS:
                details.append(("in", value))
            elif value.lower() in _ADVERBS:
                details.append(("after", value))
            else:
                details.append(("before" if sizes or _is_adjective(value) else "with", value))
    return details + [("after", f"({line.note})")] * bool(line.note)


def _phrase(line: Line, details: list[tuple[str, str]], menu: Menu) -> str:
    name = spoken_name(line.item, menu)
    vessel = next((words for place, words in details if place == "in"), "")
    noun = vessel or name if line.quantity == 1 else plural(vessel or name)
    rest = [detail for detail in details if detail != ("in", vessel)]
    words = f"{noun} of {_arranged(name, rest)}" if vessel else _arranged(noun, rest)
    return f"{article(words) if line.quantity == 1 else _number(line.quantity)} {words}"


def _arranged(noun: str, details: list[tuple[str, str]]) -> str:
    before, extras, vessels, after = (
        [words for place, words in details if place == wanted]
        for wanted in ("before", "with", "in", "after")
    )
    served = [f"in {article(vessel)} {vessel}" for vessel in vessels]
    added = f"with {listed(extras, 'and')}" if extras else ""
    return " ".join(filter(None, [*before, noun, *served, added, *after]))


def _counted(value: str, count: int, group: Group) -> str:
    if count == 1:
        return value
    return (
        f"{_number(count)} {plural(group.unit) + ' of ' + value if group.unit else plural(value)}"
    )


def _number(count: int) -> str:
    return _NUMBERS[count - 1] if count <= len(_NUMBERS) else str(count)


def _is_adjective(value: str) -> bool:
    name = value.lower()
    return name in _ADJECTIVES or name.endswith(("ed", "sweet", "caf"))


def _of_whole_order(value: str) -> str:
    words = plain_words(value)
    is_service = any(pattern.fullmatch(" ".join(words)) for pattern in SERVICES.values())
    return (
        f"to {value}" if is_service and len(words) > 1 and words[0] not in ("to", "for") else value
    )
