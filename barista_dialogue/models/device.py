"""Where a network runs."""

import torch

from barista_dialogue.domain.errors import BaristaError


def choose_device(name: str = "auto") -> torch.device:
    """Resolve `auto`, `cpu` or `cuda`. `auto` takes the GPU if there is one."""
    if name not in ("auto", "cpu", "cuda"):
        raise BaristaError(f"device must be auto, cpu or cuda, not {name!r}")
    if name != "cpu" and torch.cuda.is_available():
        return torch.device("cuda")
    if name == "cuda":
        raise BaristaError(
            f"device cuda was asked for, but torch {torch.__version__} finds no GPU here; "
            "use auto or cpu"
        )
    return torch.device("cpu")
