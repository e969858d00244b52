"""Labelled training sentences: the grammar's, over random menus, with the noise of real speech."""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from barista_dialogue.domain.acts import Expects
from barista_dialogue.domain.menu import Menu
from barista_dialogue.english.mishearing import typo
from barista_dialogue.english.reading import Cue, Reading, Signs, Situation, Verb
from barista_dialogue.english.text import article, split_words
from barista_dialogue.understanding.clauses import assemble
from barista_dialogue.understanding.extraction import Extractor
from barista_dialogue.understanding.hybrid.grammar import Grammar
from barista_dialogue.understanding.hybrid.random_menu import RandomMenu
from barista_dialogue.understanding.hybrid.scenes import SceneWriter, StagedTurn
from barista_dialogue.understanding.hybrid.situations import situation_for
from barista_dialogue.understanding.matcher import Fit, Matcher
from barista_dialogue.understanding.resolution.pointing import signs_of
from barista_dialogue.understanding.units import AMOUNTS, OUTSIDE_CLAUSES, Role, Unit, units_of

_SHARES = {
    Expects.ORDER: 30,
    Expects.MORE: 24,
    Expects.CONFIRMATION: 18,
    Expects.OPTION: 10,
    Expects.USUAL: 9,
    Expects.NAME: 9,
    Expects.CONSENT: 5,
    Expects.NOTHING: 4,
}
_PER_MENU = 40
_SCENES = 0.16
"""Their share of the turns after "anything else?" and the read-back."""
_LONGEST = 52
_MARKUP = re.compile(r"\[(\w+\??) ([^\]]*)\]|@(\w+)|\+(\w+)|([^\s\[@+]+)")
_POLITE_QUESTION = re.compile(r"\b(can|could|may|would|do|is) (I|you|we|it)\b|(how|what) about")
_FILLERS = ("um", "uh", "er", "erm", "like", "you know", "uhh", "ah", "hmm", "eh")
_SKIPPABLE = {"a", "the", "to", "of", "I", "is", "it", "do", "you"}
_FOREMOST = ("item", "old_item", "unknown_item", "more", "fewer")
_OPTION_ROLES = (Role.OPTION, Role.OLD_OPTION, Role.NO_OPTION)


class Candidate(NamedTuple):
    """A line of the order, as the pointer sees it."""

    words: str
    name: str
    signs: Signs
    meant: bool


@dataclass(frozen=True)
class Example:
    menu: Menu
    text: str
    expects: Expects
    situation: Situation
    units: list[Unit]
    intents: frozenset[Cue]
    lines: list[Candidate]


@dataclass(frozen=True)
class _Span:
    start: int
    end: int
    label: str
    clause: int
    verb: Verb | None


def examples(seed: int, grammar: Grammar | None = None) -> Iterator[Example]:
    """An endless stream, the same for the same seed."""
    rng, grammar = random.Random(seed), grammar or Grammar()
    while True:
        menu = RandomMenu(grammar, rng)
        matcher, scenes = menu.matcher, SceneWriter(grammar, menu, rng)
        words, extractor = menu.words(), Extractor(matcher.menu)
        for expects in rng.choices(list(_SHARES), list(_SHARES.values()), k=_PER_MENU):
            staged = expects in (Expects.MORE, Expects.CONFIRMATION) and rng.random() < _SCENES
            scene = scenes.write() if staged else None
            marked = scene.marked if scene else grammar.expand(f"turn_{expects.value}", rng, words)
            text, spans, intents = _write(marked, rng)
            said = split_words(text)
            units, _ = extractor.extract(text, units_of(said, matcher.find(said)), expects)
            if not 0 < len(units) <= _LONGEST:
                continue
            _label(units, [span for span in spans if span.label != "known"])
            situation = scene.situation if scene else situation_for(units, expects, rng)
            known = (text[span.start : span.end] for span in spans if span.label == "known")
            situation = replace(situation, name=next(known, None))
            lines = _candidates(scene, text, units, matcher) if scene else []
            yield Example(matcher.menu, text, expects, situation, units, intents, lines)


def _candidates(
    scene: StagedTurn, text: str, units: list[Unit], matcher: Matcher
) -> list[Candidate]:
    clauses = assemble(text, [replace(unit) for unit in units], (), matcher, Reading()).clauses
    if not clauses:
        return []
    words, names, signs = signs_of(scene.sketch, clauses[0])
    return [
        Candidate(words, name, own, entry in scene.meant)
        for name, own, entry in zip(names, signs, scene.sketch.entries, strict=True)
    ]


def _write(marked: str, rng: random.Random) -> tuple[str, list[_Span], frozenset[Cue]]:
    """The sentence without its markup, as someone might say or type it."""
    punctuated, sloppy = rng.choice((0, 0, 0, 0.6, 1, 1)), rng.choice((0, 0, 0, 0.02, 0.06))
    text, spans, intents = "", [], set()
    clause, verb = 0, None
    marked = marked.rstrip(" ,")
    if not marked.endswith(("?", ".", "!")) and rng.random() < 0.7:
        marked += "?" if _POLITE_QUESTION.search(marked.rpartition(".")[2]) else "."
    for label, labelled, opens, intent, word in _MARKUP.findall(marked):
        if intent:
            intents.add(Cue(intent))
        elif opens:
            clause, verb = clause + 1, Verb(opens)
        else:
            if rng.random() < sloppy:
                text += f" {rng.choice(_FILLERS)}"
            said = labelled or _slur(word, rng, sloppy)
            if rng.random() >= punctuated:
                said = re.sub(r"[,.?!:]", "", said)
            if text.endswith(" a") and rng.random() < 0.9:
                text = text[:-1] + article(said)
            if label:
                spans.append(_Span(len(text) + 1, len(text) + 1 + len(said), label, clause, verb))
            text += f" {said}" * bool(said)
    return text, spans, frozenset(intents)


def _slur(word: str, rng: random.Random, sloppy: float) -> str:
    if rng.random() >= sloppy * 1.5:
        return word
    return rng.choice(("", "", f"{word} {word}")) if word in _SKIPPABLE else typo(word, rng)


def _label(units: list[Unit], spans: list[_Span]) -> None:
    """Label what the matcher really finds, so that the tagger learns its mistakes too."""
    opened = 0
    for unit in units:
        start, end = unit.words[0].start, unit.words[-1].end
        overlapping = [span for span in spans if span.start < end and start < span.end]
        if unit.counted:  # Its number, which has gone into it, says which way the count goes.
            ways = (s for s in spans if s.label in AMOUNTS)
            overlapping += [span for span in ways if unit.counted_from == span.start]
        if overlapping:
            span = max(overlapping, key=lambda span: span.label in _FOREMOST)
            unit.role = _role(unit, span, whole=start <= span.start and span.end <= end)
            if unit.role not in OUTSIDE_CLAUSES and span.clause > opened:
                opened, unit.opens = span.clause, span.verb
    _note_amounts(units, spans)


def _note_amounts(units: list[Unit], spans: list[_Span]) -> None:
    """An amount of something that the menu does not count is a note: "two sugars"."""
    for span in (span for span in spans if span.label == "option?"):
        amounts = [s for s in spans if s.clause == span.clause and s.label in AMOUNTS]
        near = min(amounts, key=lambda other: abs(other.start - span.start), default=span)
        start, end = min(span.start, near.start), max(span.end, near.end)
        stretch = [unit for unit in units if start <= unit.words[0].start < end]
        if any(unit.role in AMOUNTS for unit in stretch) and not any(
            unit.counted or unit.role not in {*AMOUNTS, Role.NONE} for unit in stretch
        ):
            for unit in stretch:
                unit.role = Role.NOTE


def _role(unit: Unit, span: _Span, whole: bool) -> Role:
    """`whole` is whether the unit covers all of the labelled words."""
    items, options = (unit.mention.items, unit.mention.options) if unit.mention else ((), ())
    exact = unit.mention is not None and unit.mention.fit is Fit.EXACT
    stepped = any(choice.more for choice in options)  # "One more sugar" needs no label to say so.
    if unit.counted and (
        span.label in ("option?", "note", "amount") or (stepped and span.label in AMOUNTS)
    ):
        return Role.OPTION
    if span.label == "option?":
        named = exact and unit.mention and (whole or not unit.mention.names_group)
        return Role.OPTION if options and named else Role.NONE
    role = Role(span.label)
    if role in (Role.NOTE, Role.UNKNOWN_OPTION) and options and exact and whole:
        return Role.OPTION
    if role is Role.UNKNOWN_ITEM and items and whole and unit.mention:
        return Role.ITEM if unit.mention.fit in (Fit.EXACT, Fit.PART) else role
    if role is Role.ITEM and not items:
        return Role.UNKNOWN_ITEM
    if role in _OPTION_ROLES and not options:
        return Role.UNKNOWN_OPTION if role is Role.OPTION else Role.NONE
    return role
