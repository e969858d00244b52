"""Segments an utterance into clauses, once its units have their roles."""

from itertools import takewhile

from barista_dialogue.english.text import PUNCTUATION
from barista_dialogue.understanding.clauses import Role, Unit
from barista_dialogue.understanding.hybrid.encoding import Scores
from barista_dialogue.understanding.matcher import Fit

_ITEMS = (Role.ITEM, Role.UNKNOWN_ITEM)
_BEFORE_ITEM = (Role.QUANTITY, Role.OPTION)
_ONE_PHRASE = {
    (Role.POINTER, Role.POINTER),
    (Role.NOTE, Role.NOTE),
    (Role.COUNT, Role.OLD_ITEM),
    (Role.POINTER, Role.COUNT),
}


def segment_clauses(units: list[Unit], scores: Scores) -> list[list[int]]:
    """For each clause, the places of its units that have a role."""
    clauses: list[list[int]] = []
    for index, opens in enumerate(scores.opens):
        if units[index].role in (Role.NONE, Role.NAME):
            continue
        if not clauses or _second_item(units, clauses[-1], index):
            clauses.append(_take_lead(units, clauses[-1], index) if clauses else [])
        elif _ends_share(units, clauses[-1], index):
            clauses.append([clauses[-1].pop()])
        elif joint := _second_target(units, clauses[-1], index):
            earlier = clauses.pop()
            clauses += [[i for i in earlier if i < joint], [i for i in earlier if i > joint]]
        elif opens > 0 and not _goes_on(units, clauses[-1], index):
            clauses.append([])
        clauses[-1].append(index)
    return clauses


def _names_item(unit: Unit) -> bool:
    return unit.role is Role.ITEM and unit.mention is not None and unit.mention.fit is Fit.EXACT


def _second_item(units: list[Unit], clause: list[int], index: int) -> bool:
    """A clause has one item, though its name may come in pieces with options between them."""
    earlier = [i for i in clause if units[i].role in _ITEMS]
    if not earlier or units[index].role not in _ITEMS:
        return False
    between = units[earlier[-1] + 1 : index]
    named = [_names_item(units[index]), any(_names_item(units[i]) for i in earlier)]
    if all(named):
        return bool(between)
    return any(named) and any(unit.role is not Role.OPTION for unit in between)


def _ends_share(units: list[Unit], clause: list[int], index: int) -> bool:
    """True of "one" in "three teas, soy in one": the option before it is not for all three."""
    if units[index].role is not Role.COUNT or units[clause[-1]].role is not Role.OPTION:
        return False
    linked = any(unit.text in ("in", "on", "with", "to") for unit in units[clause[-1] : index])
    rest = takewhile(lambda unit: unit.text not in PUNCTUATION | {"and"}, units[index + 1 :])
    named = any(units[i].role is Role.ITEM for i in clause)
    return named and linked and all(unit.role is Role.NONE for unit in rest)


def _second_target(units: list[Unit], clause: list[int], index: int) -> int | None:
    """A clause changes one line. Returns the place of the "and" before a second one."""
    earlier = [i for i in clause if units[i].role is Role.OLD_ITEM]
    if not earlier or units[index].role is not Role.OLD_ITEM:
        return None
    return next((i for i in range(index, earlier[-1], -1) if units[i].text == "and"), None)


def _take_lead(units: list[Unit], clause: list[int], index: int) -> list[int]:
    """Take from a clause the "two large" that stand right before the next one's item."""
    lead: list[int] = []
    while clause[-1] == index - len(lead) - 1 and units[clause[-1]].role in _BEFORE_ITEM:
        unit = units[clause[-1]]
        taken = {g for i in clause[:-1] if units[i].role is Role.OPTION for g in units[i].groups}
        after_with = units[clause[-1] - 1].text == "with"
        if unit.role is Role.OPTION and (
            after_with or (clause[-1] - 1 in clause and not unit.groups & taken)
        ):
            break
        lead.insert(0, clause.pop())
    return lead


def _goes_on(units: list[Unit], clause: list[int], index: int) -> bool:
    """Whether this unit finishes a phrase: the item after "two large", or "last" after "that"."""
    if clause[-1] != index - 1:
        return False
    before, role = units[index - 1].role, units[index].role
    leading = all(units[i].role in _BEFORE_ITEM for i in clause)
    return (leading and (role in _ITEMS or (before is Role.QUANTITY and role in _BEFORE_ITEM))) or (
        (before, role) in _ONE_PHRASE
    )
