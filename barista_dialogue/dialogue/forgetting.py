"""Being forgotten: who may ask, the question that confirms it, and what is left afterwards."""

from dataclasses import replace

from barista_dialogue.dialogue import tracker
from barista_dialogue.dialogue.calling_off import TAKES_BACK
from barista_dialogue.dialogue.visit import Visit
from barista_dialogue.domain.acts import Expects, Move
from barista_dialogue.domain.events import Forget
from barista_dialogue.domain.flow import Flow
from barista_dialogue.domain.trial import DECOY
from barista_dialogue.domain.understanding import Clause, Intent, Understanding, Verb
from barista_dialogue.english.cues import INTENT_CUES
from barista_dialogue.english.erasure import hints_at_request, touches_record

_GO_WITH_YES = {Intent.YES, Intent.DONE, Intent.GREET, Intent.BYE}
_QUESTIONS = {Intent.ASK_MENU, Intent.ASK_PRICE, Intent.ASK_ORDER, Intent.ASK_PROFILE}
_NEVER_IGNORED = {Intent.NOT_ME, Intent.ALLERGY}


def screen(visit: Visit, text: str, heard: Understanding) -> tuple[Understanding, bool]:
    """Keep words about the customer's record from the order, and say if they hint at erasing it.

    A model may take "delete my stuff" for the last drink.
    """
    if not touches_record(text):
        return heard, False
    clauses = tuple(c for c in heard.clauses if _names_menu(c) or c.target.position is not None)
    dropped = set() if "order" in heard.words else set(TAKES_BACK)
    takes_off = bool(heard.intents & dropped) or any(c.verb is Verb.REMOVE for c in heard.clauses)
    says_yes = any(heard.words[: len(cue)] == cue for cue in INTENT_CUES[Intent.YES])
    if visit.expects in (Expects.CONFIRMATION, Expects.USUAL) and not says_yes:
        dropped.add(Intent.YES)
    other_business = clauses or Intent.NOT_ME in heard.intents
    hinted = visit.proven and not other_business and hints_at_request(text, takes_off)
    return replace(heard, intents=heard.intents - dropped, clauses=clauses), hinted


def _names_menu(clause: Clause) -> bool:
    target = clause.target
    return bool(clause.items or clause.wanted or clause.refused or target.items or target.options)


def track(visit: Visit, flow: Flow, heard: Understanding, requested: bool = False) -> None:
    """Take a turn. With `requested`, it asked to be forgotten, and `heard` is the rest of it."""
    if not (requested or visit.has_asked(Move.ASK_FORGET)):
        tracker.track(visit, flow, heard)
        return
    intents, confirming = heard.intents, visit.has_asked(Move.ASK_FORGET)
    if confirming and Intent.YES in intents and intents <= _GO_WITH_YES and not heard.clauses:
        _forget(visit)
        return
    other = _other_business(heard, _NEVER_IGNORED | (set() if requested else {Intent.STAFF}))
    if other.intents or other.clauses:
        visit.asked = visit.interrupted if confirming else visit.asked
        tracker.track(visit, flow, other)
    edits = any(clause.verb is not Verb.ASK for clause in other.clauses)
    wants_to_know = not edits and (other.clauses or intents & {*_QUESTIONS, Intent.REPEAT})
    if requested and not (confirming and Intent.NO in intents):
        ask(visit)
    elif not (wants_to_know and visit.proven):
        keep(visit)


def _other_business(heard: Understanding, wanted: set[Intent]) -> Understanding:
    """All but the answers: a "yes" or a "cancel" here is not about the order, unless it says so."""
    about_order = "order" in heard.words or not heard.words
    kept = wanted | _QUESTIONS | ({Intent.CANCEL, Intent.START_OVER} if about_order else set())
    clauses = tuple(c for c in heard.clauses if c.items or c.target.items or c.wanted)
    return Understanding(heard.intents & kept, clauses, words=heard.words)


def ask(visit: Visit) -> None:
    """A name is no proof, for anyone could say it. Erasing a decoy would leave their own record."""
    if visit.forgotten:
        visit.remark(Move.NOT_SURE_FORGOTTEN if visit.forgetting_in_doubt else Move.FORGOTTEN)
    elif visit.proven and visit.customer and not visit.customer.id.startswith(DECOY):
        if not visit.has_asked(Move.ASK_FORGET):
            visit.interrupted = visit.asked
        visit.wants_forgetting = True
    else:
        if not visit.customer:
            visit.consent = False
            visit.remark(Move.WILL_NOT_REMEMBER)
        visit.remark(Move.FORGET_NEEDS_STAFF)
        visit.wants_forgetting, visit.staff_call = False, "forget"


def keep(visit: Visit) -> None:
    visit.wants_forgetting = False
    visit.remark(Move.NOT_FORGOTTEN)


def _forget(visit: Visit) -> None:
    """The name goes at once, whatever the memory will answer. The order stays."""
    assert visit.customer is not None
    visit.errands.append(Forget(visit.id, visit.next_request(), visit.customer.id))
    visit.customer = visit.name = visit.face = visit.interrupted = None
    visit.usual, visit.transcript, visit.asides = (), [], []
    visit.proven = visit.wants_forgetting = visit.sets_usual = visit.consent = False
    visit.forgotten = visit.name_settled = True
    visit.ticket = replace(visit.ticket, customer=None, sets_usual=False)
    if visit.prompt and visit.prompt.expects is Expects.USUAL:
        visit.prompt = None


def take_answer(visit: Visit, answered: bool) -> None:
    visit.remark(Move.FORGOTTEN if answered else Move.NOT_SURE_FORGOTTEN)
    if not answered:
        visit.forgetting_in_doubt, visit.staff_call = True, "forget"
