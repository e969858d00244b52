"""Tells cancelling the order from taking back a change, where the words and the visit decide."""

import re
from dataclasses import replace

from barista_dialogue.dialogue.visit import Visit
from barista_dialogue.domain.acts import Expects, Move
from barista_dialogue.domain.understanding import Intent, Understanding, Verb

TAKES_BACK = frozenset({Intent.UNDO, Intent.START_OVER, Intent.CANCEL})

_WHOLE_ORDER = re.compile(
    r"\b(cancel|clear|wipe|scrap|reset|forget|call off) "
    r"((the|my|that) (whole )?order|the whole thing|the lot|it all|everything)\b|\bcancel it\b"
)
_BLUNT = re.compile(r"\b(cancel|scrap|forget)\b")
_KEEPING = re.compile(r"\b(dont|do not|no need to|not) (cancel|clear|wipe|scrap|forget|start)")
_WONDERING = re.compile(
    r"\b(what (happens )?if|did (you|i|it)|have you(?! got)|in case)\b(?: \w+){0,3} cancel"
    r"|\bcancel\w*(?: \w+){0,2} (later|afterwards|if)\b(?! (you|possible|thats|its))"
)
_PLAINLY_OFF = re.compile(
    r"\b(cancel|scrap|scratch|void|call (it|that|the order|my order) off|take it all off"
    r"|(forget|remove|delete|drop|clear|wipe|reset|never mind)( about)?"
    r" (it|that|everything|(the|my|that) (whole|order|lot))(?! (at|on|to)\b)"
    r"|(dont|do not|no longer|wont be) (want|need)(ing)? (it|that|them|any of)"
    r"|start (over|again|afresh))\b"
)


def spare_placed_order(visit: Visit, heard: Understanding) -> Understanding:
    """Nothing is read back before a placed order is cancelled, so a model's guess is not enough."""
    calls_off = heard.intents & {Intent.CANCEL, Intent.START_OVER}
    orders_anew = any(clause.items and clause.verb is not Verb.ASK for clause in heard.clauses)
    plain = _PLAINLY_OFF.search(" ".join(heard.words))
    if not (calls_off and visit.ticket.order) or orders_anew or plain:
        return heard
    visit.remark(Move.ORDER_STANDS)
    return replace(heard, intents=heard.intents - TAKES_BACK)


def read_calling_off(visit: Visit, heard: Understanding) -> Understanding:
    said, intents = " ".join(heard.words), heard.intents
    if _WONDERING.search(said) and visit.entries:
        visit.remark(Move.ORDER_STANDS)
        return replace(heard, intents=intents - TAKES_BACK)
    if _KEEPING.search(said):
        return replace(heard, intents=intents - TAKES_BACK)
    if heard.clauses:
        return heard
    whole = _WHOLE_ORDER.search(said) and not intents & TAKES_BACK
    if whole or (Intent.UNDO in intents and _BLUNT.search(said) and _nothing_to_undo(visit)):
        return replace(heard, intents=intents | {Intent.CANCEL})
    if visit.before_edit is not None and heard.words[-2:] == ("never", "mind"):
        return replace(heard, intents=frozenset({Intent.UNDO}))  # elsewhere it is a plain no
    return heard


def _nothing_to_undo(visit: Visit) -> bool:
    """With no change, question or gap to take back, "cancel that" is about the whole order."""
    settled = visit.expects in (Expects.CONFIRMATION, Expects.NAME, Expects.NOTHING)
    changed = visit.before_edit is not None or visit.ticket.order not in ((), visit.order)
    return settled and not (changed or visit.topic)
