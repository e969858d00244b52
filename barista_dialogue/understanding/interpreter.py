"""The interpreter of `hybrid` and `rules`: a reader's clauses, resolved against the order."""

from dataclasses import replace
from typing import Protocol

from barista_dialogue.domain.acts import Expects, Move
from barista_dialogue.domain.edits import Add
from barista_dialogue.domain.interpretation import (
    OPENING,
    SURE,
    About,
    Context,
    Intent,
    Interpretation,
    Query,
)
from barista_dialogue.english import advice, diet, ordering, patterns
from barista_dialogue.english.erasure import as_answer
from barista_dialogue.english.reading import TAKING_BACK, Clause, Cue, Reader, Reading, Verb
from barista_dialogue.english.text import plain_words, said_once
from barista_dialogue.english.words import without_stutter
from barista_dialogue.understanding.resolution import memories
from barista_dialogue.understanding.resolution.asking import (
    has_quality,
    is_vague,
    question_cued,
    question_in,
)
from barista_dialogue.understanding.resolution.gaps import pick_for_order
from barista_dialogue.understanding.resolution.naming import with_spelling
from barista_dialogue.understanding.resolution.pointing import situation_of
from barista_dialogue.understanding.resolution.resolving import resolve
from barista_dialogue.understanding.resolution.revising import calling_off
from barista_dialogue.understanding.resolution.runner_up import with_runner_up
from barista_dialogue.understanding.resolution.taking import (
    taken,
    with_count_named,
    with_listed_named,
    with_option_spoken_of,
    with_size_named,
)
from barista_dialogue.understanding.resolution.thesaurus import Thesaurus


class SmallTalker(Protocol):
    def is_remark(self, text: str, heard: Reading) -> bool:
        """Whether the utterance is a remark and nothing else, whatever it was read as."""

    def answer(self, text: str) -> str | None:
        """One of the café's replies, if one fits the remark."""

    def answer_aside(self, question: str) -> str:
        """The same for a question that follows an answer or an order. Empty if none fits well."""


class ClauseInterpreter:
    def __init__(
        self, reader: Reader, talker: SmallTalker | None = None, thesaurus: Thesaurus | None = None
    ) -> None:
        self.reader, self.talker, self.thesaurus = reader, talker, thesaurus

    def interpret(self, text: str, context: Context) -> Interpretation:
        naming = context.expects is Expects.NAME or "name" in text  # "jo jones" is no stutter.
        text = with_listed_named(said_once(text if naming else without_stutter(text)), context)
        text = with_count_named(with_size_named(text, context), context)
        heard = self._interpret(text, context)
        if self.thesaurus and is_vague(text, heard, context):
            reworded = self.thesaurus.reworded(text, context.menu)
            other = self._interpret(reworded, context) if reworded != text else heard
            return other if any(map(has_quality, other.queries)) else heard
        return heard

    def _interpret(self, text: str, context: Context) -> Interpretation:
        erasing = context.question.act.move is Move.ASK_FORGET
        if not erasing and (remembered := self._from_memory(text, context)):
            return remembered
        asked = question_in(text, context, lambda words: self._orders(words, context))
        if not asked or (not asked.certain and self._only_orders(text, asked.query, context)):
            return self._read(text, context)
        heard = self._read(asked.order, context) if asked.order else Interpretation()
        intents = heard.intents & {Intent.GREET, Intent.USUAL, Intent.AMEND, Intent.DONE}
        queries = (*heard.queries, asked.query)
        return replace(
            heard, answer=None, queries=queries, intents=intents, small_talk="", addressed=True
        )

    def _orders(self, text: str, context: Context) -> bool:
        heard = self._read(text, context)
        sure = heard.confidence >= SURE and Intent.REMARK not in heard.intents
        return sure and bool(
            heard.edits or heard.name or heard.intents & {Intent.DONE, Intent.USUAL}
        )

    def _only_orders(self, text: str, query: Query, context: Context) -> bool:
        """Whether the reader is sure of an edit in words that merely look like a question."""
        reading = self.reader.read(text, _expects(context), situation_of(context))
        definite = any(len(clause.items) == 1 for clause in reading.clauses)
        edits = definite if has_quality(query) else bool(reading.clauses)
        edits |= Cue.CANCEL in reading.intents
        return reading.asks_nothing and edits and not taken(text, context)

    def _read(self, text: str, context: Context) -> Interpretation:
        erasing = context.question.act.move is Move.ASK_FORGET
        text = as_answer(text) if erasing and not patterns.is_question(text) else text
        text = with_option_spoken_of(memories.with_usual_values(text, context), context)
        pointed = None if erasing else taken(text, context)
        reading = self.reader.read(
            pointed.text if pointed else text, _expects(context), situation_of(context)
        )
        if not (erasing or pointed) and (query := _whole_query(text, reading, context)):
            return Interpretation(queries=(query,))
        if Cue.OVERHEARD in reading.intents and not reading.order_options:
            return Interpretation(addressed=False)
        if pointed:
            return resolve(pointed.completed(reading, context), context)
        reading = _as_question(reading, context)
        reading = with_spelling(text, _with_manners(calling_off(text, reading, context)), context)
        if not erasing and (query := question_cued(text, reading, context)):
            rest = tuple(clause for clause in reading.clauses if clause.verb is not Verb.ASK)
            cues = reading.intents - {Cue.ASK_MENU, Cue.REMARK, Cue.UNSURE, Cue.YES}
            heard = resolve(replace(reading, clauses=rest, intents=cues), context)
            return replace(heard, queries=(*heard.queries, query))
        if _leaves_as_it_is(text, reading, context):
            return Interpretation(intents=frozenset({Intent.ACKNOWLEDGE}))
        if Cue.ALLERGY in reading.intents and (dietary := _diet(text)):
            return dietary
        if reading.order_options or reading.preferences or pick_for_order(context, reading):
            # The reader saw what was left of the sentence, which says little unless it has an item.
            named = any(clause.names_item for clause in reading.clauses)
            unmeant = {Cue.REMARK, Cue.UNSURE, *(() if named else TAKING_BACK)}
            reading = replace(reading, intents=reading.intents - unmeant)
        elif (
            self.talker
            and not (erasing or reading.order_note)
            and self.talker.is_remark(text, reading)
        ):
            if reply := self.talker.answer(text):
                return Interpretation(intents=frozenset({Intent.REMARK}), small_talk=reply)
            # With no answer, its words may yet pick among the choices that were offered.
            reading = Reading(frozenset({Cue.REMARK}), words=reading.words)
        elif self.talker and not erasing and (aside := patterns.closing_question(text)):
            return replace(resolve(reading, context), small_talk=self.talker.answer_aside(aside))
        heard = resolve(reading, context)
        if (other := reading.runner_up) and reading.confidence == 1:
            rival = resolve(replace(reading, clauses=other.clauses), context)
            return with_runner_up(heard, rival, other.confidence, context)
        return heard

    def _from_memory(self, text: str, context: Context) -> Interpretation | None:
        if again := memories.as_usual(text, context):
            swapped = replace(context, usual=context.last_order, last_order=(), known=False)
            heard = self.interpret(again, swapped)
            intents = heard.intents - {Intent.USUAL, Intent.AMEND} | {Intent.LAST_ORDER}
            return replace(heard, answer=None, intents=intents)
        if not context.lines and (order := memories.as_order(text)):
            heard = self.interpret(order, replace(context, question=OPENING))
            if any(isinstance(edit, Add) for edit in heard.edits):
                return replace(heard, intents=heard.intents | {Intent.SET_USUAL})
        return memories.about_habits(text, context)


def _expects(context: Context) -> Expects:
    move = context.question.act.move
    return Expects.CONFIRMATION if move is Move.CHECK else move.expects


def _as_question(reading: Reading, context: Context) -> Reading:
    """ "Can the mocha be iced?" changes a mocha that is ordered, and otherwise only asks."""
    ordered = situation_of(context).ordered
    if len(reading.clauses) != 1 or not patterns.is_question(" ".join(reading.words)):
        return reading
    clause, said = reading.clauses[0], " ".join(reading.words)
    items = clause.target.items or (clause.items if advice.CAN_BE_DONE.search(said) else ())
    absent = items and ordered.isdisjoint(items) and items[0] in context.menu.items
    offered = context.topic and set(items) <= set(context.topic.items) and "be" not in reading.words
    if not (absent and clause.wanted) or offered or "my" in reading.words:
        return reading
    return replace(reading, clauses=(Clause(Verb.ASK, items, wanted=clause.wanted),))


def _leaves_as_it_is(text: str, reading: Reading, context: Context) -> bool:
    """True of a remark on the order, such as "the brownie stays". It needs no apology."""
    busy = reading.clauses or reading.order_options or reading.preferences or reading.name
    stays = not (reading.intents or reading.runner_up) and not ordering.STAYING.isdisjoint(
        reading.words
    )
    if not (stays or reading.intents == {Cue.REMARK}) or busy or patterns.is_question(text):
        return False
    named = {word for line in context.lines.values() for word in plain_words(line.item)[-1:]}
    spoken_of = named.intersection(reading.words) or "cancel" in text.lower()
    return bool(context.lines and spoken_of)


def _with_manners(reading: Reading) -> Reading:
    """A greeting before an order marks a new customer, and "forget my usual" sets none."""
    said, cues = " ".join(reading.words), reading.intents
    if reading.clauses and patterns.GREETING.match(said):
        cues |= {Cue.GREET}
    if ordering.NOT_THE_USUAL.search(said):
        cues = cues - {Cue.USUAL, Cue.SET_USUAL, Cue.YES, *TAKING_BACK} | {Cue.NO}
        reading = replace(reading, clauses=tuple(c for c in reading.clauses if c.items))
    return replace(reading, intents=cues)


def _whole_query(text: str, reading: Reading, context: Context) -> Query | None:
    """A question that the readers have no label for, and that leaves room for nothing else."""
    said = " ".join(reading.words)
    answers = reading.intents & {Cue.YES, Cue.NO, Cue.STAFF, Cue.ALLERGY}
    busy = answers or "cancel" in reading.words or any(clause.items for clause in reading.clauses)
    has_one = context.number or patterns.OWN_NUMBER.search(said)
    if has_one and not busy and patterns.NUMBER.search(said):
        return Query(About.NUMBER)
    asks_back = context.expects is Expects.CONSENT and patterns.is_question(text)
    return Query(About.PRIVACY) if asks_back and patterns.asks_about_privacy(text) else None


def _diet(text: str) -> Interpretation | None:
    """What the tagger takes to be about an allergy, where the guard's own words found none."""
    if patterns.is_question(text):
        return Interpretation(queries=(Query(About.RECIPE),)) if diet.allergen_in(text) else None
    return Interpretation(avoid=text.strip()) if diet.may_be_statement(text) else None
