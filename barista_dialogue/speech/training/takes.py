"""Finds the speech in a clean recording, with no help from the network that is being trained."""

from functools import cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from barista_dialogue.speech.activity import Silero
from barista_dialogue.speech.audio import Sound, frames_of, loudest

Take = tuple[Sound, NDArray[np.bool_]]
"""Speech in whole frames, and the frames in which it sounds."""

_silero = cache(Silero)


def voiced_frames(recording: Sound) -> NDArray[np.bool_]:
    silero, frames = _silero(), _levelled(recording)
    silero.reset()
    voiced = np.array([silero.voice(frame * 0.1) > 0.3 for frame in frames])
    voiced = (voiced | np.roll(voiced, -2)) & ((frames**2).mean(axis=1) > 1e-3)
    for before, after in pairwise(np.flatnonzero(voiced)):
        voiced[before:after] |= after - before < 6
    return np.asarray(voiced)


def take_of(recording: Sound) -> Take:
    """Without its silent ends, and with a power of 1 at its loudest."""
    voiced = voiced_frames(recording)
    places = np.flatnonzero(voiced)
    kept = slice(max(0, places[0] - 3), places[-1] + 6)
    return _levelled(recording)[kept].ravel(), voiced[kept]


def _levelled(recording: Sound) -> Sound:
    return frames_of(recording / np.float32(np.sqrt(loudest(recording))))
