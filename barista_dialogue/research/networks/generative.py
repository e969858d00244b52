"""The LSTM encoder and decoder that Seq2Seq and Profile Memory share."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import TypeVar

import torch
from pydantic import NonNegativeInt, model_validator
from torch import Tensor, nn
from torch.nn import functional

from barista_dialogue.research.networks.base import Network
from barista_dialogue.research.networks.episodes import Episode, asked
from barista_dialogue.research.networks.settings import Depth, Settings, Share, Size
from barista_dialogue.research.networks.tokens import END, PAD, START, Tokenizer


class GenerativeSettings(Settings):
    dimension: Size = 64
    hidden: Size = 128
    layers: Depth = 1
    dropout: Share = 0.1
    input_tokens: NonNegativeInt = 0
    """How many of the dialogue's latest tokens are read; 0 for all."""
    reply_tokens: Size = 100
    """A generated reply stops at this length."""

    @model_validator(mode="after")
    def _cut_each_turn_apart(self) -> "GenerativeSettings":
        if self.input_tokens and self.batch_of != "turns":
            raise ValueError("input_tokens needs batch_of=turns")
        return self


G = TypeVar("G", bound=GenerativeSettings)
State = tuple[Tensor, Tensor]


@dataclass(frozen=True)
class EncoderOutput:
    outputs: Tensor
    """The top layer at every token of each dialogue, [B, S, hidden]."""
    owners: Tensor
    """The dialogue of each turn, [N]."""
    ends: Tensor
    """The position of each turn's last token, [N]."""


class EncoderDecoder(Network[G]):
    """Writes a reply token by token, attending over the memories that a subclass gives it."""

    needs_candidates = False

    def __init__(
        self, settings: G, tokenizer: Tokenizer, candidates: Sequence[str], memory_size: int
    ) -> None:
        """It may write anything. `candidates`, if any, are a few replies that it is likely to."""
        super().__init__(settings, tokenizer, candidates)
        dimension, hidden, layers = settings.dimension, settings.hidden, settings.layers
        self.words = nn.Embedding(len(tokenizer), dimension)
        self.dropout = nn.Dropout(settings.dropout)
        # Separate layers, because a stacked LSTM hides the lower ones' states in mid-dialogue.
        self.encoder = nn.ModuleList(
            nn.LSTM(hidden if layer else dimension, hidden, batch_first=True)
            for layer in range(layers)
        )
        between = settings.dropout if layers > 1 else 0
        self.decoder = nn.LSTM(dimension, hidden, layers, batch_first=True, dropout=between)
        self.attention = nn.Linear(hidden, memory_size, bias=False)
        self.combine = nn.Linear(hidden + memory_size, hidden)
        self.output = nn.Linear(hidden, dimension)

    @abstractmethod
    def memories(
        self, episodes: Sequence[Episode], encoded: EncoderOutput
    ) -> tuple[Tensor, Tensor]:
        """What the decoder attends over [N, M, memory_size], and which of it is visible [N, M]."""

    def loss(self, episodes: Sequence[Episode]) -> Tensor:
        replies = [turn.reply for turn in asked(episodes)]
        scores, targets = self._follow(replies, *self._context(episodes))
        return functional.cross_entropy(scores, targets[targets != PAD])

    def count_right(self, episodes: Sequence[Episode]) -> int:
        replies = [turn.reply for turn in asked(episodes)]
        return sum(self._would_write(replies, *self._context(episodes)))

    def answer(self, episodes: Sequence[Episode]) -> list[str]:
        start, memories, visible = self._context(episodes)
        if len(memories) == 1 and self.candidates:
            # Checking a few replies at once is quicker than writing one token by token.
            starts = start.repeat(1, len(self.candidates), 1)
            written = self._would_write(self.candidates, starts, memories, visible)
            if any(written):
                return [self.tokenizer.decode(self.ids(self.candidates[written.index(True)]))]
        return self._write((start, start), memories, visible)

    def _write(self, state: State, memories: Tensor, visible: Tensor) -> list[str]:
        token = torch.full((len(memories), 1), START, device=memories.device)
        ended = torch.zeros_like(token, dtype=torch.bool)
        written: list[Tensor] = []
        while len(written) < self.settings.reply_tokens and not ended.all():
            features, state = self._decode(token, state, memories, visible)
            token = self._best(self._scores(features))
            written.append(token)
            ended |= token == END
        rows = torch.cat(written, 1).tolist()
        return [self.tokenizer.decode(list(takewhile(END.__ne__, row))) for row in rows]

    def _would_write(self, replies: Sequence[str], *context: Tensor) -> list[bool]:
        """Greedy decoding gives a reply just when each of its tokens is the best after the last."""
        scores, targets = self._follow(replies, *context)
        written = targets.masked_scatter(targets != PAD, self._best(scores))
        return (written == targets).all(1).tolist()

    def _follow(
        self, replies: Sequence[str], start: Tensor, memories: Tensor, visible: Tensor
    ) -> tuple[Tensor, Tensor]:
        """The scores at each token of the replies [tokens, vocabulary], and those tokens [N, L]."""
        tokens = self.padded([[START, *self.ids(reply), END] for reply in replies])
        features, _ = self._decode(tokens[:, :-1], (start, start), memories, visible)
        targets = tokens[:, 1:]
        return self._scores(features[targets != PAD]), targets

    def _context(self, episodes: Sequence[Episode]) -> tuple[Tensor, Tensor, Tensor]:
        """For each turn: the decoder's first state [layers, N, hidden], and its `memories`."""
        streams, owners, ends = [], [], []
        for owner, episode in enumerate(episodes):
            stream, turn_ends = self._stream(episode)
            streams.append(stream)
            owners += [owner] * len(turn_ends)
            ends += turn_ends
        at = self.tensor(owners), self.tensor(ends)
        outputs = self.words(self.padded(streams))
        states = []
        for layer in self.encoder:
            outputs, _ = layer(self.dropout(outputs))
            states.append(outputs[at])
        return torch.stack(states), *self.memories(episodes, EncoderOutput(outputs, *at))

    def _stream(self, episode: Episode) -> tuple[list[int], list[int]]:
        """The dialogue as one run of tokens, and where each asked utterance ends in it."""
        tokens: list[int] = []
        ends = []
        for exchange in episode.exchanges:
            for fact in exchange.facts:
                tokens += [*self.ids(fact), END]
            tokens += [*self.ids(exchange.heard), START]
            ends.append(len(tokens) - 1)
            tokens += [*self.ids(exchange.reply), END]
        length = ends[-1] + 1
        cut = max(0, length - (self.settings.input_tokens or length))
        return tokens[cut:length], [end - cut for end in ends[episode.start :]]

    def _decode(
        self, tokens: Tensor, state: State, memories: Tensor, visible: Tensor
    ) -> tuple[Tensor, State]:
        outputs, state = self.decoder(self.dropout(self.words(tokens)), state)  # [N, L, hidden]
        scores = self.attention(outputs) @ memories.mT  # [N, L, M]
        read = scores.masked_fill(~visible[:, None], -torch.inf).softmax(2) @ memories
        return torch.cat([outputs, read], 2), state

    def _scores(self, features: Tensor) -> Tensor:
        vectors = self.output(self.dropout(self.combine(features).tanh()))
        return functional.linear(vectors, self.words.weight)

    @staticmethod
    def _best(scores: Tensor) -> Tensor:
        # The ids below END are padding, the unknown token and the start: none can be spoken.
        return scores[..., END:].argmax(-1) + END

    def padded(self, rows: Sequence[Sequence[int]]) -> Tensor:
        width = max(map(len, rows))
        return self.tensor([[*row, *[PAD] * (width - len(row))] for row in rows])
