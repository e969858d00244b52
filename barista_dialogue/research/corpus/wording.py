"""The wordings of a recorded robot: filling their slots, and taking the slots out of a reply.

A wording is a format string with {name}, {first}, {last}, {size}, {drink}, {snack} and {a} (a or
an). A slot may name a letter case, as in {size:capital}.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from string import Formatter

from barista_dialogue.domain.acts import Act
from barista_dialogue.domain.menu import Menu
from barista_dialogue.english.phrasebook import Phrasebook
from barista_dialogue.english.text import article
from barista_dialogue.files.phrasebook import load_phrasebook
from barista_dialogue.research.corpus.dialogue import tokenised
from barista_dialogue.research.corpus.menu import Slots, slots_of
from barista_dialogue.research.corpus.spotter import Spotter, name_pattern

NAME_SLOTS = ("name", "first", "last")
SLOTS = (*NAME_SLOTS, "size", "drink", "snack", "a")
CASES: Mapping[str, Callable[[str], str]] = {
    "": str,
    "capital": lambda text: text[:1].upper() + text[1:],
    "lower": str.lower,
    "title": str.title,
    "upper": str.upper,
}


@dataclass(frozen=True)
class RecordedPhrasebook(Phrasebook):
    """Speaks as a training file does, and in the shipped words where that file is silent."""

    tokenised: bool = True
    lower: bool = False

    def render(self, acts: Sequence[Act], menu: Menu) -> str:
        text = " ".join(self._recorded(act, menu) or _shipped().render([act], menu) for act in acts)
        text = text.lower() if self.lower else text
        return tokenised(text) if self.tokenised else text

    def _recorded(self, act: Act, menu: Menu) -> str | None:
        values = with_name(slots_of(act.order, menu), act.name)
        filled = (fill(wording, values) for wording in self.wordings.get(act.key, ()))
        return next(filter(None, filled), None)


@cache
def _shipped() -> Phrasebook:
    return load_phrasebook()


def with_name(slots: Slots, name: str | None) -> Slots:
    if not name:
        return slots
    return {**slots, "name": name, "first": name.split()[0], "last": name.split()[-1]}


@lru_cache(maxsize=4096)
def parts(wording: str) -> tuple[tuple[str, str, str], ...]:
    """Each run of fixed text, with the slot that follows it (if any) and that slot's case."""
    parsed = Formatter().parse(wording)
    return tuple((text, slot or "", case or "") for text, slot, case, _ in parsed)


def slots_in(wording: str) -> set[str]:
    return {slot for _, slot, _ in parts(wording)} - {"", "a"}


def fill(wording: str, values: Slots) -> str | None:
    """None if a slot has no value."""
    filled = ""
    for text, slot, case in reversed(parts(wording)):
        value = article(filled.lstrip()) if slot == "a" else values.get(slot) if slot else ""
        if value is None:
            return None
        filled = text + CASES[case](value) + filled
    return filled


def wording_of(reply: str, values: Slots, spotter: Spotter) -> str:
    """The reply with a slot in place of each value that it holds."""
    spans: list[tuple[int, int, str]] = []

    def take(start: int, end: int, slot: str, value: str) -> None:
        written = tokenised(reply[start:end])
        cases = [case for case, change in CASES.items() if tokenised(change(value)) == written]
        if cases and not any(start < taken[1] and taken[0] < end for taken in spans):
            spans.append((start, end, f"{{{slot}:{cases[0]}}}" if cases[0] else f"{{{slot}}}"))

    for slot in NAME_SLOTS:
        for found in re.finditer(name_pattern(values.get(slot, "")), reply, re.IGNORECASE):
            take(*found.span(), slot, values[slot])
    for spot in spotter.find(reply):
        if values.get(spot.slot) == spot.name:
            take(spot.start, spot.end, spot.slot, spot.name)
            if found_article := re.search(r"\ban?(?= $)", reply[: spot.start], re.IGNORECASE):
                take(*found_article.span(), "a", article(spot.name))
    wording, done = "", 0
    for start, end, slot in sorted(spans):
        wording, done = wording + _escaped(reply[done:start]) + slot, end
    return wording + _escaped(reply[done:])


def _escaped(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")
