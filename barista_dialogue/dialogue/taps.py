"""Takes a tap as a turn of the customer's."""

import unicodedata
from dataclasses import replace

from barista_dialogue.dialogue import forgetting
from barista_dialogue.dialogue.buttons import asked_group
from barista_dialogue.dialogue.options import apply_options
from barista_dialogue.dialogue.visit import Entry, Visit
from barista_dialogue.domain.acts import Expects
from barista_dialogue.domain.events import Tapped
from barista_dialogue.domain.flow import Flow
from barista_dialogue.domain.menu import Group
from barista_dialogue.domain.order import Line
from barista_dialogue.domain.touch import Touch
from barista_dialogue.domain.understanding import Choice, Clause, Intent, Understanding, Verb

_INTENTS = {
    Touch.YES: Intent.YES,
    Touch.NO: Intent.NO,
    Touch.NOT_ME: Intent.NOT_ME,
    Touch.CANCEL: Intent.CANCEL,
    Touch.STAFF: Intent.STAFF,
}


def fits(visit: Visit, tap: Tapped) -> bool:
    """Whether the tap answers the robot's latest reply, and names something that is there."""
    if (tap.visit, tap.turn) != (visit.id, visit.turn):
        return False
    match tap.touch:
        case Touch.ITEM:
            return tap.text in visit.menu.items
        case Touch.OPTION:
            return _offering(visit, tap.text) is not None
        case Touch.REMOVE:
            return tap.text in map(str, range(len(visit.order)))
        case Touch.NAME:
            return visit.expects is Expects.NAME and bool(typed_name(tap.text))
    return True


def typed_name(text: str) -> str:
    """On one line, and without the characters that steer a terminal."""
    return " ".join("".join(" " if unicodedata.category(c) == "Cc" else c for c in text).split())


def track_tap(visit: Visit, flow: Flow, tap: Tapped) -> None:
    group = asked_group(visit)
    if tap.touch is Touch.FORGET_ME:
        forgetting.ask(visit)
    elif tap.touch is Touch.REMOVE:
        _edit_by_hand(visit)
        for entry in _entries_of(visit, visit.order[int(tap.text)]):
            visit.drop(entry)
        visit.finished = visit.finished and bool(visit.entries)
    elif tap.touch is Touch.OPTION and group and tap.text in group.values:
        clause = Clause(Verb.CHANGE, wanted=((Choice(group.name, tap.text),),))
        forgetting.track(visit, flow, Understanding(clauses=(clause,)))
    elif tap.touch is Touch.OPTION:
        _edit_by_hand(visit)
        _toggle(visit, tap.text)
    elif tap.touch is not Touch.START:
        forgetting.track(visit, flow, _meaning(visit, tap))


def _meaning(visit: Visit, tap: Tapped) -> Understanding:
    if tap.touch is Touch.NAME:
        return Understanding(name=typed_name(tap.text))
    if tap.touch is Touch.ITEM:
        # The screen shows an empty order while the usual is on offer, so nothing is added to that.
        verb = Verb.ADD if visit.entries else Verb.ORDER
        return Understanding(clauses=(Clause(verb, (tap.text,)),))
    return Understanding(frozenset({_INTENTS[tap.touch]}))


def _edit_by_hand(visit: Visit) -> None:
    visit.before_edit, visit.prompt, visit.failures = visit.lines, None, 0
    if visit.wants_forgetting:
        forgetting.keep(visit)


def _entries_of(visit: Visit, shown: Line) -> list[Entry]:
    """Those that add up to one line on the screen."""
    alike = replace(shown, quantity=1)
    full = ((entry, visit.menu.with_defaults(entry.line)) for entry in visit.entries)
    return [entry for entry, line in full if replace(line, quantity=1) == alike]


def _offering(visit: Visit, value: str) -> tuple[Line, Group] | None:
    """The last line whose item offers the value."""
    pairs = ((line, g) for line in reversed(visit.order) for g in visit.menu.groups_of(line.item))
    return next(((line, group) for line, group in pairs if value in group.values), None)


def _toggle(visit: Visit, value: str) -> None:
    offering = _offering(visit, value)
    assert offering is not None
    line, group = offering
    readings = (Choice(group.name, value),)
    if value not in line.values(group.name):
        clause = Clause(wanted=(readings,))
    elif group.many or not (group.required or value == group.default):
        clause = Clause(refused=(readings,))
    else:
        return
    visit.recent = _entries_of(visit, line)
    for entry in visit.recent:
        apply_options(visit, entry, clause)
