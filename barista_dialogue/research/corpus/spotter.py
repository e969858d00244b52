"""Finds the menu's exact words in written text, and where they stand."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from barista_dialogue.domain.menu import Menu


@dataclass(frozen=True)
class Spot:
    slot: str
    """`drink`, `snack`, or `size` for any option value."""
    name: str
    """As the menu has it."""
    start: int
    end: int


class Spotter:
    def __init__(self, menu: Menu) -> None:
        self._meanings: dict[str, tuple[str, str]] = {}
        for group in menu.groups.values():
            for value, aliases in group.values.items():
                self._add("size", value, aliases)
        for item in menu.items.values():
            self._add(item.kind.value, item.name, item.aliases)
        self._spellings = sorted(self._meanings, key=len, reverse=True)
        self._pattern = re.compile(rf"(?<!\w)(?:{self.pattern()})(?!\w)", re.IGNORECASE)

    def find(self, text: str) -> list[Spot]:
        """The longest mentions, from left to right."""
        return [
            Spot(*meaning, *match.span())
            for match in self._pattern.finditer(text)
            if (meaning := self._meanings.get(_key(match[0])))
        ]

    def pattern(self, slot: str | None = None) -> str:
        """A regular expression, in lower case, for one slot's spellings or for all."""
        wanted = [words for words in self._spellings if slot in (None, self._meanings[words][0])]
        return "|".join(map(_spaced, wanted)) or "(?!)"

    def _add(self, slot: str, name: str, aliases: Iterable[str]) -> None:
        for alias in aliases:
            self._meanings.setdefault(_key(alias), (slot, name))
        self._meanings[_key(name)] = (slot, name)


@lru_cache(maxsize=4096)
def name_pattern(name: str) -> str:
    """Finds Mary in "Mary-sized", but not in "Maryam", "Mary-Lou" or "Ann-Mary"."""
    return rf"(?<!\w)(?<!\w-)(?:{_spaced(_joined(name)) or '(?!)'})(?!\w|(?-i:-[A-Z]))"


def _key(text: str) -> str:
    return _joined(text).lower()


def _joined(text: str) -> str:
    return re.sub(r" (?=[,.!?])", "", text)


def _spaced(text: str) -> str:
    """A pattern for the text, whether or not its punctuation stands alone: "Jr." and "Jr ."."""
    return "".join(" ?" * (sign in ",.!?") + re.escape(sign) for sign in text)
