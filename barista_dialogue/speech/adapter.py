"""A low-rank adapter (LoRA) that fits the default Whisper's encoder to a noisy room."""

import hashlib
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open
from safetensors.numpy import load_file

WEIGHTS = Path(__file__).with_name("adapter.safetensors")


def fingerprint(checkpoint: Path) -> str:
    """Of the encoder, in any folder and precision. Any further training changes it."""
    digest = hashlib.sha256()
    with safe_open(checkpoint / "model.safetensors", "numpy") as weights:
        for name in sorted(weights.keys()):
            if name.startswith("model.encoder."):
                digest.update(weights.get_tensor(name).astype(np.float16).tobytes())
    return digest.hexdigest()


def changes(checkpoint: Path) -> dict[str, NDArray[Any]]:
    """What to add to each weight. It is empty unless the adapter was trained on this encoder."""
    with safe_open(WEIGHTS, "numpy") as file:
        if file.metadata()["encoder"] != fingerprint(checkpoint):
            return {}
    factors = {name: one.astype(np.float32) for name, one in load_file(WEIGHTS).items()}
    layers = {name.rpartition(".")[0] for name in factors}
    return {f"{name}.weight": factors[f"{name}.up"] @ factors[f"{name}.down"] for name in layers}
