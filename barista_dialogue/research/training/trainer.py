"""The training loop that every network shares."""

import random
import time
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor

from barista_dialogue.compute.device import mixed_precision
from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.research.networks.base import Network
from barista_dialogue.research.networks.episodes import Episode, asked
from barista_dialogue.research.networks.settings import Settings

_BATCHES_SORTED_TOGETHER = 8
_FEWEST_WITH_NEGATIVES = 8
_PLATEAU_EPOCHS = 3


@dataclass(frozen=True)
class Epoch:
    loss: float
    dev_accuracy: float
    """In percent."""
    merit: float
    """What selects it: the dev accuracy, or minus the dev loss."""
    seconds: float
    cpu_seconds: float


@dataclass(frozen=True)
class Summary:
    epochs: int
    best_epoch: int
    """From 1. Of equally good epochs it is the latest."""
    dev_accuracy: float
    """At the best epoch. For a grounded network, that of its replies before they are filled in."""
    seconds: float
    cpu_seconds: float


def summarise(history: Sequence[Epoch]) -> Summary:
    best = max(range(len(history)), key=lambda index: (history[index].merit, index))
    return Summary(
        len(history),
        best + 1,
        history[best].dev_accuracy,
        sum(epoch.seconds for epoch in history),
        sum(epoch.cpu_seconds for epoch in history),
    )


class Trainer:
    """Weights, optimiser and `history` are its whole state, so a resumed run goes on exactly."""

    def __init__(
        self, network: Network[Any], training: Sequence[Episode], dev: Sequence[Episode], seed: int
    ) -> None:
        self.network = network
        self.history: list[Epoch] = []
        self._settings: Settings = network.settings
        self._pieces = network.pieces(training)
        self._dev = sorted(dev, key=_length)
        self._seed = seed
        self._optimiser = _optimiser(network)
        network.prepare(training)

    @property
    def finished(self) -> bool:
        if len(self.history) >= self._settings.epochs:
            return True
        return 0 < self._settings.patience <= (self._epochs_without_gain() or [0])[-1]

    def run_epoch(self, on_batch: Callable[[float], None]) -> Epoch:
        """Train for one epoch. `on_batch` is told the share of the epoch that is done."""
        started, cpu_started = time.perf_counter(), time.process_time()
        chance = random.Random(f"{self._seed} {len(self.history)}")
        torch.manual_seed(chance.getrandbits(63))
        for group in self._optimiser.param_groups:
            group["lr"] = self._learning_rate()
        self.network.train()
        batches = self._shuffled_batches(chance)
        total = torch.zeros((), device=self.network.device)
        for done, batch in enumerate(batches, 1):
            for _ in range(self._settings.steps_per_batch):
                total += self._step(batch)
            on_batch(done / len(batches))
        if not total.isfinite():
            raise BaristaError("training diverged: the loss is not finite; lower learning_rate")
        loss = float(total) / len(batches) / self._settings.steps_per_batch
        dev = self._measure_dev()
        seconds = time.perf_counter() - started, time.process_time() - cpu_started
        self.history.append(Epoch(loss, *dev, *seconds))
        return self.history[-1]

    def state(self) -> dict[str, Tensor]:
        tensors = {f"weights/{name}": value for name, value in self.network.state_dict().items()}
        for parameter, values in self._optimiser.state_dict()["state"].items():
            tensors |= {f"{parameter}/{name}": value for name, value in values.items()}
        return tensors

    def restore(self, tensors: dict[str, Tensor], history: Sequence[Epoch]) -> None:
        parts: dict[str, dict[str, Tensor]] = {}
        for key, value in tensors.items():
            part, name = key.split("/")
            parts.setdefault(part, {})[name] = value
        self.network.load_state_dict(parts.pop("weights"))
        state = {int(parameter): values for parameter, values in parts.items()}
        self._optimiser.load_state_dict({**self._optimiser.state_dict(), "state": state})
        self.history = list(history)

    def _step(self, batch: Sequence[Episode]) -> Tensor:
        network = self.network
        self._optimiser.zero_grad()
        with mixed_precision(network.device.type) if network.mixes_precision else nullcontext():
            loss = network.loss(batch)
        torch.autograd.backward(loss)
        if self._settings.clip:
            torch.nn.utils.clip_grad_norm_(self.network.parameters(), self._settings.clip)
        self._optimiser.step()
        return loss.detach()

    def _shuffled_batches(self, chance: random.Random) -> list[list[Episode]]:
        """Batches of similar lengths, to save padding, that still differ from epoch to epoch."""
        settings, pieces = self._settings, self._epoch_pieces()
        size = max(1, min(settings.batch_size, len(pieces) // settings.least_batches))
        shuffled = chance.sample(pieces, len(pieces))
        if settings.word_dropout:
            shuffled = [
                piece.with_words_hidden(settings.word_dropout, chance) for piece in shuffled
            ]
        if self.network.negatives_from_batch:
            # Sorted by length, a greeting would only ever be told apart from other greetings.
            return _chunks(shuffled, max(size, _FEWEST_WITH_NEGATIVES))
        batches = [
            batch
            for group in _chunks(shuffled, size * _BATCHES_SORTED_TOGETHER)
            for batch in _chunks(sorted(group, key=_length), size)
        ]
        return chance.sample(batches, len(batches))

    def _epoch_pieces(self) -> list[Episode]:
        size, total = self._settings.epoch_size, len(self._pieces)
        if not 0 < size < total:
            return self._pieces
        rota, start = (
            random.Random(self._seed).sample(self._pieces, total),
            size * len(self.history),
        )
        return [rota[place % total] for place in range(start, start + size)]

    def _measure_dev(self) -> tuple[float, float]:
        """Accuracy and merit."""
        network = self.network.eval()
        batches, turns = list(network.batches(self._dev)), len(asked(self._dev))
        with torch.no_grad():
            accuracy = 100 * sum(map(network.count_right, batches)) / turns
            if self._settings.select_by == "accuracy":
                return accuracy, accuracy
            loss = sum(float(network.loss(batch)) * len(asked(batch)) for batch in batches)
            return accuracy, -loss / turns

    def _learning_rate(self) -> float:
        settings = self._settings
        if settings.schedule == "linear":
            return settings.learning_rate * (1 - len(self.history) / settings.epochs)
        if settings.schedule == "plateau":
            waits = self._epochs_without_gain()
            halvings = sum(wait > 0 and wait % (_PLATEAU_EPOCHS + 1) == 0 for wait in waits)
            return settings.learning_rate * 0.5**halvings
        return settings.learning_rate

    def _epochs_without_gain(self) -> list[int]:
        """For each epoch, how long it then was since dev last improved."""
        waits: list[int] = []
        record = -torch.inf
        for epoch in self.history:
            waits.append(0 if epoch.merit > record or not waits else waits[-1] + 1)
            record = max(record, epoch.merit)
        return waits


def _optimiser(network: Network[Any]) -> torch.optim.Optimizer:
    settings: Settings = network.settings
    if settings.optimiser == "adam":
        return torch.optim.Adam(network.parameters(), fused=True)
    momentum = settings.momentum
    return torch.optim.SGD(network.parameters(), momentum=momentum, nesterov=momentum > 0)


def _length(episode: Episode) -> int:
    return len(episode.exchanges)


def _chunks(episodes: list[Episode], size: int) -> list[list[Episode]]:
    return [episodes[start : start + size] for start in range(0, len(episodes), size)]
