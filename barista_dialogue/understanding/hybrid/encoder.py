"""Where the pretrained encoder comes from. It is fetched once, at a pinned revision."""

import json
from functools import cache
from pathlib import Path
from typing import Any

from huggingface_hub import snapshot_download, try_to_load_from_cache
from tokenizers import Tokenizer

from barista_dialogue.domain.errors import BaristaError

NAME = "sentence-transformers/all-MiniLM-L6-v2"
REVISION = "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"

_FILES = ["config.json", "model.safetensors", "tokenizer.json"]


def encoder_folder() -> Path:
    """The encoder's folder in the Hugging Face cache. Once it is there, no network is used."""
    cached = [try_to_load_from_cache(NAME, file, revision=REVISION) for file in _FILES]
    if all(isinstance(path, str) for path in cached):
        return Path(str(cached[0])).parent
    try:
        return Path(snapshot_download(NAME, revision=REVISION, allow_patterns=_FILES))
    except Exception as error:  # the hub's client raises those of its HTTP library too
        raise BaristaError(
            f"the hybrid model needs {NAME} (90 MB), which could not be fetched "
            f"({type(error).__name__}). Run `barista models download` while online, "
            "or choose the model `rules`"
        ) from error


def load_config() -> dict[str, Any]:
    config: dict[str, Any] = json.loads((encoder_folder() / "config.json").read_bytes())
    return config


@cache
def load_tokenizer() -> Tokenizer:
    """It pads nothing, and cuts a text to the positions that the encoder has."""
    tokenizer = Tokenizer.from_file(str(encoder_folder() / "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.enable_truncation(load_config()["max_position_embeddings"])
    return tokenizer
