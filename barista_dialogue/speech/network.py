"""Whisper's two networks, and how ONNX Runtime runs them on a CPU."""

import os
from pathlib import Path
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from barista_dialogue.compute.onnx_session import open_session

Floats = NDArray[np.float32]
Integers = NDArray[np.int64]

_MOST_THREADS = 4


class WhisperNetwork(Protocol):
    def hear(self, features: Floats, positions: Integers, shares: Floats) -> None:
        """Encode a spectrogram, and forget all tokens.

        Each pair of its columns is a frame at one of the `positions` in Whisper's window. `shares`
        is added to the attention that the frame gets: the logarithm of how many it stands for.
        """

    def extend(self, tokens: Integers, positions: Integers, mask: Floats, rows: Integers) -> Floats:
        """Add tokens, and give the logits that follow those at `rows`.

        `mask` has a row for each new token and a column for each token so far, these included. It
        is 0 where the one may attend to the other, and very negative elsewhere.
        """


class OnnxNetwork:
    def __init__(self, folder: Path) -> None:
        self._encoder = open_session(str(folder / "encoder.onnx"), threads=_threads())
        # A step of the decoder is too short to share out.
        self._decoder = open_session(str(folder / "decoder.onnx"))
        self._heard: dict[str, Floats] = {}
        self._past: list[Floats] = []

    def hear(self, features: Floats, positions: Integers, shares: Floats) -> None:
        inputs = {"features": features[None], "positions": positions, "shares": shares}
        heard = self._encoder.run(None, inputs)
        self._heard = {"shares": shares} | {f"heard.{n}": part for n, part in enumerate(heard)}
        self._past = [part[:, :0] for part in heard]

    def extend(self, tokens: Integers, positions: Integers, mask: Floats, rows: Integers) -> Floats:
        new = {"tokens": tokens, "positions": positions, "mask": mask, "rows": rows}
        past = {f"past.{index}": part for index, part in enumerate(self._past)}
        outputs: list[Floats] = self._decoder.run(None, {**new, **past, **self._heard})
        logits, *self._past = outputs
        return logits


def _threads() -> int:
    asked = os.environ.get("OMP_NUM_THREADS", "")
    return int(asked) if asked.isdecimal() else min(os.cpu_count() or 1, _MOST_THREADS)
