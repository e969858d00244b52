"""Understands an utterance with the matcher and the tagger."""

import torch
from torch import Tensor

from barista_dialogue.domain.acts import Expects
from barista_dialogue.domain.menu import Menu
from barista_dialogue.domain.understanding import Context, Intent, Understanding
from barista_dialogue.language.clauses import Unit, assemble, units_of
from barista_dialogue.language.matcher import Matcher
from barista_dialogue.language.signs import overruled
from barista_dialogue.language.text import PUNCTUATION, split_words
from barista_dialogue.models.hybrid.cutting import cut
from barista_dialogue.models.hybrid.encoder import encoder_folder
from barista_dialogue.models.hybrid.roles import give_roles
from barista_dialogue.models.hybrid.tagger import INTENTS, Encoding, Scores, Tagger
from barista_dialogue.models.hybrid.verbs import give_verbs

# A wrong yes places an order, and a wrong cancel loses one; a missed one only costs a question.
_SURE = 0.8
_NEEDS_TO_BE_SURE = {Intent.YES, Intent.CANCEL, Intent.START_OVER, Intent.SET_USUAL}
_WINDOW = 80
"""The most units that are tagged together. The encoder's 512 positions always hold them."""


class HybridUnderstander:
    def __init__(self, menu: Menu, tagger: Tagger) -> None:
        self._matcher, self.tagger = Matcher(menu), tagger
        self._encoding = Encoding(encoder_folder())
        # For one short sentence, threads mostly wait for each other, the more so on a busy robot.
        torch.set_num_threads(1)
        self.understand("one late", Context(Expects.ORDER))  # no customer waits for first-use costs

    def understand(self, text: str, context: Context) -> Understanding:
        words = split_words(text)
        units = units_of(words, self._matcher.find(words))
        intents: set[Intent] = set()
        for window in _windows(units):
            encoded = self._encoding.encode(window, context.expects, self._matcher.menu)
            with torch.inference_mode():
                scores = Scores(*(logits.cpu() for logits in self.tagger([encoded])))
            give_roles(window, scores)
            give_verbs(window, cut(window, scores), scores)
            intents |= _intents(scores.intents[0])
        said = " ".join(word.text for word in words)
        intents = overruled(intents, said, edits=any(unit.opens for unit in units))
        return assemble(text, units, intents, self._matcher)


def _windows(units: list[Unit]) -> list[list[Unit]]:
    """A long utterance in pieces, cut where a sentence or an item is likely to end."""
    windows = []
    while len(units) > _WINDOW:
        breaks = [i for i in range(_WINDOW // 2, _WINDOW) if units[i].text in PUNCTUATION | {"and"}]
        end = breaks[-1] if breaks else _WINDOW
        windows.append(units[:end])
        units = units[end:]
    return [*windows, units] if units else windows


def _intents(logits: Tensor) -> set[Intent]:
    found = set()
    for intent, chance in zip(INTENTS, logits.sigmoid().tolist(), strict=True):
        if chance >= (_SURE if intent in _NEEDS_TO_BE_SURE else 0.5):
            found.add(intent)
        elif chance >= 0.5 and intent is Intent.YES:
            found.add(Intent.UNSURE)
    return found
