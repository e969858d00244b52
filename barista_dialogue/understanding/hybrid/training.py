"""Trains the tagger on sentences that are freshly generated."""

import os
import time
from collections.abc import Mapping
from functools import cache, partial
from pathlib import Path
from pickle import UnpicklingError
from typing import Any

import torch
from rich.progress import track
from torch import Tensor
from torch.nn.functional import normalize
from torch.optim.lr_scheduler import LambdaLR
from torch.utils.data import DataLoader, Dataset

from barista_dialogue.compute.device import mixed_precision
from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.understanding.hybrid.batches import (
    Batch,
    batch_of,
    label_losses,
    pointer_loss,
)
from barista_dialogue.understanding.hybrid.bert import Bert
from barista_dialogue.understanding.hybrid.calibration import calibrate
from barista_dialogue.understanding.hybrid.encoder import load_tokenizer
from barista_dialogue.understanding.hybrid.encoding import Encoding
from barista_dialogue.understanding.hybrid.examples import examples
from barista_dialogue.understanding.hybrid.grammar import Grammar
from barista_dialogue.understanding.hybrid.muon import Muon
from barista_dialogue.understanding.hybrid.real_sentences import real_sentences
from barista_dialogue.understanding.hybrid.storage import Trained, load_tagger, save_tagger
from barista_dialogue.understanding.hybrid.tagger import Tagger

CHECKPOINT_STEPS = 250
_ROWS = {"cpu": 4, "cuda": 24}
_RATE = 1.5e-3
_UPDATE_RATE = 3.5e-3
_KEY_RATE = 1e-2
_GOING_ON = 0.3
"""The share of those rates for a tagger that is trained already."""
_MOST_WORKERS = 14
_STEPS_FOR_A_CALIBRATING_BATCH = 50
_MOST_CALIBRATING_BATCHES = 60


def train_tagger(
    folder: Path,
    steps: int,
    seed: int,
    device: str,
    start: Path | None = None,
    data: Path | None = None,
) -> float:
    """Train and save a tagger. Returns the seconds that it took.

    `start` is a tagger's folder to go on from, and `data` the folder of the data sets' archives.
    A run that was stopped goes on from its last checkpoint, if it is given the same settings.
    """
    earlier = load_tagger(start, migrate=True) if start else {}
    real = real_sentences(data) if data else {}
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BaristaError(f"cannot write to {folder}: {error.strerror}") from None
    started = time.monotonic()
    torch.manual_seed(seed)
    trainer = _Trainer(earlier, steps, device)
    settings: dict[str, Any] = {"steps": steps, "rows": _ROWS[device], "seed": seed}
    settings |= {"continued": bool(start), "real": bool(real)}
    checkpoint = folder / "checkpoint.pt"
    done = trainer.resume(checkpoint, settings) if checkpoint.exists() else 0
    batches = _loader(_Batches(seed, _ROWS[device], real), range(done, steps), device)
    for step, batch in enumerate(track(batches, "Training", steps, done), done):
        if step % CHECKPOINT_STEPS == 0:
            trainer.save(checkpoint, settings)
        trainer.step(batch.to(device))
    if count := min(steps // _STEPS_FOR_A_CALIBRATING_BATCH, _MOST_CALIBRATING_BATCHES):
        unseen = _loader(_Batches(seed, _ROWS[device], {}, kept_aside=True), range(count), device)
        settings["temperatures"] = calibrate(trainer.tagger, [one.to(device) for one in unseen])
    trained = {name: value.numpy(force=True) for name, value in trainer.parameters.items()}
    save_tagger(trained, folder, settings)
    checkpoint.unlink()
    return time.monotonic() - started


class _Batches(Dataset[Batch]):
    """Each step's batch depends only on the seed and the step."""

    def __init__(
        self, seed: int, rows: int, real: Mapping[str, list[str]], kept_aside: bool = False
    ) -> None:
        self._seed, self._rows = seed, rows
        self._grammar, self._encoding = Grammar(real, kept_aside), Encoding()

    def __getitem__(self, step: int) -> Batch:
        stream = examples(self._seed << 32 | step, self._grammar)
        return batch_of(stream, self._rows, self._encoding)


def _loader(batches: _Batches, steps: range, device: str) -> DataLoader[Batch]:
    """A GPU learns from sentences faster than one core writes them."""
    workers = min((os.cpu_count() or 1) - 1, _MOST_WORKERS) if device == "cuda" else 0
    return DataLoader(batches, None, sampler=steps, num_workers=workers)


class _Trainer:
    def __init__(self, earlier: Trained, steps: int, device: str) -> None:
        self.tagger, self._device = Tagger().to(device), device
        self._published, self._vector = Bert().freeze().to(device), cache(self._embed)
        tensors = {name: torch.from_numpy(value) for name, value in earlier.items()}
        self.tagger.load_state_dict(tensors, strict=False)
        self.parameters, pace = self.tagger.trained(), _GOING_ON if earlier else 1.0
        updates = [v for name, v in self.parameters.items() if name.endswith((".up", ".down"))]
        keys = [self.tagger.words_key, self.tagger.names_key]
        others = [value for value in self.parameters.values() if value not in {*updates, *keys}]
        groups: list[dict[str, Any]] = [{"params": others}, {"params": keys, "lr": _KEY_RATE}]
        optimisers = (
            Muon(updates, _UPDATE_RATE * pace),
            torch.optim.AdamW(groups, _RATE * pace, betas=(0.9, 0.98), fused=True),
        )
        self._schedules = [LambdaLR(one, partial(_ramp, steps)) for one in optimisers]
        self._parts: list[Any] = [self.tagger, *optimisers, *self._schedules]

    def step(self, batch: Batch) -> None:
        with mixed_precision(self._device):
            logits = self.tagger(batch.rows).float()
        loss = label_losses(logits, batch).sum()
        (loss + pointer_loss(self.tagger, logits, batch, self._vector)).backward()  # type: ignore[no-untyped-call]
        torch.nn.utils.clip_grad_norm_(self.parameters.values(), 1.0)
        for schedule in self._schedules:
            schedule.optimizer.step()
            schedule.step()
        self.tagger.zero_grad()

    @torch.no_grad()
    def _embed(self, text: str) -> Tensor:
        states = self._published(load_tokenizer().encode(text).ids)
        return normalize(states.mean(0), dim=0) * bool(text)

    def save(self, path: Path, settings: dict[str, int]) -> None:
        states, unfinished = [part.state_dict() for part in self._parts], path.with_suffix(".part")
        torch.save({"version": 1, "settings": settings, "states": states}, unfinished)
        unfinished.replace(path)

    def resume(self, path: Path, settings: dict[str, int]) -> int:
        """Returns the number of steps that are done."""
        try:
            saved = torch.load(path, self._device, weights_only=True)
        except (OSError, EOFError, RuntimeError, UnpicklingError):
            raise BaristaError(f"{path} cannot be read; delete it to start afresh") from None
        if (saved["version"], saved["settings"]) != (1, settings):
            raise BaristaError(
                f"{path} is of a run with other settings, {saved['settings']}; "
                "give those to go on, or delete it to start afresh"
            )
        for part, state in zip(self._parts, saved["states"], strict=True):
            part.load_state_dict(state)
        return self._schedules[0].last_epoch


def _ramp(steps: int, step: int) -> float:
    return min((step + 1) / (0.02 * steps), 1.01 * (1 - step / steps))
