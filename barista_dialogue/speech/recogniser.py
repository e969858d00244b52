"""From sound to the customer's words, or to the reason why there are none.

Whisper reads each utterance twice: plainly, and leaning towards the menu. The second reading is the
better one for an order, but it would find an order in anything. So it counts only as far as the
plain reading supports it, and is spared where that leaves nothing to improve.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from barista_dialogue.domain import limits
from barista_dialogue.domain.acts import Expects
from barista_dialogue.domain.events import Heard
from barista_dialogue.domain.menu import Menu
from barista_dialogue.english import turn_taking
from barista_dialogue.english.text import PUNCTUATION, plain_words, split_words
from barista_dialogue.speech.activity import Silero
from barista_dialogue.speech.audio import RATE, Sound
from barista_dialogue.speech.outcome import Drop, RobotPrompt
from barista_dialogue.speech.search import Hypothesis, Phrases, log_probabilities, search
from barista_dialogue.speech.trimming import speech_in
from barista_dialogue.speech.vocabulary import Vocabulary
from barista_dialogue.speech.whisper import Tokens, Tree, Whisper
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
_CLEAR_ABOVE, _CLEAR_WORD_ABOVE = -0.45, -1.4
"""That mean, and the log probability of the least likely word."""
_NOISE_BELOW = 0.2
"""The confidence of words that were read into a clatter. A name may have as little."""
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


def _length(speech: Sound) -> int:
    return _SPARE_TOKENS + int(_TOKENS_A_SECOND * len(speech) / RATE)


@dataclass(frozen=True)
class Transcription:
    heard: Heard
    ending: float
    """How likely Whisper, without hints, finds the last word and that nothing follows it."""


class Recogniser:
    """One thread may use it at a time."""

    def __init__(self, menu: Menu, model: str = "", device: str = "auto") -> None:
        self._silero = Silero()
        self._whisper = Whisper(model, device)
        self._vocabulary = Vocabulary(menu, self._whisper)
        self.matcher = Matcher(menu)

    def hear_recording(self, sound: Sound, question: RobotPrompt) -> Heard | Drop:
        """A recording is one utterance, however long its pauses."""
        peak = float(np.abs(sound).max(initial=0))
        if peak < _SILENT_BELOW:
            return Drop.SILENCE
        if not len(speech := speech_in(sound * (0.5 / peak), self._silero)):
            return Drop.NOISE
        read = self.transcribe(speech, question, [])
        return read if isinstance(read, Drop) else read.heard

    def anticipate(self, speech: Sound, draft: list[int]) -> tuple[Tree, Hypothesis]:
        """Read the speech so far plainly, and leave the tokens in `draft` for the next reading.

        That checks them all in one pass, and then writes out only what is new or has changed.
        """
        whisper = self._whisper
        tree = whisper.hear(speech)
        tree.along(whisper.start[:1], (*whisper.start[1:], *draft))
        plain = search(whisper, tree, whisper.start, Phrases(), _length(speech), _PLAIN_BEAMS)[0]
        draft[:] = plain.tokens[:-1]
        return tree, plain

    def transcribe(
        self, speech: Sound, question: RobotPrompt, draft: list[int]
    ) -> Transcription | Drop:
        whisper, vocabulary = self._whisper, self._vocabulary
        tree, plain = self.anticipate(speech, draft)
        named, no_speech = self._named(plain), whisper.no_speech(tree)
        if drop := self._fault(plain, no_speech, bool(named)):
            return drop
        chosen, context = plain, whisper.start
        if not self._is_clear(tree, plain) or self._loose_ends(plain, question):
            context = (whisper.before_prompt, *vocabulary.prompt(question), *whisper.start)
            tree.along(context, plain.tokens[:-1])
            phrases = vocabulary.phrases(question)
            leaning = search(whisper, tree, context, phrases, _length(speech), _LEANING_BEAMS)
            allowance = _ALLOWANCE + _ALLOWANCE_A_MENTION * len(named)
            chosen = self._choose(tree, plain, leaning, allowance, question)
        # Unlikely words pass for naming the menu only if both readings do.
        if (drop := self._fault(plain, no_speech, False)) and not self._named(chosen):
            return drop
        if question.expects in _ORDERING and self._is_guess(chosen, plain):
            return Drop.UNSURE
        if len(text := self._text(chosen)) > limits.UTTERANCE_CHARACTERS:
            return Drop.TOO_LONG
        heard = Heard(text, self._likelihood(tree, chosen.tokens, context))
        if heard.confidence < _NOISE_BELOW and question.expects is not Expects.NAME:
            return Drop.UNSURE
        return Transcription(heard, self._ending(tree, chosen.tokens))

    def _ending(self, tree: Tree, tokens: Tokens) -> float:
        whisper = self._whisper
        words = [n for n, token in enumerate(tokens) if whisper.text([token]).startswith(" ")]
        last = max(words, default=0)
        rows = tree.along(whisper.start, tokens[:-1])[last:]
        forms = (whisper.spellings(token) or whisper.endings for token in tokens[last:])
        scores = (np.logaddexp.reduce(row[one]) for row, one in zip(rows, forms, strict=True))
        return float(np.exp(sum(scores)))

    def _word_scores(self, tree: Tree, context: Tokens, tokens: Tokens) -> list[float]:
        """Log probabilities, with no bonus. Capitals and punctuation do not count."""
        rows = tree.along(context, tokens[:-1])
        return [
            float(np.logaddexp.reduce(row[spellings]))
            for token, row in zip(tokens, rows, strict=True)
            if (spellings := self._whisper.spellings(token))
        ]

    def _likelihood(self, tree: Tree, tokens: Tokens, context: Tokens) -> float:
        """The geometric mean over the words' tokens, each with or without the prompt."""
        either = [self._word_scores(tree, one, tokens) for one in (self._whisper.start, context)]
        mean = np.max(either, axis=0).mean() if either[0] else -np.inf
        return min(1.0, round(float(np.exp(mean)), 3))

    def _is_clear(self, tree: Tree, plain: Hypothesis) -> bool:
        """Whether each word is likely, and is the menu's own or an everyday one."""
        words = split_words(self._text(plain))
        named = {n for one in self.matcher.exact(words) for n in range(one.start, one.end)}
        others = {word.text for n, word in enumerate(words) if n not in named} - PUNCTUATION
        scores = self._word_scores(tree, self._whisper.start, plain.tokens)
        likely = min(scores, default=0) > _CLEAR_WORD_ABOVE and _confidence(plain) > _CLEAR_ABOVE
        return likely and others <= turn_taking.EVERYDAY

    def _fault(self, plain: Hypothesis, no_speech: float, names_menu: bool) -> Drop | None:
        if is_invented(self._text(plain), no_speech):
            return Drop.INVENTED
        floor = _GARBLED_BELOW if no_speech > _DOUBTED_ABOVE else _UNSURE_BELOW
        unlikely = _confidence(plain) < floor and not names_menu
        return Drop.UNSURE if unlikely or no_speech > _NO_SPEECH_ABOVE else None

    def _is_guess(self, chosen: Hypothesis, plain: Hypothesis) -> bool:
        """Whether garbled words only resemble an item. The dialogue would take them for it."""
        found = self.matcher.find(split_words(self._text(chosen)))
        near = all(one.fit in (Fit.MISSPELT, Fit.SOUND_ALIKE) for one in found)
        return near and any(one.items for one in found) and _confidence(plain) < _GARBLED_BELOW

    def _choose(
        self,
        tree: Tree,
        plain: Hypothesis,
        leaning: Sequence[Hypothesis],
        allowance: float,
        question: RobotPrompt,
    ) -> Hypothesis:
        # A search favours short readings, and in noise one may stop after its first word.
        leaning = [one for one in leaning if 2 * len(one.tokens) >= len(plain.tokens)]
        ranked = sorted(
            leaning, key=lambda one: _LOOSE_END * self._loose_ends(one, question) - one.score
        )
        for one in ranked[:_MOST_TRIED]:
            if one.tokens == plain.tokens:
                break
            if (
                plain.score - sum(log_probabilities(tree, self._whisper.start, one.tokens))
                < allowance
            ):
                return one
        return plain

    def _loose_ends(self, hypothesis: Hypothesis, question: RobotPrompt) -> int:
        exact = [one for one in self._named(hypothesis) if one.fit is Fit.EXACT]
        if any(one.items for one in exact):
            return sum(one.names_group for one in exact)
        return int(len(exact) > (0 if question.expects is Expects.ORDER else 1))

    def _named(self, hypothesis: Hypothesis) -> list[Mention]:
        """One ordinary word that sounds like the menu's, such as "late", is no mention."""
        found = self.matcher.find(split_words(self._text(hypothesis)))
        return [one for one in found if one.fit is not Fit.SOUND_ALIKE or one.end - one.start > 1]

    def _text(self, hypothesis: Hypothesis) -> str:
        return self._whisper.text(hypothesis.tokens).strip()
