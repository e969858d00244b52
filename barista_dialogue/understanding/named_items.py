"""Which items of the menu the labelled words of a clause name."""

from itertools import pairwise

from barista_dialogue.english.text import plain_words
from barista_dialogue.english.words import (
    CAFE_WORDS,
    GENERIC,
)
from barista_dialogue.understanding.matcher import Fit, Matcher
from barista_dialogue.understanding.units import Role, Unit


def named_items(
    run: list[Unit], roles: tuple[Role, ...], matcher: Matcher
) -> tuple[tuple[str, ...], list[Unit]]:
    """The items that a clause may name, and the units that name them."""
    named = [unit for unit in run if unit.role in roles]
    if not named:
        return (), []
    # A name can come in pieces, as "iced oat latte" does on a menu with an "iced latte".
    pieces = (Role.OPTION, Role.UNKNOWN_OPTION) if Role.ITEM in roles else (Role.OLD_OPTION,)
    unknown = [[unit] for unit in run if unit.role in pieces and not sure_option(unit)]
    for extra in (*unknown, []):
        words = [word.text for unit in named + extra for word in unit.words]
        for forms in (words, [word.removesuffix("s") for word in words]):
            if item := matcher.lexicon.by_words.get(frozenset(forms)):
                return (item,), named + extra
    if any(unit.role is Role.UNKNOWN_ITEM for unit in named):
        whole = named[0].mention if len(named) == 1 else None
        if whole and whole.fit in (Fit.EXACT, Fit.PART):
            return whole.items, named
        return matcher.sounding_like([word.text for unit in named for word in unit.words]), named
    mentions = [unit.mention for unit in named if unit.mention and unit.mention.items]
    if not mentions:
        return (), named
    common = [i for i in mentions[0].items if all(i in other.items for other in mentions[1:])]
    surest = max(named, key=_telling).mention or mentions[0]
    items = _narrowed(tuple(common) or surest.items, run)
    return items, named + _flavour_in_name(run, named[0], items)


def _telling(unit: Unit) -> tuple[bool, bool, bool]:
    """In "a sandwich of turkey", the turkey says more."""
    found = unit.mention
    exact = found is not None and found.fit is Fit.EXACT
    return bool(found and found.items), exact, unit.text not in CAFE_WORDS


def _flavour_in_name(run: list[Unit], first: Unit, items: tuple[str, ...]) -> list[Unit]:
    """The "carmel" of a "carmel machiato" is no syrup on top of a caramel macchiato."""
    before = next((one for one, after in pairwise(run) if after is first), None)
    if items[1:] or not (before and before.mention and before.mention.fit is Fit.MISSPELT):
        return []
    own = plain_words(items[0])[: -len(first.words)]
    return [before] * any(plain_words(name) == own for name in before.mention.names)


def sure_option(unit: Unit) -> bool:
    return bool(unit.mention and unit.mention.options and unit.mention.fit is Fit.EXACT)


def _narrowed(items: tuple[str, ...], run: list[Unit]) -> tuple[str, ...]:
    """Of several items, those whose names share the most words with the clause."""
    said = {word.text for unit in run if unit.role is not Role.NONE for word in unit.words}
    said -= GENERIC.keys()  # "A tea" is no more a tea cake than a pot of tea.
    shared = {item: len(said.intersection(plain_words(item)[:-1])) for item in items}
    most = max(shared.values())
    return tuple(item for item in items if shared[item] == most)
