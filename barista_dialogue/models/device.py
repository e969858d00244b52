"""Where a network runs."""

import torch

from barista_dialogue.domain.errors import BaristaError

_ALL_THREADS = torch.get_num_threads()
_WEIGHTS_WORTH_THREADS = 5_000_000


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


def choose_threads(network: torch.nn.Module) -> None:
    """Give a small network one CPU thread, for the whole process.

    Its steps are so short that threads mostly wait for each other, and when another program takes
    a core, that waiting makes it many times slower.
    """
    large = sum(weights.numel() for weights in network.parameters()) > _WEIGHTS_WORTH_THREADS
    torch.set_num_threads(_ALL_THREADS if large else 1)
