"""Tells the customer from someone else who speaks up: by level, by pitch and by direction."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from barista_dialogue.speech.audio import FRAME, RATE, Sound, loudest, mono

_SOFTER_DECIBELS, _SOFTER_IF_FAINT = 12.0, 5.0
_OTHER_SEMITONES = 7.0
_SAME_DIRECTION_ABOVE = 0.7
_PERIODS = slice(RATE // 400, RATE // 70)
_PERIODIC_ABOVE, _FEWEST_PERIODIC_FRAMES = 0.6, 20
_TELLING_BINS = slice(16, 128)
"""From 0.5 to 4 kHz, where speech is strong and a head's microphones differ in phase."""
_HANN = np.hanning(FRAME).astype(np.float32)


@dataclass(frozen=True, eq=False)
class Voiceprint:
    level: float
    """In decibels."""
    pitch: float | None
    """In semitones. A word or two is too little to tell."""
    direction: NDArray[np.complex64]
    """The phases of the further channels against the first. They need no map of the microphones."""

    @classmethod
    def of(cls, frames: Sequence[Sound]) -> "Voiceprint":
        channels = np.stack([one for one in frames if one.shape == frames[-1].shape])
        spectra = np.fft.rfft(np.atleast_3d(channels) * _HANN[:, None], axis=1)[:, _TELLING_BINS]
        cross = (spectra[..., 1:] * spectra[..., :1].conj()).sum(axis=0)
        sound = np.stack([mono(one) for one in frames])
        level = 10 * np.log10(loudest(np.pad(sound.ravel(), (0, 3 * FRAME))))
        return cls(level, _pitch(sound), cross / np.maximum(np.abs(cross), 1e-12))

    def may_be(self, known: "Voiceprint", faint: bool = False) -> bool:
        """A voice that is `faint` beside the room must be about as loud as before."""
        if self.level < known.level - (_SOFTER_IF_FAINT if faint else _SOFTER_DECIBELS):
            return False
        if self.pitch and known.pitch and abs(self.pitch - known.pitch) > _OTHER_SEMITONES:
            return False
        comparable = self.direction.size and self.direction.shape == known.direction.shape
        return not comparable or self.alignment(known) > _SAME_DIRECTION_ABOVE

    def alignment(self, other: "Voiceprint") -> float:
        """1 for the same direction."""
        return float(np.mean(np.cos(np.angle(self.direction * other.direction.conj()))))


def _pitch(frames: Sound) -> float | None:
    """The median, by autocorrelation."""
    window = np.fft.irfft(np.abs(np.fft.rfft(_HANN, 2 * FRAME)) ** 2)[_PERIODS]
    lags = np.fft.irfft(np.abs(np.fft.rfft(frames * _HANN, 2 * FRAME)) ** 2)
    likeness = lags[:, _PERIODS] / (lags[:, :1] + 1e-12) / (window / (_HANN**2).sum()) ** 0.7
    periods = likeness.argmax(axis=1)[likeness.max(axis=1) > _PERIODIC_ABOVE] + _PERIODS.start
    enough = len(periods) >= _FEWEST_PERIODIC_FRAMES
    return float(12 * np.log2(RATE / np.median(periods))) if enough else None
