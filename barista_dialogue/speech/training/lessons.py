"""What the adapter learns from: each sentence as it was said, and as a noisy room delivers it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import soxr
from scipy.signal import fftconvolve

from barista_dialogue.speech.audio import RATE, Sound
from barista_dialogue.speech.noise import babble, below, reverberation
from barista_dialogue.speech.training.takes import take_of

_SPEEDS = (0.88, 0.94, 1.0, 1.06, 1.13)
_MARGINS = (0.25, 0.8)
"""The seconds of the room that are heard before the speech, and after it."""
_HISS = 55
"""In dB below the speech. Whisper never met the pure silence of a synthetic voice."""


@dataclass(frozen=True)
class Sentence:
    sound: Sound
    text: str
    checked: bool = False
    """Its words are targets. Otherwise the text only leads the decoder along."""


@dataclass(frozen=True, eq=False)
class Rendition:
    """A sentence at one speed, with its margins."""

    sentence: Sentence
    sound: Sound


class Lessons:
    def __init__(
        self, sources: Sequence[tuple[float, Sequence[Sentence], int]], kitchen: Sound, seed: int
    ) -> None:
        """Each source has its share of the lessons, its sentences, and how many speeds each has."""
        self._rng, self._kitchen = np.random.default_rng(seed), kitchen
        self._shares = [share for share, _, _ in sources]
        self._sources = [
            [one for sentence in sentences for one in self._renditions(sentence, speeds)]
            for _, sentences, speeds in sources
        ]

    def draw(self) -> tuple[Rendition, Sound]:
        """One in twenty is of the room alone, where the adapter must hear nothing new."""
        rng = self._rng
        source = self._sources[rng.choice(len(self._sources), p=self._shares)]
        said = source[rng.integers(len(source))]
        kind, sound = rng.random(), said.sound
        if kind < 0.06:
            return said, sound
        if rng.random() < 0.2:
            echoes = reverberation(rng, rng.uniform(0.2, 0.5), rng.uniform(4, 14))
            sound = fftconvolve(sound, echoes)[: len(sound)].astype(np.float32)
        room = below(self._room(len(sound)), sound, 3 + 13 * rng.random() ** 2)
        if kind < 0.11:
            return Rendition(Sentence(room, said.sentence.text), room), room
        return said, sound + room

    def _renditions(self, sentence: Sentence, speeds: int) -> Iterator[Rendition]:
        rng, take = self._rng, take_of(sentence.sound)[0]
        for speed in rng.choice(_SPEEDS, speeds, replace=False):
            margins = (rng.uniform(*_MARGINS, 2) * RATE).astype(int)
            sound = np.pad(soxr.resample(take, RATE * speed, RATE), margins)
            hiss = below(rng.standard_normal(len(sound), np.float32), sound, _HISS)
            yield Rendition(sentence, sound + hiss)

    def _room(self, samples: int) -> Sound:
        kind = self._rng.random()
        if kind < 0.55:
            return self._talk(samples)
        clatter = self._clatter(samples)
        return clatter if kind < 0.9 else clatter + below(self._talk(samples), clatter, 0)

    def _talk(self, samples: int) -> Sound:
        """Of any source, so that no voice or word marks the room."""
        rng = self._rng
        sources = (self._sources[n] for n in rng.integers(len(self._sources), size=16))
        clips = [source[rng.integers(len(source))].sound for source in sources]
        return babble(clips, int(rng.integers(3, 7)), samples, rng)

    def _clatter(self, samples: int) -> Sound:
        rng, speed = self._rng, self._rng.uniform(0.8, 1.25)
        places = rng.integers(len(self._kitchen)) + np.arange(int(samples * speed) + 100)
        played = soxr.resample(self._kitchen.take(places, mode="wrap"), RATE * speed, RATE)
        return np.asarray(played[:samples])
