"""The staff's part in a visit: they answer a call, take over, edit, speak and place."""

from dataclasses import replace

from barista_dialogue.dialogue import recognition, replying, taps
from barista_dialogue.dialogue.tracker import take_alert
from barista_dialogue.dialogue.visit import Call, Visit
from barista_dialogue.domain.editing import apply
from barista_dialogue.domain.events import Intervened
from barista_dialogue.domain.interpretation import Interpretation
from barista_dialogue.domain.touch import Help, Lead


def fits(visit: Visit, event: Intervened) -> bool:
    """Whether it can be done now. An order is edited or placed only as the staff saw it."""
    if event.visit != visit.id:
        return False
    match event.help:
        case Help.ANSWER:
            return visit.call is Call.OPEN
        case Help.TAKE_OVER | Help.OPEN_TILL:
            return visit.lead is Lead.ROBOT
        case Help.SAY | Help.HAND_BACK:
            return visit.lead is Lead.STAFF
    if visit.lead is Lead.ROBOT or event.turn != visit.turn:
        return False
    if event.help is Help.EDIT:
        return taps.are_shown(visit.order, event.edits)
    return visit.draft.is_complete(visit.menu)


def take(visit: Visit, event: Intervened) -> bool:
    """Carry out what `fits`. Returns whether a reply is due."""
    if visit.call is Call.OPEN:
        visit.call = Call.ANSWERED
    match event.help:
        case Help.ANSWER:
            return False
        case Help.OPEN_TILL:
            visit.lead = Lead.TILL
            if event.earlier:
                recognition.resume(visit, event.earlier)
        case Help.TAKE_OVER:
            visit.lead, visit.taken_over = Lead.STAFF, True
            visit.agenda.keep(lambda _: False)
        case Help.HAND_BACK:
            _hand_back(visit)
        case Help.SAY:
            visit.due.words = taps.one_line(event.text)
        case Help.EDIT:
            _edit(visit, event)
        case Help.PLACE:
            _place(visit, taps.one_line(event.text))
    return visit.lead is not Lead.TILL


def overhear(visit: Visit, heard: Interpretation) -> bool:
    """The staff answer the customer, but an allergy must not depend on their noticing it."""
    before = visit.alert
    take_alert(visit, heard.avoid)
    return visit.alert != before


def _hand_back(visit: Visit) -> None:
    visit.lead = Lead.ROBOT
    if visit.call is Call.ANSWERED:
        visit.call = Call.NONE


def _edit(visit: Visit, event: Intervened) -> None:
    edits = taps.on_draft(visit, event.edits)
    draft = apply(visit.draft, edits, visit.menu, visit.flow).draft
    if draft.lines or not draft.stored:  # What is placed is voided on its card, and not emptied.
        visit.revise(draft.following(visit.draft))
    if not visit.order:
        visit.placement.withdraw()


def _place(visit: Visit, alert: str) -> None:
    visit.add_alert(alert)
    visit.placement.read_back(replace(visit.basket, by_staff=True))
    visit.placement.confirm()
    visit.revise(visit.draft.finish())
    if not visit.name:
        visit.identity.decline_name()
    if visit.lead is Lead.TILL:
        visit.errands.append(replying.store(visit))
    else:
        _hand_back(visit)
