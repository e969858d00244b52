"""Sentence vectors from the tagger's own encoder, run as it was published."""

from collections.abc import Sequence

import torch
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn.functional import normalize

from barista_dialogue.models.hybrid.bert import Bert
from barista_dialogue.models.hybrid.encoder import encoder_folder

_TOKENS_AT_ONCE = 256
"""Sentences are laid end to end, so attention costs the square of this."""


class SentenceEncoder:
    def __init__(self, bert: Bert) -> None:
        self._bert = bert
        self._tokenizer = Tokenizer.from_file(str(encoder_folder() / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(len(bert.places))

    @torch.inference_mode()
    def encode(self, sentences: Sequence[str]) -> Tensor:
        """A row of length 1 for each sentence, on the CPU."""
        batches: list[list[list[int]]] = []
        for sentence in sentences:
            tokens = self._tokenizer.encode(sentence).ids
            if not batches or sum(map(len, batches[-1])) + len(tokens) > _TOKENS_AT_ONCE:
                batches.append([])
            batches[-1].append(tokens)
        return torch.cat([torch.empty(0, self._bert.width), *map(self._pooled, batches)])

    def _pooled(self, batch: list[list[int]]) -> Tensor:
        rows = [
            (token, place, owner)
            for owner, sentence in enumerate(batch)
            for place, token in enumerate(sentence)
        ]
        tokens, places, owners = torch.tensor(rows, device=self._bert.words.device).T
        states, allowed = self._bert.embed(tokens, places), owners.unsqueeze(1) == owners
        for layer in self._bert.layers:
            states = layer(states, allowed, published=True)
        means = [own.mean(dim=0) for own in torch.split(states, list(map(len, batch)))]
        return normalize(torch.stack(means)).cpu()
