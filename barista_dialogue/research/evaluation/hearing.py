"""The recogniser behind a chosen amount of noise, for recordings and for text that voices speak."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from rapidfuzz.distance import Levenshtein

from barista_dialogue.domain.events import Heard
from barista_dialogue.english.text import plain_words
from barista_dialogue.research.corpus.dialogue import SILENCE, Dialogue, tokenised
from barista_dialogue.research.corpus.order_cases import Case
from barista_dialogue.research.evaluation.metrics import percent
from barista_dialogue.speech.audio import RATE, Sound
from barista_dialogue.speech.noise import Noise
from barista_dialogue.speech.outcome import Drop, RobotPrompt
from barista_dialogue.speech.recogniser import Recogniser
from barista_dialogue.speech.voice import Voice
from barista_dialogue.understanding.lexicon import key_of

Level = float | None
"""A signal-to-noise ratio in dB, or None for no noise."""


@dataclass(frozen=True)
class Room:
    recogniser: Recogniser
    noise: Noise | None = None

    def hear(self, sound: Sound, level: Level, key: str, question: RobotPrompt) -> Heard:
        """Empty if it was dropped. The same `key` and level give the same noise."""
        if self.noise and level is not None:
            sound = self.noise.mix(sound, level, key)
        heard = self.recogniser.hear_recording(sound, question)
        return Heard("") if isinstance(heard, Drop) else heard


class SpokenCorpus:
    """A corpus read aloud at one level of noise. The voices take turns, a dialogue each."""

    def __init__(self, room: Room, voices: Sequence[Voice], level: Level) -> None:
        self._room, self._voices, self._level = room, voices, level
        self._heard: dict[tuple[Voice, str], str] = {}
        self._words = self._errors = 0

    @property
    def word_error_rate(self) -> float:
        """In percent, of all that has been read. Case, punctuation and digits do not count."""
        return percent(self._errors, max(1, self._words))

    def cases(self, cases: Sequence[Case]) -> list[Case]:
        return [
            case.model_copy(update={"turns": [self._read(text, index) for text in case.turns]})
            for index, case in enumerate(cases)
        ]

    def dialogues(self, dialogues: Sequence[Dialogue]) -> list[Dialogue]:
        def written(text: str, index: int) -> str:
            return text if text == SILENCE else tokenised(self._read(text, index)) or SILENCE

        return [
            replace(
                one,
                turns=tuple(replace(t, customer=written(t.customer, index)) for t in one.turns),
            )
            for index, one in enumerate(dialogues)
        ]

    def _read(self, text: str, dialogue: int) -> str:
        if not (said := _words(text)):
            return ""
        voice = self._voices[dialogue % len(self._voices)]
        if (voice, text) not in self._heard:
            sound = np.pad(voice.speak(text), RATE // 2)
            self._heard[voice, text] = self._room.hear(sound, self._level, text, RobotPrompt()).text
        heard = self._heard[voice, text]
        self._words += len(said)
        self._errors += Levenshtein.distance(said, _words(heard))
        return heard


def _words(text: str) -> list[str]:
    return [key_of([word]) for word in plain_words(text)]
