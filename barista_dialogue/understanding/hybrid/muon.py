"""The Muon optimiser, in single precision.

PyTorch's own works in bfloat16, which many CPUs emulate: there it adds half to a training step.
"""

from collections.abc import Iterable
from typing import Any

import torch
from torch import Tensor

_MOMENTUM = 0.9
_DECAY = 0.05
_QUINTIC = (3.4445, -4.775, 2.0315)


class Muon(torch.optim.Optimizer):
    """Moves a matrix equally far in each direction of its gradient, so rare patterns keep up."""

    def __init__(self, matrices: Iterable[Tensor], lr: float) -> None:
        by_shape: dict[torch.Size, list[Tensor]] = {}
        for matrix in matrices:  # Those of one shape take their step together.
            by_shape.setdefault(matrix.shape, []).append(matrix)
        super().__init__([{"params": same} for same in by_shape.values()], {"lr": lr})

    @torch.no_grad()
    def step(self, closure: Any = None) -> None:  # type: ignore[override]
        for group in self.param_groups:
            matrices, rate = group["params"], group["lr"]
            slopes = torch.stack([matrix.grad for matrix in matrices])
            mean = self.state[matrices[0]].setdefault("mean", torch.zeros_like(slopes))
            mean.lerp_(slopes, 1 - _MOMENTUM)
            updates = _orthogonal(slopes.lerp(mean, _MOMENTUM))
            like_adam = 0.2 * max(slopes.shape[1:]) ** 0.5
            for matrix, update in zip(matrices, updates, strict=True):
                matrix.mul_(1 - rate * _DECAY).sub_(update, alpha=rate * like_adam)


def _orthogonal(matrix: Tensor) -> Tensor:
    """Each matrix of a stack with its singular values brought near 1, by Newton-Schulz steps."""
    if matrix.shape[1] > matrix.shape[2]:
        return _orthogonal(matrix.mT).mT
    a, b, c = _QUINTIC
    matrix = matrix / (matrix.norm(dim=(1, 2), keepdim=True) + 1e-7)
    for _ in range(5):
        gram = matrix @ matrix.mT
        matrix = a * matrix + (b * gram + c * gram @ gram) @ matrix
    return matrix
