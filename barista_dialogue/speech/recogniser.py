"""From sound to the customer's words, or to the reason why there are none."""

import re
from dataclasses import dataclass

import numpy as np

from barista_dialogue.domain import limits
from barista_dialogue.domain.menu import Menu
from barista_dialogue.language.text import plain_words
from barista_dialogue.speech.activity import Detector, Ended, Segmenter
from barista_dialogue.speech.audio import RATE, Sound
from barista_dialogue.speech.outcome import Drop, Question
from barista_dialogue.speech.search import log_sum, search
from barista_dialogue.speech.vocabulary import Vocabulary
from barista_dialogue.speech.whisper import Tree, Whisper

_SILENT_BELOW = 1e-4
_TOKENS_A_SECOND, _SPARE_TOKENS = 7, 8
_INVENTIONS = re.compile(
    r"^(you|so|the|oh|um|uh|hmm|mm|music|applause|silence|the end)?$"
    r"|\b(for watching|for listening|subscribe|subtitles|captions|captioning|next video|www)\b"
)
"""What Whisper, which learned from videos, writes for sound without speech."""


@dataclass(frozen=True)
class _Check:
    """How a transcript fares with no prompt and no favoured phrases."""

    no_speech: float
    """Whisper's own probability that nobody spoke."""
    log_probabilities: list[float]


class Recogniser:
    """One thread may use it at a time."""

    def __init__(self, menu: Menu, model: str = "", device: str = "auto") -> None:
        self._detector = Detector()
        self._whisper = Whisper(model, device)
        self._vocabulary = Vocabulary(menu, self._whisper)

    def hear_recording(self, sound: Sound, question: Question) -> str | Drop:
        """A recording is one utterance, however long its pauses."""
        peak = float(np.abs(sound).max(initial=0))
        if peak < _SILENT_BELOW:
            return Drop.SILENCE
        segmenter = Segmenter(self._detector)
        events = [*segmenter.feed(sound * (0.5 / peak)), *segmenter.flush()]
        speech = [event.stretch.sound for event in events if isinstance(event, Ended)]
        return self.transcribe(np.concatenate(speech), question) if speech else Drop.NOISE

    def transcribe(self, speech: Sound, question: Question) -> str | Drop:
        whisper, vocabulary = self._whisper, self._vocabulary
        tree = whisper.hear(speech)
        most_tokens = _SPARE_TOKENS + int(_TOKENS_A_SECOND * len(speech) / RATE)
        found = search(
            whisper, tree, vocabulary.prompt(question), vocabulary.phrases(question), most_tokens
        )
        self.debug = None
        if not found:
            return Drop.INVENTED
        text = whisper.text(found[0].tokens).strip()
        check = self._check(tree, found[0].tokens)
        self.debug = (text, check, found)
        if _INVENTIONS.search(" ".join(plain_words(text))):
            return Drop.INVENTED
        return text if len(text) <= limits.UTTERANCE_CHARACTERS else Drop.TOO_LONG

    def _check(self, tree: Tree, tokens: tuple[int, ...]) -> _Check:
        start = self._whisper.start
        _, logits = tree.chain([*start, *tokens[:-1]], last=len(start) + len(tokens) - 1)
        no_speech = np.exp(logits[0, self._whisper.no_speech] - log_sum(logits[0]))
        rows = zip(logits[len(start) - 1 :], tokens, strict=True)
        return _Check(float(no_speech), [float(row[token]) - log_sum(row) for row, token in rows])
