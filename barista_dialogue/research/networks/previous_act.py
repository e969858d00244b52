"""A baseline for grounded networks: the reply that most often follows the robot's last one."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

from barista_dialogue.research.networks.base import Network
from barista_dialogue.research.networks.episodes import Episode, asked
from barista_dialogue.research.networks.settings import Settings
from barista_dialogue.research.networks.tokens import Tokenizer


class PreviousAct(Network[Settings]):
    """It hears nothing of the customer and sees no profile."""

    defaults = paper = Settings(epochs=8, learning_rate=0.1, select_by="loss")
    needs_grounding = True

    def __init__(self, settings: Settings, tokenizer: Tokenizer, candidates: Sequence[str]) -> None:
        super().__init__(settings, tokenizer, candidates)
        self._numbers = {reply: number for number, reply in enumerate(candidates)}
        # The last row is for the start of a dialogue.
        self.following = nn.Parameter(torch.zeros(len(candidates) + 1, len(candidates)))

    def loss(self, episodes: Sequence[Episode]) -> Tensor:
        right = self.tensor([self._numbers[exchange.reply] for exchange in asked(episodes)])
        return functional.cross_entropy(self._scores(episodes), right)

    def answer(self, episodes: Sequence[Episode]) -> list[str]:
        return [self.candidates[best] for best in self._scores(episodes).argmax(1).tolist()]

    def _scores(self, episodes: Sequence[Episode]) -> Tensor:
        rows: list[int] = []
        for episode in episodes:
            replies = [self._numbers.get(exchange.reply, -1) for exchange in episode.exchanges]
            rows += [-1, *replies][episode.start : -1]
        return self.following[self.tensor(rows)]
