"""The tagger: a pretrained sentence encoder, adapted by low-rank updates, with four small heads.

This is the form that is trained, and that runs on a GPU. `on_cpu.py` builds the same network.
"""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from barista_dialogue.understanding.hybrid.bert import Bert
from barista_dialogue.understanding.hybrid.encoding import (
    ADAPTED,
    FLAGS,
    HEADS,
    INTENTS,
    MARKS,
    QUESTIONS,
    Encoded,
)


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
        nn.init.constant_(self.heads.bias[-len(INTENTS) :], -3.0)  # every intent is rare

    def trained(self) -> dict[str, nn.Parameter]:
        return {name: value for name, value in self.named_parameters() if value.requires_grad}

    def freeze(self) -> None:
        for layer in self.bert.layers[ADAPTED]:
            layer.freeze()

    def forward(self, batch: Sequence[Encoded]) -> Tensor:
        """Each token's logits. The utterances lie end to end, and a token sees only its own."""
        rows = [
            (token, place, mark, one.question, owner)
            for owner, one in enumerate(batch)
            for place, (token, mark) in enumerate(zip(one.tokens, one.marks, strict=True))
        ]
        tokens, places, marks, questions, owners = torch.tensor(rows, device=self.marks.device).T
        flags = self.flags.new_tensor([own for one in batch for own in one.flags])
        allowed = owners.unsqueeze(1) == owners if len(batch) > 1 else None
        states = self.bert.embed(tokens, places)  # (T, width)
        for depth, layer in enumerate(self.bert.layers[: ADAPTED.stop]):
            if depth == ADAPTED.start:
                states = states + self.marks[marks] + flags @ self.flags + self.questions[questions]
            states = layer(states, allowed)
        logits: Tensor = self.heads(states)
        return logits
