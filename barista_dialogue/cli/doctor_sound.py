"""What `barista doctor` hears of the room."""

import time
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import numpy as np

from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.speech.audio import RATE, Resampler, Sound
from barista_dialogue.speech.devices import Microphone, Pipe
from barista_dialogue.speech.levels import LEAST_SAMPLES, Levels

_POLL_SECONDS = 0.02


def from_microphone(seconds: float) -> list[Sound]:
    with closing(Microphone()) as microphone:
        return list(_listen(microphone, seconds))


def from_pipe(path: Path, seconds: float) -> list[Sound]:
    sounds: list[Sound] = []
    with closing(Pipe(path)) as pipe, suppress(BaristaError):  # Its writer has finished.
        sounds += _listen(pipe, seconds)
    return sounds


def from_buffers(buffers: Sequence[Any]) -> list[Sound]:
    from barista_dialogue.nodes.runtime.audio_topic import sound_of

    resampler = Resampler()
    return [sound_of(buffer, resampler) for buffer in buffers]


def levels_of(sounds: Sequence[Sound]) -> Levels | None:
    alike = [one for one in sounds if one.shape[1:] == sounds[-1].shape[1:]]
    return Levels.of(np.concatenate(alike)) if sum(map(len, alike)) >= LEAST_SAMPLES else None


def _listen(device: Microphone | Pipe, seconds: float) -> Iterator[Sound]:
    deadline, wanted = time.monotonic() + seconds, seconds * RATE
    while wanted > 0 and time.monotonic() < deadline:
        time.sleep(_POLL_SECONDS)
        for sound, _ in device.read():
            wanted -= len(sound)
            yield sound
