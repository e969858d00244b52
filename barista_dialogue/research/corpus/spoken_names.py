"""Finds the name in an answer to "what is your name?" when no recognition line states it."""

import re
from collections import Counter
from collections.abc import Sequence

from barista_dialogue.research.corpus.dialogue import CorpusTurn

_WORD = re.compile(r"\w+(?:['’-]\w+)*")
_COMMON = 0.1
"""A word in more than this share of the different answers, and in a few, is not a name."""
_FEW = 3


class NameFinder:
    """A name starts at the rarest word that the reply echoes and the robot does not use itself."""

    def __init__(self, training: Sequence[CorpusTurn]) -> None:
        answers = {turn.customer for turn in training}
        self._counts = Counter(word for answer in answers for word in set(_WORD.findall(answer)))
        self._most = max(_FEW, _COMMON * len(answers))
        self._robots = {
            word
            for turn in training
            for word in set(_WORD.findall(turn.reply)) - set(_WORD.findall(turn.customer))
        }

    def find(self, turn: CorpusTurn) -> str | None:
        words = list(_WORD.finditer(turn.customer))
        if not words:
            return None
        echoed = set(_WORD.findall(turn.reply)) - self._robots

        def unlikeliness(index: int) -> tuple[bool, bool, int]:
            word = words[index][0]
            return word not in echoed, self._counts[word] > self._most, self._counts[word]

        first = last = min(range(len(words)), key=unlikeliness)
        anchored = words[first][0] in echoed
        while first and _run_on(words[first - 1], words[first]):
            earlier = words[first - 1][0]
            if earlier not in echoed if anchored else self._counts[earlier] > self._most:
                break
            first -= 1
        while last + 1 < len(words) and _run_on(words[last], words[last + 1]):
            if words[last + 1][0].islower() and self._counts[words[last + 1][0]] > self._most:
                break
            last += 1
        return turn.customer[words[first].start() : words[last].end()]


def _run_on(word: re.Match[str], following: re.Match[str]) -> bool:
    """Whether only a space lies between two words, and they start in the same case."""
    same_case = word[0][0].isupper() == following[0][0].isupper()
    return same_case and word.string[word.end() : following.start()].isspace()
