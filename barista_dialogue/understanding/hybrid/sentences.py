"""Sentence vectors from the tagger's own encoder, run as it was published."""

from collections.abc import Sequence

import numpy as np

from barista_dialogue.understanding.hybrid.encoder import load_config, load_tokenizer
from barista_dialogue.understanding.hybrid.encoding import Floats, Runtime


class SentenceEncoder:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime, self._tokenizer = runtime, load_tokenizer()
        self.width: int = load_config()["hidden_size"]

    def encode(self, sentences: Sequence[str]) -> Floats:
        """A row of length 1 for each sentence."""
        vectors = np.empty((len(sentences), self.width), np.float32)
        for row, sentence in enumerate(sentences):
            states = self._runtime.embed(self._tokenizer.encode(sentence).ids)
            vectors[row] = normalised(states.mean(axis=0))
        return vectors


def normalised(vector: Floats) -> Floats:
    return vector / float(np.linalg.norm(vector))
