"""The answers that a screen should offer, besides the menu's items."""

from collections.abc import Iterator

from barista_dialogue.dialogue.visit import Visit
from barista_dialogue.domain.acts import Expects, Move
from barista_dialogue.domain.menu import Group
from barista_dialogue.domain.touch import Button, Touch
from barista_dialogue.english.phrasebook import Phrasebook

_YES_AND_NO = {
    Expects.USUAL: (Move.BUTTON_USUAL, Move.BUTTON_NOT_USUAL),
    Expects.MORE: (None, Move.BUTTON_DONE),
    Expects.CONFIRMATION: (Move.BUTTON_PLACE, Move.BUTTON_CHANGE),
    Expects.NAME: (None, Move.BUTTON_NO_NAME),
    Expects.CONSENT: (Move.BUTTON_CONSENT, Move.BUTTON_NO_CONSENT),
}


def buttons(visit: Visit, phrasebook: Phrasebook) -> tuple[Button, ...]:
    """The answers to the standing question come first."""
    group = asked_group(visit)
    named = [Button(Touch.OPTION, value, value) for value in (group.available if group else ())]
    if visit.asked and visit.has_asked(Move.ASK_WHICH, Move.SUGGEST):
        named += [Button(Touch.ITEM, item, item) for item in visit.asked.choices]
    return (*named, *(Button(kind, phrasebook.label(move)) for kind, move in _fixed(visit) if move))


def asked_group(visit: Visit) -> Group | None:
    if visit.asked and visit.has_asked(Move.ASK_OPTION):
        return visit.menu.groups.get(visit.asked.details.get("group", ""))
    return None


def _fixed(visit: Visit) -> Iterator[tuple[Touch, Move | None]]:
    yes, no = _yes_and_no(visit)
    yield from ((Touch.YES, yes), (Touch.NO, no))
    if visit.expects is Expects.NOTHING:
        yield Touch.START, Move.BUTTON_START
    if visit.customer and not visit.consent:
        yield Touch.NOT_ME, Move.BUTTON_NOT_ME
    if not visit.has_asked(Move.ASK_FORGET):
        yield Touch.FORGET_ME, Move.BUTTON_FORGET_ME if visit.proven else None
        yield Touch.CANCEL, Move.BUTTON_CANCEL if visit.entries else None
    yield Touch.STAFF, Move.BUTTON_STAFF


def _yes_and_no(visit: Visit) -> tuple[Move | None, Move | None]:
    if visit.has_asked(Move.ASK_FORGET):
        return Move.BUTTON_FORGET, Move.BUTTON_KEEP
    if visit.gaps and visit.asked == visit.gaps[0].question:
        return None, Move.BUTTON_NONE
    if visit.expects is Expects.ORDER:
        return None, Move.BUTTON_DONE if visit.entries else Move.BUTTON_NOTHING
    return _YES_AND_NO.get(visit.expects, (None, None))
