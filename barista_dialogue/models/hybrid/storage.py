"""The tagger's trained part on disk: a folder with `tagger.json` and `tagger.safetensors`."""

import json
from pathlib import Path
from typing import Any

from safetensors import SafetensorError
from safetensors.torch import load_file, save

from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.models.hybrid import encoder
from barista_dialogue.models.hybrid.tagger import INTENTS, QUESTIONS, ROLES, VERBS, Tagger

SHIPPED = Path(__file__).parent / "weights"

_FORMAT = {
    "version": 1,
    "encoder": f"{encoder.NAME}@{encoder.REVISION}",
    "labels": [" ".join(labels) for labels in (ROLES, VERBS, INTENTS, QUESTIONS)],
}


def save_tagger(tagger: Tagger, folder: Path, training: dict[str, Any]) -> None:
    tensors = {name: value.detach().cpu().half() for name, value in tagger.trained().items()}
    (folder / "tagger.safetensors").write_bytes(save(tensors))
    settings = json.dumps({**_FORMAT, "training": training}, indent=2)
    (folder / "tagger.json").write_text(settings + "\n", encoding="utf-8")


def load_tagger(folder: Path) -> Tagger:
    tagger = Tagger(encoder.encoder_folder())
    try:
        settings = json.loads((folder / "tagger.json").read_text(encoding="utf-8-sig"))
        tensors = load_file(folder / "tagger.safetensors")
    except (OSError, ValueError, SafetensorError) as error:
        raise BaristaError(f"the tagger in {folder} cannot be read: {error}") from None
    shapes = {name: value.shape for name, value in tagger.trained().items()}
    same_format = isinstance(settings, dict) and all(
        settings.get(k) == v for k, v in _FORMAT.items()
    )
    if not same_format or shapes != {name: value.shape for name, value in tensors.items()}:
        raise BaristaError(
            f"the tagger in {folder} was made for another version; "
            "train it again with `barista models retrain`"
        )
    tagger.load_state_dict(tensors, strict=False)
    tagger.freeze()
    return tagger.eval()
