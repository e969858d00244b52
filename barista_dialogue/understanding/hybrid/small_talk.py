"""Answers a remark by ranking the café's replies, given the robot's persona."""

from functools import lru_cache

import numpy as np

from barista_dialogue.domain.small_talk import SmallTalk
from barista_dialogue.english.foods import is_food
from barista_dialogue.english.order_talk import ORDER_TALK
from barista_dialogue.english.reading import Clause, Cue, Reading, Verb
from barista_dialogue.english.text import plain_words
from barista_dialogue.english.words import common_words, word_set
from barista_dialogue.understanding.hybrid.encoding import Floats
from barista_dialogue.understanding.hybrid.sentences import SentenceEncoder, normalised
from barista_dialogue.understanding.hybrid.stored_vectors import vectors_of

FITS = 0.19
"""The least score at which a remark is answered: `python benchmarks/small_talk.py --calibrate`."""

_FITS_WELL = 0.3
_POWER, _RIDGE = 1.5, 0.3
_RIVALS = 0.5
"""The weight against a reply of the next best one, and of declining."""
_BARE = 1.5
"""Raises the score of a reply without examples, since a remark is less like its answer."""
_SAME_SUBJECT = 0.8
_UNLIKE_ORDER_TALK = 0.30
_FEWEST_WORDS = 3
"""Of common English. Less may be noise, which should be asked for again."""
_ATTENTION_SHARPNESS = 10
_SAFE_TO_MISS = {
    *(Cue.REMARK, Cue.GREET, Cue.BYE, Cue.WAIT),
    *(Cue.UNSURE, Cue.ASK_MENU, Cue.ASK_PRICE),
}
"""Missing one of these changes no order and no record, and keeps nobody from the staff."""
_OFTEN_MISTAKEN = {Cue.YES}
"""As the yes in "I'm absolutely shattered". One yields to an example that is clearly nearer."""
_CLEARLY = 0.08
_NEAR, _RELATED = 0.55, 0.3
"""Cosines with the nearest example: to overrule the tagger, and to be answered at all."""
_TO_THE_POINT = word_set(
    "yes yeah yep yup sure ok okay correct no nope nah those another make instead"
)


class ReplyRanker:
    def __init__(self, talk: SmallTalk, encoder: SentenceEncoder) -> None:
        self._replies = list(talk.replies)
        self._gains = [1 if when else _BARE for when in talk.replies.values()]
        self._vector = lru_cache(1)(lambda text: encoder.encode([text])[0])
        groups = [vectors_of((reply, *when), encoder) for reply, when in talk.replies.items()]
        self._topics = np.array([normalised(own.sum(axis=0)) for own in groups])
        """For each reply, the mean direction of itself and its examples."""
        groups.append(vectors_of(talk.decline, encoder))
        self._examples = np.concatenate(groups)
        # Kernel ridge regression from an example to its reply, with a last column for declining.
        wanted = np.eye(len(groups)).repeat([len(own) for own in groups], axis=0)
        kernel = _kernel(self._examples @ self._examples.T) + _RIDGE * np.eye(len(wanted))
        self._weights = np.linalg.solve(kernel, wanted)
        self._persona = vectors_of(talk.persona, encoder)
        self._order_talk = vectors_of(ORDER_TALK, encoder)

    def is_remark(self, text: str, heard: Reading) -> bool:
        """The tagger knows few remarks, and finds a price in "how much do you earn?"."""
        asks_little = all(c.verb is Verb.ASK and c.target.pointer for c in heard.clauses)
        if heard.intents - {Cue.GREET} == {Cue.REMARK} and asks_little and not heard.name:
            return True
        intents = heard.intents - _SAFE_TO_MISS
        if heard.name or intents - _OFTEN_MISTAKEN or any(map(_is_on_the_menu, heard.clauses)):
            return False
        if sum(word in common_words() for word in heard.words) < _FEWEST_WORDS:
            return False
        weighty = bool(intents) or any(map(_edits, heard.clauses))
        if weighty and _TO_THE_POINT.intersection(heard.words):
            return False
        if weighty:
            return bool(self.answer_aside(text))
        order_talk, example = self._nearest(text)
        least = max(order_talk + _CLEARLY, _NEAR if heard.clauses else 0)
        return order_talk < _UNLIKE_ORDER_TALK or example > least

    def answer(self, text: str) -> str | None:
        reply, score = self.rank(text)
        return reply if score >= FITS else None

    def answer_aside(self, question: str) -> str:
        reply, score = self.rank(question)
        order_talk, example = self._nearest(question)
        clear = score >= _FITS_WELL and example > max(order_talk + _CLEARLY, _NEAR)
        return reply if reply and clear else ""

    def rank(self, text: str) -> tuple[str | None, float]:
        """The best reply, and by how much it stands out."""
        if not self._replies:
            return None, 0
        remark = self._vector(text)
        cosines = self._examples @ remark
        if cosines.max() < _RELATED:
            return None, 0
        fitted = (_kernel(cosines) @ self._weights).clip(min=0)
        scores, declining = fitted[:-1], fitted[-1]
        # Replies that say nearly the same are no rivals. One hop over the persona picks among them.
        alike = self._topics @ self._topics[scores.argmax()] >= _SAME_SUBJECT
        bearing = (self._persona @ remark).clip(min=0)
        attention = np.exp(_ATTENTION_SHARPNESS * bearing)
        recalled = (bearing * attention / attention.sum()) @ self._persona
        best = int(np.where(alike, self._topics @ (remark + recalled), -np.inf).argmax())
        rival = scores[~alike].max(initial=0)
        lead = float(scores.max() - _RIVALS * (rival + declining))
        return self._replies[best], self._gains[best] * lead

    def _nearest(self, text: str) -> tuple[float, float]:
        """The cosines with the nearest thing said in ordering, and with the nearest example."""
        vector = self._vector(text)
        order_talk, examples = self._order_talk @ vector, self._examples @ vector
        return float(order_talk.max()), float(examples.max(initial=0))


def _kernel(cosines: Floats) -> Floats:
    similarities: Floats = cosines.clip(min=0) ** _POWER
    return similarities


def _is_on_the_menu(clause: Clause) -> bool:
    """To the tagger, "can you do a backflip?" orders an item that the menu lacks."""
    target = clause.target
    named = clause.items or clause.wanted or clause.refused or target.items or target.options
    return bool(named or any(map(is_food, plain_words(clause.unknown_item))))


def _edits(clause: Clause) -> bool:
    """Whether a clause with nothing from the menu would still count, copy or remove something."""
    return bool(clause.target) or not (
        clause.verb is Verb.ASK or (clause.verb is Verb.ORDER and clause.unknown_item)
    )
