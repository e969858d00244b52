"""Brings the visit's states up to date with one turn of the customer's."""

from dataclasses import replace

from barista_dialogue.dialogue import diet, ordering, preferences, recognition
from barista_dialogue.dialogue.agenda import is_gap, is_prompt
from barista_dialogue.dialogue.answers import answer_queries
from barista_dialogue.dialogue.identity import Consent
from barista_dialogue.dialogue.visit import Visit
from barista_dialogue.domain.acts import READ_BACKS, Act, Expects, Move
from barista_dialogue.domain.edits import Add
from barista_dialogue.domain.interpretation import (
    TAKES_BACK,
    About,
    Intent,
    Interpretation,
    YesNo,
)

_ANSWERS = TAKES_BACK | {Intent.DONE, Intent.USUAL, Intent.LAST_ORDER, Intent.WRONG_USUAL}
_NOT_WORTH_REPEATING = (Move.FAREWELL, Move.LOOKING_UP, Move.NOT_UNDERSTOOD, Move.LAST_CALL)
_FAILURES_BEFORE_STAFF = 2


def track(visit: Visit, heard: Interpretation) -> None:
    heard, before, agenda = _in_context(visit, heard), visit.basket, visit.agenda
    answered = heard.name or heard.answer in (YesNo.YES, YesNo.NO) or heard.intents & _ANSWERS
    if heard.orders or (answered and agenda.standing and is_prompt(agenda.standing)):
        agenda.prompt(None)
    take_alert(visit, heard.avoid)
    if _means_earlier_order(visit, heard):
        visit.call_staff("earlier_order", Move.EARLIER_ORDER)
        return
    # The edits were made for the draft as it stood, so a "that's not me" takes its part after.
    filled_gap = ordering.edit(visit, heard)
    preferences.take(visit, heard.preferences)
    recognition.track(visit, heard)
    changed = visit.basket != before
    answer_queries(visit, heard, before.order)
    diet.point_out(visit)
    if not (filled_gap or heard.intents & (TAKES_BACK | {Intent.NOT_ME})):
        _take_answer(visit, heard, changed)
    if _only_wants_a_change(heard) and visit.order:
        agenda.prompt(Move.ASK_CHANGE)
    if Intent.DONE in heard.intents and (visit.order or not heard.orders):
        visit.revise(visit.draft.finish())
    elif changed and visit.order and not before and agenda.expects is Expects.NOTHING:
        visit.revise(visit.draft.finish(False))
    _take_requests(visit, heard, progress=changed or filled_gap or bool(heard.doubts))
    _count_failure(visit, heard, filled_gap)


def refers_back(heard: Interpretation) -> bool:
    """Whether the turn makes sense only if the speaker has ordered already."""
    return Intent.AMEND in heard.intents or any(q.about is About.NUMBER for q in heard.queries)


def _only_wants_a_change(heard: Interpretation) -> bool:
    says_more = heard.orders or heard.queries or heard.avoid or heard.preferences
    return heard.intents - {Intent.WAIT} == {Intent.AMEND} and not says_more


def _in_context(visit: Visit, heard: Interpretation) -> Interpretation:
    """Spell out what a bare yes or no means after the robot's question."""
    if heard.orders:
        return heard
    if visit.expects is Expects.USUAL and heard.agrees():
        return replace(heard, intents=heard.intents | {Intent.USUAL})
    no_change = heard.answer is YesNo.NO or Intent.DONE in heard.intents
    if no_change and visit.agenda.has_asked(Move.ASK_CHANGE) and visit.draft.stored:
        return replace(heard, intents=heard.intents | {Intent.UNDO})
    return heard


def take_alert(visit: Visit, avoid: str) -> None:
    if not avoid:
        return
    if avoid.casefold() in visit.alert.casefold():
        visit.remark(Move.ALERT)
        visit.due.unscripted = True
        return
    visit.call_staff("allergy", Move.ALERT if visit.add_alert(avoid) else Move.ALLERGY)


def _means_earlier_order(visit: Visit, heard: Interpretation) -> bool:
    """True of "cancel my order" from someone of whose order the robot knows nothing."""
    begins = any(isinstance(edit, Add) for edit in heard.edits) or Intent.USUAL in heard.intents
    nothing_yet = visit.draft.next_id == 0 and not any(map(is_gap, visit.agenda.stack))
    return refers_back(heard) and nothing_yet and not begins and visit.flow.ask_when_unsure


def _take_answer(visit: Visit, heard: Interpretation, changed: bool) -> None:
    """Take a yes or a no to the question that was asked. Only a clear yes agrees."""
    agenda, intents = visit.agenda, heard.intents
    plain = not (
        changed
        or heard.queries
        or heard.preferences
        or visit.due.asides
        or any(map(is_gap, agenda.stack))
    )
    yes, no = plain and heard.agrees(), plain and heard.answer is YesNo.NO
    if agenda.expects is Expects.USUAL:
        _answer_offer(visit, heard)
    elif agenda.has_asked(*READ_BACKS):
        if yes:
            visit.placement.confirm()
        elif no and Intent.DONE not in intents:
            agenda.prompt(Move.ASK_CHANGE)
    elif agenda.expects is Expects.MORE and no:
        visit.revise(visit.draft.finish())
    elif plain and not (heard.orders or heard.name):
        _answer_bare(visit, heard, yes, no)


def _answer_offer(visit: Visit, heard: Interpretation) -> None:
    agenda, intents = visit.agenda, heard.intents
    assert agenda.asked is not None
    takes_it = Intent.USUAL in intents and heard.answer in (None, YesNo.YES) and not heard.orders
    if takes_it and replace(heard, answer=YesNo.YES).agrees():
        complete = not (visit.draft.options or visit.draft.unchosen(visit.menu))
        complete = complete and not visit.draft.unfinished(visit.menu)
        if complete and visit.order and visit.order == agenda.asked.act.order:
            visit.placement.read_back(visit.basket)
            visit.placement.confirm()
    elif visit.order or visit.errands or any(map(is_gap, agenda.stack)):
        return
    elif Intent.WRONG_USUAL in intents or heard.answer is YesNo.NO:
        agenda.prompt(Move.ASK_ORDER_AFRESH)
        if Intent.WRONG_USUAL in intents:
            visit.remark(Move.SORRY)
    elif Intent.DONE not in intents and visit.usual and not agenda.prompted:
        agenda.prompt(agenda.asked.act.move)


def _answer_bare(visit: Visit, heard: Interpretation, yes: bool, no: bool) -> None:
    agenda, identity, intents = visit.agenda, visit.identity, heard.intents
    expects, done = agenda.expects, Intent.DONE in intents
    leaving = intents == {Intent.BYE} and heard.answer is None
    if expects is Expects.MORE and (leaving or (yes and agenda.has_asked(Move.ASK_WHAT_ELSE))):
        visit.revise(visit.draft.finish())  # a second yes in a row is not about to name anything
    elif expects is Expects.MORE and yes and not done:
        agenda.prompt(Move.ASK_WHAT_ELSE)
    elif expects is Expects.ORDER and not visit.order:
        visit.revise(visit.draft.finish(no or leaving))
    elif expects is Expects.NAME and (no or done or (leaving and identity.enrolling)):
        _go_without(visit)
    elif expects is Expects.CONSENT and identity.consent is Consent.UNASKED:
        if yes:
            identity.answer_consent(True)
        elif heard.answer in (YesNo.NO, YesNo.UNSURE) or done or Intent.BYE in intents:
            _go_without(visit)


def _go_without(visit: Visit) -> None:
    """The name or the consent that was asked for will not be given."""
    visit.agenda.prompt(None)
    if visit.agenda.has_asked(Move.ASK_CONSENT, Move.ASK_FULL_NAME):
        visit.identity.answer_consent(False)
        visit.remark(Move.WILL_NOT_REMEMBER)
    else:
        visit.identity.decline_name()


def _take_requests(visit: Visit, heard: Interpretation, progress: bool) -> None:
    intents = heard.intents
    if heard.small_talk:
        visit.remark(Move.SMALL_TALK, about=heard.small_talk)
    if Intent.STAFF in intents and not heard.avoid:
        visit.call_staff("asked", Move.STAFF_CALLED)
    if Intent.WAIT in intents and not progress:
        visit.remark(Move.TAKE_YOUR_TIME)
    if Intent.SET_USUAL in intents and visit.identity.forgotten:
        visit.remark(Move.CANNOT_HELP)
    elif Intent.SET_USUAL in intents and visit.identity.only_named:
        visit.tell(Act(Move.CANNOT_HELP, entry="usual_needs_proof"))
    elif Intent.SET_USUAL in intents:
        visit.sets_usual = True
        visit.identity.reopen_consent()
        visit.remark(Move.USUAL_SET if visit.identity.customer else Move.USUAL_NEEDS_CONSENT)
    if heard == Interpretation(intents=frozenset({Intent.REPEAT})) and (last := visit.last_reply):
        for act in last.acts:
            if act.expects is Expects.NOTHING and act.move not in _NOT_WORTH_REPEATING:
                visit.tell(act)


def _count_failure(visit: Visit, heard: Interpretation, filled_gap: bool) -> None:
    remark = Intent.REMARK in heard.intents
    spoke = heard.answer or heard.name or heard.orders or heard.queries or heard.preferences
    understood = spoke or filled_gap or visit.due.asides or heard.intents - {Intent.REMARK}
    if understood or visit.expects is Expects.NOTHING:
        visit.failures = 0
        if remark and not understood:
            visit.remark(Move.CANNOT_HELP)
        return
    # Chat is seldom an order that was missed, but an order must not wait on it for a name.
    visit.failures += 0.5 if remark and visit.expects not in (Expects.NAME, Expects.CONSENT) else 1
    if visit.failures < _FAILURES_BEFORE_STAFF:
        visit.remark(Move.CANNOT_HELP if remark else Move.NOT_UNDERSTOOD)
        return
    visit.failures = 0
    visit.call_staff("not_understood", Move.STAFF_CALLED)
    # An order must not wait on a name or a consent that cannot be made out.
    if visit.expects in (Expects.NAME, Expects.CONSENT):
        _go_without(visit)
