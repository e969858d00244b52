"""Scores a recording, and its replay, against labels."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from rapidfuzz.distance import Levenshtein

from barista_dialogue.bags.labels import (
    NOBODY,
    SAME,
    WRONG,
    Label,
    Labels,
    is_word,
    read_order,
)
from barista_dialogue.bags.replay import ReplayedVisit
from barista_dialogue.bags.steps import Stored
from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.domain.menu import Menu
from barista_dialogue.domain.order import Options, Order, cups
from barista_dialogue.english.text import plain_words

_SILENCE = "<silence>"


@dataclass
class Share:
    count: int = 0
    of: int = 0

    def add(self, count: int, of: int = 1) -> None:
        self.count += count
        self.of += of

    def to_json(self) -> dict[str, Any]:
        percent = round(100 * self.count / self.of, 2) if self.of else None
        return {"percent": percent, "count": self.count, "of": self.of}


class LabelScores:
    NAMES = (
        *("word_error_rate", "recognition", "recorded_replies", "replayed_replies"),
        *("recorded_orders", "replayed_orders"),
    )

    def __init__(self, labels: Labels) -> None:
        self.shares = {name: Share() for name in self.NAMES}
        self._unscored = {visit: dict(turns) for visit, turns in labels.items()}

    def add(self, visit: ReplayedVisit, menu: Callable[[], Menu]) -> None:
        labels = self._unscored.get(visit.recorded.id, {})
        scored = []
        for turn in visit.turns:
            if (label := labels.pop(turn.recorded.number, None)) is None:
                continue
            scored.append(label)
            if label.right_words and not turn.recorded.trigger.touch:
                self._score_words(turn.recorded.heard or "", label.right_words)
            if label.right_reply:
                right = (
                    turn.recorded.reply if is_word(label.right_reply, SAME) else label.right_reply
                )
                for side, reply in (("recorded", turn.recorded.reply), ("replayed", turn.reply)):
                    fits = plain_words(reply) == plain_words(right) and not is_word(right, WRONG)
                    self.shares[f"{side}_replies"].add(fits)
        if label := _once(scored, "right_person"):
            greeted = visit.recorded.greeted
            names = (SAME, greeted.name if greeted else NOBODY)
            self.shares["recognition"].add(
                plain_words(label.right_person) in map(plain_words, names)
            )
        if label := _once(scored, "right_order"):
            placed = visit.recorded.placed
            for side, one in (("recorded", placed), ("replayed", visit.placed)):
                if is_word(label.right_order, SAME):
                    fits = (cups(one.order), one.options) == (cups(placed.order), placed.options)
                else:
                    fits = _is_order(one, *read_order(label, menu()), menu())
                self.shares[f"{side}_orders"].add(fits)

    def unmatched(self) -> list[Label]:
        """The labels whose turn no visit had."""
        return [label for turns in self._unscored.values() for label in turns.values()]

    def _score_words(self, heard: str, right: str) -> None:
        said = heard if is_word(right, SAME) else "" if is_word(right, _SILENCE) else right
        words = plain_words(said)
        self.shares["word_error_rate"].add(
            Levenshtein.distance(words, plain_words(heard)), len(words)
        )


def _is_order(placed: Stored, order: Order, options: Options, menu: Menu) -> bool:
    """A label need not answer a question about the whole order, such as eat in or take away."""
    return cups(placed.order) == cups(order) and all(
        group.chosen(placed.options) == group.chosen(options)
        for group in menu.order_groups
        if group.name in options or not group.required
    )


def _once(labels: list[Label], column: str) -> Label | None:
    """A visit's label may stand in any of its rows, or in all of them."""
    filled = [label for label in labels if getattr(label, column)]
    for label in filled[1:]:
        if getattr(label, column).casefold() != getattr(filled[0], column).casefold():
            raise BaristaError(
                f"{label.where}: the visit has another {column} at {filled[0].where}"
            )
    return filled[0] if filled else None
