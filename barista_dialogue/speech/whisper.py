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
from barista_dialogue.english.turn_taking import SAME_ANSWERS
from barista_dialogue.speech import checkpoint
from barista_dialogue.speech.audio import LONGEST_SECONDS, RATE, Sound
from barista_dialogue.speech.network import Floats, Integers, OnnxNetwork, WhisperNetwork

Tokens = tuple[int, ...]

_WINDOW, _HOP = 400, 160
_HIDDEN = -1e4
_PEAK = 0.5
_FRAME = 2 * _HOP
_WINDOW_FRAMES = LONGEST_SECONDS * RATE // _FRAME
_SILENT_FRAMES, _LAST_SAMPLED, _STRIDE, _SHARE = 25, 1490, 23, 8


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
        self.start: Tokens = tuple(marks[name] for name in start)
        self.before_prompt: int = marks["<|startofprev|>"]
        self._no_speech: int = marks.get("<|nospeech|>") or marks["<|nocaptions|>"]
        self.end: int = marks["<|endoftext|>"]
        """The last token that a transcript may hold. All after it are marks for other tasks."""
        [self.comma] = self.tokens(",")
        self.endings = [self.end, *(self.tokens(stop)[0] for stop in ".?!")]
        self._suppressed = [token for token in settings["suppress_tokens"] if token < self.end]
        """Brackets, notes and the like, with which Whisper describes sounds."""

    def tokens(self, text: str) -> list[int]:
        # Text that spells one of the marks must not become that mark.
        encoding = self._tokenizer.encode(text.replace("<|", " "), add_special_tokens=False)
        return list(encoding.ids)

    def text(self, tokens: Sequence[int]) -> str:
        return str(self._tokenizer.decode(list(tokens)))

    def spellings(self, token: int) -> list[int]:
        """The token, and others that say the same, such as with a capital. Punctuation has none."""
        word = self.text([token])
        if not any(map(str.isalnum, word)):
            return []
        alike = next((same for same in SAME_ANSWERS if word.strip().lower() in same), ())
        forms = {word.lower(), *(f" {one}" for one in alike)}
        others = (self.tokens(one) for form in forms for one in (form, form.title()))
        return list({token, *(one[0] for one in others if len(one) == 1)})

    def hear(self, sound: Sound) -> "Tree":
        self.network.hear(*self.window(sound))
        return Tree(self.network)

    def window(self, sound: Sound) -> tuple[Floats, Integers, Floats]:
        """What `WhisperNetwork.hear` takes."""
        positions, shares = _window(len(sound) // _FRAME)
        padded = np.zeros(len(positions) * _FRAME, np.float32)
        padded[: len(sound)] = sound[: len(padded)] * (_PEAK / max(np.abs(sound).max(), 1e-4))
        return self.spectrogram(padded), positions, shares

    def no_speech(self, tree: "Tree") -> float:
        """Whisper's own probability that nobody spoke."""
        return float(np.exp(tree.after([self.start[:1]])[0][self._no_speech]))

    def of_words(self, row: Floats) -> Floats:
        """Rule out the tokens that no transcript holds."""
        row[self._suppressed] = -np.inf
        return row[: self.end + 1]

    def spectrogram(self, sound: Sound) -> Floats:
        frames = sliding_window_view(np.pad(sound, _WINDOW // 2, "reflect"), _WINDOW)[:-1:_HOP]
        power = np.abs(np.fft.rfft(frames * np.hanning(_WINDOW + 1)[:-1])) ** 2
        # Not `@`, which would wake the threads of numpy's BLAS and leave them spinning.
        mel = np.einsum("tf,fm->mt", power.astype(np.float32), self._filters)
        levels = np.log10(np.maximum(mel, 1e-10))
        return np.ascontiguousarray((np.maximum(levels, levels.max() - 8) + 4) / 4, np.float32)


def _network(folder: Path, graphs: Path, device: str) -> WhisperNetwork:
    if choose_device(device) == "cuda":
        from barista_dialogue.speech.torch_network import TorchNetwork

        return TorchNetwork(folder, "cuda")
    return OnnxNetwork(graphs)


def _window(spoken: int) -> tuple[Integers, Floats]:
    """The frames to encode, and the logarithm of how many each stands for.

    Whisper was trained on windows of 30 s, and in a shorter one it misses the end of the speech.
    But the silence that fills the window is all alike, so a sample of its frames will do.
    """
    whole = min(spoken + _SILENT_FRAMES, _WINDOW_FRAMES)
    sampled = np.arange(_LAST_SAMPLED, whole - 1, -_STRIDE)[::-1]
    shares = np.log([1] * whole + [_SHARE] * len(sampled), dtype=np.float32)
    return np.concatenate([np.arange(whole), sampled]), shares


class Tree:
    """The tokens given to the decoder for one sound. Each sees only those that lead to it."""

    def __init__(self, network: WhisperNetwork) -> None:
        self._network, self._size = network, 0
        self._places: dict[Tokens, list[int]] = {(): []}
        """Where in the decoder's cache the tokens of each path are."""
        self._known: dict[Tokens, Floats] = {}

    def after(self, paths: Sequence[Tokens]) -> list[Floats]:
        """The log probabilities of the token after each path. One pass gives all that are new."""
        if unknown := [path for path in paths if path not in self._known]:
            new = [step for path in unknown for step in self._grow(path)]
            mask = np.full((len(new), self._size), _HIDDEN, np.float32)
            for row, path in enumerate(new):
                mask[row, self._places[path]] = 0
            columns = ([path[-1] for path in new], [len(path) - 1 for path in new])
            tokens, positions = np.array(columns, np.int64)
            rows = np.array([new.index(path) for path in unknown], np.int64)
            logits = self._network.extend(tokens, positions, mask, rows)
            logits -= logits.max(axis=1, keepdims=True)
            logits -= np.log(np.exp(logits).sum(axis=1, keepdims=True))
            self._known.update(zip(unknown, logits, strict=True))
        return [self._known[path] for path in paths]

    def along(self, context: Tokens, tokens: Tokens) -> list[Floats]:
        """As `after`, for the context and for each of the tokens that follow it."""
        return self.after([context + tokens[:length] for length in range(len(tokens) + 1)])

    def _grow(self, path: Tokens) -> list[Tokens]:
        """Give places to the path's last token, and to any before it that have none."""
        shared = next(n for n in reversed(range(len(path))) if path[:n] in self._places)
        new = [path[:length] for length in range(shared + 1, len(path) + 1)]
        for step in new:
            self._places[step] = [*self._places[step[:-1]], self._size]
            self._size += 1
        return new
