"""Takes a yes or a no as the answer to the standing question. Only a clear yes agrees."""

from barista_dialogue.dialogue.visit import Visit
from barista_dialogue.domain.acts import Expects, Move
from barista_dialogue.domain.understanding import Intent, Understanding, Verb

# With anything else beside it, a yes is not a clear one.
_GO_WITH_YES = {Intent.YES, Intent.DONE, Intent.GREET, Intent.BYE, Intent.USUAL, Intent.SET_USUAL}


def is_clear_yes(intents: frozenset[Intent]) -> bool:
    return Intent.YES in intents and intents <= _GO_WITH_YES


def track_answer(visit: Visit, heard: Understanding, changed: bool) -> None:
    """`changed` is whether the same utterance changed the order."""
    intents, expects = heard.intents, visit.expects
    asks = any(clause.verb is Verb.ASK for clause in heard.clauses)
    plain = not (changed or asks or visit.asides or visit.gaps)
    yes = plain and is_clear_yes(intents)
    no = plain and Intent.NO in intents and Intent.YES not in intents
    if expects is Expects.USUAL:
        _answer_offer(visit, heard)
    elif expects is Expects.CONFIRMATION and yes:
        visit.confirmed = visit.order
    elif expects is Expects.CONFIRMATION and no and Intent.DONE not in intents:
        visit.confirmed, visit.prompt = None, Move.ASK_CHANGE
    elif expects is Expects.MORE and no:
        visit.finished = True
    elif plain and not (heard.clauses or heard.name):
        _answer_bare(visit, intents, yes, no)


def _answer_offer(visit: Visit, heard: Understanding) -> None:
    intents = heard.intents
    agreed = is_clear_yes(intents | {Intent.YES}) and intents & {Intent.YES, Intent.USUAL}
    if agreed and not heard.clauses and visit.usual and visit.order == visit.usual:
        visit.confirmed = visit.order
    elif visit.entries or visit.gaps or visit.errands:
        return
    elif Intent.WRONG_USUAL in intents or (Intent.NO in intents and Intent.YES not in intents):
        visit.prompt = Move.ASK_ORDER_AFRESH
        if Intent.WRONG_USUAL in intents:
            visit.remark(Move.SORRY)
    elif Intent.DONE not in intents and visit.asked and visit.usual:
        visit.prompt = visit.prompt or visit.asked.move


def _answer_bare(visit: Visit, intents: frozenset[Intent], yes: bool, no: bool) -> None:
    expects, leaving = visit.expects, intents == {Intent.BYE}
    if expects is Expects.MORE and (leaving or (yes and visit.has_asked(Move.ASK_WHAT_ELSE))):
        visit.finished = True  # a second yes in a row is not about to name anything
    elif expects is Expects.MORE and yes and Intent.DONE not in intents:
        visit.prompt = Move.ASK_WHAT_ELSE
    elif expects is Expects.ORDER and not visit.entries:
        visit.finished = no or leaving
    elif expects is Expects.NAME and (no or Intent.DONE in intents):
        visit.name_settled = True
    elif expects is Expects.CONSENT and yes:
        visit.consent = True
    elif expects is Expects.CONSENT and intents & {
        Intent.NO,
        Intent.UNSURE,
        Intent.BYE,
        Intent.DONE,
    }:
        visit.consent = False
        visit.remark(Move.WILL_NOT_REMEMBER)
