"""Answers a remark by ranking the café's replies, given the robot's persona."""

from functools import lru_cache

import numpy as np

from barista_dialogue.domain.small_talk import SmallTalk
from barista_dialogue.english.order_talk import ORDER_TALK
from barista_dialogue.english.reading import Clause, Cue, Reading, Verb
from barista_dialogue.english.text import plain_words
from barista_dialogue.english.words import CAFE_WORDS, common_words, word_set
from barista_dialogue.understanding.hybrid.sentences import SentenceEncoder, normalised

FITS = 0.46
"""The least cosine at which a remark is answered: `python benchmarks/small_talk.py --calibrate`."""

_FITS_WELL = 0.55
_UNLIKE_ORDER_TALK = 0.30
_FEWEST_WORDS = 3
"""Of common English. Less may be noise, which should be asked for again."""
_ATTENTION_SHARPNESS = 10
_SAFE_TO_MISS = {
    *(Cue.REMARK, Cue.GREET, Cue.BYE, Cue.WAIT),
    *(Cue.UNSURE, Cue.ASK_MENU, Cue.ASK_PRICE),
}
"""Missing one of these changes no order and no record, and keeps nobody from the staff."""
_OFTEN_MISTAKEN = {Cue.YES, Cue.NOT_ME}
"""As the yes in "I'm absolutely shattered". One yields to an example that is clearly nearer."""
_CLEARLY = 0.08
_TO_THE_POINT = word_set("yes yeah yep yup sure ok okay no nope nah those another make instead")


class ReplyRanker:
    def __init__(self, talk: SmallTalk, encoder: SentenceEncoder) -> None:
        self._replies = list(talk.replies)
        self._vector = lru_cache(1)(lambda text: encoder.encode([text])[0])
        groups = [(reply, *examples) for reply, examples in talk.replies.items()]
        self._topics = np.empty((len(groups), encoder.width), np.float32)
        """For each reply, the mean direction of itself and its examples."""
        self._said = np.empty_like(self._topics)
        for row, own in enumerate(map(encoder.encode, groups)):
            self._topics[row], self._said[row] = normalised(own.sum(axis=0)), own[0]
        self._persona = encoder.encode(talk.persona)
        self._declined = encoder.encode(talk.decline)
        self._remarks = np.concatenate([self._topics, self._declined])
        self._order_talk = encoder.encode(ORDER_TALK)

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
        vector = self._vector(text)
        order_talk = (self._order_talk @ vector).max()
        if weighty:
            least = max(float(order_talk) + _CLEARLY, _UNLIKE_ORDER_TALK)
            return bool((self._remarks @ vector).max() > least)
        return bool(order_talk < _UNLIKE_ORDER_TALK or (self._remarks @ vector > order_talk).any())

    def answer(self, text: str) -> str | None:
        reply, score = self.rank(text) if self._replies else (None, 0)
        return reply if score >= FITS else None

    def answer_aside(self, question: str) -> str:
        reply, score = self.rank(question) if self._replies else (None, 0)
        order_talk = float((self._order_talk @ self._vector(question)).max())
        return reply if reply and score >= max(_FITS_WELL, order_talk + _CLEARLY) else ""

    def rank(self, text: str) -> tuple[str | None, float]:
        """The best reply and its cosine. No reply, if an example to decline is nearer."""
        remark = self._vector(text)
        scores = self._topics @ remark
        # One hop over the persona. It chooses among replies, but makes none fit the remark better.
        bearing = (self._persona @ remark).clip(min=0)
        attention = np.exp(_ATTENTION_SHARPNESS * bearing)
        recalled = (bearing * attention / attention.sum()) @ self._persona
        best = int((scores + self._said @ recalled).argmax())
        declined = (self._declined @ remark > scores[best]).any()
        return None if declined else self._replies[best], float(scores[best])


def _is_on_the_menu(clause: Clause) -> bool:
    """To the tagger, "can you do a backflip?" orders an item that the menu lacks."""
    target = clause.target
    named = clause.items or clause.wanted or clause.refused or target.items or target.options
    return bool(named or CAFE_WORDS.intersection(plain_words(clause.unknown_item)))


def _edits(clause: Clause) -> bool:
    """Whether a clause with nothing from the menu would still count, copy or remove something."""
    return bool(clause.target) or not (
        clause.verb is Verb.ASK or (clause.verb is Verb.ORDER and clause.unknown_item)
    )
