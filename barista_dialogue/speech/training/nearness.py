"""Trains the network that finds the near voice, on rooms mixed from recordings.

Every voice serves both as the customer and as the room, so that no accent marks either.
"""

from collections.abc import Iterator, Sequence

import numpy as np
import soxr
import torch
from safetensors.torch import save_file
from torch import nn

from barista_dialogue.speech.audio import FRAME, RATE, Sound, frames_of, loudest
from barista_dialogue.speech.nearness import BANDS, WEIGHTS, Background, band_powers
from barista_dialogue.speech.network import Floats
from barista_dialogue.speech.noise import babble
from barista_dialogue.speech.training.takes import Take, take_of

_SCENES, _FRAMES, _STEPS, _BATCH, _WIDTH = 3000, 640, 2000, 32, 64
_SPEEDS = (0.82, 0.9, 1.0, 1.1, 1.22)
_UNJUDGED = -1


class NearnessNetwork(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.first = nn.Linear(2 * BANDS, _WIDTH)
        self.lstm = nn.LSTM(_WIDTH, _WIDTH, batch_first=True)
        self.last = nn.Linear(_WIDTH, 1)

    def forward(self, contrasts: torch.Tensor) -> torch.Tensor:
        logits: torch.Tensor = self.last(self.lstm(self.first(contrasts).relu())[0])
        return logits[..., 0]


def _takes(recording: Sound) -> Iterator[Take]:
    """At several speeds."""
    sound, voiced = take_of(recording)
    for speed in _SPEEDS:
        played = frames_of(soxr.resample(sound, RATE * speed, RATE))
        yield played.ravel(), voiced[(np.arange(len(played)) * speed).astype(int)]


class _Rooms:
    def __init__(self, speech: Sequence[Sound], talk: Sequence[Sound], kitchen: Sound) -> None:
        self._takes = [take for sound in speech for take in _takes(sound)]
        self._talk = [take for sound in talk for take, _ in _takes(sound)]
        self._kitchen, self._rng = kitchen, np.random.default_rng(0)

    def scene(self) -> tuple[Floats, Floats]:
        """The band powers and the labels of one room, or of two that follow each other."""
        cut = int(self._rng.integers(60, _FRAMES - 60))
        lengths = [cut, _FRAMES - cut] if self._rng.random() < 0.35 else [_FRAMES]
        sounds, labels = zip(*map(self._room, lengths), strict=True)
        sound = np.concatenate(sounds) * np.float32(10 ** self._rng.uniform(-2.3, -0.6))
        return band_powers(frames_of(sound)), np.concatenate(labels)

    def _room(self, frames: int) -> tuple[Sound, Floats]:
        rng = self._rng
        kind, ratio = rng.random(), 3 + 27 * rng.random() ** 2.2
        sound, labels = self._customer(frames, 16 if kind > 0.84 else np.clip(ratio - 7, 1, 10))
        if kind < 0.68:
            voices = int(rng.choice([1, 2, 3, 3, 4, 4, 4, 4, 4, 5, 6, 8]))
            ratio += {1: 11, 2: 4}.get(voices, 0)
            if voices == 1:  # Until the customer speaks, a lone voice may be the near one.
                labels[: labels.argmax() or frames] = _UNJUDGED
            takes = (self._talk[n] for n in rng.integers(len(self._talk), size=24))
            clips = [np.pad(take, (0, int(rng.integers(int(RATE * 1.4))))) for take in takes]
            sound += self._below(babble(clips, voices, len(sound), rng), ratio)
        if 0.58 < kind < 0.84:
            places = rng.integers(RATE * 30) + np.arange(len(sound)) * rng.uniform(0.8, 1.2)
            noise = self._kitchen.take(places.astype(int), mode="wrap")
            sound += self._below(noise, ratio + (6 if kind < 0.68 else -3))
        if rng.random() < 0.7:
            sound += self._below(rng.standard_normal(len(sound), np.float32), rng.uniform(20, 70))
        return sound * np.float32(10 ** rng.uniform(-0.3, 0.3)), labels

    def _customer(self, frames: int, softer: float) -> tuple[Sound, Floats]:
        """The quieter the room, the more decibels `softer` some of their turns are."""
        rng = self._rng
        sound, labels = np.zeros(frames * FRAME, np.float32), np.zeros(frames, np.float32)
        start = int(rng.integers(rng.choice([40, 150, 300, 900])))
        while start < frames:
            take, voiced = self._takes[rng.integers(len(self._takes))]
            longest = rng.choice([int(rng.integers(12, 60)), 999, 999])
            length = min(frames - start, len(voiced), longest)
            part = take[: length * FRAME] * 10 ** ((2 - (2 + softer) * rng.random() ** 2) / 20)
            sound[start * FRAME :][: len(part)] = part
            labels[start : start + length] = voiced[:length]
            start += length + int(rng.integers(rng.choice([30, 150, 300, 300])))
        return sound, labels

    def _below(self, noise: Sound, decibels: float) -> Sound:
        # A ratio is taken over a stretch about as long as a recording of an order.
        peak = np.mean([loudest(part) for part in np.array_split(noise, 1 + len(noise) // 160_000)])
        return noise * np.float32(np.sqrt(10 ** (-decibels / 10) / peak))


def _contrasts(powers: Floats, rng: np.random.Generator) -> torch.Tensor:
    """As heard through microphones that each colour the sound in their own way."""
    waves = np.cos(np.outer(np.arange(1, 5), np.linspace(0, np.pi, BANDS)))
    colours = (10 ** (rng.normal(0, 0.2, (len(powers), 4)) @ waves)).astype(np.float32)
    background = Background()
    steps = [background.contrast(frame * colours) for frame in powers.swapaxes(0, 1)]
    return torch.from_numpy(np.stack(steps, axis=1))


def train(speech: Sequence[Sound], talk: Sequence[Sound], kitchen: Sound) -> None:
    rooms = _Rooms(speech, talk, kitchen)
    powers, labels = map(np.stack, zip(*(rooms.scene() for _ in range(_SCENES)), strict=True))
    torch.manual_seed(0)
    rng, network = np.random.default_rng(0), NearnessNetwork()
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 1e-2, _STEPS, pct_start=0.1)
    for step in range(_STEPS):
        batch = rng.integers(_SCENES, size=_BATCH)
        wanted = torch.from_numpy(labels[batch])
        judged = wanted != _UNJUDGED
        logits = network(_contrasts(powers[batch], rng))
        loss = nn.functional.binary_cross_entropy_with_logits(logits[judged], wanted[judged])
        optimiser.zero_grad()
        loss.backward()  # type: ignore[no-untyped-call]
        nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimiser.step()
        schedule.step()
        if step % 100 == 0:
            print(f"step {step}: loss {loss.item():.3f}", flush=True)
    save_file(network.state_dict(), WEIGHTS, {"version": "1"})
