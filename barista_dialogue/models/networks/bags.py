"""Bags of words: a text as the sum or the mean of its tokens' vectors."""

from collections.abc import Sequence
from itertools import accumulate, chain
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

Bags = Sequence[Sequence[int]]


def pool(table: Tensor, bags: Bags, mode: str = "sum", weights: Tensor | None = None) -> Tensor:
    """One vector for each bag; zeros for an empty one. `weights` has one for each table row."""
    ids, offsets = (part.to(table.device) for part in _flatten(bags))
    each = None if weights is None else weights[ids]
    return functional.embedding_bag(ids, table, offsets, mode=mode, per_sample_weights=each)


def pool_rows(table: Tensor, rows: Sequence[Bags], mode: str = "sum") -> tuple[Tensor, Tensor]:
    """Pool rows of unequal length into [rows, M, D], with a mask [rows, M] of the real bags."""
    width = max(map(len, rows))
    padded = [bag for row in rows for bag in chain(row, [()] * (width - len(row)))]
    lengths = torch.tensor([len(row) for row in rows], device=table.device)
    real = torch.arange(width, device=table.device) < lengths[:, None]
    return pool(table, padded, mode).view(len(rows), width, -1), real


def attend(query: Tensor, memories: Tensor, visible: Tensor) -> Tensor:
    """Read memories [N, M, D] with a query [N, D]. Every row needs one visible memory."""
    scores = (memories * query[:, None]).sum(2).masked_fill(~visible, -torch.inf)
    return (memories * scores.softmax(1)[:, :, None]).sum(1)


class FixedBags(nn.Module):
    """Sums the same bags at every step, with a faster gradient than `embedding_bag` has.

    That one sorts all the tokens on each call. Here the bags that hold each token are listed
    once, which turns the gradient into a second pooling.
    """

    def __init__(self, bags: Bags, vocabulary: int) -> None:
        super().__init__()
        holders: list[list[int]] = [[] for _ in range(vocabulary)]
        for number, bag in enumerate(bags):
            for token in bag:
                holders[token].append(number)
        names = ("tokens", "token_offsets", "holders", "holder_offsets")
        for name, part in zip(names, (*_flatten(bags), *_flatten(holders)), strict=True):
            self.register_buffer(name, part, persistent=False)

    def forward(self, table: Tensor) -> Tensor:
        sums: Tensor = _Sum.apply(table, self)  # type: ignore[no-untyped-call]
        return sums


class _Sum(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, table: Tensor, bags: Any) -> Tensor:
        context.bags = bags
        return functional.embedding_bag(bags.tokens, table.detach(), bags.token_offsets, mode="sum")

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor, None]:
        bags, gradient = context.bags, gradients[0].contiguous()
        sums = functional.embedding_bag(bags.holders, gradient, bags.holder_offsets, mode="sum")
        return sums, None


def _flatten(bags: Bags) -> tuple[Tensor, Tensor]:
    ids = np.fromiter(chain.from_iterable(bags), np.int64)
    offsets = np.fromiter(accumulate(map(len, bags), initial=0), np.int64)[:-1]
    return torch.from_numpy(ids), torch.from_numpy(offsets)
