"""The tagger's trained part on disk: a folder with `tagger.json` and `tagger.safetensors`."""

import json
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file, save

from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.understanding.hybrid import encoder
from barista_dialogue.understanding.hybrid.encoding import INTENTS, QUESTIONS, ROLES, VERBS, Floats

Trained = dict[str, Floats]
"""By the names of `Tagger`'s parameters."""

SHIPPED = Path(__file__).parent / "weights"

_FORMAT = {
    "version": 1,
    "encoder": f"{encoder.NAME}@{encoder.REVISION}",
    "labels": [" ".join(labels) for labels in (ROLES, VERBS, INTENTS, QUESTIONS)],
}


def save_tagger(trained: Trained, folder: Path, training: dict[str, Any]) -> None:
    tensors = {name: value.astype(np.float16) for name, value in trained.items()}
    (folder / "tagger.safetensors").write_bytes(save(tensors))
    settings = json.dumps({**_FORMAT, "training": training}, indent=2)
    (folder / "tagger.json").write_text(settings + "\n", encoding="utf-8")


def load_tagger(folder: Path) -> Trained:
    try:
        settings = json.loads((folder / "tagger.json").read_text(encoding="utf-8-sig"))
        tensors = load_file(folder / "tagger.safetensors")
    except (OSError, TypeError, ValueError, SafetensorError) as error:
        raise BaristaError(f"the tagger in {folder} cannot be read: {error}") from None
    same_format = isinstance(settings, dict) and all(
        settings.get(k) == v for k, v in _FORMAT.items()
    )
    if not same_format or _shapes(tensors) != _shapes(load_file(SHIPPED / "tagger.safetensors")):
        raise BaristaError(
            f"the tagger in {folder} was made for another version; "
            "train it again with `barista models retrain`"
        )
    return {name: value.astype(np.float32) for name, value in tensors.items()}


def _shapes(tensors: Trained) -> dict[str, tuple[int, ...]]:
    return {name: value.shape for name, value in tensors.items()}
