"""Whether words cancel or amend an order, take back a change, or only ask about that."""

from dataclasses import replace

from barista_dialogue.domain.acts import Expects
from barista_dialogue.domain.draft import Draft, LastEdit
from barista_dialogue.domain.interpretation import (
    About,
    Context,
)
from barista_dialogue.english import cancelling, denials, patterns
from barista_dialogue.english.reading import TAKING_BACK, Clause, Cue, Reading, Verb
from barista_dialogue.english.text import plain_words


def calling_off(text: str, reading: Reading, context: Context) -> Reading:
    """Tell cancelling the order from taking back a change."""
    said, cues, draft = " ".join(reading.words), reading.intents, context.draft
    answers = context.question.act.key == "ask_cancel" and "?" not in text
    if answers and cancelling.CONFIRMS.fullmatch(said):
        return Reading(frozenset({Cue.YES, Cue.CANCEL}), words=reading.words)
    wondered = context.topic and context.topic.about is About.CANCELLING
    parts = (
        (c.names_item, c.wanted, c.refused, c.quantity, c.target.items) for c in reading.clauses
    )
    if wondered and cancelling.ONLY_ASKING.search(said) and not any(map(any, parts)):
        return Reading(frozenset({Cue.ASK_CANCELLING}), words=reading.words)
    if cancelling.WHOLE_ORDER.search(said) and "whole" in reading.words:  # and no whole milk
        reading = replace(reading, clauses=tuple(c for c in reading.clauses if c.names_item))
    if _wants_back(said, reading, draft):
        return replace(reading, clauses=(), intents=frozenset({Cue.UNDO}), confidence=1.0)
    if any(clause.verb is Verb.REMOVE for clause in reading.clauses):
        return replace(reading, intents=cues - {Cue.UNDO})  # It takes one line off, not two.
    if reading.clauses:
        return reading
    changed = draft.last_edit is LastEdit.FRESH or draft.stored not in ({}, draft.lines)
    settled = context.expects in (Expects.CONFIRMATION, Expects.NAME, Expects.NOTHING)
    # With no change or question to take back, "cancel that" is about the whole order.
    blunt = Cue.UNDO in cues and cancelling.BLUNT.search(said) and settled
    whole = cancelling.WHOLE_ORDER.search(said) and not cues & {*TAKING_BACK, Cue.REMARK}
    if whole or (blunt and not (changed or (context.topic and not wondered))):
        return replace(reading, intents=cues | {Cue.CANCEL})
    if changed and reading.words[-2:] == ("never", "mind") and context.expects is not Expects.CHECK:
        return replace(reading, intents=frozenset({Cue.UNDO}))  # elsewhere it is a plain no
    return reading


def _wants_back(said: str, reading: Reading, draft: Draft) -> bool:
    """True of "put the juice back" and "don't take it off", where the last edit did only that."""
    before = draft.before
    gone = {line.item for key, line in before.items() if key not in draft.lines}
    only = len(gone) == 1 and all(before.get(key) == line for key, line in draft.lines.items())
    if not only or draft.stored or reading.clauses[1:]:
        return False
    clause = reading.clauses[0] if reading.clauses else Clause()
    if clause.verb is Verb.ASK or clause.wanted or clause.refused or clause.quantity:
        return False
    named = {*clause.items, *clause.target.items}
    if denials.OF_REMOVAL.search(said):
        points = cancelling.IT_ALONE.search(said) or {*plain_words(min(gone))} & {*reading.words}
        return gone <= named or bool(points and not named)
    return gone <= named and bool(cancelling.BACK.search(said)) and not denials.OF_WISH.search(said)


def only_wonders(said: str, reading: Reading, context: Context) -> bool:
    """True of "can I cancel later?" and, with an order placed, of "I forgot my wallet"."""
    if context.lines and (
        Cue.ASK_CANCELLING in reading.intents or cancelling.WONDERING.search(said)
    ):
        return True
    calls_off = context.draft.stored and reading.intents & {Cue.CANCEL, Cue.START_OVER}
    anew = any(clause.items and clause.verb is not Verb.ASK for clause in reading.clauses)
    asked = context.expects is Expects.CHECK
    return bool(calls_off) and not (anew or asked or cancelling.PLAINLY_OFF.search(said))


def amends(said: str, reading: Reading, context: Context) -> bool:
    """Whether the words speak of an order that has been made, as a newcomer's would not."""
    if Cue.USUAL in reading.intents and context.expects is Expects.USUAL:
        return False
    if context.lines and patterns.WANTS_A_CHANGE.search(said):
        return True
    clauses = [clause for clause in reading.clauses if clause.verb is not Verb.ASK]
    changes = any(clause.verb is not Verb.ORDER or not clause.names_item for clause in clauses)
    cancels = reading.intents & {Cue.CANCEL, Cue.UNDO, Cue.ASK_ORDER}
    items = (item for clause in clauses for item in (*clause.items, *clause.target.items))
    mine = {word for after in said.split("my ")[1:] for word in after.split()[:2]}
    own = patterns.OWN_ORDER.search(said) or any(mine & {*plain_words(item)} for item in items)
    if (changes or cancels) and own:
        return True
    if not (context.draft.stored and (clauses or reading.order_options)):
        return False
    builds = patterns.ADDS_ON.search(said) or not any(clause.names_item for clause in clauses)
    return bool(patterns.CHANGES.search(said) or (builds and Cue.GREET not in reading.intents))
