"""What the robot says and does while the customer is silent."""

from barista_dialogue.dialogue.agenda import Floor
from barista_dialogue.dialogue.checks import StillThere, asking
from barista_dialogue.dialogue.placement import Stage
from barista_dialogue.dialogue.policy import Decision
from barista_dialogue.dialogue.visit import Call, Visit
from barista_dialogue.domain import limits
from barista_dialogue.domain.acts import BINDING, Act, Expects, Move
from barista_dialogue.domain.touch import Lead

_WARNING_SECONDS = 30
_REASON = "the customer is silent"


def patience(visit: Visit) -> float:
    """The seconds of silence that end the visit."""
    if visit.call is Call.OPEN or visit.lead is Lead.STAFF:
        return limits.PATIENT_SECONDS
    waiting = visit.call is Call.ANSWERED or visit.agenda.floor is Floor.ON_HOLD
    settled = visit.placement.stage in (Stage.PLACED, Stage.IN_DOUBT)
    ordering = not settled and visit.expects is not Expects.NOTHING
    return limits.PATIENT_SECONDS if waiting and ordering else limits.IDLE_SECONDS


def reminder(visit: Visit, earlier: float, silence: float) -> Decision | None:
    """What is due, if anything, now that the silence has grown from `earlier`."""
    agenda, after, limit = visit.agenda, visit.flow.remind_after, patience(visit)
    if agenda.asked is None or agenda.expects is Expects.NOTHING or visit.lead is Lead.STAFF:
        return None
    if limit > limits.IDLE_SECONDS:
        if not earlier < limit - _WARNING_SECONDS <= silence:
            return None
        warns = visit.order and not visit.placement.confirmed
        return Decision((*([Act(Move.LAST_CALL)] if warns else []), _still_there(visit)), _REASON)
    if not (after and agenda.floor is Floor.ASKED and earlier < after <= silence):
        return None
    agenda.remind()
    # One question at a time, and a yes to this one must commit them to nothing.
    again = _still_there(visit) if agenda.expects in BINDING else agenda.asked.act
    return Decision((again,), _REASON)


def last_words(visit: Visit) -> Decision | None:
    """What to say of an order that is not placed, as silence ends the visit."""
    if not visit.order or visit.basket == visit.placement.ticket.basket:
        return None
    move = Move.HANDED_OVER if visit.placement.confirmed else Move.ORDER_DROPPED
    return Decision((Act(move),), _REASON)


def _still_there(visit: Visit) -> Act:
    visit.agenda.push(check := StillThere(asking("still_there")))
    visit.due.unscripted = True
    return check.act
