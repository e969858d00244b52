"""The answers that a screen should offer, besides the menu's items."""

from collections.abc import Iterator

from barista_dialogue.dialogue.agenda import is_gap
from barista_dialogue.dialogue.identity import Proof
from barista_dialogue.dialogue.visit import Visit
from barista_dialogue.domain.acts import Expects, Move
from barista_dialogue.domain.draft import LastEdit
from barista_dialogue.domain.order import cups
from barista_dialogue.domain.touch import Button, Touch

_YES_AND_NO = {
    Expects.USUAL: (Move.BUTTON_USUAL, Move.BUTTON_NOT_USUAL),
    Expects.MORE: (None, Move.BUTTON_DONE),
    Expects.CONFIRMATION: (Move.BUTTON_PLACE, Move.BUTTON_CHANGE),
    Expects.NAME: (None, Move.BUTTON_NO_NAME),
    Expects.CONSENT: (Move.BUTTON_CONSENT, Move.BUTTON_NO_CONSENT),
    Expects.CHECK: (Move.BUTTON_YES, Move.BUTTON_NO),
}


def buttons(visit: Visit) -> tuple[Button, ...]:
    """The answers to the standing question come first."""
    asked, label = visit.agenda.asked, visit.language.label
    touch = Touch.OPTION if asked and asked.group else Touch.ITEM
    named = [Button(touch, name, name) for name in (asked.choices if asked else ())]
    return (*named, *(Button(kind, label(move.value)) for kind, move in _fixed(visit) if move))


def _fixed(visit: Visit) -> Iterator[tuple[Touch, Move | None]]:
    identity, (yes, no) = visit.identity, _yes_and_no(visit)
    erasing = visit.agenda.has_asked(Move.ASK_FORGET)
    yield from ((Touch.YES, yes), (Touch.NO, no))
    if visit.expects is Expects.NOTHING:
        yield Touch.START, Move.BUTTON_START
    yield Touch.BACK, Move.BUTTON_BACK if _needs_way_back(visit) else None
    if visit.expects in (Expects.ORDER, Expects.MORE, Expects.CONFIRMATION) and not erasing:
        yield Touch.UNDO, None if visit.draft.last_edit is LastEdit.NONE else Move.BUTTON_UNDO
    if identity.customer and not erasing:
        yield from _habits(visit)
    if identity.customer and identity.proof is not Proof.ENROLMENT:
        yield Touch.NOT_ME, Move.BUTTON_NOT_ME
    if not visit.agenda.has_asked(Move.ASK_FORGET, Move.CHECK):
        yield Touch.FORGET_ME, Move.BUTTON_FORGET_ME if identity.may_erase else None
        yield Touch.CANCEL, Move.BUTTON_CANCEL if visit.order else None
    yield Touch.STAFF, Move.BUTTON_STAFF


def _habits(visit: Visit) -> Iterator[tuple[Touch, Move]]:
    usual, expects = cups(visit.usual), visit.expects
    if not visit.order and expects in (Expects.ORDER, Expects.USUAL):
        if usual and expects is Expects.ORDER:
            yield Touch.USUAL, Move.BUTTON_ADD_USUAL
        if visit.last_order and cups(visit.last_order) != usual:
            yield Touch.LAST_ORDER, Move.BUTTON_LAST_ORDER
    is_other = visit.order and usual and cups(visit.order) != usual
    may_set = visit.identity.surely_known and not visit.sets_usual
    if expects is Expects.NOTHING and is_other and may_set:
        yield Touch.SET_USUAL, Move.BUTTON_SET_USUAL


def _needs_way_back(visit: Visit) -> bool:
    """From any other question, its no leads back."""
    standing = visit.agenda.standing
    if (standing and is_gap(standing)) or visit.agenda.has_asked(Move.ASK_FULL_NAME):
        return False
    return visit.expects in (Expects.OPTION, Expects.NAME, Expects.CONSENT)


def _yes_and_no(visit: Visit) -> tuple[Move | None, Move | None]:
    if visit.agenda.has_asked(Move.ASK_FORGET):
        return Move.BUTTON_FORGET, Move.BUTTON_KEEP
    if visit.agenda.standing and is_gap(visit.agenda.standing):
        return None, Move.BUTTON_NONE
    if visit.expects is Expects.ORDER:
        return None, Move.BUTTON_DONE if visit.order else Move.BUTTON_NOTHING
    return _YES_AND_NO.get(visit.expects, (None, None))
