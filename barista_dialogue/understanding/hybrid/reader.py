"""Understands an utterance with the matcher and the tagger."""

import math
from dataclasses import replace
from itertools import compress
from operator import ge, sub

from barista_dialogue.domain.acts import Expects
from barista_dialogue.domain.menu import Menu
from barista_dialogue.english.reading import BLANK, Cue, Reading, Situation, Verb
from barista_dialogue.english.text import PUNCTUATION, split_words
from barista_dialogue.understanding.clauses import Role, Unit, assemble, units_of
from barista_dialogue.understanding.extraction import Extractor
from barista_dialogue.understanding.hybrid.encoding import (
    INTENTS,
    Encoding,
    Runtime,
    Scores,
)
from barista_dialogue.understanding.hybrid.full_names import label_full_name
from barista_dialogue.understanding.hybrid.guesses import with_guesses
from barista_dialogue.understanding.hybrid.roles import give_roles
from barista_dialogue.understanding.hybrid.segmentation import segment_clauses
from barista_dialogue.understanding.hybrid.verbs import give_verbs
from barista_dialogue.understanding.matcher import matcher_for
from barista_dialogue.understanding.refusals import label_refusals

# A wrong yes places an order, and a wrong cancel loses one; a missed one only costs a question.
_SURE = math.log(0.8 / 0.2)
_NEEDS_TO_BE_SURE = {
    *(Cue.YES, Cue.CANCEL, Cue.START_OVER, Cue.SET_USUAL),
    *(Cue.OVERHEARD, Cue.EAT_IN, Cue.TAKE_AWAY),
}
_THRESHOLDS = [_SURE * (intent in _NEEDS_TO_BE_SURE) for intent in INTENTS]
_YES, _OVERHEARD = INTENTS.index(Cue.YES), INTENTS.index(Cue.OVERHEARD)
_IN_TWO_MINDS = 0.4
"""The confidence in an edit that is found in what is also taken for a remark."""
_CLOSE_CALL = 0.4
"""In logits. Rough scores are typically off by 0.07, and decide nothing closer than this."""
_WINDOW = 80
"""The most units that are tagged together. The encoder's 512 positions always hold them."""


class HybridReader:
    def __init__(self, menu: Menu, runtime: Runtime) -> None:
        self._matcher, self.runtime = matcher_for(menu), runtime
        self._encoding, self._extractor = Encoding(), Extractor(menu)
        self.read("one late", Expects.ORDER)  # no customer waits for first-use costs

    def read(self, text: str, expects: Expects, situation: Situation = BLANK) -> Reading:
        words = split_words(text)
        units = units_of(words, self._matcher.find(words))
        units, taken = self._extractor.extract(text, units, expects)
        if units[1:] and units[-1].text == ".":  # It says nothing, and each token takes time.
            units.pop()
        intents, confidence = set[Cue](), 1.0
        for window in _windows(units):
            encoded = self._encoding.encode(window, expects, self._matcher.menu, situation)
            for logits in self.runtime.tag(encoded):
                scores = Scores.of(encoded, logits)
                if _label(window, scores) > _CLOSE_CALL:
                    break
            intents |= _intents(scores.intents)
            if (overheard := scores.intents[_OVERHEARD]) > 0:
                confidence = min(confidence, 1 / (1 + math.exp(overheard)))
        if expects is Expects.NAME and label_full_name(text, units):
            intents, confidence = set(), 1.0
        units, likeness = with_guesses(units, self._matcher)
        label_refusals(units, situation.ordered)
        chosen = taken.order_options or self._extractor.implied(intents)
        edits = chosen or taken.order_note or any(u.opens not in (None, Verb.ASK) for u in units)
        if Cue.REMARK in intents and edits and expects is not Expects.OPTION:
            confidence = min(confidence, _IN_TWO_MINDS)
        taken = replace(taken, order_options=chosen, confidence=min(confidence, likeness))
        return assemble(text, units, intents, self._matcher, taken)


def _windows(units: list[Unit]) -> list[list[Unit]]:
    """A long utterance in pieces, cut where a sentence or an item is likely to end."""
    windows = []
    while len(units) > _WINDOW:
        breaks = [i for i in range(_WINDOW // 2, _WINDOW) if units[i].text in PUNCTUATION | {"and"}]
        end = breaks[-1] if breaks else _WINDOW
        windows.append(units[:end])
        units = units[end:]
    return [*windows, units] if units else windows


def _label(units: list[Unit], scores: Scores) -> float:
    """Give the units their roles and verbs afresh. Returns the margin of the closest call."""
    for unit in units:
        unit.role, unit.opens = Role.NONE, None
    margins = [give_roles(units, scores)]
    clauses = segment_clauses(units, scores)
    margins.append(give_verbs(units, clauses, scores))
    margins += [abs(scores.opens[index]) for clause in clauses for index in clause]
    margins += map(abs, map(sub, scores.intents, _THRESHOLDS))
    margins += [abs(scores.intents[_YES]), abs(scores.intents[_OVERHEARD])]
    return min(margins)


def _intents(logits: list[float]) -> set[Cue]:
    found = set(compress(INTENTS, map(ge, logits, _THRESHOLDS)))
    return found | {Cue.UNSURE} if 0 <= logits[_YES] < _SURE else found
