"""A Whisper model: its spectrogram, its tokens, and the tree of tokens that a search grows."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from tokenizers import Tokenizer

from barista_dialogue.compute.device import choose_device
from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.speech import checkpoint
from barista_dialogue.speech.audio import LONGEST_SECONDS, RATE, Sound
from barista_dialogue.speech.network import Floats, OnnxNetwork, WhisperNetwork

ROOT = -1

_WINDOW, _HOP = 400, 160
_HIDDEN = -1e4
_PEAK = 0.5
_SILENCE_SECONDS = 3.0
_SHORTEST_SECONDS = 12.0
"""Whisper was trained on windows of 30 s. It needs silence after the speech to know its end."""


class Whisper:
    def __init__(self, model: str = "", device: str = "auto") -> None:
        self.name = model = model or checkpoint.DEFAULT
        folder = checkpoint.fetch(model)
        try:
            graphs = checkpoint.converted(folder)
            self._filters = np.load(graphs / "filters.npy")
            self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
            self._find_marks(json.loads((folder / "generation_config.json").read_bytes()))
            self.network = _network(folder, graphs, device)
        except BaristaError:
            raise
        except Exception as error:  # each file format's library has its own
            raise BaristaError(f"cannot load the speech model {model!r}: {error}") from error

    def _find_marks(self, settings: dict[str, Any]) -> None:
        marks = {one.content: n for n, one in self._tokenizer.get_added_tokens_decoder().items()}
        language = ["<|en|>", "<|transcribe|>"] if settings.get("is_multilingual") else []
        start = ["<|startoftranscript|>", *language, "<|notimestamps|>"]
        self.start: list[int] = [marks[name] for name in start]
        self.before_prompt: int = marks["<|startofprev|>"]
        self._no_speech: int = marks.get("<|nospeech|>") or marks["<|nocaptions|>"]
        self.end: int = marks["<|endoftext|>"]
        """The last token that a transcript may hold. All after it are marks for other tasks."""
        self._suppressed = [token for token in settings["suppress_tokens"] if token < self.end]
        """Brackets, notes and the like, with which Whisper describes sounds."""

    def tokens(self, text: str) -> list[int]:
        # Text that spells one of the marks must not become that mark.
        encoding = self._tokenizer.encode(text.replace("<|", " "), add_special_tokens=False)
        return list(encoding.ids)

    def text(self, tokens: Sequence[int]) -> str:
        return str(self._tokenizer.decode(list(tokens)))

    def hear(self, sound: Sound) -> "Tree":
        self.network.hear(self.spectrogram(_padded(sound)))
        return Tree(self.network)

    def no_speech(self, tree: "Tree") -> float:
        """Whisper's own probability that nobody spoke."""
        _, [logits] = tree.chain(self.start[:1])
        return float(np.exp(logits[self._no_speech] - log_sum(logits)))

    def of_words(self, logits: Floats) -> Floats:
        """Rule out the tokens that no transcript holds."""
        logits[:, self._suppressed] = -np.inf
        return logits[:, : self.end + 1]

    def spectrogram(self, sound: Sound) -> Floats:
        frames = sliding_window_view(np.pad(sound, _WINDOW // 2, "reflect"), _WINDOW)[:-1:_HOP]
        power = np.abs(np.fft.rfft(frames * np.hanning(_WINDOW + 1)[:-1])) ** 2
        # Not `@`, which would wake the threads of numpy's BLAS and leave them spinning.
        mel = np.einsum("tf,fm->mt", power.astype(np.float32), self._filters)
        levels = np.log10(np.maximum(mel, 1e-10))
        return np.ascontiguousarray((np.maximum(levels, levels.max() - 8) + 4) / 4, np.float32)


def log_sum(logits: Floats) -> float:
    highest = logits.max()
    return float(highest + np.log(np.exp(logits - highest).sum()))


def _network(folder: Path, graphs: Path, device: str) -> WhisperNetwork:
    if choose_device(device) == "cuda":
        from barista_dialogue.speech.torch_network import TorchNetwork

        return TorchNetwork(folder, "cuda")
    return OnnxNetwork(graphs)


def _padded(sound: Sound) -> Sound:
    seconds = np.clip(len(sound) / RATE + _SILENCE_SECONDS, _SHORTEST_SECONDS, LONGEST_SECONDS)
    window = np.zeros(int(seconds * RATE), np.float32)
    window[: len(sound)] = sound[: len(window)] * (_PEAK / max(np.abs(sound).max(), 1e-4))
    return window


class Tree:
    """The tokens given to the decoder for one sound. Each sees only those that lead to it."""

    def __init__(self, network: WhisperNetwork) -> None:
        self._network = network
        self._paths: list[list[int]] = []

    def branch(self, parents: Sequence[int], tokens: Sequence[int]) -> tuple[range, Floats]:
        """Add one token to each parent. Returns the new nodes, and the logits after each."""
        nodes = range(len(self._paths), len(self._paths) + len(tokens))
        for parent, node in zip(parents, nodes, strict=True):
            self._paths.append([*(self._paths[parent] if parent != ROOT else ()), node])
        return nodes, self._run(nodes, tokens, len(tokens))

    def chain(self, tokens: Sequence[int], last: int = 1) -> tuple[int, Floats]:
        """Add a run from the root. Returns its last node, and the logits after its `last` few."""
        nodes = range(len(self._paths), len(self._paths) + len(tokens))
        self._paths += [list(range(nodes[0], node + 1)) for node in nodes]
        return nodes[-1], self._run(nodes, tokens, last)

    def _run(self, nodes: range, tokens: Sequence[int], last: int) -> Floats:
        mask = np.full((len(nodes), len(self._paths)), _HIDDEN, np.float32)
        for row, node in enumerate(nodes):
            mask[row, self._paths[node]] = 0
        positions = np.array([len(self._paths[node]) - 1 for node in nodes], np.int64)
        rows = np.arange(len(tokens) - last, len(tokens), dtype=np.int64)
        return self._network.extend(np.array(tokens, np.int64), positions, mask, rows)
