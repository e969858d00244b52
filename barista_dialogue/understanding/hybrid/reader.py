"""Understands an utterance with the matcher and the tagger."""

import math
from copy import copy
from dataclasses import replace
from functools import partial
from itertools import compress
from operator import ge, sub

from barista_dialogue.domain.acts import Expects
from barista_dialogue.domain.menu import Menu
from barista_dialogue.english.ordering import CONTRAST
from barista_dialogue.english.reading import BLANK, Aim, Cue, Reading, Situation, Verb
from barista_dialogue.english.text import PUNCTUATION, split_words
from barista_dialogue.understanding.clauses import assemble
from barista_dialogue.understanding.extraction import Extractor
from barista_dialogue.understanding.hybrid.decoding import LabelChoice, decode
from barista_dialogue.understanding.hybrid.encoding import (
    INTENTS,
    Encoding,
    Runtime,
    Scores,
)
from barista_dialogue.understanding.hybrid.full_names import label_full_name
from barista_dialogue.understanding.hybrid.guesses import with_guesses
from barista_dialogue.understanding.hybrid.pointer import LinePointer
from barista_dialogue.understanding.hybrid.sentences import SentenceEncoder
from barista_dialogue.understanding.hybrid.storage import Trained
from barista_dialogue.understanding.matcher import matcher_for
from barista_dialogue.understanding.refusals import label_refusals
from barista_dialogue.understanding.units import OUTSIDE_CLAUSES, Unit, units_of

# A wrong yes places an order, and a wrong cancel loses one; a missed one only costs a question.
_SURE = math.log(0.8 / 0.2)
_NEEDS_TO_BE_SURE = {
    *(Cue.CANCEL, Cue.START_OVER, Cue.SET_USUAL),
    *(Cue.OVERHEARD, Cue.EAT_IN, Cue.TAKE_AWAY),
}
_SURE_OF_YES = math.log(0.95 / 0.05)
_THRESHOLDS = [
    _SURE_OF_YES if intent is Cue.YES else _SURE * (intent in _NEEDS_TO_BE_SURE)
    for intent in INTENTS
]
_YES, _OVERHEARD = INTENTS.index(Cue.YES), INTENTS.index(Cue.OVERHEARD)
_IN_TWO_MINDS = 0.4
"""The confidence in an edit that is found in what is also taken for a remark."""
_CLOSE_CALL = 0.4
"""In logits. Rough scores are typically off by 0.07, and decide nothing closer than this."""
_WORTH_ASKING = 0.4
"""The widest margin at which the next best labels are kept."""
_ASKING = [INTENTS.index(cue) for cue in Cue if cue.value.startswith("ask_")]
_WINDOW = 80
"""The most units that are tagged together. The encoder's 512 positions always hold them."""


class HybridReader:
    def __init__(self, menu: Menu, runtime: Runtime, trained: Trained) -> None:
        self._matcher, self._runtime = matcher_for(menu), runtime
        self.sentences = SentenceEncoder(runtime)
        self._pointer = LinePointer(trained, self.sentences)
        self._encoding, self._extractor = Encoding(), Extractor(menu)
        self.read("one late", Expects.ORDER)  # no customer waits for first-use costs

    def read(self, text: str, expects: Expects, situation: Situation = BLANK) -> Reading:
        words = split_words(text)
        units = units_of(words, self._matcher.find(words))
        units, taken = self._extractor.extract(text, units, expects, situation.ordered)
        if units[1:] and units[-1].text == ".":  # It says nothing, and each token takes time.
            units.pop()
        if not units:
            return assemble(text, units, (), self._matcher, taken)
        windows = [(own, *self._tag(own, expects, situation)) for own in _windows(units)]
        reading = self._reading(text, windows, taken, expects, situation)
        own, scores, call = min(windows, key=lambda window: window[2].margin)
        if call.margin > _WORTH_ASKING:
            return reading
        call.overturn()
        decode(own, scores)
        other = self._reading(text, windows, taken, expects, situation)
        return replace(reading, runner_up=replace(other, confidence=_chance(-call.margin)))

    def _tag(
        self, units: list[Unit], expects: Expects, situation: Situation
    ) -> tuple[Scores, LabelChoice]:
        encoded = self._encoding.encode(units, expects, self._matcher.menu, situation)
        for logits in self._runtime.tag(encoded):
            scores = Scores.of(encoded, logits)
            call = decode(units, scores)
            margins = [*map(sub, scores.intents, _THRESHOLDS), call.margin]
            margins += [scores.intents[_YES], scores.intents[_OVERHEARD]]
            if min(map(abs, margins)) > _CLOSE_CALL:
                break
        return scores, call

    def _reading(
        self,
        text: str,
        windows: list[tuple[list[Unit], Scores, LabelChoice]],
        taken: Reading,
        expects: Expects,
        situation: Situation,
    ) -> Reading:
        units = [copy(unit) for own, _, _ in windows for unit in own]
        logits = [
            max(own) for own in zip(*(scores.intents for _, scores, _ in windows), strict=True)
        ]
        intents = _intents(logits)
        confidence = _chance(-logits[_OVERHEARD]) if logits[_OVERHEARD] > 0 else 1.0
        if expects is Expects.NAME and label_full_name(text, units):
            intents, confidence = set(), 1.0
        signs = (row for _, scores, _ in windows for row in scores.signs)
        weights = {unit.words[0].start: row for unit, row in zip(units, signs, strict=True)}
        units, likeness = with_guesses(units, self._matcher)
        label_refusals(units, situation.ordered)
        implied = self._extractor.implied(intents)
        corrects = any(unit.text in CONTRAST for unit in units)  # "Take away, no, I'll sit."
        chosen = implied if implied and corrects else taken.order_options or implied
        if not taken.order_options and any(map(situation.overturns, chosen)):
            confidence = min(confidence, _IN_TWO_MINDS)  # "Save me a seat", after "to go".
        clauses = any(unit.counted or unit.opens not in (None, Verb.ASK) for unit in units)
        edits = chosen or taken.order_note or clauses
        if Cue.REMARK in intents and edits and expects is not Expects.OPTION:
            confidence = min(confidence, _IN_TWO_MINDS)
        asks = any(unit.opens is Verb.ASK for unit in units)
        taken = replace(
            taken,
            order_options=chosen,
            confidence=min(confidence, likeness),
            asks_nothing=not asks and max(logits[at] for at in _ASKING) < -_SURE,
        )
        aim = partial(self._aim, weights)
        return assemble(text, units, intents, self._matcher, taken, aim)

    def _aim(self, weights: dict[int, list[float]], run: list[Unit]) -> Aim:
        starts = (unit.words[0].start for unit in run if unit.role not in OUTSIDE_CLAUSES)
        return self._pointer.aim([weights[start] for start in starts if start in weights])


def _windows(units: list[Unit]) -> list[list[Unit]]:
    """A long utterance in pieces, cut where a sentence or an item is likely to end."""
    windows = []
    while len(units) > _WINDOW:
        breaks = [i for i in range(_WINDOW // 2, _WINDOW) if units[i].text in PUNCTUATION | {"and"}]
        end = breaks[-1] if breaks else _WINDOW
        windows.append(units[:end])
        units = units[end:]
    return [*windows, units]


def _chance(logit: float) -> float:
    return 1 / (1 + math.exp(-logit))


def _intents(logits: list[float]) -> set[Cue]:
    found = set(compress(INTENTS, map(ge, logits, _THRESHOLDS)))
    return found | {Cue.UNSURE} if 0 <= logits[_YES] < _SURE_OF_YES else found
