"""The Key-Value Profile Memory Network of "Personalizing Dialogue Agents"."""

from collections.abc import Iterator, Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

from barista_dialogue.research.networks.bags import pool, pool_rows
from barista_dialogue.research.networks.base import Ranker
from barista_dialogue.research.networks.episodes import Episode
from barista_dialogue.research.networks.settings import Depth, Settings, Share, Size
from barista_dialogue.research.networks.tokens import Tokenizer

_GREATEST_NORM = 10


class KeyValueSettings(Settings):
    dimension: Size = 128
    hops: Depth = 1
    margin: Share = 0.1
    negatives: Size = 10
    history: Size = 1
    """How many of the latest turns the query holds. A turn is a reply and the words after it."""


class KeyValue(Ranker[KeyValueSettings]):
    """A text is the mean of its word vectors, and all comparisons are by cosine."""

    defaults = KeyValueSettings(epochs=15, learning_rate=0.03)
    paper = KeyValueSettings(
        dimension=1000,
        epochs=25,
        batch_of="turns",
        batch_size=1,
        least_batches=1,
        optimiser="sgd",
        learning_rate=0.1,
        schedule="constant",
    )

    def __init__(
        self, settings: KeyValueSettings, tokenizer: Tokenizer, candidates: Sequence[str]
    ) -> None:
        super().__init__(settings, tokenizer, candidates)
        self.words = nn.Parameter(torch.randn(len(tokenizer), settings.dimension))
        self._limit_norms()

    @staticmethod
    def normalise(text: str) -> str:
        return text.lower()

    def queries(self, episodes: Sequence[Episode]) -> Tensor:
        rows = [row for episode in episodes for row in self._memories(episode)]
        memories, real = pool_rows(self.words, rows, "mean")  # [N, M, D]
        state = memories[:, 0]
        for _ in range(self.settings.hops):
            similarity = functional.cosine_similarity(state[:, None], memories, dim=2)
            weights = similarity.masked_fill(~real, -torch.inf).softmax(1)
            state = (memories * weights[:, :, None]).sum(1)
        return functional.normalize(state)

    def embed(self, replies: Sequence[str]) -> Tensor:
        return functional.normalize(pool(self.words, list(map(self.ids, replies)), "mean"))

    def loss(self, episodes: Sequence[Episode]) -> Tensor:
        if self.training:
            self._limit_norms()
        right, others, wrong = self.contrast(episodes, self.settings.negatives)
        return (1 - right + ((others - self.settings.margin).relu() * wrong).sum(1)).mean()

    def _memories(self, episode: Episode) -> Iterator[list[list[int]]]:
        """For each asked exchange: the query, then the profile's fields."""
        turns: list[list[int]] = []
        last_reply = ""
        for exchange in episode.exchanges:
            turns.append(self.ids(last_reply) + self.ids(exchange.heard))
            last_reply = exchange.reply
            if len(turns) > episode.start:
                query = [token for turn in turns[-self.settings.history :] for token in turn]
                yield [query, *map(self.ids, exchange.profile)]

    def _limit_norms(self) -> None:
        with torch.no_grad():
            self.words.renorm_(2, 0, _GREATEST_NORM)
