"""Learns what customers' phrases mean from what the robot did next."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from barista_dialogue.domain.acts import Expects, Move
from barista_dialogue.english.reading import Cue
from barista_dialogue.research.corpus.labels import TurnLabel
from barista_dialogue.research.corpus.learned import NAME, Phrase
from barista_dialogue.research.corpus.spotter import name_pattern

_INTENTS = {
    Move.GREET: Cue.GREET,
    Move.OFFER_USUAL: Cue.GREET,
    Move.ASK_ORDER_AFRESH: Cue.WRONG_USUAL,
    Move.APOLOGISE_ASK_NAME: Cue.NOT_ME,
    Move.READ_BACK: Cue.NO,
    Move.ASK_NAME: Cue.YES,
    Move.PICK_UP: Cue.YES,
    Move.OFFER_FOUND_USUAL: Cue.WAIT,
    Move.WELCOME_NEWCOMER: Cue.WAIT,
    Move.FAREWELL: Cue.BYE,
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
        intents = [Cue.NO] if expects is Expects.USUAL else []
    else:
        intents = [_INTENTS[label.move]] if label.move in _INTENTS else []
    return Phrase(expects, label.shape, frozenset(intents), label.wanted)
