"""A hash that tells whether two runs had the same model."""

import hashlib
from pathlib import Path

from barista_dialogue.models.plugins import is_plugin, split_checkpoint

_PACKAGE = Path(__file__).parent.parent
_READY_MADE = {
    "rules": [_PACKAGE / "english", _PACKAGE / "understanding"],
    "hybrid": [_PACKAGE / "understanding/hybrid/weights"],
}


def fingerprint(model: str) -> str:
    """The SHA-256 of a model's weights and settings. Those of `rules` are its source.

    It is empty for a user's interpreter or an LLM, whose files are unknown.
    """
    if is_plugin(model):
        return ""
    digest = hashlib.sha256()
    folders = _READY_MADE.get(model, [split_checkpoint(model)[1]])
    for file in sorted(file for folder in folders for file in folder.glob("*")):
        if file.suffix in (".py", ".json", ".safetensors") and file.stem != "training":
            with file.open("rb") as stream:
                while block := stream.read(2**20):
                    digest.update(block)
    return digest.hexdigest()
