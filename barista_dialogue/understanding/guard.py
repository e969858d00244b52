"""The guard round every interpreter. It checks the result, and holds the word lists of safety.

A word list only ever makes the robot ask, call the staff or hold back. It never edits, confirms
or identifies.
"""

from collections.abc import Collection
from dataclasses import replace

from pydantic import TypeAdapter

from barista_dialogue.domain import limits
from barista_dialogue.domain.acts import BINDING, Expects, Move
from barista_dialogue.domain.edits import Add, Choose, Doubt, Edit, Remove, WhichItem
from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.domain.interpretation import (
    CLEARS,
    SURE,
    TAKES_BACK,
    About,
    Context,
    Intent,
    Interpretation,
    Interpreter,
    Query,
    YesNo,
)
from barista_dialogue.domain.menu import Menu
from barista_dialogue.domain.order import Choice
from barista_dialogue.english import denials, diet, erasure, patterns
from barista_dialogue.english.cues import INTENT_CUES
from barista_dialogue.english.reading import Cue
from barista_dialogue.english.text import plain_words, split_words
from barista_dialogue.english.words import FUNCTION_WORDS, POSITIONS
from barista_dialogue.understanding import diet_guard
from barista_dialogue.understanding.interpreter import ClauseInterpreter

INTERPRETATION = TypeAdapter(Interpretation)
_HARMLESS = frozenset({Intent.GREET, Intent.WAIT, Intent.REPEAT, Intent.STAFF, Intent.REMARK})
_ACKNOWLEDGE = frozenset({Intent.ACKNOWLEDGE})
_MOST_PARTS = 200
_HEARD, _HEARD_WELL, _HEARD_CLEARLY = 0.4, 0.65, 0.8
"""The recogniser's least confidence at which words count, at which a yes may commit, and at which
an order that has been read back is changed without a question."""


class Guard:
    def __init__(self, interpreter: Interpreter, small_talk: Collection[str] = ()) -> None:
        """`small_talk` are the café's replies to remarks. The robot says no others."""
        self.interpreter, self._small_talk = interpreter, small_talk

    def interpret(self, text: str, context: Context) -> Interpretation:
        rest = erasure.without_request(text, context.known)
        avoid, order = diet.split(rest or text, lambda words: _names_menu(words, context.menu))
        if not avoid and context.alerted and diet.adds_to_statement(text):
            avoid = " ".join(text.split())
        if avoid:
            given = self._of_order_beside(order, context)
            heard = replace(given, avoid=avoid, queries=diet_guard.asked_in(avoid, context))
            if context.known and patterns.AFTERTHOUGHT.search(" ".join(plain_words(text))):
                heard = replace(heard, intents=heard.intents | {Intent.AMEND})
        else:
            given = self._of_what_is_meant(rest or text, context)
            heard = diet_guard.ask_of_contents(text, _hold_answer(text, given, context), context)
        heard = _protect_record(text, heard, context, requested=rest is not None)
        if context.confidence < _needed(heard, context):
            heard = _poorly_heard(heard, context)
        return diet_guard.with_facts(replace(heard, fallback=given.fallback), context.menu)

    def _of_what_is_meant(self, text: str, context: Context) -> Interpretation:
        """A model may take "did you" or "don't" for a command. It is asked again without that."""
        heard = self._ask(text, context)
        alters = heard.intents & TAKES_BACK or not all(isinstance(e, Add) for e in heard.edits)
        if heard.edits and patterns.ONLY_ASKS.match(" ".join(w.text for w in split_words(text))):
            return Interpretation(queries=(Query(About.ORDER),), fallback=heard.fallback)
        lost = heard.intents == {Intent.REMARK} and heard.addressed and not heard.small_talk
        if not (alters or lost) or not (denied := denials.without_denials(text)):
            return heard
        rest, whole = denied
        undoes = Intent.UNDO in heard.intents and not (heard.edits or heard.intents & CLEARS)
        if undoes and not (whole and context.lines):
            return heard  # "No, don't take it off" undoes a removal.
        left = self._ask(rest, context) if plain_words(rest) else Interpretation()
        if left.orders or left.queries or left.answer or left.intents - {Intent.REMARK}:
            return left
        answer = YesNo.NO if context.expects is Expects.CHECK else None
        return Interpretation(answer, intents=_ACKNOWLEDGE, fallback=heard.fallback)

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
        heard = given if isinstance(self.interpreter, ClauseInterpreter) else _typed(given)
        if (
            max(len(heard.edits), len(heard.doubts), len(heard.queries), len(heard.preferences))
            > _MOST_PARTS
        ):
            raise BaristaError(f"the interpreter gave over {_MOST_PARTS} edits or questions")
        if heard.avoid:  # A statement of an allergy edits nothing.
            avoid = _one_line(heard.avoid)[: limits.UTTERANCE_CHARACTERS]
            return Interpretation(avoid=avoid, fallback=heard.fallback)
        heard = _on_the_menu(heard, context)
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


def _typed(given: Interpretation) -> Interpretation:
    """A plug-in's, as a bag would give it back: lists are tuples, and a wrong type is an error."""
    return INTERPRETATION.validate_json(INTERPRETATION.dump_json(given, warnings=False))


def _on_the_menu(heard: Interpretation, context: Context) -> Interpretation:
    """Without what the menu or the question rules out. An item that it lacks is asked about."""
    menu = context.menu
    checked = replace(
        heard,
        pick=heard.pick if heard.pick in context.question.choices else None,
        name=_one_line(heard.name or "") or None,
        edits=tuple(edit for edit in heard.edits if _is_sound(edit)),
        doubts=tuple(doubt for doubt in heard.doubts if _can_be_asked(doubt, menu)),
        preferences=tuple(wish for wish in heard.preferences if _can_be_wished(wish, menu)),
        queries=tuple(query for query in heard.queries if _can_be_answered(query, menu)),
    )
    return heard if checked == heard else _no_longer_clear(checked)


def _is_sound(edit: Edit) -> bool:
    if isinstance(edit, Remove):
        return True
    if isinstance(edit, Choose):
        return _can_be_said(edit.choice.group) and _can_be_said(edit.choice.value or "")
    names = [getattr(edit, "item", None) or ""]
    names += [name or "" for c in (*edit.options, *edit.without) for name in (c.group, c.value)]
    note = edit.note or ""
    nameless = isinstance(edit, Add) and not edit.item
    return all(map(_can_be_said, names)) and len(note) <= limits.NOTE_CHARACTERS and not nameless


def _can_be_asked(doubt: Doubt, menu: Menu) -> bool:
    if not isinstance(doubt, WhichItem):
        return _can_be_said(getattr(doubt, "lacking", "") or getattr(doubt, "item", ""))
    known = all(item in menu.items for item in doubt.choices)
    on_sale = doubt.lacking in menu.items and menu.items[doubt.lacking].on_sale
    sound = all(map(_is_sound, doubt.waiting)) and len(doubt.waiting) <= _MOST_PARTS
    return known and sound and not on_sale and _can_be_said(doubt.lacking)


def _can_be_answered(query: Query, menu: Menu) -> bool:
    groups = menu.groups
    options = all(
        one.group in groups and one.value in (None, *groups[one.group].values)
        for one in query.options
    )
    items = all(item in menu.items for item in (*query.items, *(query.criteria.among or ())))
    said = (query.words, *(trait.words for trait in query.traits))
    named = all(plain_words(trait.words) for trait in query.traits)
    return options and items and named and len(said) <= _MOST_PARTS and all(map(_can_be_said, said))


def _can_be_wished(wish: Choice, menu: Menu) -> bool:
    group = menu.groups.get(wish.group)
    if group is None or group.whole_order or wish.more:
        return False
    if not all(name in menu.items or name in menu.categories for name in wish.within):
        return False
    return wish.value in (None, *group.values) and group.allows(wish.count or 1)


def _can_be_said(words: str) -> bool:
    return len(words) <= limits.NAME_CHARACTERS and words.isprintable()


def _one_line(text: str) -> str:
    return " ".join(
        "".join(c if c >= " " and not "\x7f" <= c <= "\x9f" else " " for c in text).split()
    )


def _no_longer_clear(heard: Interpretation) -> Interpretation:
    """Taking a part of an utterance away must not leave a clearer yes than was said."""
    agreeing = heard.answer is YesNo.YES or Intent.USUAL in heard.intents
    return replace(heard, answer=YesNo.UNSURE) if agreeing else heard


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
    return _no_longer_clear(heard) if patterns.hedges(said) else heard


def _protect_record(
    text: str, heard: Interpretation, context: Context, requested: bool
) -> Interpretation:
    """Keep words about the customer's record from the order, and find a wish to be forgotten.

    A model may take "delete my stuff" for the last drink.
    """
    erasing = context.question.act.move is Move.ASK_FORGET
    if not (requested or erasing or erasure.touches_record(text)):
        return heard
    words = plain_words(text)
    points = _names_menu(words, context.menu) or not POSITIONS.keys().isdisjoint(words)
    dropped = TAKES_BACK - CLEARS if "order" in words else TAKES_BACK | {Intent.AMEND}
    takes_off = bool(heard.intents & dropped & TAKES_BACK) or any(
        isinstance(edit, Remove) for edit in heard.edits
    )
    if not (requested or erasing or (points and heard.orders) or Intent.NOT_ME in heard.intents):
        requested = context.known and erasure.hints_at_request(
            text, takes_off or bool(heard.doubts)
        )
    if erasing:
        dropped |= {Intent.USUAL, Intent.SET_USUAL, Intent.WRONG_USUAL, Intent.WAIT}
    if requested:
        dropped |= set(Intent) - CLEARS - {Intent.NOT_ME, Intent.GREET, Intent.BYE, Intent.DONE}
    kept = replace(heard, intents=heard.intents - dropped)
    kept = kept if points else replace(kept, edits=(), doubts=(), pick=None)
    says_yes = any(words[: len(cue)] == cue for cue in INTENT_CUES[Cue.YES])
    placing = context.expects in (Expects.CONFIRMATION, Expects.USUAL) and not erasing
    if (
        kept != heard
        or (erasing and not erasure.may_be_yes(text))
        or (placing and not says_yes and heard.answer is YesNo.YES)
    ):
        kept = _no_longer_clear(kept)
    if not requested:
        return kept
    queries = tuple(query for query in kept.queries if query.about is not About.CANCELLING)
    intents = kept.intents | {Intent.FORGET}
    return replace(kept, intents=intents, queries=queries, name=None, small_talk="", addressed=True)


def _names_menu(words: Collection[str], menu: Menu) -> bool:
    """Whether any of the words is part of a name on the menu."""
    said = {word.removesuffix("s") for word in words if word not in FUNCTION_WORDS}
    items = ((item.name, item.say, *item.aliases) for item in menu.items.values())
    values = ((v, *others) for group in menu.groups.values() for v, others in group.values.items())
    return any(
        word.removesuffix("s") in said
        for names in (*items, *values)
        for name in names
        for word in plain_words(name)
    )
