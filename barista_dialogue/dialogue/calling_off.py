"""Tells cancelling the order from taking back a change, where the words and the visit decide."""

import re
from dataclasses import replace

from barista_dialogue.dialogue.visit import Visit
from barista_dialogue.domain.acts import Expects
from barista_dialogue.domain.understanding import Intent, Understanding

TAKES_BACK = frozenset({Intent.UNDO, Intent.START_OVER, Intent.CANCEL})

_WHOLE_ORDER = re.compile(
    r"\b(cancel|clear|wipe|scrap|reset|forget|call off) "
    r"((the|my|that) (whole )?order|the whole thing|the lot|it all|everything)\b|\bcancel it\b"
)
_BLUNT = re.compile(r"\b(cancel|scrap|forget)\b")
_KEEPING = re.compile(r"\b(dont|do not|no need to|not) (cancel|clear|wipe|scrap|forget|start)")


def read_calling_off(visit: Visit, heard: Understanding) -> Understanding:
    said, intents = " ".join(heard.words), heard.intents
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
