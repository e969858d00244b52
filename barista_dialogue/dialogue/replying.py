"""The robot's side of a turn: what must be stored first, what may be said, and saying it."""

from dataclasses import replace

from barista_dialogue.dialogue import preferences
from barista_dialogue.dialogue.agenda import is_check, is_gap
from barista_dialogue.dialogue.brevity import without_repeats
from barista_dialogue.dialogue.buttons import buttons
from barista_dialogue.dialogue.disclosure import as_spoken, with_recording
from barista_dialogue.dialogue.placement import Stage
from barista_dialogue.dialogue.policy import Decision, Policy, View, WrittenPolicy, needs_name
from barista_dialogue.dialogue.visit import Call, Caption, Due, Visit
from barista_dialogue.domain.acts import READ_BACKS, Act, Expects, Move, Reply
from barista_dialogue.domain.events import CallStaff, Effect, Link, Request, Say, StoreOrder
from barista_dialogue.domain.flow import FlowStep
from barista_dialogue.domain.touch import Lead

_ANNOUNCEMENTS = (Move.PICK_UP, Move.CHANGE_PLACED)
_A_POLICYS_STATEMENTS = (Move.FAREWELL, Move.LOOKING_UP, Move.NOT_UNDERSTOOD)
"""Any other statement is about the menu or the memory, and is the conversation's to make."""


def decide(visit: Visit, policy: Policy) -> Decision | Request:
    """What to say, or what to ask of the memory first. A policy is held to what is true."""
    if request := _due_request(visit):
        return request
    if visit.lead is Lead.STAFF:
        visit.due.asides.clear()
        relay = Act(Move.RELAY, details={"about": visit.due.words})
        return Decision((relay,), "the staff have taken over")
    top, written = visit.agenda.top, WrittenPolicy(visit.flow)
    off_script = top and (is_check(top) or is_gap(top))
    if off_script or visit.identity.forgotten or visit.placement.resumed or visit.taken_over:
        visit.due.unscripted = True
    view = View.of(visit)
    if visit.due.unscripted or isinstance(policy, WrittenPolicy):
        return written.decide(view)
    decision = policy.decide(view)
    if visit.placement.stage is Stage.CONFIRMED and _announces(decision):
        return store(visit)
    if not all(_is_true(visit, view, act, bool(decision.text)) for act in decision.acts):
        return replace(written.decide(view), reason="the policy's reply would have misled")
    last = decision.acts[-1] if decision.acts else None
    states_order = last and last.expects in (Expects.CONFIRMATION, Expects.USUAL)
    if last and states_order and decision.text and not visit.placement.confirmed:
        adopt(visit, replace(last, name=None))  # The yes will be to the order that was spoken.
    return decision


def say(visit: Visit, decision: Decision, last: bool = False) -> list[Effect]:
    """Speak the asides and the decision. The visit's `last` reply has no buttons."""
    due, visit.due = visit.due, Due()
    free = visit.flow.ask_when_unsure or due.unscripted
    acts = (*(due.asides if free and decision.text is None else ()), *decision.acts)
    if visit.recorded:
        acts = with_recording(acts)
    if chosen := visit.chosen:
        acts = tuple(replace(a, options=chosen) if a.order == visit.order else a for a in acts)
    last_reply = visit.last_reply
    listed = [a.order for a in as_spoken(visit, last_reply.acts)] if last_reply and acts[1:] else []
    effects: list[Effect] = []
    if due.staff_call and free:
        effects.append(CallStaff(visit.id, due.staff_call))
        visit.call = Call.OPEN
        visit.calls.append(due.staff_call)
    for act in acts:
        _note(visit, act)
    menu = visit.menu
    spoken = without_repeats(as_spoken(visit, acts), menu, listed)
    text = decision.text or visit.language.render(spoken, menu)
    if text:
        visit.captions.append(Caption("robot", text))
    relays = visit.lead is Lead.STAFF and not last  # A silent reply still shows the order.
    if text or relays:
        visit.turn += 1
        choices = () if last or relays else buttons(visit)
        reply = Reply(text, acts, visit.expects, decision.reason, visit.turn, choices)
        visit.transcript.append(reply)
        effects.append(Say(visit.id, reply))
    return effects


def adopt(visit: Visit, act: Act) -> None:
    """Make the visit what it would be had the robot's last turn been this act."""
    expects, agenda, draft = act.move.expects, visit.agenda, visit.draft
    over = act.move in (Move.PICK_UP, Move.FAREWELL)
    finished = over or act.move is Move.ASK_NAME
    visit.identity.assume(act.name, act.order if expects is Expects.USUAL else (), over)
    if expects in (Expects.USUAL, Expects.ORDER) or act.move is Move.APOLOGISE_ASK_NAME:
        draft = draft.with_order(())
    elif act.move in READ_BACKS and act.order:
        draft = draft.with_order(act.order)
    agenda.keep(lambda question: not (is_gap(question) or is_check(question)))
    if act.move is not Move.LOOKING_UP:
        agenda.prompt(act.move if expects is Expects.USUAL else None)
    draft = draft.as_stored() if over else replace(draft, stored={})
    visit.placement.assume(replace(visit.ticket, basket=visit.basket_of(draft)), finished, over)
    visit.revise(draft.finish(finished))
    _note(visit, act)


def _due_request(visit: Visit) -> Request | None:
    placement, identity, wanted = visit.placement, visit.identity, visit.ticket
    stored = placement.ticket
    if stored.order and stored.alert != wanted.alert:  # An alert waits for no answer.
        return placement.store(visit.id, visit.next_request(), replace(stored, alert=wanted.alert))
    if request := preferences.due_request(visit):
        return request
    if visit.agenda.top:
        return None
    if placement.agreed and wanted != stored and not needs_name(visit):
        return store(visit)
    if identity.enrolling and identity.name:
        return Link(visit.id, visit.next_request(), identity.name, identity.face_to_enrol)
    return None


def store(visit: Visit) -> StoreOrder:
    request = visit.placement.store(visit.id, visit.next_request(), visit.ticket)
    visit.revise(visit.draft.as_stored())
    return request


def _announces(decision: Decision) -> bool:
    return any(act.move in _ANNOUNCEMENTS for act in decision.acts)


def _is_true(visit: Visit, view: View, act: Act, own_words: bool) -> bool:
    """A policy's `own_words` may name another order, which then takes the draft's place."""
    menu = visit.menu
    if act.move in _ANNOUNCEMENTS:
        orderless = FlowStep.ORDER not in visit.flow.steps
        return orderless or (
            visit.placement.stage is Stage.PLACED and act.order in ((), view.order)
        )
    if act.move in READ_BACKS or act.expects is Expects.USUAL:
        complete = all(menu.serves(line) and not menu.missing(line) for line in act.order)
        due = view.order if act.move in READ_BACKS else view.usual
        free = own_words and not visit.placement.confirmed
        complete = complete and not (act.move in READ_BACKS and view.order_option)
        return bool(act.order) and complete and (free or act.order == due)
    if act.expects is Expects.CONSENT:
        return view.needs_consent
    if act.expects is Expects.NOTHING:
        return act.move in _A_POLICYS_STATEMENTS
    return act.move not in (Move.ASK_FORGET, Move.CHECK)


def _note(visit: Visit, act: Act) -> None:
    """Take one act of the robot's."""
    lines = visit.draft.unfinished(visit.menu) if act.move is Move.ASK_OPTION else ()
    visit.agenda.ask(act, lines)
    if act.move in READ_BACKS:
        visit.revise(visit.draft.finish())
        if act.order == visit.order:
            visit.placement.read_back(visit.basket)
    elif act.move in _ANNOUNCEMENTS:
        visit.placement.announce(visit.basket)
