"""Whisper's two networks as transformers has them, for a GPU."""

from pathlib import Path
from typing import Any

import torch
from torch.nn.functional import gelu
from transformers import WhisperForConditionalGeneration
from transformers.utils import logging

from barista_dialogue.speech import adapter
from barista_dialogue.speech.network import Floats, Integers


def load_stock(checkpoint: Path) -> Any:
    logging.disable_progress_bar()
    # A configuration could name an attention kernel, which is code from a hub.
    return WhisperForConditionalGeneration.from_pretrained(
        checkpoint, use_safetensors=True, dtype=torch.float32, attn_implementation=None
    )


def encode(
    whisper: Any, features: torch.Tensor, positions: torch.Tensor, shares: torch.Tensor
) -> torch.Tensor:
    """The encoder's own `forward` insists on a window of 30 s."""
    encoder = whisper.model.encoder
    x = gelu(encoder.conv2(gelu(encoder.conv1(features[None])))).transpose(1, 2)
    x = x + encoder.embed_positions.weight[positions]
    for layer in encoder.layers:
        x = layer(x, shares[None, None, None])
        x = x[0] if isinstance(x, tuple) else x  # as early releases of transformers 5 give it
    encoded: torch.Tensor = encoder.layer_norm(x)
    return encoded


class TorchNetwork:
    def __init__(self, checkpoint: Path, device: str) -> None:
        whisper = load_stock(checkpoint)
        for name, change in adapter.changes(checkpoint).items():
            whisper.get_parameter(name).data += torch.from_numpy(change)
        self._whisper, self._device = whisper.to(device), device
        self._heard = torch.empty(0)
        self._cache = None

    @torch.inference_mode()
    def hear(self, features: Floats, positions: Integers, shares: Floats) -> None:
        window = [self._batch(part)[0] for part in (features, positions, shares)]
        # The decoder takes no weights for its frames, so each is there as often as it counts.
        copies = window[-1].exp().round().long()
        self._heard = encode(self._whisper, *window).repeat_interleave(copies, dim=1)
        self._cache = None

    @torch.inference_mode()
    def extend(self, tokens: Integers, positions: Integers, mask: Floats, rows: Integers) -> Floats:
        # By position, since the cache's name differs between releases.
        inputs = (self._batch(tokens), self._batch(mask)[None], self._heard, self._cache)
        states, self._cache = self._whisper.model.decoder(
            *inputs, position_ids=self._batch(positions), use_cache=True
        )[:2]
        logits: Floats = self._whisper.proj_out(states[0, rows.tolist()]).cpu().numpy()
        return logits

    def _batch(self, array: Floats | Integers) -> torch.Tensor:
        return torch.from_numpy(array)[None].to(self._device)
