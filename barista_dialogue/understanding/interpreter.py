"""The interpreter of `hybrid` and `rules`: a reader's clauses, resolved against the order."""

from dataclasses import replace
from typing import Protocol

from rapidfuzz import fuzz

from barista_dialogue.domain.acts import Expects, Move
from barista_dialogue.domain.customer import goes_by
from barista_dialogue.domain.draft import LastEdit
from barista_dialogue.domain.edits import Add
from barista_dialogue.domain.interpretation import (
    OPENING,
    SURE,
    About,
    Context,
    Intent,
    Interpretation,
    Query,
    YesNo,
)
from barista_dialogue.english import advice, cancelling, diet, ordering, patterns
from barista_dialogue.english.erasure import as_answer
from barista_dialogue.english.names import spelt_name
from barista_dialogue.english.reading import Clause, Cue, Reader, Reading, Verb
from barista_dialogue.english.text import plain_words, said_once
from barista_dialogue.understanding.resolution import memories
from barista_dialogue.understanding.resolution.asking import (
    has_quality,
    is_vague,
    question_cued,
    question_in,
)
from barista_dialogue.understanding.resolution.gaps import pick_for_order
from barista_dialogue.understanding.resolution.orders import resolve_edits
from barista_dialogue.understanding.resolution.pointing import situation_of
from barista_dialogue.understanding.resolution.queries import queries_of
from barista_dialogue.understanding.resolution.runner_up import with_runner_up
from barista_dialogue.understanding.resolution.taking import (
    taken,
    with_listed_named,
    with_option_spoken_of,
)
from barista_dialogue.understanding.resolution.thesaurus import Thesaurus

_INTENTS = {cue: intent for cue in Cue for intent in Intent if cue.value == intent.value}
_TAKES_BACK = frozenset({Cue.UNDO, Cue.START_OVER, Cue.CANCEL})
_ALIKE = 70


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
        text = with_listed_named(said_once(text), context)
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
            return _resolve(pointed.completed(reading, context), context)
        reading = _as_question(reading, context)
        reading = _with_spelling(text, _with_manners(_calling_off(reading, context)), context)
        if not erasing and (query := question_cued(text, reading, context)):
            rest = tuple(clause for clause in reading.clauses if clause.verb is not Verb.ASK)
            cues = reading.intents - {Cue.ASK_MENU, Cue.REMARK, Cue.UNSURE, Cue.YES}
            heard = _resolve(replace(reading, clauses=rest, intents=cues), context)
            return replace(heard, queries=(*heard.queries, query))
        if Cue.ALLERGY in reading.intents and (dietary := _diet(text)):
            return dietary
        if reading.order_options or reading.preferences or pick_for_order(context, reading):
            unmeant = _TAKES_BACK | {Cue.REMARK, Cue.NOT_ME, Cue.UNSURE}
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
            return replace(_resolve(reading, context), small_talk=self.talker.answer_aside(aside))
        heard = _resolve(reading, context)
        if (other := reading.runner_up) and reading.confidence == 1:
            rival = _resolve(replace(reading, clauses=other.clauses), context)
            return with_runner_up(heard, rival, other.confidence, context)
        return heard

    def _from_memory(self, text: str, context: Context) -> Interpretation | None:
        if again := memories.as_usual(text, context):
            heard = self.interpret(again, replace(context, usual=context.last_order, last_order=()))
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


def _resolve(reading: Reading, context: Context) -> Interpretation:
    said, queries = " ".join(reading.words), tuple(queries_of(reading, context.menu))
    if _only_wonders(said, reading, context):
        queries += (Query(About.CANCELLING),)
        reading = replace(reading, intents=reading.intents - _TAKES_BACK)
    name, intents = _own_name(said, reading, context)
    intents |= {_INTENTS[cue] for cue in reading.intents if cue in _INTENTS}
    intents |= {Intent.AMEND} if _amends(said, reading, context) else set()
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
        heard = replace(heard, edits=edits, confidence=reading.confidence)
    asks = any(clause.verb is Verb.ASK for clause in reading.clauses)
    idle = reading.clauses and context.expects is Expects.USUAL and not heard.orders
    agreeing = heard.answer is YesNo.YES or Intent.USUAL in heard.intents
    return replace(heard, answer=YesNo.UNSURE) if agreeing and (asks or idle) else heard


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


def _with_manners(reading: Reading) -> Reading:
    """The tagger sees no greeting before an order, and takes an introduction for "not me"."""
    said, cues = " ".join(reading.words), reading.intents
    if reading.clauses and patterns.GREETING.match(said):
        cues |= {Cue.GREET}
    introduces = patterns.INTRODUCES.search(said) and not patterns.DENIES.search(said)
    if introduces or "not for me" in said:
        cues -= {Cue.NOT_ME}
    if ordering.NOT_THE_USUAL.search(said):
        cues = cues - {Cue.USUAL, Cue.SET_USUAL, Cue.YES, *_TAKES_BACK} | {Cue.NO}
        reading = replace(reading, clauses=tuple(c for c in reading.clauses if c.items))
    return replace(reading, intents=cues)


def _with_spelling(text: str, reading: Reading, context: Context) -> Reading:
    """A word that is spelt out takes the place of the one in the name that it is most like."""
    due = context.expects in (Expects.NAME, Expects.CONSENT) or reading.name
    if not ((due or patterns.SPELLING.search(text)) and (spelt := spelt_name(text, context.name))):
        return reading
    said = [word for word in (reading.name or "").split() if len(word) > 1 and "-" not in word[:2]]
    words = said if said[1:] or not context.name else context.name.split()
    alike = max(words, key=lambda word: fuzz.ratio(word.lower(), spelt.lower()), default=None)
    name = " ".join(spelt if word == alike else word for word in words) or spelt
    return Reading(name=name, words=(*reading.words, "spelt"))


def _answer(reading: Reading) -> YesNo | None:
    cues = reading.intents
    if Cue.YES in cues:
        return YesNo.UNSURE if cues & {Cue.NO, Cue.UNSURE} else YesNo.YES
    return YesNo.NO if Cue.NO in cues else YesNo.UNSURE if Cue.UNSURE in cues else None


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


def _calling_off(reading: Reading, context: Context) -> Reading:
    """Tell cancelling the order from taking back a change."""
    said, cues, draft = " ".join(reading.words), reading.intents, context.draft
    if cancelling.KEEPING.search(said):
        return replace(reading, intents=cues - _TAKES_BACK)
    if cancelling.WHOLE_ORDER.search(said) and "whole" in reading.words:  # and no whole milk
        reading = replace(reading, clauses=tuple(c for c in reading.clauses if c.names_item))
    if any(clause.verb is Verb.REMOVE for clause in reading.clauses):
        return replace(reading, intents=cues - {Cue.UNDO})  # It takes one line off, not two.
    if reading.clauses:
        return reading
    if context.topic and context.topic.about is About.CANCELLING and "keep" in reading.words:
        return Reading(frozenset({Cue.REPEAT}), words=reading.words)
    changed = draft.last_edit is LastEdit.FRESH or draft.stored not in ({}, draft.lines)
    settled = context.expects in (Expects.CONFIRMATION, Expects.NAME, Expects.NOTHING)
    # With no change or question to take back, "cancel that" is about the whole order.
    blunt = Cue.UNDO in cues and cancelling.BLUNT.search(said) and settled
    whole = cancelling.WHOLE_ORDER.search(said) and not cues & _TAKES_BACK
    if whole or (blunt and not (changed or context.topic)):
        return replace(reading, intents=cues | {Cue.CANCEL})
    if changed and reading.words[-2:] == ("never", "mind") and context.expects is not Expects.CHECK:
        return replace(reading, intents=frozenset({Cue.UNDO}))  # elsewhere it is a plain no
    return reading


def _only_wonders(said: str, reading: Reading, context: Context) -> bool:
    """True of "can I cancel later?" and, with an order placed, of "I forgot my wallet"."""
    if context.lines and (
        Cue.ASK_CANCELLING in reading.intents or cancelling.WONDERING.search(said)
    ):
        return True
    calls_off = context.draft.stored and reading.intents & {Cue.CANCEL, Cue.START_OVER}
    anew = any(clause.items and clause.verb is not Verb.ASK for clause in reading.clauses)
    asked = context.expects is Expects.CHECK
    return bool(calls_off) and not (anew or asked or cancelling.PLAINLY_OFF.search(said))


def _own_name(
    said: str, reading: Reading, context: Context
) -> tuple[str | None, frozenset[Intent]]:
    """The name, unless it is a companion's, and what it says of the one that the robot has."""
    name, known = reading.name, context.name
    if name is None or context.expects is Expects.NAME:
        return name, frozenset()
    before = f"{said} ".partition(f"{' '.join(plain_words(name)) or '?'} ")[0]
    introduces = patterns.BEFORE_OWN_NAME.search(before)
    for_them = context.known and before.endswith("for ")
    if not introduces and (for_them or patterns.SOMEONE_ELSE.search(said)):
        return None, frozenset({Intent.ACKNOWLEDGE})
    if not context.known or goes_by(known, name):
        return name, frozenset()
    alike = fuzz.partial_ratio(name.casefold(), (known or "").casefold()) >= _ALIKE
    if alike or not patterns.CORRECTING.isdisjoint(reading.words):
        return name, frozenset({Intent.CORRECT_NAME})
    return name, frozenset({Intent.NOT_ME} if introduces else ())


def _amends(said: str, reading: Reading, context: Context) -> bool:
    """Whether the words speak of an order that has been made, as a newcomer's would not."""
    if Cue.USUAL in reading.intents and context.expects is Expects.USUAL:
        return False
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
