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
    HEADS,
    INTENTS,
    QUESTIONS,
    ROLES,
    VERBS,
    Floats,
)

Trained = dict[str, Floats]
"""By the names of `Tagger`'s parameters."""

SHIPPED = Path(__file__).parent / "weights"

_ROLES_AT_1, _INTENTS_AT_1 = 13, 22
_NEVER = -3.0
"""A logit at which no label is found, and from which training soon brings it up."""


def _format(version: int) -> dict[str, Any]:
    roles, intents = (_ROLES_AT_1, _INTENTS_AT_1) if version == 1 else (None, None)
    labels = (ROLES[:roles], VERBS, INTENTS[:intents], QUESTIONS)
    return {
        "version": version,
        "encoder": f"{encoder.NAME}@{encoder.REVISION}",
        "labels": [" ".join(own) for own in labels],
    }


def save_tagger(trained: Trained, folder: Path, training: dict[str, Any]) -> None:
    tensors = {name: value.astype(np.float16) for name, value in trained.items()}
    (folder / "tagger.safetensors").write_bytes(save(tensors))
    settings = json.dumps({**_format(2), "training": training}, indent=2)
    (folder / "tagger.json").write_text(settings + "\n", encoding="utf-8")


def load_tagger(folder: Path, migrate: bool = False) -> Trained:
    """With `migrate`, one of format 1 gives those of today's tensors that it has, to train on."""
    (stated, trained), (_, shipped) = _read(folder), _read(SHIPPED)
    if stated == _format(2) and _shapes(trained) == _shapes(shipped):
        return trained
    if stated == _format(1) and not migrate:
        raise BaristaError(
            f"the tagger in {folder} has format 1, which cannot point at lines. Bring it up to "
            f"date with `barista models retrain --from {folder} --out NEW_FOLDER`"
        )
    if stated == _format(1) and {"heads.weight", "heads.bias"} <= trained.keys():
        migrated = _from_version_1(trained)
        if _shapes(migrated).items() <= _shapes(shipped).items():
            return migrated
    raise BaristaError(
        f"the tagger in {folder} was made for another version; "
        "train it again with `barista models retrain`"
    )


def _read(folder: Path) -> tuple[dict[str, Any], Trained]:
    """What it says of its format, and its tensors."""
    try:
        settings = json.loads((folder / "tagger.json").read_text(encoding="utf-8-sig"))
        tensors = load_file(folder / "tagger.safetensors")
    except (OSError, TypeError, ValueError, SafetensorError) as error:
        raise BaristaError(f"the tagger in {folder} cannot be read: {error}") from None
    stated = {key: settings.get(key) for key in _format(2)} if isinstance(settings, dict) else {}
    return stated, {name: value.astype(np.float32) for name, value in tensors.items()}


def _from_version_1(old: Trained) -> Trained:
    """It never finds the labels that have been added, and its pointer has no opinion."""
    added = (len(ROLES) - _ROLES_AT_1, len(INTENTS) - _INTENTS_AT_1 + HEADS[-1])
    places = np.repeat([_ROLES_AT_1, len(old["heads.bias"])], added)
    bias = np.insert(old["heads.bias"], places, _NEVER)
    bias[-HEADS[-1] :] = 0
    return old | {"heads.weight": np.insert(old["heads.weight"], places, 0, 0), "heads.bias": bias}


def _shapes(tensors: Trained) -> dict[str, tuple[int, ...]]:
    return {name: value.shape for name, value in tensors.items()}
