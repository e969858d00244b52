"""The vectors of the shipped small talk, kept so that a start need not encode it.

They are found by a sentence's text, so they serve a café's edited copy too.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save_file

from barista_dialogue.understanding.hybrid.encoding import Floats
from barista_dialogue.understanding.hybrid.sentences import SentenceEncoder

_FILE = Path(__file__).with_suffix(".safetensors")


def vectors_of(sentences: Sequence[str], encoder: SentenceEncoder) -> Floats:
    known = stored()
    rows = [known[one] if one in known else encoder.encode([one])[0] for one in sentences]
    return np.array(rows, np.float32).reshape(-1, encoder.width)


@cache
def stored() -> dict[str, Floats]:
    file = load_file(_FILE)
    vectors = file["vectors"].astype(np.float32)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    return dict(zip(file["sentences"].tobytes().decode().split("\n"), vectors, strict=True))


def store(sentences: Sequence[str], encoder: SentenceEncoder) -> None:
    vectors = encoder.encode(sentences)
    rounded = (127 * vectors / np.abs(vectors).max(axis=1, keepdims=True)).round().astype(np.int8)
    text = np.frombuffer("\n".join(sentences).encode(), np.uint8)
    save_file({"vectors": rounded, "sentences": text}, _FILE)
