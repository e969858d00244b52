"""Tells the near voice from the room, by how each frame stands against the tracked background.

A threshold on the level cannot do this in loud talk, where the end of a customer's sentence is
softer than the room's peaks. So a small recurrent network weighs the levels of 32 bands.
"""

from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from barista_dialogue.speech.audio import FRAME, RATE, Sound
from barista_dialogue.speech.network import Floats

WEIGHTS = Path(__file__).with_name("nearness.safetensors")
BANDS = 32

_EDGES = np.rint(np.geomspace(18, 256, BANDS + 1)).astype(int) - 16
"""In bins of 31 Hz: narrow enough at the bottom to show a voice's harmonics."""
_HANN = np.hanning(FRAME).astype(np.float32)
_FLOOR = 1e-6
_TRACKED_FRAMES = 6 * RATE // FRAME


def band_powers(frames: Sound) -> Floats:
    power = np.abs(np.fft.rfft(frames * _HANN)[..., : _EDGES[-1]]) ** 2
    return np.asarray(np.add.reduceat(power, _EDGES[:-1], axis=-1) + _FLOOR, np.float32)


class Background:
    """Running means of the last few seconds, of one stream or of a batch."""

    def __init__(self) -> None:
        self._frames = 0
        self._power: Floats = np.zeros(1, np.float32)
        self._levels: Floats = np.zeros(1, np.float32)

    def contrast(self, powers: Floats) -> Floats:
        """Each band against the mean power, which follows the loud, and against its mean level."""
        self._frames = min(self._frames + 1, _TRACKED_FRAMES)
        levels, power = np.log10(powers), powers.mean(axis=-1, keepdims=True)
        self._power = self._power + (power - self._power) / self._frames
        self._levels = np.asarray(self._levels + (levels - self._levels) / self._frames, np.float32)
        against = (levels - np.log10(self._power) + 1, levels - self._levels)
        return np.concatenate(against, axis=-1).clip(-4, 4)


class Nearness:
    """The network of `training/nearness.py`, run a frame at a time."""

    def __init__(self) -> None:
        self._weights = load_file(WEIGHTS)
        self._background = Background()
        self._state = self._cell = np.zeros_like(self._weights["last.weight"][0])

    def judge(self, frame: Sound) -> float:
        """The probability that the near voice speaks in this frame."""
        x = np.maximum(self._layer("first.{}", self._background.contrast(band_powers(frame))), 0)
        gates = self._layer("lstm.{}_ih_l0", x) + self._layer("lstm.{}_hh_l0", self._state)
        enter, keep, _, show = _sigmoid(gates).reshape(4, -1)
        self._cell = keep * self._cell + enter * np.tanh(gates.reshape(4, -1)[2])
        self._state = show * np.tanh(self._cell)
        return float(_sigmoid(self._layer("last.{}", self._state))[0])

    def _layer(self, name: str, x: Floats) -> Floats:
        weight, bias = (self._weights[name.format(part)] for part in ("weight", "bias"))
        return np.asarray(weight @ x + bias, np.float32)


def _sigmoid(x: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(x / 2), np.float32)
