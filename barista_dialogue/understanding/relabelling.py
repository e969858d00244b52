"""Mends the labels of words whose neighbours leave no doubt, before clauses are made of them."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise, takewhile

from barista_dialogue.domain.menu import Menu
from barista_dialogue.domain.order import Choice
from barista_dialogue.english.foods import is_dish
from barista_dialogue.english.ordering import APART, KEEPING, NOT_KEEPING, UNWANTED
from barista_dialogue.english.reading import Pointer, Verb
from barista_dialogue.english.text import PUNCTUATION
from barista_dialogue.english.words import (
    FUNCTION_WORDS,
    JOINTS,
    ORDINARY,
    POINTERS,
    VESSELS,
    number,
    word_set,
)
from barista_dialogue.understanding.amounts import turn_count
from barista_dialogue.understanding.named_items import sure_option
from barista_dialogue.understanding.units import OUTSIDE_CLAUSES, Role, Unit, runs

_AFTER_A_NUMBER = FUNCTION_WORDS | PUNCTUATION | VESSELS
_BEFORE_AN_ITEM = word_set("a an another")
_AFTER_AN_ITEM = JOINTS | word_set("please thanks too as then")
_OF_A_PART = (Role.COUNT, Role.NO_OPTION)


def relabel(units: Sequence[Unit], menu: Menu) -> None:
    _heed_counts(units)
    _heed_for(units)
    _heed_neighbours(units)
    _heed_or(units)
    _heed_keep(units)
    _heed_food(units)
    _settle_ordinary(units, menu)


def _heed_counts(units: Sequence[Unit]) -> None:
    """ "One less sugar" changes a count, though a reader may see a refusal in it, or nothing."""
    opener: Unit | None = None
    for place, unit in enumerate(units):
        opener = unit if unit.opens else opener
        if unit.counted and not _is_old_count(unit, units[place - 1].text if place else ""):
            turn_count(unit)
            unit.role, opener = Role.OPTION, opener or unit
            if opener.opens is None or (opener is unit and opener.opens is Verb.REMOVE):
                opener.opens = Verb.CHANGE


def _heed_for(units: Sequence[Unit]) -> None:
    """The "for" of "make that for Henrietta" is no misheard "four"."""
    for unit, after in pairwise(units):
        apart = after.role is Role.NAME or (after.role is Role.NONE and not after.mention)
        if unit.text == "for" and apart and after.text not in _AFTER_A_NUMBER:
            unit.role = Role.NONE if unit.role is Role.QUANTITY else unit.role


def _heed_neighbours(units: Sequence[Unit]) -> None:
    """For "the same drink" and "with both"."""
    for before, unit in pairwise(units):
        if before.text == "same" and before.opens is Verb.COPY and unit.role is Role.NONE:
            sort = POINTERS.get(unit.text) in (Pointer.DRINK, Pointer.SNACK)
            named = unit.mention and unit.mention.items
            unit.role = Role.ITEM if named else Role.POINTER if sort else Role.NONE
        elif (before.text, unit.text, unit.role) == ("with", "both", Role.EACH) and not unit.opens:
            unit.role = Role.NONE


def _heed_or(units: Sequence[Unit]) -> None:
    """In "real or decaf, large latte", the "or" offers no choice: it is a misheard "a"."""
    if len(units) < 4 or units[1].text != "or" or units[0].mention or units[0].opens:
        return
    option, opener = units[2], units[3 + (units[3].text == "," and len(units) > 4)]
    if sure_option(option) and option.role is Role.NONE and opener.opens is Verb.ORDER:
        option.role, option.opens, opener.opens = Role.OPTION, Verb.ORDER, None


def _heed_keep(units: Sequence[Unit]) -> None:
    """What is to be kept is not removed, and "keep the brownie separate" is a note on it."""
    for place, unit in enumerate(units):
        if unit.opens is not Verb.REMOVE or not _is_kept(units, place):
            continue
        run = next(runs(units[place:]))
        rest = list(takewhile(lambda one: one.text not in JOINTS, run))
        if any(one.text in ("off", "out") or one.role in _OF_A_PART for one in rest):
            continue
        apart = [one for one in rest if one.text in APART]
        unit.opens = Verb.CHANGE if apart else None
        for one in run:
            if any(one is word for word in apart):
                one.role = Role.NOTE
            elif not apart and one.role not in OUTSIDE_CLAUSES:
                one.role = Role.NONE


def _is_kept(units: Sequence[Unit], place: int) -> bool:
    """Whether "keep" leads to the clause at this place, and nothing near it denies that."""
    before = takewhile(lambda u: u.text not in JOINTS and not u.mention, reversed(units[:place]))
    lead = " ".join(reversed([unit.text for unit in before]))
    if not KEEPING.search(lead) or NOT_KEEPING.search(lead):
        return False
    run = next(runs(units[place:]))
    after = takewhile(lambda unit: not unit.mention, units[place + len(run) :])
    return not UNWANTED.search(" ".join(unit.text for unit in (*run, *after)))


def _heed_food(units: Sequence[Unit]) -> None:
    """Where no scone is sold, "give us each a scone" and "another scone" repeat no other line."""
    for opener, *rest in runs(units):
        repeats = opener.role is Role.EACH or opener.text == "another"
        if not repeats or opener.opens not in (Verb.ORDER, Verb.ADD, Verb.COPY):
            continue
        said = [opener, *takewhile(lambda unit: unit.text not in _AFTER_AN_ITEM, rest)]
        bare = all(unit.role is Role.NONE and not unit.mention for unit in rest)
        if bare and said[1:] and said[-2].text in _BEFORE_AN_ITEM and is_dish(said[-1].text):
            opener.opens, said[-1].role = Verb.ORDER, Role.UNKNOWN_ITEM
            opener.role = Role.EACH if opener.role is Role.EACH else Role.NONE


def _settle_ordinary(units: Sequence[Unit], menu: Menu) -> None:
    """In "one oat, one normal", the normal one has the usual milk, and keeps its size."""
    shares = [
        unit
        for run in runs(units)
        if run[0].role in (Role.COUNT, Role.POINTER)
        for unit in run
        if unit.role is Role.OPTION and unit.mention and unit.groups
    ]
    named = {group for unit in shares if unit.text not in ORDINARY for group in unit.groups}
    for unit in shares:
        if unit.mention and unit.text in ORDINARY and len(named) == 1 and not named & unit.groups:
            choice = Choice(min(named), menu.ordinary(min(named)))
            unit.mention = replace(unit.mention, options=(choice,))
            unit.role = Role.OPTION if choice.value else Role.NO_OPTION


def _is_old_count(unit: Unit, before: str) -> bool:
    """True of "take the two sugars out", but not of "the sugar down to one"."""
    assert unit.mention is not None
    if any(number([word.text]) for word in unit.words[1:]):
        return False
    refused = unit.role is Role.NO_OPTION and before not in ("and", "but")
    return unit.role is Role.OLD_OPTION or (refused and not unit.mention.options[0].more)
