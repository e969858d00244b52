"""BERT's layers, with low-rank updates beside their matrices.

Written out because the tagger feeds its own signals in between layers.
"""

from collections.abc import Sequence

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn.functional import gelu, layer_norm, linear, scaled_dot_product_attention

from barista_dialogue.understanding.hybrid.encoder import encoder_folder, load_config

RANK = 32


class _Linear(nn.Module):
    """A published matrix, which stays as it is, so that only the update has to be shipped."""

    weight: Tensor

    def __init__(self, tensors: dict[str, Tensor], *names: str) -> None:
        super().__init__()
        weight = torch.cat([tensors[f"{name}.weight"] for name in names])
        self.register_buffer("weight", weight, persistent=False)
        self.bias = nn.Parameter(torch.cat([tensors[f"{name}.bias"] for name in names]))
        rows, columns = weight.shape
        self.up = nn.Parameter(torch.zeros(rows, RANK))
        self.down = nn.Parameter(torch.randn(RANK, columns) / columns**0.5)

    def forward(self, states: Tensor) -> Tensor:
        result = linear(states, self.weight, self.bias)
        if self.up.requires_grad:
            return result + linear(linear(states, self.down), self.up)
        return result

    def freeze(self) -> None:
        """Fold the update into the matrix, after which it costs nothing to run."""
        if self.up.requires_grad:
            self.requires_grad_(False)
            self.weight = torch.addmm(self.weight, self.up, self.down)


class _Norm(nn.Module):
    def __init__(self, tensors: dict[str, Tensor], name: str) -> None:
        super().__init__()
        self.weight = nn.Parameter(tensors[f"{name}.LayerNorm.weight"])
        self.bias = nn.Parameter(tensors[f"{name}.LayerNorm.bias"])

    def forward(self, states: Tensor) -> Tensor:
        return layer_norm(states, self.weight.shape, self.weight, self.bias, 1e-12)


class Layer(nn.Module):
    def __init__(self, tensors: dict[str, Tensor], name: str, heads: int) -> None:
        super().__init__()
        self._heads = heads
        parts = (f"{name}.attention.self.{part}" for part in ("query", "key", "value"))
        self.attend = _Linear(tensors, *parts)
        self.mix = _Linear(tensors, f"{name}.attention.output.dense")
        self.mixed = _Norm(tensors, f"{name}.attention.output")
        self.widen = _Linear(tensors, f"{name}.intermediate.dense")
        self.narrow = _Linear(tensors, f"{name}.output.dense")
        self.narrowed = _Norm(tensors, f"{name}.output")

    def forward(self, states: Tensor, allowed: Tensor | None) -> Tensor:
        """`states` is (rows, T, width). `allowed` (rows, 1, T, T) says who may see whom."""
        parts = self.attend(states).unflatten(-1, (3, self._heads, -1)).transpose(1, 3)
        query, key, value = parts.unbind(2)  # each (rows, heads, T, width / heads)
        seen = scaled_dot_product_attention(query, key, value, allowed)
        states = self.mixed(states + self.mix(seen.transpose(1, 2).flatten(2)))
        result: Tensor = self.narrowed(states + self.narrow(gelu(self.widen(states))))
        return result

    def freeze(self) -> None:
        for matrix in (self.attend, self.mix, self.widen, self.narrow):
            matrix.freeze()
        self.requires_grad_(False)


class Bert(nn.Module):
    words: Tensor
    places: Tensor

    def __init__(self) -> None:
        super().__init__()
        config, tensors = load_config(), load_file(encoder_folder() / "model.safetensors")
        self.width: int = config["hidden_size"]
        words, places, kinds = (
            tensors[f"embeddings.{name}_embeddings.weight"]
            for name in ("word", "position", "token_type")
        )
        self.register_buffer("words", words, persistent=False)
        self.register_buffer("places", places + kinds[0], persistent=False)
        self.embedded = _Norm(tensors, "embeddings").requires_grad_(False)
        self.layers = [
            Layer(tensors, f"encoder.layer.{index}", config["num_attention_heads"])
            for index in range(config["num_hidden_layers"])
        ]
        self.stack = nn.ModuleList(self.layers)

    def embed(self, tokens: Tensor, places: Tensor) -> Tensor:
        states: Tensor = self.embedded(self.words[tokens] + self.places[places])
        return states

    def forward(self, tokens: Sequence[int]) -> Tensor:
        """(T, width): the last states of one sentence."""
        ids = torch.tensor([tokens], device=self.words.device)
        states = self.embed(ids, torch.arange(len(tokens), device=ids.device))
        for layer in self.layers:
            states = layer(states, None)
        return states[0]

    def freeze(self) -> "Bert":
        for layer in self.layers:
            layer.freeze()
        return self
