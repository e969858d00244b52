"""From the tagger's scores to a role for each unit that makes sense beside its neighbours."""

import math
from functools import cache
from itertools import groupby, pairwise

from barista_dialogue.english.reading import Pointer
from barista_dialogue.english.text import PUNCTUATION
from barista_dialogue.english.words import (
    DEGREES,
    FUNCTION_WORDS,
    POINTERS,
    REFUSALS,
)
from barista_dialogue.understanding.clauses import Role, Unit
from barista_dialogue.understanding.hybrid.encoding import ROLES, Scores
from barista_dialogue.understanding.matcher import Fit

_UNKNOWN = (Role.UNKNOWN_ITEM, Role.UNKNOWN_OPTION)
_NOT_FOR_SALE = frozenset({"thing", "minute", "moment", "sec", "question", "time"})
_GARNISHES = frozenset({"foam", "froth", "shavings", "sprinkles", "powder", "flakes"})
_TIMES = frozenset({"at", "around", "by", "till", "until", "past", "since"})
_SPELT = (Fit.EXACT, Fit.MISSPELT)
_HEED = 2.5
"""In logits. A dropped option costs a wrong drink, so doubt goes in the option's favour."""


def give_roles(units: list[Unit], scores: Scores) -> float:
    """Returns the margin of the closest call, in logits."""
    margin = math.inf
    for index, logits in reversed(list(enumerate(map(list, scores.roles)))):
        unit = units[index]
        if _is_last_word(unit, units[index + 1 :]):
            logits[ROLES.index(Role.NONE)] -= _HEED
        kinds = (bool(unit.mention.items), bool(unit.mention.options)) if unit.mention else ()
        best, second, *_ = sorted(_possible(*kinds), key=logits.__getitem__, reverse=True)
        unit.role, margin = ROLES[best], min(margin, logits[best] - logits[second])
    for role, run in groupby(units, lambda unit: unit.role):
        first, *others = run
        if role in _UNKNOWN and not others and _names_nothing(first):
            first.role = Role.NONE
        if role in (Role.NOTE, Role.UNKNOWN_OPTION) and not others and _names_value(first):
            first.role = Role.OPTION  # what the menu has needs no note
        if role is Role.POINTER and not others and first.text == "one":
            first.role = Role.COUNT
    _join_phrases(units)
    _mend_by_neighbours(units)
    return margin


def _join_phrases(units: list[Unit]) -> None:
    """Give a word the role of the phrase that it is part of."""
    for before, unit in pairwise(unit for unit in units if unit.text != "of"):
        if unit.role is Role.NONE and _is_described(unit, before, units):
            unit.role = Role.ITEM
    for before, unit in pairwise(units):
        if (
            before.role is Role.POINTER
            and POINTERS.get(unit.text) is Pointer.BUT
            and before.text == "all"
        ):
            unit.role = Role.POINTER
        if (
            unit.role is Role.NOTE
            and unit.text in _GARNISHES
            and before.role is Role.OPTION
            and len(before.words) == 1
        ):
            before.role = Role.NOTE  # "triple foam" is no triple shot
        if (
            before.role is Role.NOTE
            and before.text in ("a", "to", "at")
            and unit.role is Role.QUANTITY
        ):
            unit.role = Role.NOTE  # "heated to 140 degrees"
    for unit, before in pairwise(reversed(units)):
        if unit.role is Role.NOTE and before.role is Role.NONE and before.text in DEGREES:
            before.role = Role.NOTE  # half of "not too hot" says the opposite


def _mend_by_neighbours(units: list[Unit]) -> None:
    for index, unit in enumerate(units):
        if unit.role is Role.NONE:
            continue
        if unit.role is Role.OPTION and _is_refused(unit, units[:index]):
            unit.role = Role.NO_OPTION
        elif _is_idle(unit, units[index + 1 : index + 3]) or _is_hour(units, index):
            unit.role = Role.NONE
        elif unit.role is Role.OLD_ITEM and _names_changed_group(unit, units):
            unit.role = Role.OLD_OPTION


def _is_described(unit: Unit, before: Unit, units: list[Unit]) -> bool:
    """True of the item in "two teas" and "a large of hot cider", not in "decaf espresso"."""
    if not (unit.mention and unit.mention.items):
        return False
    exact = unit.mention.fit is Fit.EXACT
    itemless = not any(other.role in (Role.ITEM, Role.OLD_ITEM) for other in units)
    after_option = before.role is Role.OPTION and len(unit.words) > 1 and (exact or itemless)
    return after_option or (exact and before.role is Role.QUANTITY)


def _is_idle(unit: Unit, following: list[Unit]) -> bool:
    """True of the first word in "another minute", "one more thing" and "shot of caramel"."""
    texts = [other.text for other in following]
    if unit.role is Role.OPTION and unit.mention and unit.mention.names_group:
        return texts[:1] == ["of"] and following[-1].role is Role.OPTION
    noun = texts[:1] if unit.text == "another" else texts[1:] if texts[:1] == ["more"] else []
    return not _NOT_FOR_SALE.isdisjoint(noun)


def _is_hour(units: list[Unit], index: int) -> bool:
    """True of the number in "I was up at three", but not in "leave it at three"."""
    if units[index].role is not Role.QUANTITY:
        return False
    before = [unit.text for unit in units[max(index - 2, 0) : index]]
    timed = len(before) == 2 and before[1] in _TIMES and before[0] not in ("it", "that", "them")
    counts = any(unit.role is Role.ITEM for unit in units[index + 1 : index + 4])
    return timed and not counts


def _names_changed_group(unit: Unit, units: list[Unit]) -> bool:
    """True of "sugar" in "take the sugar down to 25%", though a drink has it in its name."""
    group = unit.mention is not None and unit.mention.names_group
    return group and any(other.role is Role.OPTION and _rivals(unit, other) for other in units)


@cache
def _possible(item: bool = False, option: bool = False) -> list[int]:
    """Places in `ROLES`. Only what the matcher found can be an item or an option of the menu."""
    barred = set() if item else {Role.ITEM}
    if not option:
        barred |= {Role.OPTION, Role.OLD_OPTION, Role.NO_OPTION}
    return [place for place, role in enumerate(ROLES) if role not in barred]


def _is_last_word(unit: Unit, later: list[Unit]) -> bool:
    """Whether the unit spells an option that no later one of its group can be correcting."""
    if not (unit.mention and unit.mention.options):
        return False
    if unit.mention.fit not in _SPELT and len(unit.words) == 1:
        return False
    if len(later) > 1 and later[0].text == "of" and later[1].role is Role.ITEM:
        return False  # "a shot of espresso"
    wished = (u for before, u in pairwise([unit, *later]) if before.text not in ("no", *REFUSALS))
    return not any(_rivals(unit, other) for other in wished)


def _is_refused(unit: Unit, earlier: list[Unit]) -> bool:
    """A "no" may also answer the robot or take back an option, but not right after an item."""
    if not earlier or earlier[-1].role is not Role.NONE:
        return False
    before = [other for other in earlier[-3:-1] if other.text != ","]
    after_item = bool(before) and before[-1].role is Role.ITEM
    alone = not any(_rivals(unit, other) for other in earlier)
    return earlier[-1].text in REFUSALS or (earlier[-1].text == "no" and after_item and alone)


def _rivals(one: Unit, other: Unit) -> bool:
    return bool(one.groups & other.groups)


def _names_value(unit: Unit) -> bool:
    mention = unit.mention
    if mention is None or not mention.options or mention.names_group:
        return False
    return mention.fit in _SPELT or (mention.fit is not Fit.PART and len(unit.words) > 1)


def _names_nothing(unit: Unit) -> bool:
    """The robot cannot say that it has no "milk", or no "a"."""
    group = unit.role is Role.UNKNOWN_OPTION and unit.mention and unit.mention.names_group
    return bool(group) or unit.text in FUNCTION_WORDS or unit.text in PUNCTUATION
