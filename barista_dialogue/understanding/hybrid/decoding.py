"""From the tagger's scores to the best labels that the menu allows, and to the next best."""

import math
from functools import cache
from typing import NamedTuple

from barista_dialogue.english.words import POINTERS, POSITIONS
from barista_dialogue.understanding.hybrid.encoding import ROLES, VERBS, Scores
from barista_dialogue.understanding.matcher import Fit
from barista_dialogue.understanding.units import OUTSIDE_CLAUSES, Role, Unit

_POINTING = POINTERS.keys() | POSITIONS.keys()


class LabelChoice(NamedTuple):
    """A choice between two labels."""

    margin: float
    """In logits."""
    rows: list[list[float]]
    column: int
    """The scores that decided it, and the winner's place in them."""

    def overturn(self) -> None:
        for row in self.rows:
            row[self.column] = -math.inf


def decode(units: list[Unit], scores: Scores) -> LabelChoice:
    """Give the units their roles and verbs afresh. Returns the closest call."""
    calls: list[LabelChoice] = []
    clauses: list[list[int]] = []
    for place, unit in enumerate(units):
        found = unit.mention
        kinds = (bool(found.items), bool(found.options), unit.text in _POINTING) if found else ()
        calls.append(_best([scores.roles[place]], _possible(*kinds)))
        unit.role, unit.opens = ROLES[calls[-1].column], None
        if unit.role in OUTSIDE_CLAUSES:
            continue
        if not clauses or _is_second_item(unit, [units[at] for at in clauses[-1]]):
            clauses.append([])
        elif not _ends_name(units[clauses[-1][-1] : place + 1]):
            calls.append(_best([scores.opens[place]], [0, 1]))
            clauses += [[]] * calls[-1].column
        clauses[-1].append(place)
    for clause in clauses:
        calls.append(_best([scores.verbs[place] for place in clause], list(range(len(VERBS)))))
        units[clause[0]].opens = VERBS[calls[-1].column]
    return min(calls, key=lambda call: call.margin)


def _best(rows: list[list[float]], columns: list[int]) -> LabelChoice:
    logits = [sum(own) / len(rows) for own in zip(*rows, strict=True)] if rows[1:] else rows[0]
    best, second, *_ = sorted(columns, key=logits.__getitem__, reverse=True)
    return LabelChoice(logits[best] - logits[second], rows, best)


@cache
def _possible(item: bool = False, option: bool = False, points: bool = True) -> list[int]:
    """Places in `ROLES`. Only what the matcher found can be an item or an option of the menu."""
    barred = set() if item else {Role.ITEM}
    if item and not points:
        barred.add(Role.POINTER)
    if not option:
        barred |= {Role.OPTION, Role.OLD_OPTION, Role.NO_OPTION}
    return [place for place, role in enumerate(ROLES) if role not in barred]


def _is_second_item(unit: Unit, clause: list[Unit]) -> bool:
    """A clause has one item, though "earl grey tea" may name it twice."""
    if not _names_item(unit):
        return False
    return any(_names_item(one) and one.words[-1].end + 1 < unit.words[0].start for one in clause)


def _ends_name(units: list[Unit]) -> bool:
    """Whether the first and the last are of one name: "loaf of the sourdough", "that last"."""
    first, *between, last = units
    if not (first.mention and last.mention and first.role is last.role is Role.ITEM):
        return first.role is last.role is Role.POINTER and not between
    parts = Fit.EXACT not in (first.mention.fit, last.mention.fit) and first.text != last.text
    shared = set(first.mention.items).intersection(last.mention.items)
    return parts and bool(shared) and {"a", "an"}.isdisjoint(unit.text for unit in between)


def _names_item(unit: Unit) -> bool:
    return unit.role is Role.ITEM and unit.mention is not None and unit.mention.fit is Fit.EXACT
