"""Adds noise as Picovoice's speech-to-intent benchmark does."""

import zlib
from pathlib import Path

import numpy as np

from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.speech.audio import Sound, read_sound

_FRAME = 2048
_PEAK = 0.5


class Noise:
    def __init__(self, path: Path, seed: int = 0) -> None:
        self._sound, self._seed = read_sound(path, limited=False), seed
        if not self._sound.any():
            raise BaristaError(f"the noise in {path} is pure silence")

    def mix(self, speech: Sound, snr: float, key: str) -> Sound:
        """`snr` compares the loudest frames, in dB. With the seed, `key` picks the stretch."""
        rng = np.random.default_rng([self._seed, zlib.crc32(f"{key} {snr:g}".encode())])
        start = rng.integers(max(1, len(self._sound) - len(speech)))
        noise = self._sound.take(np.arange(start, start + len(speech)), mode="wrap")
        gain = np.sqrt(_loudest(speech) / (_loudest(noise) * 10 ** (snr / 10)))
        mixed = speech + gain * noise
        return np.asarray(mixed * _PEAK / max(np.abs(mixed).max(), 1e-9), np.float32)


def _loudest(sound: Sound) -> float:
    whole = sound[: len(sound) - len(sound) % _FRAME].reshape(-1, _FRAME)
    return float((whole**2).sum(axis=1).max(initial=1e-12))
