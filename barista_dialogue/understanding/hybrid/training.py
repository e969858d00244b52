"""Trains the tagger on sentences that are freshly generated."""

import time
from collections.abc import Iterator
from functools import partial
from itertools import accumulate, islice
from pathlib import Path
from pickle import UnpicklingError
from typing import Any

import torch
from rich.progress import track
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy
from torch.optim.lr_scheduler import LambdaLR

from barista_dialogue.compute.device import mixed_precision
from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.understanding.clauses import Role
from barista_dialogue.understanding.hybrid.encoding import (
    HEADS,
    INTENTS,
    ROLES,
    VERBS,
    Encoded,
    Encoding,
)
from barista_dialogue.understanding.hybrid.examples import Example, examples
from barista_dialogue.understanding.hybrid.muon import Muon
from barista_dialogue.understanding.hybrid.real_sentences import real_sentences
from barista_dialogue.understanding.hybrid.storage import Trained, load_tagger, save_tagger
from barista_dialogue.understanding.hybrid.tagger import Tagger

CHECKPOINT_STEPS = 250
_BATCH = 32
_PASSES = 2
"""A batch goes through in parts, since attention costs the square of the tokens in a pass."""
_RATE = 1.5e-3
_UPDATE_RATE = 3.5e-3
_GOING_ON = 0.6
"""The share of those rates for a tagger that is trained already."""
_IGNORED = -100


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
    earlier = load_tagger(start) if start else {}
    real = real_sentences(data) if data else None
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BaristaError(f"cannot write to {folder}: {error.strerror}") from None
    started = time.monotonic()
    torch.manual_seed(seed)
    trainer = _Trainer(earlier, steps, device)
    settings = {"steps": steps, "batch": _BATCH, "seed": seed}
    settings |= {"continued": bool(start), "real": bool(real)}
    checkpoint = folder / "checkpoint.pt"
    done = trainer.resume(checkpoint, settings) if checkpoint.exists() else 0
    for step in track(range(done, steps), "Training", total=steps, completed=done):
        if step % CHECKPOINT_STEPS == 0:
            trainer.save(checkpoint, settings)
            stream = examples(seed << 32 | step, real)
        trainer.step(stream)
    trained = {name: value.numpy(force=True) for name, value in trainer.parameters.items()}
    save_tagger(trained, folder, settings)
    checkpoint.unlink()
    return time.monotonic() - started


class _Trainer:
    def __init__(self, earlier: Trained, steps: int, device: str) -> None:
        self._tagger, self._encoding, self._device = Tagger().to(device).train(), Encoding(), device
        tensors = {name: torch.from_numpy(value) for name, value in earlier.items()}
        self._tagger.load_state_dict(tensors, strict=False)
        self.parameters, pace = self._tagger.trained(), _GOING_ON if earlier else 1.0
        updates = {name for name in self.parameters if name.endswith((".up", ".down"))}
        others = [value for name, value in self.parameters.items() if name not in updates]
        optimisers = (
            Muon([self.parameters[name] for name in sorted(updates)], _UPDATE_RATE * pace),
            torch.optim.AdamW(others, _RATE * pace, betas=(0.9, 0.98), fused=True),
        )
        self._schedules = [LambdaLR(one, partial(_ramp, steps)) for one in optimisers]
        self._parts: list[Any] = [self._tagger, *optimisers, *self._schedules]

    def step(self, stream: Iterator[Example]) -> None:
        for _ in range(_PASSES):
            batch = list(islice(stream, _BATCH // _PASSES))
            encoded = [
                self._encoding.encode(one.units, one.expects, one.menu, one.situation)
                for one in batch
            ]
            with mixed_precision(self._device):
                logits = self._tagger(encoded)
            _loss(logits.float(), encoded, batch).backward()  # type: ignore[no-untyped-call]
        torch.nn.utils.clip_grad_norm_(self.parameters.values(), 1.0)
        for schedule in self._schedules:
            schedule.optimizer.step()
            schedule.step()
        self._tagger.zero_grad()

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


def _loss(logits: Tensor, encoded: list[Encoded], batch: list[Example]) -> Tensor:
    """It reads the logits as `Scores` does: a unit's first token, and an intent's strongest."""
    tensor = partial(torch.tensor, device=logits.device)
    lengths = [len(one.tokens) for one in encoded]
    starts = accumulate(lengths, initial=0)
    firsts = [start + i for one, start in zip(encoded, starts, strict=False) for i in one.firsts]
    of_roles, of_verbs, of_opens, _ = torch.split(logits[firsts], HEADS, dim=1)
    strongest = torch.stack([own.amax(0) for own in torch.split(logits, lengths)])
    of_intents = strongest[:, -len(INTENTS) :]
    units = [unit for one in batch for unit in one.units]
    roles = tensor([ROLES.index(unit.role) for unit in units])
    verbs = tensor([verb for one in batch for verb in _verbs(one)])
    opens = tensor([float(unit.opens is not None) for unit in units])
    intents = tensor([[float(intent in one.intents) for intent in INTENTS] for one in batch])
    in_clause = (verbs != _IGNORED).float()
    total = (
        cross_entropy(of_roles, roles, reduction="sum")
        + cross_entropy(of_verbs, verbs, reduction="sum")
        + binary_cross_entropy_with_logits(of_opens[:, 0], opens, in_clause, reduction="sum")
        + binary_cross_entropy_with_logits(of_intents, intents, reduction="sum") * 2
    )
    return total / _BATCH


def _verbs(example: Example) -> list[int]:
    """For each unit with a role, the verb of its clause."""
    verbs, current = [], _IGNORED
    for unit in example.units:
        current = VERBS.index(unit.opens) if unit.opens else current
        verbs.append(_IGNORED if unit.role in (Role.NONE, Role.NAME) else current)
    return verbs
