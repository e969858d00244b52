"""Tells which words of a transcript may be names that the robot was never given."""

import re
import string
from functools import cache

from rapidfuzz import fuzz, process
from spellchecker import SpellChecker

from barista_dialogue.english.names import TITLES
from barista_dialogue.english.text import fold
from barista_dialogue.english.words import FUNCTION_WORDS, word_set
from barista_dialogue.understanding.hybrid.grammar import Grammar

_FREQUENT = 10_000
"""Uses in the dictionary's corpus. Hardly any name has more, unless it is also a word."""
_TYPO = 85
_MARKED_NAME = re.compile(r"\[(name|known) [^\]]*\]")
_NEVER = FUNCTION_WORDS | TITLES | {"ive", *string.ascii_lowercase}
_BEFORE_A_NAME = TITLES | word_set("for tell ask called named im friend wife husband son daughter")


class PassingNames:
    """No list has every name, so a word stays only if it is known to be a word."""

    def __init__(self, menu: set[str], robot: set[str]) -> None:
        """The words of the menu, and all of the robot's."""
        self._menu, self._robot = menu, robot

    def is_name(self, word: str, before: str, capital: bool) -> bool:
        """The words are folded. `capital` is one that no start of a sentence explains."""
        first, wordlike, surnames, food, everyday = _lists()
        forms = {word, word.removesuffix("s")}
        if forms & self._menu or not word[0].isalpha():
            return False
        if word in wordlike and (capital or before in _BEFORE_A_NAME):
            return True
        if word in surnames and (before in first or before in TITLES):
            return True
        if word in self._robot or word in _NEVER or forms & food:
            return False
        if capital or word in first:
            return True
        return not forms & everyday and not process.extractOne(
            word, self._menu, scorer=fuzz.ratio, score_cutoff=_TYPO
        )


@cache
def _lists() -> tuple[set[str], ...]:
    rules, counts = Grammar().rules, SpellChecker().word_frequency.dictionary

    def words(pattern: str, *names: str) -> set[str]:
        text = _MARKED_NAME.sub("", " ".join(line for name in names for line in set(rules[name])))
        return set(map(fold, set(re.findall(rf"(?<![\w'<]){pattern}[\w']*", text))))

    first, wordlike, surnames = (
        words("[A-Z]", name) for name in ("first_name", "wordlike_name", "surname")
    )
    food = words("[a-z]", *(name for name in rules if name.startswith(("stock_", "off_"))))
    frequent = {fold(word) for word, count in counts.items() if count >= _FREQUENT}
    return first, wordlike, surnames, food - first, frequent | words("[a-z]", *rules)
