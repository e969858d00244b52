"""Adds noise as Picovoice's speech-to-intent benchmark does."""

import zlib
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.speech.audio import RATE, Sound, loudest, read_sound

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
        mixed = speech + below(noise, speech, snr)
        return np.asarray(mixed * _PEAK / max(np.abs(mixed).max(), 1e-9), np.float32)


def below(noise: Sound, speech: Sound, snr: float) -> Sound:
    """The noise, with its loudest frame `snr` dB below that of the speech."""
    return noise * np.float32(np.sqrt(loudest(speech) / (loudest(noise) * 10 ** (snr / 10))))


def babble(clips: Sequence[Sound], voices: int, samples: int, rng: np.random.Generator) -> Sound:
    """Several people who talk at once: each says one clip after another, all equally loud."""
    mixed = np.zeros(samples, np.float32)
    for _ in range(voices):
        start = -int(rng.integers(min(map(len, clips))))
        while start < samples:
            clip = clips[int(rng.integers(len(clips)))]
            part = clip[max(0, -start) : samples - start] / clip.std()
            mixed[max(0, start) :][: len(part)] += part
            start += len(clip)
    return mixed


def reverberation(rng: np.random.Generator, seconds: float = 0.3, direct: float = 10.0) -> Sound:
    """A room's response: the direct sound, then noise that dies away, `direct` dB weaker in all."""
    tail = rng.standard_normal(int(seconds * RATE)) * np.logspace(0, -3, int(seconds * RATE))
    tail *= 10 ** (-direct / 20) / np.linalg.norm(tail)
    return np.concatenate([[1], np.zeros(48), tail]).astype(np.float32)


def split_by_speaker(folder: Path) -> tuple[list[Path], list[Path]]:
    """The clips of speechocean762 to tune on, and those of every second speaker, to keep aside."""
    paths = sorted(folder.glob("*.flac"))
    aside = sorted({path.name[:5] for path in paths})[1::2]
    return [p for p in paths if p.name[:5] not in aside], [p for p in paths if p.name[:5] in aside]
