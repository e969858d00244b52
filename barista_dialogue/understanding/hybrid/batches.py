"""Training sentences as tensors, and the loss of a tagger on them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, fields, replace
from itertools import accumulate

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from barista_dialogue.english.reading import Signs
from barista_dialogue.understanding.hybrid.encoding import (
    HEADS,
    INTENTS,
    ROLES,
    VERBS,
    Encoded,
    Encoding,
)
from barista_dialogue.understanding.hybrid.examples import Example
from barista_dialogue.understanding.hybrid.tagger import Tagger, as_row, owners_of
from barista_dialogue.understanding.units import OUTSIDE_CLAUSES

ROW = 128
"""Tokens in a row, which holds about nine sentences."""
_SMOOTHING = 0.002
"""Without it, scores grow for as long as training lasts, and say nothing of doubt."""


@dataclass(frozen=True)
class Batch:
    rows: Tensor
    intents: Tensor
    """For each sentence."""
    roles: Tensor
    """For each unit, its first token's place in all the rows, and its role."""
    clauses: Tensor
    """For each unit in a clause: that place, the verb, whether it opens it, and its sentence."""
    lines: Tensor
    """For each line of a scene: its sentence, whether it is meant, and its signs."""
    names: list[tuple[str, str]] = field(default_factory=list)
    """For each such line, the clause's words and its own name."""

    def to(self, device: str) -> "Batch":
        tensors = {one.name: getattr(self, one.name).to(device) for one in fields(self)[:-1]}
        return replace(self, **tensors)


def batch_of(stream: Iterator[Example], count: int, encoding: Encoding) -> Batch:
    """So many rows, filled from the stream."""
    packed: list[list[tuple[Example, Encoded]]] = [[] for _ in range(count)]
    room = [ROW] * count
    for one in stream:
        encoded = encoding.encode(one.units, one.expects, one.menu, one.situation)
        row = room.index(max(room))
        if len(encoded.tokens) <= room[row]:
            packed[row].append((one, encoded))
            room[row] -= len(encoded.tokens)
        elif room[row] < ROW // 8:
            break
    rows, intents, names = [], list[list[bool]](), list[tuple[str, str]]()
    roles, clauses, lines = (list[tuple[int, ...]]() for _ in range(3))
    for number, pairs in enumerate(packed):
        rows.append(as_row([encoded for _, encoded in pairs], ROW, len(intents)))
        starts = accumulate((len(encoded.tokens) for _, encoded in pairs), initial=number * ROW)
        for (one, encoded), start in zip(pairs, starts, strict=False):
            verb, owner = 0, len(intents)
            intents.append([intent in one.intents for intent in INTENTS])
            for unit, first in zip(one.units, encoded.firsts, strict=True):
                verb = VERBS.index(unit.opens) if unit.opens else verb
                roles.append((start + first, ROLES.index(unit.role)))
                if unit.role not in OUTSIDE_CLAUSES:
                    clauses.append((start + first, verb, unit.opens is not None, owner))
            lines += [(owner, line.meant, *line.signs) for line in one.lines]
            names += [(line.words, line.name) for line in one.lines]
    return Batch(
        torch.from_numpy(np.stack(rows)),
        torch.tensor(intents, dtype=torch.float32),
        _table(roles, 2),
        _table(clauses, 4),
        _table(lines, 2 + len(Signs._fields)),
        names,
    )


def _table(rows: list[tuple[int, ...]], columns: int) -> Tensor:
    return torch.from_numpy(np.array(rows, np.int64).reshape(-1, columns))


def label_losses(logits: Tensor, batch: Batch, smoothing: float = _SMOOTHING) -> Tensor:
    """Of roles, verbs, clause boundaries and intents. It reads the logits as `Scores` does."""
    roles, verbs, opens, intents, _ = torch.split(logits.flatten(0, 1), HEADS, dim=1)
    places, of_clauses = batch.roles[:, 0], batch.clauses[:, 0]
    owners = (owners_of(batch.rows).reshape(-1, 1) + 1).expand_as(intents)  # 0 is the padding
    strongest = intents.new_zeros(len(batch.intents) + 1, len(INTENTS))
    strongest = strongest.scatter_reduce(0, owners, intents, "amax", include_self=False)[1:]

    def of_one(scores: Tensor, labels: Tensor) -> Tensor:
        return cross_entropy(scores, labels, reduction="sum", label_smoothing=smoothing)

    def of_each(scores: Tensor, labels: Tensor) -> Tensor:
        smooth = labels * (1 - smoothing) + smoothing / 10
        return binary_cross_entropy_with_logits(scores, smooth, reduction="sum")

    losses = (
        of_one(roles[places], batch.roles[:, 1]),
        of_one(verbs[of_clauses], batch.clauses[:, 1]),
        of_each(opens[of_clauses, 0], batch.clauses[:, 2]),
        of_each(strongest, batch.intents) * 2,
    )
    return torch.stack(losses) / len(batch.intents)


def pointer_loss(
    tagger: Tagger, logits: Tensor, batch: Batch, vector: Callable[[str], Tensor]
) -> Tensor:
    """It scores the lines as `LinePointer` does. `vector` gives zeros for no words."""
    if not batch.names:
        return logits.new_zeros(())
    places, sentences = batch.clauses[:, 0], batch.clauses[:, 3]
    own = logits.flatten(0, 1)[places, -HEADS[-1] :]
    sums = own.new_zeros(len(batch.intents), HEADS[-1]).index_add(0, sentences, own)
    units = own.new_zeros(len(batch.intents)).index_add(0, sentences, torch.ones_like(own[:, 0]))
    weights = (sums / units.clamp(min=1).unsqueeze(1))[batch.lines[:, 0]]
    words, names = (torch.stack([*map(vector, texts)]) for texts in zip(*batch.names, strict=True))
    alike = (words @ tagger.words_key) * (names @ tagger.names_key)
    scores = (weights * batch.lines[:, 2:]).sum(1) + alike.sum(1)
    loss = binary_cross_entropy_with_logits(scores, batch.lines[:, 1].float(), reduction="sum")
    return loss / len(batch.intents)
