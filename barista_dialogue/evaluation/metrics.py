"""Per-response accuracy and the error types of "Coffee With a Hint of Data"."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence

from pydantic import BaseModel, ConfigDict

from barista_dialogue.corpus.dialogue import Dialogue
from barista_dialogue.corpus.grammar import OFFERS, READ_BACKS
from barista_dialogue.corpus.labels import Label
from barista_dialogue.corpus.replies import ReplyReader
from barista_dialogue.domain.acts import Move
from barista_dialogue.language.spotter import name_pattern

ERROR_TYPES = {
    "state_tracking": "State tracking",
    "personal": "Personal",
    "order_details": "Order details",
    "other": "Other",
    "b7": "B7",
}
"""Each type's key and heading."""


class Score(BaseModel):
    """One model on one file. Shares are in percent."""

    model_config = ConfigDict(allow_inf_nan=False)

    accuracy: float
    standard_error: float
    """Of the accuracy, with the dialogue as the unit that is sampled."""
    turns: int
    correct: int
    dialogues: int
    memory: str | None
    """None for a network that has no memory of customers."""
    errors: dict[str, float] | None = None
    """Wrong replies of each type, as a share of all turns. The types overlap."""
    right_orders: float | None = None
    """The dialogues that end with the right order for the right customer, on its own replies."""


def score(
    dialogues: Sequence[Dialogue], predictions: Sequence[Sequence[str]], memory: str | None
) -> Score:
    tallies = [
        (sum(turn.reply == reply for turn, reply in zip(d.turns, said, strict=True)), len(said))
        for d, said in zip(dialogues, predictions, strict=True)
    ]
    correct, turns = map(sum, zip(*tallies, strict=True))
    spread = sum((right - total * correct / turns) ** 2 for right, total in tallies)
    error = math.sqrt(spread * len(tallies) / max(len(tallies) - 1, 1))
    return Score(
        accuracy=percent(correct, turns),
        standard_error=percent(error, turns),
        turns=turns,
        correct=correct,
        dialogues=len(dialogues),
        memory=memory,
    )


def error_types(
    labelled: Sequence[Sequence[Label] | None],
    predictions: Sequence[Sequence[str]],
    reader: ReplyReader,
) -> dict[str, float]:
    """Errors in a dialogue that has no labels belong to no type."""
    counts: Counter[str] = Counter()
    for labels, replies in zip(labelled, predictions, strict=True):
        for label, reply in zip(labels or (), replies, strict=False):
            if reply != label.turn.reply:
                counts.update(_types(label, reply, reader))
    turns = sum(map(len, predictions))
    return {key: percent(counts[key], turns) for key in ERROR_TYPES}


def _types(label: Label, reply: str, reader: ReplyReader) -> Iterator[str]:
    def holds(value: str) -> bool:
        return bool(re.search(name_pattern(value), label.turn.reply, re.IGNORECASE))

    personal = label.move in OFFERS or holds((label.name or "").partition(" ")[0])
    ordering = label.move in (*OFFERS, *READ_BACKS) or holds(label.slots.get("drink", ""))
    applies = {
        "state_tracking": all(one.act.move is not label.move for one in reader.readings(reply)),
        "personal": personal,
        "order_details": ordering,
        "other": not (personal or ordering),
        "b7": not personal and label.move is not Move.APOLOGISE_ASK_NAME,
    }
    return (key for key in ERROR_TYPES if applies[key])


def percent(part: float, whole: int) -> float:
    return round(100 * part / whole, 4)
