"""Labelled training sentences: the grammar's, over random menus, with the noise of real speech."""

import random
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from barista_dialogue.domain.acts import Expects
from barista_dialogue.domain.menu import Menu
from barista_dialogue.english.mishearing import typo
from barista_dialogue.english.reading import Cue, Situation, Verb
from barista_dialogue.english.text import article, split_words
from barista_dialogue.understanding.clauses import Role, Unit, units_of
from barista_dialogue.understanding.extraction import Extractor
from barista_dialogue.understanding.hybrid.grammar import Grammar
from barista_dialogue.understanding.hybrid.random_menu import RandomMenu
from barista_dialogue.understanding.hybrid.situations import situation_for
from barista_dialogue.understanding.matcher import Fit

_SHARES = {
    Expects.ORDER: 30,
    Expects.MORE: 24,
    Expects.CONFIRMATION: 18,
    Expects.OPTION: 10,
    Expects.USUAL: 9,
    Expects.NAME: 6,
    Expects.CONSENT: 5,
    Expects.NOTHING: 4,
}
_PER_MENU = 40
_LONGEST = 52
_MARKUP = re.compile(r"\[(\w+\??) ([^\]]*)\]|@(\w+)|\+(\w+)|([^\s\[@+]+)")
_POLITE_QUESTION = re.compile(r"\b(can|could|may|would|do|is) (I|you|we|it)\b|(how|what) about")
_FILLERS = ("um", "uh", "er", "erm", "like", "you know", "uhh", "ah", "hmm", "eh")
_SKIPPABLE = {"a", "the", "to", "of", "I", "is", "it", "do", "you"}
_OPTION_ROLES = (Role.OPTION, Role.OLD_OPTION, Role.NO_OPTION)


@dataclass(frozen=True)
class Example:
    menu: Menu
    text: str
    expects: Expects
    situation: Situation
    units: list[Unit]
    intents: frozenset[Cue]


@dataclass(frozen=True)
class _Span:
    start: int
    end: int
    label: str
    clause: int
    verb: Verb | None


def examples(seed: int, real: Mapping[str, list[str]] | None = None) -> Iterator[Example]:
    """An endless stream, the same for the same seed. `real` sentences extend their rules."""
    rng, grammar = random.Random(seed), Grammar()
    for rule, sentences in (real or {}).items():
        grammar.rules[rule] += sentences
    while True:
        menu = RandomMenu(grammar, rng)
        words, extractor = menu.words(), Extractor(menu.matcher.menu)
        for expects in rng.choices(list(_SHARES), list(_SHARES.values()), k=_PER_MENU):
            text, spans, intents = _write(grammar.expand(f"turn_{expects.value}", rng, words), rng)
            said = split_words(text)
            units, _ = extractor.extract(text, units_of(said, menu.matcher.find(said)), expects)
            if 0 < len(units) <= _LONGEST:
                _label(units, spans)
                situation = situation_for(units, expects, rng)
                yield Example(menu.matcher.menu, text, expects, situation, units, intents)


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
        if overlapping:
            span = max(overlapping, key=lambda span: "item" in span.label)
            unit.role = _role(unit, span, whole=start <= span.start and span.end <= end)
            if unit.role not in (Role.NONE, Role.NAME) and span.clause > opened:
                opened, unit.opens = span.clause, span.verb


def _role(unit: Unit, span: _Span, whole: bool) -> Role:
    """`whole` is whether the unit covers all of the labelled words."""
    items, options = (unit.mention.items, unit.mention.options) if unit.mention else ((), ())
    exact = unit.mention is not None and unit.mention.fit is Fit.EXACT
    if unit.counted and span.label in ("option?", "note"):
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
