"""The tagger's trained part on disk: a folder with `tagger.json` and `tagger.safetensors`."""

import json
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file, save

from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.understanding.hybrid import encoder
from barista_dialogue.understanding.hybrid.encoding import (
    FLAGS,
    INTENTS,
    QUESTIONS,
    ROLES,
    VERBS,
    Floats,
)

Trained = dict[str, Floats]
"""By the names of `Tagger`'s parameters."""

SHIPPED = Path(__file__).parent / "weights"

_NEW_INTENTS = 5
_NEVER = -3.0
"""A logit at which no intent is found, and from which training soon brings it up."""


def _format(version: int) -> dict[str, Any]:
    intents = INTENTS[:-_NEW_INTENTS] if version == 1 else INTENTS
    return {
        "version": version,
        "encoder": f"{encoder.NAME}@{encoder.REVISION}",
        "labels": [" ".join(labels) for labels in (ROLES, VERBS, intents, QUESTIONS)],
    }


def save_tagger(trained: Trained, folder: Path, training: dict[str, Any]) -> None:
    tensors = {name: value.astype(np.float16) for name, value in trained.items()}
    (folder / "tagger.safetensors").write_bytes(save(tensors))
    settings = json.dumps({**_format(2), "training": training}, indent=2)
    (folder / "tagger.json").write_text(settings + "\n", encoding="utf-8")


def load_tagger(folder: Path) -> Trained:
    trained = _read(folder)
    if not trained or _shapes(trained) != _shapes(_read(SHIPPED)):
        raise BaristaError(
            f"the tagger in {folder} was made for another version; "
            "train it again with `barista models retrain`"
        )
    return trained


def _read(folder: Path) -> Trained:
    """Empty if the format is none that was released."""
    try:
        settings = json.loads((folder / "tagger.json").read_text(encoding="utf-8-sig"))
        tensors = load_file(folder / "tagger.safetensors")
    except (OSError, TypeError, ValueError, SafetensorError) as error:
        raise BaristaError(f"the tagger in {folder} cannot be read: {error}") from None
    trained = {name: value.astype(np.float32) for name, value in tensors.items()}
    stated = {key: settings.get(key) for key in _format(2)} if isinstance(settings, dict) else {}
    if stated == _format(1):
        return _from_version_1(trained)
    return trained if stated == _format(2) else {}


def _from_version_1(old: Trained) -> Trained:
    """It gives no weight to the flags, and never finds the intents that have been added."""
    if not {"heads.weight", "heads.bias", "marks"} <= old.keys():
        return {}
    return old | {
        "heads.weight": np.pad(old["heads.weight"], ((0, _NEW_INTENTS), (0, 0))),
        "heads.bias": np.pad(old["heads.bias"], (0, _NEW_INTENTS), constant_values=_NEVER),
        "flags": np.zeros_like(old["marks"][: len(FLAGS)]),
    }


def _shapes(tensors: Trained) -> dict[str, tuple[int, ...]]:
    return {name: value.shape for name, value in tensors.items()}
