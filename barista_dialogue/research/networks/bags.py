"""Bags of words: a text as the sum or the mean of its tokens' vectors."""

import math
from collections.abc import Sequence
from itertools import accumulate, chain
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

Bags = Sequence[Sequence[int]]

_PHRASE = 4
_LN_2 = math.log(2)


def pool(table: Tensor, bags: Bags, mode: str = "sum", weights: Tensor | None = None) -> Tensor:
    """One vector for each bag; zeros for an empty one. `weights` has one for each table row."""
    ids, offsets = (part.to(table.device) for part in _flatten(bags))
    each = None if weights is None else weights[ids]
    return functional.embedding_bag(ids, table, offsets, mode=mode, per_sample_weights=each)


def pool_padded(table: Tensor, rows: Sequence[Bags], mode: str = "sum") -> Tensor:
    """Pool rows of unequal length into [rows, M, D]."""
    width = max(map(len, rows))
    padded = list(chain.from_iterable([*row, *[()] * (width - len(row))] for row in rows))
    return pool(table, padded, mode).view(len(rows), width, -1)


def pool_rows(table: Tensor, rows: Sequence[Bags], mode: str = "sum") -> tuple[Tensor, Tensor]:
    """`pool_padded`, with a mask [rows, M] of the real bags."""
    pooled = pool_padded(table, rows, mode)
    lengths = torch.tensor([len(row) for row in rows], device=table.device)
    return pooled, torch.arange(pooled.shape[1], device=table.device) < lengths[:, None]


def attend(query: Tensor, memories: Tensor, visible: Tensor) -> Tensor:
    """Read memories [N, M, D] with a query [N, D]. Every row needs one visible memory."""
    scores = (memories * query[:, None]).sum(2).masked_fill(~visible, -torch.inf)
    return (memories * scores.softmax(1)[:, :, None]).sum(1)


class FixedBags(nn.Module):
    """Ranks the same bags at every training step.

    Replies share most of their phrases, so each distinct phrase is summed once.
    """

    def __init__(self, bags: Bags, vocabulary: int) -> None:
        super().__init__()
        phrases: dict[tuple[int, ...], int] = {}
        cut = (
            (tuple(bag[at : at + _PHRASE]) for at in range(0, len(bag), _PHRASE)) for bag in bags
        )
        numbers = [[phrases.setdefault(phrase, len(phrases)) for phrase in bag] for bag in cut]
        self.phrases, self.bags = _Sums(list(phrases), vocabulary), _Sums(numbers, len(phrases))

    def loss(self, queries: Tensor, table: Tensor, right: Tensor) -> Tensor:
        """The mean cross-entropy of the `right` bags [N], by dot product with queries [N, D]."""
        loss: Tensor = _Loss.apply(queries, table, right, self)  # type: ignore[no-untyped-call]
        return loss


class _Sums(nn.Module):
    """`embedding_bag` sorts all the tokens for each gradient.

    Here the bags that hold each token are listed once, which makes the gradient a second pooling.
    """

    tokens: Tensor
    token_offsets: Tensor
    holders: Tensor
    holder_offsets: Tensor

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
        return functional.embedding_bag(self.tokens, table, self.token_offsets, mode="sum")

    def gradient(self, of_sums: Tensor) -> Tensor:
        return functional.embedding_bag(self.holders, of_sums, self.holder_offsets, mode="sum")


class _Loss(torch.autograd.Function):
    """Works in one [bags, N] matrix, where autograd would fill four."""

    @staticmethod
    def forward(context: Any, queries: Tensor, table: Tensor, right: Tensor, fixed: Any) -> Tensor:
        sums = fixed.bags(fixed.phrases(table.detach()))
        scores = sums @ (queries.T / _LN_2)  # in bits, for exp2 is the quicker
        wanted = scores.sub_(scores.amax(0)).gather(0, right[None])
        totals = scores.exp2_().sum(0, keepdim=True)
        errors = scores.scatter_add_(0, right[None], -totals)  # totals * (softmax - one-hot)
        context.fixed = fixed
        context.save_for_backward(queries, sums, errors, totals)
        loss: Tensor = (totals.log() - wanted * _LN_2).mean()
        return loss

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor, Tensor, None, None]:
        fixed, (queries, sums, errors, totals) = context.fixed, context.saved_tensors
        shares = gradients[0] / len(queries) / totals.T
        of_table = fixed.phrases.gradient(fixed.bags.gradient(errors @ (queries * shares)))
        return (sums.T @ errors).T * shares, of_table, None, None


def _flatten(bags: Bags) -> tuple[Tensor, Tensor]:
    ends = np.fromiter(accumulate(map(len, bags), initial=0), np.int64, len(bags) + 1)
    ids = np.fromiter(chain.from_iterable(bags), np.int64, ends[-1])
    return torch.from_numpy(ids), torch.from_numpy(ends[:-1])
