"""The guard round every interpreter. It checks the result, and holds the word lists of safety.

A word list only ever makes the robot ask, call the staff or hold back. It never edits, confirms
or identifies.
"""

from collections.abc import Collection
from dataclasses import replace

from barista_dialogue.domain import limits
from barista_dialogue.domain.acts import BINDING, Expects, Move
from barista_dialogue.domain.edits import Remove
from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.domain.interpretation import (
    SURE,
    TAKES_BACK,
    Context,
    Intent,
    Interpretation,
    Interpreter,
    YesNo,
)
from barista_dialogue.english import diet, erasure, patterns
from barista_dialogue.english.cues import INTENT_CUES
from barista_dialogue.english.reading import Cue
from barista_dialogue.english.text import plain_words
from barista_dialogue.understanding import diet_guard
from barista_dialogue.understanding.command_guard import as_meant
from barista_dialogue.understanding.interpreter import ClauseInterpreter
from barista_dialogue.understanding.record_guard import protect_record
from barista_dialogue.understanding.validation import (
    MOST_PARTS,
    names_menu,
    no_longer_clear,
    on_the_menu,
    one_line,
    typed,
)

_HARMLESS = frozenset({Intent.GREET, Intent.WAIT, Intent.REPEAT, Intent.STAFF, Intent.REMARK})
_ACKNOWLEDGE = frozenset({Intent.ACKNOWLEDGE})
_HEARD, _HEARD_WELL, _HEARD_CLEARLY = 0.4, 0.65, 0.8
"""The recogniser's least confidence at which words count, at which a yes may commit, and at which
an order that has been read back is changed without a question."""


class Guard:
    def __init__(self, interpreter: Interpreter, small_talk: Collection[str] = ()) -> None:
        """`small_talk` are the café's replies to remarks. The robot says no others."""
        self.interpreter, self._small_talk = interpreter, small_talk

    def interpret(self, text: str, context: Context) -> Interpretation:
        rest = erasure.without_request(text, context.known)
        avoid, order = diet.split(rest or text, lambda words: names_menu(words, context.menu))
        if not avoid and context.alerted and diet.adds_to_statement(text):
            avoid = " ".join(text.split())
        if avoid:
            given = self._of_order_beside(order, context)
            heard = replace(given, avoid=avoid, queries=diet_guard.asked_in(avoid, context))
            if context.known and patterns.AFTERTHOUGHT.search(" ".join(plain_words(text))):
                heard = replace(heard, intents=heard.intents | {Intent.AMEND})
        else:
            given = as_meant(rest or text, context, self._ask)
            heard = diet_guard.ask_of_contents(text, _hold_answer(text, given, context), context)
        heard = protect_record(text, heard, context, requested=rest is not None)
        if context.confidence < _needed(heard, context):
            heard = _poorly_heard(heard, context)
        return diet_guard.with_facts(replace(heard, fallback=given.fallback), context.menu)

    def _of_order_beside(self, order: str, context: Context) -> Interpretation:
        """What is ordered beside a statement of an allergy. The alert outlives any failure here."""
        try:
            heard = self._ask(order, context) if order else Interpretation()
        except Exception:  # noqa: BLE001
            heard = Interpretation()
        intents = heard.intents & {Intent.GREET, Intent.USUAL, Intent.DONE, Intent.AMEND}
        return Interpretation(
            edits=heard.edits, doubts=heard.doubts, intents=intents, fallback=heard.fallback
        )

    def _ask(self, text: str, context: Context) -> Interpretation:
        given = self.interpreter.interpret(text, context)
        if not isinstance(given, Interpretation):
            raise BaristaError("the interpreter gave no Interpretation")
        heard = given if isinstance(self.interpreter, ClauseInterpreter) else typed(given)
        if (
            max(len(heard.edits), len(heard.doubts), len(heard.queries), len(heard.preferences))
            > MOST_PARTS
        ):
            raise BaristaError(f"the interpreter gave over {MOST_PARTS} edits or questions")
        if heard.avoid:  # A statement of an allergy edits nothing.
            avoid = one_line(heard.avoid)[: limits.UTTERANCE_CHARACTERS]
            return Interpretation(avoid=avoid, fallback=heard.fallback)
        heard = on_the_menu(heard, context)
        if heard.small_talk and heard.small_talk not in self._small_talk:
            heard = replace(heard, small_talk="", intents=heard.intents | {Intent.REMARK})
        if not heard.confidence >= SURE:
            answer = heard.answer and YesNo.UNSURE
            heard = replace(heard, answer=answer, pick=None, name=None, preferences=())
            heard = replace(heard, intents=heard.intents & _HARMLESS)
        return heard


def is_quick(interpreter: Interpreter) -> bool:
    """Whether it is `hybrid` or `rules`, which take milliseconds and wait for nothing."""
    return isinstance(interpreter, Guard) and isinstance(interpreter.interpreter, ClauseInterpreter)


def _needed(heard: Interpretation, context: Context) -> float:
    unprompted = heard.answer is not YesNo.NO and (heard.edits or heard.preferences)
    if context.expects is Expects.CONFIRMATION and unprompted:
        return _HEARD_CLEARLY
    return _HEARD_WELL if context.expects in BINDING else _HEARD


def _poorly_heard(heard: Interpretation, context: Context) -> Interpretation:
    """A doubtful transcript agrees to nothing, and what it would add or change is asked about."""
    unsure = tuple(replace(edit, confidence=0.0) for edit in heard.edits)
    if heard.intents & TAKES_BACK or any(isinstance(edit, Remove) for edit in unsure):
        unsure = ()  # They may leave no order to ask about.
    intents = heard.intents & (_HARMLESS | {Intent.FORGET})
    held = replace(heard, answer=None, pick=None, preferences=(), edits=unsure, intents=intents)
    if context.expects is Expects.NAME:  # No name is likely to the recogniser.
        return held
    return replace(held, name=None, doubts=() if context.lines else heard.doubts)


def _hold_answer(text: str, heard: Interpretation, context: Context) -> Interpretation:
    """A condition, a question in return or a plea for time is no yes."""
    said, question = " ".join(plain_words(text)), context.question
    if heard == Interpretation() and plain_words(text) in INTENT_CUES[Cue.REPEAT]:
        return Interpretation(intents=frozenset({Intent.REPEAT}))
    busy = heard.orders or heard.queries or heard.small_talk or heard.answer is YesNo.NO
    if patterns.WANTS_TIME.search(said) and not busy:
        heard = replace(heard, answer=None, intents=heard.intents | {Intent.WAIT}, addressed=True)
    idle = not (busy or heard.answer or heard.name or heard.intents - {Intent.REMARK})
    if (
        question.act.move is Move.ASK_CONSENT
        and idle
        and heard.addressed
        and said.startswith("no ")
    ):
        return Interpretation(YesNo.NO)  # Whoever has said no to that is not asked again.
    about_record = question.act.move in (Move.ASK_CONSENT, Move.ASK_FORGET)
    binding = question.expects in BINDING and question.act.key != "still_there"
    asks_back = about_record and patterns.is_question(text)
    stalls = (binding or question.expects is Expects.NAME) and patterns.stalls(said)
    if asks_back or (stalls and heard.answer is not YesNo.NO):
        intents = heard.intents - {Intent.DONE, Intent.BYE, Intent.USUAL} | _ACKNOWLEDGE
        name = None if heard.name and patterns.stalls(f"im {heard.name.lower()}") else heard.name
        intents |= heard.intents & {Intent.USUAL} if heard.orders else set()
        return replace(heard, answer=None, name=name, intents=intents)
    return no_longer_clear(heard) if patterns.hedges(said) else heard
