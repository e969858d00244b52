"""Trains the adapter by distillation: in noise, Whisper is to hear what it hears in silence.

Only the encoder changes. The decoder, and with it Whisper's sense of language, stays as it is.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
import torch
from safetensors.torch import save_file
from torch import Tensor, nn

from barista_dialogue.speech import adapter, checkpoint
from barista_dialogue.speech.audio import Sound
from barista_dialogue.speech.torch_network import encode, load_stock
from barista_dialogue.speech.training.lessons import Lessons, Rendition
from barista_dialogue.speech.whisper import Whisper

_RANK, _BATCH, _RATE, _STRENGTH = 16, 4, 1.5e-3, 0.9
_TRUTH = 0.6
"""The share of a checked word's target that goes to that word, and not to the teacher's belief."""


class _LowRank(nn.Module):
    def __init__(self, layer: nn.Linear) -> None:
        super().__init__()
        self.down = nn.Parameter(torch.randn(_RANK, layer.in_features) / layer.in_features**0.5)
        self.up = nn.Parameter(torch.zeros(layer.out_features, _RANK))
        layer.register_forward_hook(self._add)

    def _add(self, _: nn.Module, inputs: tuple[Tensor], output: Tensor) -> Tensor:
        """The teacher is the same network, run with no gradients."""
        return output + inputs[0] @ self.down.T @ self.up.T if torch.is_grad_enabled() else output


class Student:
    def __init__(self) -> None:
        self._whisper = Whisper(device="cpu")
        self.network = load_stock(checkpoint.fetch(checkpoint.DEFAULT)).requires_grad_(False)
        self.factors = {
            f"{name}.{part}": factor
            for name, layer in self.network.named_modules()
            if name.startswith("model.encoder.") and isinstance(layer, nn.Linear)
            for part, factor in _LowRank(layer).named_parameters()
        }
        self._taught: WeakKeyDictionary[Rendition, tuple[Tensor, Tensor]] = WeakKeyDictionary()

    def losses(self, said: Rendition, heard: Sound) -> Tensor:
        """The divergence of the tokens from their targets, and the distance of the states."""
        whisper, logits = self._whisper, self.network.proj_out
        tokens = [*whisper.start, *whisper.tokens(f" {said.sentence.text}")]
        if said not in self._taught:
            with torch.no_grad():
                self._taught[said] = self._run(said.sound, tokens)
        (encoded, decoded), (clean, believed) = self._run(heard, tokens), self._taught[said]
        targets = logits(believed).softmax(-1)
        for row, token in enumerate(tokens[1:]):
            if said.sentence.checked and token < whisper.end and whisper.spellings(token):
                targets[row] *= 1 - _TRUTH
                targets[row, token] += _TRUTH
        guesses = logits(decoded).log_softmax(-1)
        divergence = nn.functional.kl_div(guesses, targets, reduction="batchmean")
        return torch.stack([divergence, (encoded - clean).square().mean() / clean.var()])

    def _run(self, sound: Sound, tokens: list[int]) -> tuple[Tensor, Tensor]:
        """The last states of the encoder, and of the decoder."""
        features, positions, shares = map(torch.from_numpy, self._whisper.window(sound))
        encoded = encode(self.network, features, positions, shares)
        decoder: Any = self.network.model.decoder
        places = decoder.embed_positions.weight[: len(tokens)]
        x = (decoder.embed_tokens.weight[tokens] + places)[None]
        causal = torch.full((1, 1, len(tokens), len(tokens)), -torch.inf).triu(1)
        for layer in decoder.layers:
            x = layer(x, causal, encoded, shares[None, None, None])
        return encoded[0], decoder.layer_norm(x)[0]


def train(student: Student, lessons: Lessons, steps: int) -> None:
    factors = list(student.factors.values())
    optimiser = torch.optim.AdamW(factors, weight_decay=0.02, betas=(0.9, 0.98))
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, _RATE, steps, pct_start=0.08, anneal_strategy="linear", cycle_momentum=False
    )
    seen = []
    for step in range(1, steps + 1):
        optimiser.zero_grad()
        for _ in range(_BATCH):
            losses = student.losses(*lessons.draw())
            losses.sum().backward()  # type: ignore[no-untyped-call]
            seen.append(losses.detach().numpy())
        nn.utils.clip_grad_norm_(factors, 1.0)
        optimiser.step()
        schedule.step()
        if step % 25 == 0 or step == steps:
            tokens, states = np.mean(seen[-25 * _BATCH :], axis=0)
            print(f"step {step}: tokens {tokens:.3f}, states {states:.3f}", flush=True)


def save(students: Sequence[Student], path: Path) -> None:
    """Their mean, a little weakened. One long run fits its few speakers at the cost of others."""
    factors = {}
    for name in students[0].factors:
        parts = [student.factors[name].detach() for student in students]
        up = name.endswith(".up")
        factors[name] = torch.cat(parts, dim=int(up)) * (_STRENGTH / len(parts) if up else 1)
    marks = {"version": "1", "encoder": adapter.fingerprint(checkpoint.fetch(checkpoint.DEFAULT))}
    save_file({name: factor.half() for name, factor in factors.items()}, path, marks)
