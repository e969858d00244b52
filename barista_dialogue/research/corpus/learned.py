"""Understands the customer phrases that a training file has shown, and hands the rest on."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from barista_dialogue.domain.acts import Expects
from barista_dialogue.domain.menu import Menu
from barista_dialogue.domain.order import Choice
from barista_dialogue.english.reading import BLANK, Clause, Cue, Reader, Reading, Situation, Verb
from barista_dialogue.english.text import plain_words
from barista_dialogue.research.corpus.spotter import Spot, Spotter, name_pattern

NAME = "{name}"
_ITEM = "{item}"
_TOKEN = re.compile(r"\{\w+\}|\w+(?:['’-]\w+)*")


@dataclass(frozen=True)
class Phrase:
    """What one way of speaking means in answer to one kind of question."""

    expects: Expects
    shape: str
    """The words, with {item} for each menu mention and {name} for a name. A phrase that gives a
    name keeps its punctuation, which marks where the name ends."""
    intents: frozenset[Cue] = frozenset()
    wanted: tuple[int, ...] = ()
    """Which of its mentions are asked for."""


def without_name(text: str, name: str | None) -> str:
    """Mask a name before looking for mentions, as it may hold a menu word."""
    if name and (first := name.split()[0]).rstrip(",.!?") in text:
        for known in (name, first):
            text = re.sub(name_pattern(known), NAME, text)
    return text


def shape_of(text: str, spotter: Spotter) -> tuple[str, list[Spot]]:
    """An utterance's shape and mentions."""
    spots = spotter.find(text)
    for spot in reversed(spots):
        text = f"{text[: spot.start]} {_ITEM} {text[spot.end :]}"
    # The article depends on the item, so it is no part of the phrase.
    shape = re.sub(r"\ban (?=\{item\})", "a ", " ".join(_TOKEN.findall(text.lower())))
    return shape or text.strip(), spots


class LearnedReader:
    def __init__(self, phrases: Iterable[Phrase], menu: Menu, fallback: Reader) -> None:
        self._menu, self._fallback, self._spotter = menu, fallback, Spotter(menu)
        self._phrases = {(phrase.expects, phrase.shape): phrase for phrase in phrases}
        frames = [shape for expects, shape in self._phrases if expects is Expects.NAME]
        self._name_frames = [
            frame.split(NAME, 1) for frame in sorted(frames, key=len, reverse=True) if NAME in frame
        ]
        self._lead_ins = {
            " ".join(shape.split()[:end]): phrase.intents
            for (expects, shape), phrase in self._phrases.items()
            if expects is Expects.USUAL and phrase.wanted
            for end in range(len(shape.split()))
        }

    def read(self, text: str, expects: Expects, situation: Situation = BLANK) -> Reading:
        if expects is Expects.NAME:
            return self._read_name(text)
        # Without the name too, for a customer called Will who says "will do".
        for masked in dict.fromkeys((without_name(text, situation.name), text)):
            shape, spots = shape_of(masked, self._spotter)
            if phrase := self._find(expects, shape):
                wanted = [spots[index] for index in phrase.wanted if index < len(spots)]
                clauses = self._clauses(wanted, expects)
                return Reading(phrase.intents, clauses, words=plain_words(text))
        return self._fallback.read(text, expects, situation)

    def _find(self, expects: Expects, shape: str) -> Phrase | None:
        if (expects, shape) in self._phrases or expects is not Expects.USUAL:
            return self._phrases.get((expects, shape))
        # Turning the usual down and ordering are two phrases, perhaps never seen together.
        words = shape.split()
        for cut in range(len(words)):
            head, tail = " ".join(words[:cut]), " ".join(words[cut:])
            order = self._phrases.get((Expects.ORDER, tail))
            if order and order.wanted and head in self._lead_ins:
                wanted = tuple(index + head.count(_ITEM) for index in order.wanted)
                return Phrase(expects, shape, self._lead_ins[head], wanted)
        return None

    def _clauses(self, wanted: Sequence[Spot], expects: Expects) -> tuple[Clause, ...]:
        verb = Verb.CHANGE if expects is Expects.CONFIRMATION else Verb.ORDER
        options = tuple(
            tuple(
                Choice(group.name, spot.name)
                for group in self._menu.groups.values()
                if spot.name in group.values
            )
            for spot in wanted
            if spot.slot == "size"
        )
        drinks = tuple(spot.name for spot in wanted if spot.slot == "drink")
        clauses = [Clause(verb, drinks, wanted=options)] if drinks or options else []
        clauses += [Clause(verb, (spot.name,)) for spot in wanted if spot.slot == "snack"]
        return tuple(clauses)

    def _read_name(self, text: str) -> Reading:
        text = " ".join(text.split())
        for before, after in self._name_frames:
            name = text[len(before) : len(text) - len(after)].strip()
            if name and text.lower().startswith(before) and text.lower().endswith(after):
                # A bare name's frame fits any sentence, so it yields unless that looks like a name.
                if not _TOKEN.search(before + after) and not _looks_like_name(name):
                    other = self._fallback.read(text, Expects.NAME)
                    if other.name or other.intents or other.clauses:
                        return other
                return Reading(name=name, words=plain_words(text))
        return self._fallback.read(text, Expects.NAME)


def _looks_like_name(text: str) -> bool:
    """Whether there are several words, of which the first two and the last are capitalised."""
    words = re.findall(r"\w+", text)
    return len(words) > 1 and all(word[0].isupper() for word in (words[0], words[1], words[-1]))
