"""The Generative Profile Memory Network of "Personalizing Dialogue Agents"."""

from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor, nn

from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.research.networks.episodes import Episode, asked
from barista_dialogue.research.networks.generative import (
    EncoderDecoder,
    EncoderOutput,
    GenerativeSettings,
)
from barista_dialogue.research.networks.tokens import END, PAD, Tokenizer


class ProfileSettings(GenerativeSettings):
    word_vectors: str = ""
    """A text file in GloVe's format, from which the word vectors start."""


class ProfileMemory(EncoderDecoder[ProfileSettings]):
    """The decoder attends over the profile's fields, each a weighted mean of word vectors."""

    defaults = ProfileSettings(epochs=15, batch_size=8, learning_rate=0.005, clip=1)
    paper = ProfileSettings(
        dimension=300,
        hidden=1024,
        layers=2,
        dropout=0.2,
        input_tokens=100,
        epochs=100,
        batch_of="turns",
        batch_size=128,
        least_batches=1,
        learning_rate=0.001,
        schedule="constant",
        clip=0,
        select_by="loss",
    )

    def __init__(
        self, settings: ProfileSettings, tokenizer: Tokenizer, candidates: Sequence[str]
    ) -> None:
        super().__init__(settings, tokenizer, candidates, settings.dimension)
        # Ids are in order of frequency, so Zipf's law gives rare words the greater weight.
        frequency = 1e6 / torch.arange(1, len(tokenizer) + 1) ** 1.07
        self.word_weights = nn.Parameter(1 / (1 + frequency.log1p()))

    def prepare(self, training: Sequence[Episode]) -> None:
        if self.settings.word_vectors:
            self._load_word_vectors(Path(self.settings.word_vectors))

    def memories(
        self, episodes: Sequence[Episode], encoded: EncoderOutput
    ) -> tuple[Tensor, Tensor]:
        profiles = [exchange.profile for exchange in asked(episodes)]
        width = max(map(len, profiles))
        fields = [  # The first field is the same for all, so that there is always one to read.
            field
            for profile in profiles
            for field in ([END], *map(self.ids, profile), *[[]] * (width - len(profile)))
        ]
        tokens = self.padded(fields).view(len(profiles), width + 1, -1)  # [N, M, L]
        real = tokens != PAD
        weights = self.word_weights[tokens].abs() * real
        shares = weights / weights.sum(2, keepdim=True).clamp(min=1e-6)
        return (self.words(tokens) * shares[..., None]).sum(2), real.any(2)

    def _load_word_vectors(self, path: Path) -> None:
        dimension = self.settings.dimension
        ids = {self.tokenizer.decode([number]): number for number in range(len(self.tokenizer))}
        try:
            with path.open(encoding="utf-8-sig") as lines, torch.no_grad():
                for line in lines:
                    word, _, numbers = line.partition(" ")
                    # GloVe has a few entries with spaces in them, such as ". . .".
                    if word in ids and len(values := numbers.split()) == dimension:
                        self.words.weight[ids.pop(word)] = torch.tensor(list(map(float, values)))
        except (OSError, ValueError) as error:
            raise BaristaError(f"cannot read word vectors from {path}: {error}") from error
        if len(ids) == len(self.tokenizer):
            raise BaristaError(f"{path} has no vector of {dimension} numbers for any known word")
