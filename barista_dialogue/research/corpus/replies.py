"""Reads a reply's text back into an act, by the wordings of a training file."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from barista_dialogue.domain import limits
from barista_dialogue.domain.acts import Act, Move
from barista_dialogue.domain.menu import Menu
from barista_dialogue.research.corpus.dialogue import tokenised
from barista_dialogue.research.corpus.menu import order_of
from barista_dialogue.research.corpus.spotter import Spotter
from barista_dialogue.research.corpus.wording import parts

_ITEM_SLOTS = ("size", "drink", "snack")
_WORD_OF_NAME = rf"\S{{1,{limits.NAME_CHARACTERS}}}(?: \.)??"


@dataclass(frozen=True)
class ParsedReply:
    act: Act
    """With an order and a name only as far as the text states them."""
    wording: str


class ReplyReader:
    def __init__(self, wordings: Mapping[Move, Sequence[str]], menu: Menu) -> None:
        self._menu, self._spotter = menu, Spotter(menu)
        self._slots = {slot: self._spotter.pattern(slot) for slot in _ITEM_SLOTS} | {
            "a": "an?",
            "first": _WORD_OF_NAME,
            "last": _WORD_OF_NAME,
            "name": rf".{{1,{limits.NAME_CHARACTERS}}}?",
        }
        pairs = [(move, wording) for move, several in wordings.items() for wording in several]
        # A name fits any text, so the wording with the most fixed text goes first.
        self._wordings = sorted(
            ((move, wording, _fixed_words(wording)) for move, wording in pairs),
            key=lambda entry: -len(entry[2]),
        )
        self._patterns: dict[str, re.Pattern[str]] = {}

    def read(self, text: str, likely: Sequence[Move] = ()) -> Act | None:
        """None for text in no known wording. `likely` decides among moves that share one."""
        acts = [reading.act for reading in self.readings(text)]
        preferred = [act for move in likely for act in acts if act.move is move]
        return next(iter(preferred + acts), None)

    def readings(self, text: str) -> Iterator[ParsedReply]:
        """Every way to read the text, whatever its letter case and spacing."""
        text = " ".join(tokenised(text).split())
        words = set(re.findall(r"\w+", text.lower()))
        for move, wording, fixed in self._wordings:
            if fixed <= words and (match := self._pattern(wording).fullmatch(text)):
                found = match.groupdict()
                spots = [self._spotter.find(found.get(slot, "")) for slot in _ITEM_SLOTS]
                order = order_of(
                    {spot.slot: spot.name for one in spots for spot in one}, self._menu
                )
                yield ParsedReply(
                    Act(move, order, found.get("name") or found.get("first")), wording
                )

    def _pattern(self, wording: str) -> re.Pattern[str]:
        if wording not in self._patterns:
            pattern = ""
            for text, slot, _ in parts(tokenised(wording)):
                pattern += re.escape(text)
                if slot == "a":
                    pattern += self._slots[slot]
                elif f"(?P<{slot}>" in pattern:
                    pattern += f"(?P={slot})"
                elif slot:
                    pattern += f"(?P<{slot}>{self._slots[slot]})"
            self._patterns[wording] = re.compile(pattern, re.IGNORECASE)
        return self._patterns[wording]


def _fixed_words(wording: str) -> set[str]:
    return set(re.findall(r"\w+", " ".join(text for text, _, _ in parts(wording)).lower()))
