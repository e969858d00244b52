"""Split Memory, of "Personalization in Goal-Oriented Dialog": MemN2N with a profile memory."""

from collections.abc import Sequence

from torch import Tensor

from barista_dialogue.research.networks.bags import pool_rows
from barista_dialogue.research.networks.episodes import Episode, asked
from barista_dialogue.research.networks.memn2n import MemN2N


class SplitMemory(MemN2N):
    """The two memories share all weights and hop apart, from the same query."""

    def queries(self, episodes: Sequence[Episode]) -> Tensor:
        utterances = self.utterances(episodes)
        fields = [[[], *map(self.ids, exchange.profile)] for exchange in asked(episodes)]
        from_profile = self.read(utterances, *pool_rows(self.words, fields))
        return self.read(utterances, *self.history(episodes)) + from_profile
