"""From sound to the customer's words, or to the reason why there are none.

Whisper reads each utterance twice: plainly, and leaning towards the menu. The second reading is the
better one for an order, but it would find an order in anything. So it counts only as far as the
plain reading supports it.
"""

import re
from collections.abc import Sequence

import numpy as np

from barista_dialogue.domain import limits
from barista_dialogue.domain.acts import Expects
from barista_dialogue.domain.menu import Menu
from barista_dialogue.english.text import plain_words, split_words
from barista_dialogue.speech.activity import Detector, Segmenter, SpeechEnded
from barista_dialogue.speech.audio import RATE, Sound
from barista_dialogue.speech.outcome import Drop, RobotPrompt
from barista_dialogue.speech.search import Hypothesis, Phrases, log_probability, search
from barista_dialogue.speech.vocabulary import Vocabulary
from barista_dialogue.speech.whisper import Tree, Whisper
from barista_dialogue.understanding.matcher import Fit, Matcher, Mention

_SILENT_BELOW = 1e-4
_TOKENS_A_SECOND, _SPARE_TOKENS = 7, 8
_PLAIN_BEAMS, _LEANING_BEAMS = 1, 4
_MOST_TRIED = 3
_ALLOWANCE, _ALLOWANCE_A_MENTION = 4.0, 7.5
"""By how much the leaning reading's plain log probability may fall short of the plain reading's:
in any case, and for each time that the plain reading names something on the menu."""
_LOOSE_END = 2.0
"""What a hypothesis loses for options with no item, or for a group's name with no value."""
_UNSURE_BELOW, _GARBLED_BELOW = -1.1, -0.25
"""The mean log probability of a plain reading's tokens."""
_ORDERING = (Expects.ORDER, Expects.USUAL, Expects.MORE)
_NO_SPEECH_ABOVE, _DOUBTED_ABOVE = 0.5, 0.05
_INVENTIONS = re.compile(
    r"^(i|a|you|so|and|the|oh|ah|um|uh|hmm|mm|music|applause|silence|the end)?$"
    r"|\b(for watching|for listening|subscribe|subtitles|captioning|next video|www)\b"
    r"|\b(\w+(?: \w+)+)(?: \3){3}\b"
)
"""What Whisper, which learned from videos, writes for sound without speech; and its loops."""
_PLEASANTRIES = re.compile(r"(thank you|thanks|bye|bye bye|okay|yeah)( very much)?")
"""It invents these too, but so do customers say them."""


def is_invented(text: str, no_speech: float) -> bool:
    words = " ".join(plain_words(text))
    doubted = no_speech > _DOUBTED_ABOVE and _PLEASANTRIES.fullmatch(words)
    return bool(doubted or _INVENTIONS.search(words))


def _confidence(plain: Hypothesis) -> float:
    return plain.score / len(plain.tokens)


class Recogniser:
    """One thread may use it at a time."""

    def __init__(self, menu: Menu, model: str = "", device: str = "auto") -> None:
        self._detector = Detector()
        self._whisper = Whisper(model, device)
        self._vocabulary = Vocabulary(menu, self._whisper)
        self._matcher = Matcher(menu)

    def hear_recording(self, sound: Sound, question: RobotPrompt) -> str | Drop:
        """A recording is one utterance, however long its pauses."""
        peak = float(np.abs(sound).max(initial=0))
        if peak < _SILENT_BELOW:
            return Drop.SILENCE
        segmenter = Segmenter(self._detector)
        events = [*segmenter.feed(sound * (0.5 / peak)), *segmenter.flush()]
        speech = [event.stretch.sound for event in events if isinstance(event, SpeechEnded)]
        return self.transcribe(np.concatenate(speech), question) if speech else Drop.NOISE

    def transcribe(self, speech: Sound, question: RobotPrompt) -> str | Drop:
        whisper, vocabulary = self._whisper, self._vocabulary
        tree = whisper.hear(speech)
        length = _SPARE_TOKENS + int(_TOKENS_A_SECOND * len(speech) / RATE)
        plain = search(whisper, tree, [], Phrases(), length, _PLAIN_BEAMS)[0]
        named = self._named(plain)
        if drop := self._fault(plain, whisper.no_speech(tree), bool(named)):
            return drop
        prompt, phrases = vocabulary.prompt(question), vocabulary.phrases(question)
        leaning = search(whisper, tree, prompt, phrases, length, _LEANING_BEAMS)
        allowance = _ALLOWANCE + _ALLOWANCE_A_MENTION * len(named)
        chosen = self._choose(tree, plain, leaning, allowance)
        if question.expects in _ORDERING and self._is_guess(chosen, plain):
            return Drop.UNSURE
        text = self._text(chosen)
        return text if len(text) <= limits.UTTERANCE_CHARACTERS else Drop.TOO_LONG

    def _fault(self, plain: Hypothesis, no_speech: float, names_menu: bool) -> Drop | None:
        if is_invented(self._text(plain), no_speech):
            return Drop.INVENTED
        floor = _GARBLED_BELOW if no_speech > _DOUBTED_ABOVE else _UNSURE_BELOW
        unlikely = _confidence(plain) < floor and not names_menu
        return Drop.UNSURE if unlikely or no_speech > _NO_SPEECH_ABOVE else None

    def _is_guess(self, chosen: Hypothesis, plain: Hypothesis) -> bool:
        """Whether garbled words only resemble an item. The dialogue would take them for it."""
        found = self._matcher.find(split_words(self._text(chosen)))
        near = all(one.fit in (Fit.MISSPELT, Fit.SOUND_ALIKE) for one in found)
        return near and any(one.items for one in found) and _confidence(plain) < _GARBLED_BELOW

    def _choose(
        self, tree: Tree, plain: Hypothesis, leaning: Sequence[Hypothesis], allowance: float
    ) -> Hypothesis:
        ranked = sorted(leaning, key=lambda one: _LOOSE_END * self._loose_ends(one) - one.score)
        for one in ranked[:_MOST_TRIED]:
            if one.tokens == plain.tokens:
                break
            if plain.score - log_probability(self._whisper, tree, one.tokens) < allowance:
                return one
        return plain

    def _loose_ends(self, hypothesis: Hypothesis) -> int:
        exact = [one for one in self._named(hypothesis) if one.fit is Fit.EXACT]
        if any(one.items for one in exact):
            return sum(one.names_group for one in exact)
        return int(len(exact) > 1)

    def _named(self, hypothesis: Hypothesis) -> list[Mention]:
        """One ordinary word that sounds like the menu's, such as "late", is no mention."""
        found = self._matcher.find(split_words(self._text(hypothesis)))
        return [one for one in found if one.fit is not Fit.SOUND_ALIKE or one.end - one.start > 1]

    def _text(self, hypothesis: Hypothesis) -> str:
        return self._whisper.text(hypothesis.tokens).strip()
