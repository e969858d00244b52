"""Reads a tap as an interpretation, so that touch and speech take one path."""

import unicodedata
from dataclasses import replace

from barista_dialogue.dialogue.visit import Visit
from barista_dialogue.domain import limits
from barista_dialogue.domain.acts import Expects, Move
from barista_dialogue.domain.edits import Add, Choose, Copy, Edit, Remove, Set
from barista_dialogue.domain.events import Tapped
from barista_dialogue.domain.interpretation import Intent, Interpretation, YesNo
from barista_dialogue.domain.menu import Group
from barista_dialogue.domain.order import Choice, Line, Order
from barista_dialogue.domain.touch import Button, Lead, Touch

_INTENTS = {
    Touch.NOT_ME: Intent.NOT_ME,
    Touch.FORGET_ME: Intent.FORGET,
    Touch.CANCEL: Intent.CANCEL,
    Touch.STAFF: Intent.STAFF,
    Touch.START: Intent.ACKNOWLEDGE,
    Touch.BACK: Intent.ACKNOWLEDGE,
    Touch.UNDO: Intent.UNDO,
    Touch.USUAL: Intent.USUAL,
    Touch.LAST_ORDER: Intent.LAST_ORDER,
    Touch.SET_USUAL: Intent.SET_USUAL,
}


def fits(visit: Visit, tap: Tapped) -> bool:
    """Whether the tap answers the robot's latest reply, and names something that is there."""
    if (tap.visit, tap.turn) != (visit.id, visit.turn) or visit.lead is not Lead.ROBOT:
        return False
    match tap.touch:
        case Touch.ITEM:
            return tap.text in visit.menu.items
        case Touch.OPTION:
            return bool(_offering(visit, tap.text) or _of_whole_order(visit, tap.text))
        case Touch.REMOVE:
            return tap.text in map(str, range(len(visit.order)))
        case Touch.NAME:
            return visit.expects is Expects.NAME and bool(one_line(tap.text))
        case Touch.EDIT:
            return are_shown(visit.order, tap.edits)
        case Touch.BACK | Touch.UNDO | Touch.USUAL | Touch.LAST_ORDER | Touch.SET_USUAL:
            return _button(visit, tap) is not None
    return tap.touch is not Touch.BROWSE


def are_shown(order: Order, edits: tuple[Edit, ...]) -> bool:
    """Whether a screen with this order could have made these edits."""
    places = {p for edit in edits if isinstance(edit, Set | Copy | Remove) for p in edit.lines}
    notes = (edit.note or "" for edit in edits if isinstance(edit, Add | Set | Copy))
    plain = all(note == one_line(note) and len(note) <= limits.NOTE_CHARACTERS for note in notes)
    return bool(edits) and places <= set(range(len(order))) and plain


def on_draft(visit: Visit, edits: tuple[Edit, ...]) -> tuple[Edit, ...]:
    """With ids in place of places. Lines that are shown as one are first made one."""
    joins: dict[int, tuple[Edit, ...]] = {}

    def key_of(place: int) -> int:
        first, *others = _lines_of(visit, line := visit.order[place])
        if others:
            joins[place] = (Remove(tuple(others)), Set((first,), quantity=line.quantity))
        return first

    by_id = [
        edit if isinstance(edit, Add | Choose) else replace(edit, lines=(*map(key_of, edit.lines),))
        for edit in edits
    ]
    return (*(edit for pair in joins.values() for edit in pair), *by_id)


def caption(visit: Visit, tap: Tapped) -> str:
    """The words on what was tapped, if it had any."""
    button = _button(visit, tap)
    return button.label if button else "" if tap.touch is Touch.REMOVE else one_line(tap.text)


def go_back(visit: Visit) -> None:
    """Leave the question for the step before it. For a line's option, `meaning` does that."""
    agenda = visit.agenda
    if visit.expects is Expects.CONSENT:
        agenda.prompt(Move.ASK_NAME)
    elif visit.placement.announced == visit.basket:
        agenda.prompt(None)
    elif not (agenda.asked and agenda.asked.lines):
        visit.placement.withdraw()
        visit.revise(visit.draft.finish(False))
        agenda.prompt(Move.ASK_WHAT_ELSE if visit.order else None)


def one_line(text: str) -> str:
    """Typed text on one line, and without the characters that steer a terminal."""
    return " ".join("".join(" " if unicodedata.category(c) == "Cc" else c for c in text).split())


def meaning(visit: Visit, tap: Tapped) -> Interpretation:
    """Of a tap that `fits`."""
    asked, value = visit.agenda.asked, tap.text
    group = visit.menu.groups.get(asked.group) if asked else None
    match tap.touch:
        case Touch.YES | Touch.NO:
            return Interpretation(YesNo(tap.touch.value))
        case Touch.NAME:
            return Interpretation(name=one_line(value))
        case Touch.EDIT:
            return Interpretation(edits=on_draft(visit, tap.edits))
        case Touch.BACK if asked and asked.lines:
            return Interpretation(edits=(Remove(asked.lines),))
        case Touch.ITEM if asked and asked.waiting:
            return Interpretation(pick=value)
        case Touch.ITEM:
            return Interpretation(edits=(Add(value),))
        case Touch.REMOVE:
            return Interpretation(edits=(Remove(_lines_of(visit, visit.order[int(value)])),))
        case Touch.OPTION if group and value in group.values:
            return Interpretation(pick=value)
        case Touch.OPTION:
            return Interpretation(edits=(_of_whole_order(visit, value) or _toggle(visit, value),))
    return Interpretation(intents=frozenset({_INTENTS[tap.touch]}))


def _button(visit: Visit, tap: Tapped) -> Button | None:
    offered = visit.last_reply.choices if visit.last_reply else ()
    return next((one for one in offered if (one.touch, one.value) == (tap.touch, tap.text)), None)


def _lines_of(visit: Visit, shown: Line) -> tuple[int, ...]:
    """Those that add up to one line on the screen."""
    alike, lines = replace(shown, quantity=1), visit.draft.lines
    full = {key: visit.menu.with_defaults(line) for key, line in lines.items()}
    return tuple(key for key, line in full.items() if replace(line, quantity=1) == alike)


def _offering(visit: Visit, value: str) -> tuple[Line, Group] | None:
    """The last line whose item offers the value."""
    pairs = ((line, g) for line in reversed(visit.order) for g in visit.menu.groups_of(line.item))
    return next(((line, group) for line, group in pairs if value in group.values), None)


def _of_whole_order(visit: Visit, value: str) -> Choose | None:
    group = next((group for group in visit.menu.order_groups if value in group.values), None)
    return Choose(Choice(group.name, value)) if group else None


def _toggle(visit: Visit, value: str) -> Set:
    offering = _offering(visit, value)
    assert offering is not None
    line, group = offering
    lines, choice = _lines_of(visit, line), (Choice(group.name, value),)
    if value not in line.values(group.name):
        return Set(lines, options=choice)
    if group.allows(line.count(value) + 1):  # Each tap adds one, and one past the most clears it.
        return Set(lines, options=(Choice(group.name, value, more=1),))
    needed = not group.many and (group.required or value == group.default)
    return Set(lines) if needed else Set(lines, without=choice)
