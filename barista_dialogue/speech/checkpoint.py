"""Where a Whisper model comes from. It is fetched once, and converted once."""

import hashlib
import json
import os
import shutil
from pathlib import Path

import numpy as np
from filelock import FileLock
from huggingface_hub import snapshot_download, try_to_load_from_cache
from platformdirs import user_cache_path

from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.speech import adapter

DEFAULT = "openai/whisper-base.en"

_REVISIONS = {DEFAULT: "911407f4214e0e1d82085af863093ec0b66f9cd6"}
_FILES = ["config.json", "generation_config.json", "model.safetensors", "tokenizer.json"]
_FORMAT = 2
"""Raise it when the converted graphs change, so that users' caches are made afresh."""


def fetch(model: str) -> Path:
    """The folder of a checkpoint, given as a folder or by name. Once cached, no network is used."""
    folder = Path(os.path.expanduser(model))  # noqa: PTH111 (it never raises)
    if not os.path.isdir(folder):  # noqa: PTH112 (nor does this)
        folder = _download(model)
    if missing := [name for name in _FILES if not (folder / name).is_file()]:
        raise BaristaError(
            f"the speech model {model!r} lacks {', '.join(missing)}; "
            f"it must be a Whisper model in the form of {DEFAULT}"
        )
    return folder


def _download(name: str) -> Path:
    revision = _REVISIONS.get(name)
    try:
        cached = [try_to_load_from_cache(name, file, revision=revision) for file in _FILES]
        if all(isinstance(path, str) for path in cached):
            return Path(str(cached[0])).parent
        return Path(snapshot_download(name, revision=revision, allow_patterns=_FILES))
    except Exception as error:  # the hub's client raises those of its HTTP library too
        raise BaristaError(
            f"the speech model {name!r} is no folder, and could not be fetched from Hugging Face "
            f"({type(error).__name__}). Check the name, and run `barista models download` "
            "while online"
        ) from error


def converted(checkpoint: Path) -> Path:
    """The folder of a checkpoint's ONNX graphs and filter bank, in the user's cache."""
    weights = (checkpoint / "model.safetensors").resolve()
    identity = f"{weights} {weights.stat().st_size} {weights.stat().st_mtime_ns}"
    digest = hashlib.sha256(os.fsencode(identity) + adapter.WEIGHTS.read_bytes()).hexdigest()[:16]
    folder = user_cache_path("barista_dialogue") / "speech" / f"v{_FORMAT}-{digest}"
    try:
        if not folder.is_dir():
            folder.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(folder.with_suffix(".lock")):
                if not folder.is_dir():
                    _convert(checkpoint, folder)
    except OSError as error:
        raise BaristaError(f"cannot store the speech model in {folder}: {error}") from None
    return folder


def _convert(checkpoint: Path, folder: Path) -> None:
    """The folder appears whole or not at all."""
    from transformers.audio_utils import mel_filter_bank

    from barista_dialogue.speech.export import export

    config = json.loads((checkpoint / "config.json").read_bytes())
    if config.get("model_type") != "whisper":
        raise ValueError("it is not a Whisper model")
    draft = folder.with_suffix(".draft")
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir()
    export(checkpoint, draft)
    filters = mel_filter_bank(201, config["num_mel_bins"], 0, 8000, 16000, "slaney", "slaney")
    np.save(draft / "filters.npy", filters.astype(np.float32))
    draft.rename(folder)
