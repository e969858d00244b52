"""Turns a reading into an `Interpretation`, in the light of the visit."""

from dataclasses import replace

from barista_dialogue.domain.acts import Expects
from barista_dialogue.domain.interpretation import (
    About,
    Context,
    Intent,
    Interpretation,
    Query,
    YesNo,
)
from barista_dialogue.english import patterns
from barista_dialogue.english.reading import TAKING_BACK, Cue, Reading, Verb
from barista_dialogue.understanding.resolution.naming import own_name
from barista_dialogue.understanding.resolution.orders import resolve_edits
from barista_dialogue.understanding.resolution.queries import queries_of
from barista_dialogue.understanding.resolution.revising import amends, only_wonders

_INTENTS = {cue: intent for cue in Cue for intent in Intent if cue.value == intent.value}


def resolve(reading: Reading, context: Context) -> Interpretation:
    said, queries = " ".join(reading.words), tuple(queries_of(reading, context.menu))
    if only_wonders(said, reading, context):
        queries += (Query(About.CANCELLING),)
        reading = replace(reading, intents=reading.intents - TAKING_BACK)
    name, intents = own_name(said, reading, context)
    intents |= {_INTENTS[cue] for cue in reading.intents if cue in _INTENTS}
    intents |= {Intent.AMEND} if amends(said, reading, context) else set()
    intents -= {Intent.REMARK} if patterns.WANTS_A_CHANGE.search(said) else set()
    heard = Interpretation(
        _answer(reading),
        name=name,
        queries=queries,
        intents=intents,
        preferences=reading.preferences,
    )
    if reading.name and not name and len(reading.clauses) == 1:  # "a mocha for Sarah"
        reading = replace(reading, clauses=(replace(reading.clauses[0], for_other=True),))
    heard = resolve_edits(reading, context, heard)
    if reading.confidence < 1:
        edits = tuple(replace(edit, confidence=reading.confidence) for edit in heard.edits)
        doubts = () if Cue.REMARK in reading.intents else heard.doubts
        heard = replace(heard, edits=edits, doubts=doubts, confidence=reading.confidence)
    asks = any(clause.verb is Verb.ASK for clause in reading.clauses)
    idle = reading.clauses and context.expects is Expects.USUAL and not heard.orders
    agreeing = heard.answer is YesNo.YES or Intent.USUAL in heard.intents
    return replace(heard, answer=YesNo.UNSURE) if agreeing and (asks or idle) else heard


def _answer(reading: Reading) -> YesNo | None:
    cues = reading.intents
    if Cue.YES in cues:
        return YesNo.UNSURE if cues & {Cue.NO, Cue.UNSURE} else YesNo.YES
    return YesNo.NO if Cue.NO in cues else YesNo.UNSURE if Cue.UNSURE in cues else None
