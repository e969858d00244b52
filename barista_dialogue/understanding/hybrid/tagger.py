"""The tagger: a pretrained sentence encoder, adapted by low-rank updates, with small heads.

This is the form that is trained, and that runs on a GPU. `on_cpu.py` builds the same network.
"""

from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.functional import embedding

from barista_dialogue.understanding.hybrid.bert import Bert
from barista_dialogue.understanding.hybrid.encoding import (
    ADAPTED,
    FLAGS,
    HEADS,
    MARKS,
    QUESTIONS,
    Encoded,
)

KEY_WIDTH = 32
PADDING = -1
"""The owner of the places in a row that no utterance fills."""
_OWNER = 4


def as_row(utterances: Sequence[Encoded], length: int, first: int = 0) -> NDArray[np.int64]:
    """(length, columns): the utterances end to end, numbered from `first`, for `Tagger`."""
    cells = [
        (one.tokens[place], place, one.marks[place], one.question, owner, *one.flags[place])
        for owner, one in enumerate(utterances, first)
        for place in range(len(one.tokens))
    ]
    row = np.zeros((length, _OWNER + 1 + len(FLAGS)), np.int64)
    row[:, _OWNER] = PADDING
    row[: len(cells)] = np.reshape(cells, (-1, row.shape[1]))
    return row


def owners_of(rows: Tensor) -> Tensor:
    return rows[..., _OWNER]


class Tagger(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.bert = Bert()
        for layer in self.bert.layers:
            if layer not in self.bert.layers[ADAPTED]:
                layer.freeze()
        self.marks = nn.Parameter(torch.randn(MARKS, self.bert.width) * 0.2)
        self.flags = nn.Parameter(torch.zeros(len(FLAGS), self.bert.width))
        self.questions = nn.Parameter(torch.randn(len(QUESTIONS), self.bert.width) * 0.1)
        self.heads = nn.Linear(self.bert.width, sum(HEADS))
        nn.init.constant_(self.heads.bias[-sum(HEADS[3:]) : -HEADS[4]], -3.0)  # intents are rare
        nn.init.zeros_(self.heads.weight[-HEADS[4] :])
        self.words_key = nn.Parameter(torch.randn(self.bert.width, KEY_WIDTH) * 0.1)
        self.names_key = nn.Parameter(self.words_key.detach().clone())

    def trained(self) -> dict[str, nn.Parameter]:
        return {name: value for name, value in self.named_parameters() if value.requires_grad}

    def forward(self, rows: Tensor) -> Tensor:
        """Each token's logits, for a stack of `as_row`. A token sees only its own utterance."""
        tokens, places, marks, questions, owners = rows[..., : _OWNER + 1].unbind(-1)
        flags = rows[..., _OWNER + 1 :].to(self.flags.dtype)
        allowed = (owners.unsqueeze(2) == owners.unsqueeze(1)).unsqueeze(1)
        states = self.bert.embed(tokens, places)
        for depth, layer in enumerate(self.bert.layers[: ADAPTED.stop]):
            if depth == ADAPTED.start:
                signals = embedding(marks, self.marks) + embedding(questions, self.questions)
                states = states + signals + flags @ self.flags
            states = layer(states, allowed)
        logits: Tensor = self.heads(states)
        return logits
