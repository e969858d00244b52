"""The units of an utterance, and the labels that a reader gives them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum
from itertools import accumulate

from barista_dialogue.english.reading import Verb
from barista_dialogue.english.text import Word
from barista_dialogue.understanding.matcher import Mention


class Role(str, Enum):
    """What a word or a mention does in its clause."""

    NONE = "none"
    ITEM = "item"
    OLD_ITEM = "old_item"
    """Picks out a line to change, replace or remove. So does `OLD_OPTION`."""
    OPTION = "option"
    OLD_OPTION = "old_option"
    NO_OPTION = "no_option"
    QUANTITY = "quantity"
    COUNT = "count"
    """How many of a line's quantity the clause is about."""
    POINTER = "pointer"
    NOTE = "note"
    NAME = "name"
    UNKNOWN_ITEM = "unknown_item"
    UNKNOWN_OPTION = "unknown_option"
    AMOUNT = "amount"
    """How many of a counted option, such as sugar. It may be "double" or "half"."""
    MORE = "more"
    """By how many such a count goes up, and `FEWER` down."""
    FEWER = "fewer"
    SOURCE = "source"
    """Picks out the line that loses the option: "in the latte, not the mocha"."""
    EACH = "each"
    """Says that the item is for each person, as "apiece" does."""
    PARTY = "party"
    """How many people they are."""


OUTSIDE_CLAUSES = frozenset({Role.NONE, Role.NAME, Role.PARTY})
AMOUNTS = frozenset({Role.AMOUNT, Role.MORE, Role.FEWER})


@dataclass
class Unit:
    """One mention of the menu, or one other word, with the labels that a model gives it."""

    words: Sequence[Word]
    mention: Mention | None = None
    role: Role = Role.NONE
    opens: Verb | None = None
    """Set on the first unit of a clause that has a role."""

    counted: bool = False
    """A count has shown it to be an option."""
    counted_from: int | None = None
    """Where in the text that count begins."""
    doubled: bool = False
    """Its count is twice what the line has: "double the sugar"."""
    note: str = ""
    """The words of a count that the menu has no place for: "two extra shots"."""

    text: str = field(init=False)

    def __post_init__(self) -> None:
        self.text = " ".join([word.text for word in self.words])

    @property
    def groups(self) -> set[str]:
        """The groups in which it may be an option."""
        return {choice.group for choice in self.mention.options} if self.mention else set()


def units_of(words: Sequence[Word], mentions: Iterable[Mention]) -> list[Unit]:
    units: list[Unit] = []
    done = 0
    for mention in mentions:
        units += [Unit([word]) for word in words[done : mention.start]]
        units.append(Unit(words[mention.start : mention.end], mention))
        done = mention.end
    return units + [Unit([word]) for word in words[done:]]


def matches(pattern: re.Pattern[str], units: list[Unit]) -> Iterator[range]:
    """The places of the units that each match covers."""
    for found in pattern.finditer(" ".join([unit.text for unit in units])):
        ends = list(accumulate(len(unit.text) + 1 for unit in units))
        first = next(place for place, end in enumerate(ends) if end > found.start())
        last = next(place for place, end in enumerate(ends) if end > found.end())
        yield range(first, last + 1)


def runs(units: Sequence[Unit]) -> Iterator[list[Unit]]:
    """Each clause's units, from its first with a role up to the next clause."""
    run: list[Unit] = []
    for unit in units:
        if unit.opens and run:
            yield run
            run = []
        if run or unit.opens:
            run.append(unit)
    if run:
        yield run
