"""Learns what customers' phrases mean from what the robot did next."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from barista_dialogue.domain.acts import Expects, Move
from barista_dialogue.domain.understanding import Intent
from barista_dialogue.research.corpus.labels import TurnLabel
from barista_dialogue.research.corpus.learned import NAME, Phrase
from barista_dialogue.research.corpus.spotter import name_pattern

_INTENTS = {
    Move.GREET: Intent.GREET,
    Move.OFFER_USUAL: Intent.GREET,
    Move.ASK_ORDER_AFRESH: Intent.WRONG_USUAL,
    Move.APOLOGISE_ASK_NAME: Intent.NOT_ME,
    Move.READ_BACK: Intent.NO,
    Move.ASK_NAME: Intent.YES,
    Move.PICK_UP: Intent.YES,
    Move.OFFER_FOUND_USUAL: Intent.WAIT,
    Move.WELCOME_NEWCOMER: Intent.WAIT,
    Move.FAREWELL: Intent.BYE,
}
"""What a customer who asked for no item must have meant, for the robot to make this move."""


def learn_phrases(dialogues: Iterable[Sequence[TurnLabel]]) -> tuple[Phrase, ...]:
    """Each phrase with its commonest meaning in answer to each kind of question."""
    meanings: dict[tuple[Expects, str], Counter[Phrase]] = defaultdict(Counter)
    for labels in dialogues:
        for label in labels:
            if phrase := _phrase(label):
                meanings[phrase.expects, phrase.shape][phrase] += 1
    return tuple(counts.most_common(1)[0][0] for counts in meanings.values())


def _phrase(label: TurnLabel) -> Phrase | None:
    expects = label.previous.expects if label.previous else Expects.ORDER
    if expects is Expects.NAME:
        pattern = name_pattern(label.name or "")
        frame, found = re.subn(pattern, NAME, label.turn.customer, count=1, flags=re.IGNORECASE)
        return Phrase(expects, frame.lower()) if found else None
    if label.wanted:
        intents = [Intent.NO] if expects is Expects.USUAL else []
    else:
        intents = [_INTENTS[label.move]] if label.move in _INTENTS else []
    return Phrase(expects, label.shape, frozenset(intents), label.wanted)
