"""Takes an utterance as a turn of the customer's: the model's reading, and what overrules it."""

from dataclasses import replace

from barista_dialogue.dialogue import forgetting, repeating
from barista_dialogue.dialogue.calling_off import read_calling_off, spare_placed_order
from barista_dialogue.dialogue.visit import Visit
from barista_dialogue.domain.acts import Expects, Move
from barista_dialogue.domain.flow import Flow
from barista_dialogue.domain.small_talk import SmallTalker
from barista_dialogue.domain.understanding import Context, Intent, Understander, Understanding
from barista_dialogue.english.erasure import as_answer, without_request
from barista_dialogue.english.patterns import asks_about_privacy, is_question

_BINDING = (Expects.CONFIRMATION, Expects.USUAL, Expects.CONSENT)
_ANSWERS = {Intent.YES, Intent.NO, Intent.UNSURE, Intent.DONE, Intent.BYE}


def hear(
    visit: Visit,
    flow: Flow,
    text: str,
    understander: Understander,
    talker: SmallTalker | None,
    early: bool,
) -> Understanding:
    """`early` speech came before the robot's standing question, so it cannot agree to that."""
    text = as_answer(text) if visit.wants_forgetting and not is_question(text) else text
    rest = without_request(text, known=bool(visit.customer))
    heard = understander.understand(rest or text, Context(visit.expects, visit.name))
    heard = read_calling_off(visit, heard)
    requested = rest is not None
    if flow.ask_when_unsure and not (requested or visit.wants_forgetting):
        heard, requested = forgetting.screen(visit, text, heard)
    about_forgetting = requested or visit.wants_forgetting
    asks_back = (visit.expects is Expects.CONSENT or visit.wants_forgetting) and is_question(text)
    if not about_forgetting and repeating.asks_for_number(visit, text, heard):
        visit.remark(Move.TELL_NUMBER, number=str(visit.number))
        heard = Understanding(frozenset({Intent.REPEAT}), words=heard.words)
    elif asks_back and not about_forgetting and asks_about_privacy(text):
        visit.remark(Move.TELL_PRIVACY)
        heard = Understanding(frozenset({Intent.REPEAT}), words=heard.words)
    elif talker and not about_forgetting and talker.is_remark(text, heard):
        # With no answer, its words may yet pick among the choices that were offered.
        answer = talker.answer(text)
        heard = Understanding(frozenset({Intent.REMARK}), words=() if answer else heard.words)
        if answer:
            visit.remark(Move.SMALL_TALK, about=answer)
    elif heard.intents == {Intent.REPEAT} and not (heard.clauses or requested):
        repeating.repeat_statements(visit)
    elif asks_back or (early and visit.expects in _BINDING and Intent.YES in heard.intents):
        heard = replace(heard, intents=heard.intents - _ANSWERS | {Intent.REPEAT})
    if flow.ask_when_unsure and not about_forgetting:
        heard = spare_placed_order(visit, heard)
    visit.unscripted = about_forgetting or asks_back
    forgetting.track(visit, flow, heard, requested)
    return heard
