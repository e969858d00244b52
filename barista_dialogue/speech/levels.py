"""How loud a room is, and whether its microphone is set well, for `barista doctor`."""

from dataclasses import dataclass

import numpy as np

from barista_dialogue.speech.audio import FRAME, Sound, frames_of, loudest, mono

_DEAD_BELOW, _QUIET_BELOW = -90.0, -50.0
_FULL_SCALE, _CLIPS_ABOVE = 0.99, 0.001
LEAST_SAMPLES = 4 * FRAME


@dataclass(frozen=True)
class Levels:
    room: float
    """The median level, in dB below full scale."""
    peak: float
    """That of the loudest 128 ms."""
    clipped: float
    """The share of samples at full scale, in the worst channel."""

    @classmethod
    def of(cls, channels: Sound) -> "Levels":
        sound = mono(channels) - channels.mean()
        powers = (np.median((frames_of(sound) ** 2).mean(axis=1)), loudest(sound))
        room, peak = (float(10 * np.log10(max(power, 1e-12))) for power in powers)
        return cls(room, peak, float(np.max((np.abs(channels) >= _FULL_SCALE).mean(axis=0))))

    def __str__(self) -> str:
        return f"the room is at {self.room:.0f} dBFS, and its loudest sound at {self.peak:.0f}"

    @property
    def fault(self) -> str:
        """With its cure, or empty."""
        if self.clipped > _CLIPS_ABOVE:
            return f"the microphone clips in {self.clipped:.1%} of its samples; turn its gain down"
        if self.peak < _DEAD_BELOW:
            return "the microphone gives only silence; is it muted?"
        if self.peak < _QUIET_BELOW:
            return "the microphone is too quiet, if anyone spoke; turn its gain up, and try again"
        return ""
