"""Answers a remark by ranking the café's replies, given the robot's persona."""

import torch
from torch.nn.functional import normalize

from barista_dialogue.domain.small_talk import SmallTalk
from barista_dialogue.domain.understanding import Clause, Intent, Understanding, Verb
from barista_dialogue.models.hybrid.sentences import SentenceEncoder

FITS = 0.40
"""The least cosine at which a remark is answered: `python benchmarks/small_talk.py --calibrate`."""
SURELY_FITS = 0.55
"""The same where the tagger found no remark, so that the words may be noise or about the menu."""

_ATTENTION_SHARPNESS = 10


class ReplyRanker:
    def __init__(self, talk: SmallTalk, encoder: SentenceEncoder) -> None:
        self._encoder, self._replies = encoder, list(talk.replies)
        groups = [(reply, *examples) for reply, examples in talk.replies.items()]
        vectors = encoder.encode([sentence for group in groups for sentence in group])
        self._topics = torch.empty(len(groups), vectors.shape[1])
        """For each reply, the mean direction of itself and its examples."""
        self._said = torch.empty_like(self._topics)
        for row, own in enumerate(torch.split(vectors, list(map(len, groups)))):
            self._topics[row], self._said[row] = normalize(own.sum(dim=0), dim=0), own[0]
        self._persona = encoder.encode(talk.persona)
        self._declined = encoder.encode(talk.decline)

    def answer(self, text: str, heard: Understanding) -> str | None:
        if not self._replies or not _may_be_remark(heard):
            return None
        reply, score = self.rank(text)
        sure = Intent.REMARK in heard.intents
        return reply if score >= (FITS if sure else SURELY_FITS) else None

    def rank(self, text: str) -> tuple[str | None, float]:
        """The best reply and its cosine. No reply, if an example to decline is nearer."""
        remark = self._encoder.encode([text])[0]
        scores = self._topics @ remark
        # One hop over the persona. It chooses among replies, but makes none fit the remark better.
        bearing = (self._persona @ remark).clamp(min=0)
        recalled = (bearing * (_ATTENTION_SHARPNESS * bearing).softmax(dim=0)) @ self._persona
        best = int((scores + self._said @ recalled).argmax())
        declined = (self._declined @ remark > scores[best]).any()
        return None if declined else self._replies[best], float(scores[best])


def _may_be_remark(heard: Understanding) -> bool:
    """Whether there are words, and the dialogue has no use for them."""
    plain = heard.intents <= {Intent.REMARK, Intent.GREET} and not heard.name
    return plain and bool(heard.words) and all(map(_is_beside_the_menu, heard.clauses))


def _is_beside_the_menu(clause: Clause) -> bool:
    """To the tagger, "do you have a loyalty card?" may ask for an item that the menu lacks."""
    return clause.verb is Verb.ASK and not (clause.items or clause.wanted or clause.target)
