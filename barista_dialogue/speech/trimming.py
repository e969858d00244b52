"""Finds the customer's speech in a whole recording."""

import numpy as np
from numpy.typing import NDArray

from barista_dialogue.speech.activity import Silero
from barista_dialogue.speech.audio import Sound, frames_of, loudest
from barista_dialogue.speech.nearness import Nearness

_SURE_ABOVE, _FEWEST_SURE_FRAMES = 0.9, 3
"""Clatter can hover above the threshold, but the detector is seldom sure of it."""
_VOICE_ABOVE, _NEAR_ABOVE = 0.3, 0.5
_QUIET_ROOM_BELOW = 1e-3
"""The power of the quietest tenth of the frames, against that of the loudest sound."""
_VOICE_MARGIN, _NEAR_MARGIN = 12, 22
"""In frames. A loud room hides the soft ends of a sentence."""


def speech_in(recording: Sound, silero: Silero) -> Sound:
    """Without long pauses, and without the room's talk before and after. It may be empty."""
    frames = frames_of(recording)
    silero.reset()
    voice = np.array([silero.voice(frame) for frame in frames])
    if (voice > _SURE_ABOVE).sum() < _FEWEST_SURE_FRAMES:
        return recording[:0]
    kept = _widened(voice > _VOICE_ABOVE, _VOICE_MARGIN)
    if np.quantile((frames**2).mean(axis=1), 0.1) > _QUIET_ROOM_BELOW * loudest(recording):
        kept = _near_span(frames, voice) & kept
    return frames[kept].ravel()


def _near_span(frames: Sound, voice: NDArray[np.float64]) -> NDArray[np.bool_]:
    """From the near voice's first frame to its last, or all if none stands out."""
    nearness = Nearness()
    # The first pass only learns the room.
    *_, near = ([nearness.judge(frame) for frame in frames] for _ in range(2))
    found = np.minimum(near, voice) > _NEAR_ABOVE
    if found.sum() < _NEAR_MARGIN:
        return np.ones_like(found)
    span = np.maximum.accumulate(found) & np.maximum.accumulate(found[::-1])[::-1]
    return _widened(span, _NEAR_MARGIN)


def _widened(marks: NDArray[np.bool_], frames: int) -> NDArray[np.bool_]:
    return np.convolve(marks, np.ones(2 * frames + 1))[frames:-frames] > 0
